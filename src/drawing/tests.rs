use super::referee::DrawingReferee;
use super::{LEAST_PICTURES, topped_up};
use crate::base::{GameKind, GameRng, Time, seconds};
use crate::host::room::Origin;
use crate::host::testing::{Bench, Peer};
use crate::pictures::{Builtin, PictureSet, Squares};

const DOT: &str = "8000000000000000000000000";
const BAR: &str = "ffc0000000000000000000000";

fn join(bench: &mut Bench, origin: Origin, name: &str) -> Peer {
    let peer = bench.connect_from(origin);
    bench.ask(peer, &format!("hi:2\nj:{name}"));
    peer
}

/// What follows the first word, in the events that have this one.
fn of_kind(kind: &str, events: &[String]) -> Vec<String> {
    events
        .iter()
        .filter_map(|it| it.strip_prefix(kind)?.strip_prefix(':'))
        .map(Into::into)
        .collect()
}

/// Ann hosts, and Bob is her guest.
fn studio() -> (Bench, Peer, Peer) {
    let mut bench = Bench::new(GameKind::Sense, DrawingReferee::new(1), None);
    let ann = join(&mut bench, Origin::Terminal, "Ann");
    let bob = join(&mut bench, Origin::Remote, "Bob");
    (bench, ann, bob)
}

#[test]
fn nobody_sees_a_sketch_until_all_are_done_and_blanks_and_twins_are_left_out() {
    let (mut bench, ann, bob) = studio();
    bench.ask(ann, &format!("sketch:1:{DOT}:a dot: small\nsketch:2:{BAR}:\ndone:1"));
    assert_eq!(bench.heard(bob), ["artist:Ann:1"]);
    bench.ask(bob, &format!("sketch:2:{DOT}:copy"));
    let drawn = [format!("drawn:Ann:{DOT}:a dot: small"), format!("drawn:Ann:{BAR}:by Ann")];
    let note = "chat:*:Bob drew the same as another, so it shows once.";
    assert_eq!(bench.ask(bob, "done:1")[..3], ["artist:Bob:1", note, "quiz:1:1"]);
    bench.ask(ann, "pens");
    assert_eq!(bench.heard(bob), ["gallery", &drawn[0], &drawn[1]]);
    assert_eq!(bench.refusal(bob, &format!("sketch:1:{BAR}:late")), "state");
}

#[test]
fn no_two_pictures_of_a_gallery_have_the_same_name() {
    let (mut bench, ann, bob) = studio();
    let [a, b, c, d] = [1, 2, 3, 4].map(|squares| format!("{squares:025x}"));
    bench.ask(ann, &format!("sketch:1:{a}:cat\nsketch:2:{b}:cat 2"));
    bench.ask(bob, &format!("sketch:1:{c}:Cat\nsketch:2:{d}:cat"));
    let told = bench.ask(ann, "pens\npens");
    let drawn = told.iter().filter(|event| event.starts_with("drawn:"));
    let names: Vec<_> = drawn.filter_map(|event| event.rsplit(':').next()).collect();
    assert_eq!(names, ["cat", "cat 2", "Cat 3", "cat 4"]);
}

#[test]
fn the_clock_takes_what_is_on_each_easel_even_of_someone_who_has_left() {
    let (mut bench, ann, bob) = studio();
    bench.ask(bob, &format!("sketch:1:{DOT}:dot\nquit"));
    bench.wait(seconds(149));
    assert_eq!(of_kind("quiz", &bench.heard(ann)), [""; 0]);
    bench.wait(seconds(1));
    assert_eq!(of_kind("quiz", &bench.heard(ann)), ["1:1"]);
    bench.wait(seconds(24));
    bench.heard(ann);
    bench.wait(seconds(1));
    assert_eq!(bench.heard(ann), ["gallery", &format!("drawn:Bob:{DOT}:dot")]);
}

#[test]
fn only_whoever_hosts_ends_the_drawing_and_strikes_out() {
    let (mut bench, ann, bob) = studio();
    bench.ask(bob, &format!("sketch:1:{DOT}:rude"));
    assert_eq!(bench.refusal(bob, "pens"), "state");
    assert_eq!(bench.refusal(bob, &format!("sketch:3:{DOT}:x")), "arg");
    assert_eq!(bench.refusal(ann, "strike:1:1"), "arg");
    bench.ask(ann, "pens\npens");
    assert_eq!(bench.refusal(bob, "strike:1:1"), "state");
    assert_eq!(bench.refusal(ann, "strike:2:1"), "arg");
    bench.ask(ann, "strike:1:1");
    assert_eq!(bench.heard(bob), ["struck:1:1"]);
}

#[test]
fn a_save_holds_the_round_at_every_point() {
    let (mut bench, ann, _) = studio();
    let mut records = bench.host.snapshot();
    for request in [&format!("sketch:2:{BAR}:bar"), "done:1", "pens", "strike:1:1"] {
        bench.ask(ann, request);
        records.extend(bench.host.take_records());
        let mut restored = Bench::new(GameKind::Sense, DrawingReferee::new(1), None);
        let lines: Vec<_> = records.iter().map(String::as_str).collect();
        restored.host.restore(&lines, Time::START).unwrap();
        assert_eq!(restored.host.snapshot(), bench.host.snapshot());
    }
}

