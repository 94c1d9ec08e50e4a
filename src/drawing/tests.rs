use super::referee::DrawingReferee;
use super::{LEAST_PICTURES, topped_up};
use crate::base::{GameKind, GameRng, Time, seconds};
use crate::host::room::Origin;
use crate::host::testing::{Bench, Peer};
use crate::pictures::{Builtin, PictureSet};

const DOT: &str = "8000000000000000000000000";
const BAR: &str = "ffc0000000000000000000000";

fn join(bench: &mut Bench, origin: Origin, name: &str) -> Peer {
    let peer = bench.connect_from(origin);
    bench.ask(peer, &format!("hi:2\nj:{name}"));
    peer
}

/// Ann hosts, and Bob is her guest.
fn studio() -> (Bench, Peer, Peer) {
    let mut bench = Bench::new(GameKind::Sense, DrawingReferee::default(), None);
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
    assert_eq!(
        bench.ask(bob, "done:1"),
        ["artist:Bob:1", "gallery", &drawn[0], &drawn[1], "done:1"]
    );
    assert_eq!(bench.refusal(bob, &format!("sketch:1:{BAR}:late")), "state");
}

#[test]
fn no_two_pictures_of_a_gallery_have_the_same_name() {
    let (mut bench, ann, bob) = studio();
    let [a, b, c, d] = [1, 2, 3, 4].map(|squares| format!("{squares:025x}"));
    bench.ask(ann, &format!("sketch:1:{a}:cat\nsketch:2:{b}:cat 2"));
    bench.ask(bob, &format!("sketch:1:{c}:Cat\nsketch:2:{d}:cat"));
    let told = bench.ask(ann, "pens");
    let drawn = told.iter().filter(|event| event.starts_with("drawn:"));
    let names: Vec<_> = drawn.filter_map(|event| event.rsplit(':').next()).collect();
    assert_eq!(names, ["cat", "cat 2", "Cat 3", "cat 4"]);
}

#[test]
fn the_clock_takes_what_is_on_each_easel_even_of_someone_who_has_left() {
    let (mut bench, ann, bob) = studio();
    bench.ask(bob, &format!("sketch:1:{DOT}:dot\nquit"));
    bench.wait(seconds(149));
    assert!(!bench.heard(ann).contains(&"gallery".into()));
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
    bench.ask(ann, "pens");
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
        let mut restored = Bench::new(GameKind::Sense, DrawingReferee::default(), None);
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