#[test]
fn a_set_is_topped_up_with_pictures_that_it_lacks() {
    let drawings: PictureSet = Builtin::Classic.pictures().into_iter().take(20).collect();
    let set = topped_up(&drawings, &mut GameRng::new(1));
    assert_eq!(set.as_slice()[..20], *drawings.as_slice());
    let distinct: std::collections::HashSet<_> = set.iter().map(|(_, it)| it.black).collect();
    assert_eq!(distinct.len(), LEAST_PICTURES);
}

/// Ann has drawn a bar, which Bob and Cy are to guess. Gives the number of its title too.
fn quiz() -> (Bench, [Peer; 3], usize) {
    let (mut bench, ann, bob) = studio();
    let cy = join(&mut bench, Origin::Remote, "Cy");
    let told = bench.ask(ann, &format!("sketch:1:{BAR}:The Beam\npens"));
    assert!(told.contains(&"yours".into()));
    let titles = of_kind("title", &told);
    assert_eq!(titles.iter().collect::<std::collections::BTreeSet<_>>().len(), 6);
    (bench, [ann, bob, cy], 1 + titles.iter().position(|it| it == "beam").unwrap())
}

#[test]
fn a_guess_scores_more_the_sooner_it_comes_and_the_artist_scores_for_each() {
    let (mut bench, [ann, bob, cy], right) = quiz();
    bench.ask(bob, &format!("guess:1:{right}"));
    bench.wait(seconds(10));
    let told = bench.ask(cy, &format!("guess:1:{right}"));
    assert_eq!(of_kind("answer", &told), [format!("{right}:Ann:6:{BAR}")]);
    assert_eq!(of_kind("guessed", &told), [format!("Bob:{right}:10"), format!("Cy:{right}:5")]);
    bench.wait(seconds(5));
    let told = bench.heard(ann);
    assert_eq!(of_kind("result", &told), ["drawing:Bob:1:10:3:Ann:2:6:1:Cy:3:5:0"]);
    assert!(told.contains(&"gallery".into()));
}

#[test]
fn each_guesses_once_in_time_and_never_their_own() {
    let (mut bench, [ann, bob, cy], right) = quiz();
    let (wrong, right) = (format!("guess:1:{}", right % 6 + 1), format!("guess:1:{right}"));
    assert_eq!(bench.refusal(ann, &right), "rule");
    assert_eq!(bench.refusal(bob, "guess:1:7"), "arg");
    assert_eq!(bench.refusal(bob, "guess:2:1"), "state");
    bench.ask(bob, &wrong);
    assert_eq!(bench.refusal(bob, &right), "rule");
    bench.wait(seconds(20));
    assert_eq!(bench.refusal(cy, &right), "state");
    bench.wait(seconds(5));
    assert_eq!(bench.host.games_played(), 0, "nobody has scored");
}

#[test]
fn until_its_answer_nobody_is_told_the_artist_or_a_square_that_is_covered() {
    let (mut bench, [_, bob, _], _) = quiz();
    bench.heard(bob);
    bench.wait(seconds(19));
    let late = join(&mut bench, Origin::Remote, "Di");
    let told = bench.heard(bob);
    for (step, event) in (2..).zip(of_kind("uncover", &told)) {
        let [shown, black] =
            [1, 2].map(|it| event.split(':').nth(it).unwrap().parse::<Squares>().unwrap());
        assert_eq!((shown.len(), black), (5 * step, shown.common(BAR.parse().unwrap())));
    }
    assert_eq!(of_kind("uncover", &told).len(), 19);
    assert!(!told.iter().any(|it| it.contains("Ann")), "{told:?}");
    assert_eq!(bench.ask(late, "guess:1:1").last().unwrap(), "guess:1:1");
}

#[test]
fn a_drawing_that_the_host_drops_gets_no_answer_and_is_struck_out() {
    let (mut bench, [ann, bob, _], _) = quiz();
    assert_eq!(bench.refusal(bob, "drop"), "state");
    bench.ask(ann, "drop");
    bench.wait(seconds(1));
    let told = bench.heard(bob);
    assert_eq!((of_kind("answer", &told).len(), of_kind("struck", &told)), (0, vec!["1:1".into()]));
    assert_eq!(bench.host.drawings().unwrap().len(), 0);
}

#[test]
fn in_a_crowd_each_artist_has_one_shown_and_it_all_takes_five_minutes() {
    let (mut bench, ann, _) = studio();
    for artist in 1..=30 {
        let peer = join(&mut bench, Origin::Remote, &format!("p{artist}"));
        let [a, b] = [2 * artist, 2 * artist + 1];
        bench.ask(peer, &format!("sketch:1:{a:025x}:x{a}\nsketch:2:{b:025x}:x{b}"));
    }
    bench.ask(ann, "pens");
    bench.wait(seconds(300));
    let told = bench.heard(ann);
    let answers = of_kind("answer", &told);
    let artists: std::collections::BTreeSet<_> =
        answers.iter().map(|it| it.split(':').nth(1)).collect();
    assert_eq!((answers.len(), artists.len()), (30, 30));
    assert!(told.contains(&"gallery".into()));
}
