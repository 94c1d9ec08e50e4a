//! The rules and the referee, through the wire.

macro_rules! lines {
    ($($line:literal),* $(,)?) => { vec![$(format!($line)),*] };
}

mod chase;
mod chase_clock;
mod fairness;
mod rematch;

use std::collections::HashMap;

use super::*;
use crate::base::{GameKind, Mode, Skill, Square, seconds};
use crate::host::room::Origin;
use crate::host::testing::{Bench, Peer};
use crate::pictures::Picture;

const OPTIONS: SenseOptions = SenseOptions {
    is_clock_free: false,
    mode: Mode::Classic,
    rounds: 0,
    clock: None,
    by_eye: false,
    coach: false,
    is_open: true,
};

/// Picture N is black in the first N squares of row 1.
fn pictures() -> PictureSet {
    (1..=4).map(|n| Picture::new(&format!("bar {n}"), Square::all().take(n).collect())).collect()
}

fn bench(options: SenseOptions) -> Bench {
    Bench::new(GameKind::Sense, SenseReferee::new(options, pictures(), 1), None)
}

/// Players in turn order, before any pick. Whatever the draw, the first is given first.
fn seated<const N: usize>(bench: &mut Bench) -> [(Peer, String); N] {
    let mut peers: HashMap<String, Peer> =
        (0..N).map(|n| format!("p{n}")).map(|it| (it.clone(), bench.join(&it))).collect();
    let answer = bench.ask(peers["p0"], "new:*");
    let mut order = answer[0].strip_prefix("game:").unwrap().split(',');
    std::array::from_fn(|_| {
        peers.remove_entry(order.next().unwrap()).map(|(name, peer)| (peer, name)).unwrap()
    })
}

/// A game under way, with nothing unread.
fn playing<const N: usize>(bench: &mut Bench, picks: [usize; N]) -> [(Peer, String); N] {
    let players = seated(bench);
    for ((peer, _), pick) in players.iter().zip(picks) {
        bench.ask(*peer, &format!("p:{pick}"));
    }
    for (peer, _) in &players {
        bench.heard(*peer);
    }
    players
}

fn of_the_game(events: Vec<String>) -> Vec<String> {
    events.into_iter().filter(|event| !event.starts_with("user:")).collect()
}

#[test]
fn joining_brings_the_pictures_and_the_users() {
    let mut bench = bench(OPTIONS);
    let ann = bench.join_plainly("ann");
    let bob = bench.connect();
    let answer = bench.ask(bob, "j:bob");
    assert_eq!(answer[..2], ["connected:true", "pic:1:8000000000000000000000000:bar 1"]);
    assert_eq!(answer[5..], ["user:ann:free", "user:bob:free", "j:bob"]);
    bench.ask(bob, "quit");
    assert_eq!(bench.heard(ann), ["user:bob:free", "user:bob:gone"]);
}

#[test]
fn joining_a_host_that_plays_by_eye_says_so() {
    let mut bench = bench(SenseOptions { by_eye: true, ..OPTIONS });
    let ann = bench.connect();
    assert_eq!(bench.ask(ann, "j:ann")[5..], ["eye", "user:ann:free", "j:ann"]);
}

#[test]
fn a_whole_game_of_three() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b), (third, c)] = playing(&mut bench, [1, 2, 3]);
    assert_eq!(bench.ask(first, " A : c1"), lines!["shot:{a}:C1:-01", "turn:{b}", "a:C1"]);
    assert_eq!(
        bench.ask(second, &format!("g:{c}:3")),
        lines!["out:{c}:found:{b}:3", "turn:{b}", "g:{c}:3"]
    );
    assert_eq!(bench.refusal(second, "a:J10"), "rule");
    assert_eq!(bench.refusal(second, &format!("g:{c}:3")), "rule");
    assert_eq!(bench.ask(second, "end"), lines!["turn:{a}", "end"]);
    assert_eq!(bench.refusal(third, "a:J10"), "state");
    assert_eq!(bench.ask(first, "a:B1"), lines!["shot:{a}:B1:-1-", "turn:{b}", "a:B1"]);
    bench.heard(third);
    bench.ask(second, &format!("g:{}:4", a.to_uppercase()));
    let ending = lines![
        "out:{b}:wrong",
        "has:{a}:1",
        "has:{b}:2",
        "has:{c}:3",
        "score:{a}:1",
        "score:{b}:0",
        "score:{c}:0",
        "won:{a}",
        "result:classic:{a}:1:0:3:{b}:2:0:1:{c}:3:0:0",
        "tally:1:{a}:3:1:{b}:1:0:{c}:0:0",
        "user:{a}:free",
        "user:{b}:free",
        "user:{c}:free",
    ];
    assert_eq!(bench.heard(third), ending);
}

#[test]
fn illegal_moves_are_refused_and_cost_nothing() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b)] = playing(&mut bench, [2, 2]);
    assert_eq!(bench.refusal(second, "a:A1"), "turn");
    assert_eq!(bench.refusal(second, &format!("g:{a}:2")), "turn");
    for bad in [
        "a:K1",
        "a:A11",
        "a",
        "a:A1:2",
        "p:0",
        "p:5",
        "g:nobody:1",
        &format!("g:{a}:1"),
        &format!("g:{b}:5"),
    ] {
        assert_eq!(bench.refusal(first, bad), "arg", "{bad}");
    }
    assert_eq!(bench.refusal(first, "end"), "rule");
    assert_eq!(bench.refusal(first, "p:1"), "state");
    assert_eq!(bench.refusal(first, "again"), "state");
    assert!(bench.heard(second).is_empty());
    bench.ask(first, "a:A1");
    assert_eq!(bench.ask(second, "a:A1")[0], format!("shot:{b}:A1:1-"));
    assert_eq!(bench.refusal(first, "a:A1"), "rule");
    assert_eq!(bench.ask(first, "a:A2")[0], format!("shot:{a}:A2:-0"));
}

#[test]
fn an_attack_between_one_letter_names_costs_fifty_bytes() {
    let mut bench = bench(OPTIONS);
    let peers = [bench.join("a"), bench.join("b")];
    let first = usize::from(bench.ask(peers[0], "new:a,b")[0] == "game:b,a");
    for peer in peers.into_iter().chain(peers) {
        bench.ask(peer, "p:1");
    }
    bench.send(peers[first], b"a:C7\n");
    assert_eq!(5 + bench.bytes(peers[0]).len() + bench.bytes(peers[1]).len(), 50);
}

#[test]
fn fifty_players_can_be_guessed_in_one_turn() {
    let mut bench = bench(OPTIONS);
    let players = playing(&mut bench, [3; 50]);
    let (winner, name) = &players[0];
    assert_eq!(bench.ask(*winner, "a:A1")[0], format!("shot:{name}:A1:-{}", "1".repeat(49)));
    let (guesser, name) = &players[1];
    let others = players.iter().filter(|(peer, _)| peer != guesser);
    let last = others.map(|(_, target)| bench.ask(*guesser, &format!("g:{target}:3"))).last();
    assert!(last.unwrap().contains(&format!("won:{name}")));
}

#[test]
fn whoever_leaves_is_out_and_play_goes_on() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b), (third, c), (fourth, d)] = playing(&mut bench, [1, 2, 3, 4]);
    bench.ask(third, "quit");
    assert_eq!(bench.heard(second), lines!["out:{c}:left", "user:{c}:gone"]);
    bench.ask(first, "leave");
    assert_eq!(bench.heard(second), lines!["out:{a}:left", "turn:{b}", "user:{a}:free"]);
    bench.ask(fourth, "leave");
    assert!(bench.heard(second).contains(&format!("won:{b}")));
    assert_eq!(bench.heard(first)[2..], lines!["user:{b}:free", "user:{d}:free"]);
}

#[test]
fn declining_shrinks_the_game_and_then_calls_it_off() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b), (third, _)] = seated(&mut bench);
    bench.ask(second, "p:1");
    assert_eq!(bench.refusal(second, "a:A1"), "state");
    bench.ask(third, "p:1");
    assert_eq!(of_the_game(bench.ask(first, "leave")), lines!["out:{a}:left", "turn:{b}", "leave"]);

    let mut bench = self::bench(OPTIONS);
    let [(first, a), (second, _)] = seated(&mut bench);
    bench.ask(second, "p:1");
    bench.ask(first, "leave");
    assert_eq!(of_the_game(bench.heard(second)), lines!["out:{a}:left", "won"]);
    assert_eq!(bench.refusal(second, "again"), "state");
}

#[test]
fn starting_and_declining_over_and_over_cannot_flood_the_lobby() {
    let mut bench = bench(OPTIONS);
    let [pest, victim] = ["pest", "victim"].map(|name| bench.join(name));
    bench.ask(pest, &"new:*\nleave\n".repeat(100));
    bench.wait(seconds(1));
    assert_eq!(bench.heard(victim).iter().filter(|event| event.starts_with("game:")).count(), 2);
}

#[test]
fn many_games_run_at_once_and_a_user_is_in_one() {
    let mut bench = bench(OPTIONS);
    let [ann, bob, cy, di] = ["ann", "bob", "cy", "di"].map(|name| bench.join(name));
    for bad in ["new:ann", "new:bob,cy", "new:ann,zed", "new:"] {
        assert_eq!(bench.refusal(ann, bad), "arg", "{bad}");
    }
    assert_eq!(bench.ask(ann, "new: ann , BOB").last().unwrap(), "new:ann,BOB");
    assert_eq!(bench.refusal(cy, "new:cy,bob"), "state");
    assert_eq!(bench.refusal(bob, "new:*"), "state");
    assert!(["game:cy,di", "game:di,cy"].contains(&bench.ask(cy, "new:*")[0].as_str()));
    bench.heard(di);
    bench.ask(ann, "p:1");
    assert!(bench.heard(di).is_empty());
}

#[test]
fn people_at_one_terminal_enter_a_game_together() {
    let mut bench = bench(OPTIONS);
    let [ann, bob, cy] = ["ann", "bob", "cy"].map(|name| bench.join(name));
    assert_eq!(bench.ask(bob, &format!("with:{}", bench.token(ann))), ["with"]);
    assert_eq!(bench.ask(cy, "new:cy,ann")[0].split(',').count(), 3);
}

#[test]
fn a_rematch_waits_for_its_people_moves_the_first_turn_on_and_keeps_the_score() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b)] = playing(&mut bench, [1, 2]);
    bench.ask(first, &format!("g:{b}:2"));
    assert_eq!(bench.ask(first, "again"), lines!["ready:{a}", "again"]);
    assert_eq!(
        of_the_game(bench.ask(second, "again")),
        lines!["ready:{b}", "game:{b},{a}", "again"]
    );
    bench.ask(first, "p:1");
    bench.ask(second, "p:1");
    let ending = bench.ask(second, &format!("g:{a}:2"));
    assert_eq!(ending[3..6], lines!["score:{b}:0", "score:{a}:2", "won:{a}"]);
}

#[test]
fn a_rematch_goes_on_without_whoever_has_gone_and_waits_for_whoever_is_away() {
    let mut bench = bench(OPTIONS);
    let [(first, _), (second, b), (third, c)] = playing(&mut bench, [1, 2, 3]);
    bench.ask(first, "quit");
    bench.ask(second, &format!("g:{c}:3"));
    bench.ask(third, "again");
    bench.cut(third);
    assert_eq!(
        of_the_game(bench.ask(second, "again")),
        lines!["ready:{b}", "game:{b},{c}", "away:{c}:120", "again"]
    );
}

#[test]
fn whoever_quits_is_gone_without_having_been_away() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b)] = playing(&mut bench, [1, 2]);
    bench.ask(first, "quit");
    let heard = bench.heard(second);
    assert_eq!(heard[5], format!("won:{b}"));
    assert_eq!(heard[8..], lines!["user:{b}:free", "user:{a}:gone"]);
}

#[test]
fn bots_need_not_ask_for_a_rematch() {
    let mut bench = bench(OPTIONS);
    let (ann, bot) = (bench.join("ann"), bench.connect_from(Origin::Bot(Skill::Easy)));
    for (peer, request) in
        [(bot, "j:~Bo"), (ann, "new:*"), (bot, "p:1"), (ann, "p:1"), (ann, "leave")]
    {
        bench.ask(peer, request);
    }
    assert!(bench.ask(ann, "again")[1].starts_with("game:"));
}

#[test]
fn a_spectator_catches_up_and_learns_no_secret_before_the_end() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b)] = playing(&mut bench, [1, 2]);
    bench.ask(first, "a:B1");
    let eve = bench.connect();
    bench.ask(eve, "watch:eve");
    assert_eq!(bench.refusal(eve, "new:*"), "state");
    let so_far = lines![
        "game:{a},{b}",
        "picked:{a}",
        "picked:{b}",
        "turn:{a}",
        "shot:{a}:B1:-1",
        "turn:{b}",
        "look:{b}"
    ];
    assert_eq!(bench.ask(eve, &format!("look:{b}")), so_far);
    assert_eq!(bench.refusal(eve, "a:A1"), "state");
    bench.ask(second, &format!("g:{a}:3"));
    assert_eq!(bench.heard(eve)[..3], lines!["out:{b}:wrong", "has:{a}:1", "has:{b}:2"]);
}

#[test]
fn a_broken_link_keeps_the_seat_behind_a_countdown() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b)] = playing(&mut bench, [3, 2]);
    bench.cut(first);
    assert_eq!(bench.heard(second), lines!["user:{a}:away", "away:{a}:120"]);
    bench.wait(seconds(119));
    let (again, token) = (bench.connect(), bench.token(first));
    let answer = bench.ask(again, &format!("back:{token}"));
    let replay =
        lines!["game:{a},{b}", "picked:{a}", "picked:{b}", "turn:{a}", "has:{a}:3", "back:{token}"];
    assert!(answer.ends_with(&replay), "{answer:?}");
    assert_eq!(bench.heard(second), lines!["user:{a}:busy"]);
    bench.cut(again);
    bench.wait(seconds(120));
    let heard = bench.heard(second);
    assert!(heard.contains(&format!("out:{a}:left")) && heard.contains(&format!("won:{b}")));
}

#[test]
fn whoever_does_not_pick_in_a_lobby_has_declined() {
    let mut bench = bench(OPTIONS);
    let [(first, _), (_, b)] = seated(&mut bench);
    bench.ask(first, "p:1");
    bench.wait(seconds(89));
    assert_eq!(bench.heard(first), ["clock:30"]);
    bench.wait(seconds(1));
    assert_eq!(of_the_game(bench.heard(first)), lines!["out:{b}:left", "won"]);
    assert_eq!(bench.host.deadline(), None);
}

#[test]
fn when_the_clock_runs_out_the_host_moves() {
    let mut bench = bench(SenseOptions { clock: Some(seconds(10)), ..OPTIONS });
    let [(first, a), (second, _), (third, c)] = seated(&mut bench);
    bench.ask(second, "p:2");
    bench.ask(third, "p:3");
    bench.heard(first);
    bench.wait(seconds(10));
    let heard = bench.heard(first);
    assert_eq!(heard[..3], lines!["picked:{a}", "turn:{a}", "clock:10"]);
    assert!(heard[3].starts_with(&format!("has:{a}:")));
    bench.wait(seconds(10));
    assert!(bench.heard(first)[0].starts_with(&format!("shot:{a}:")));
    bench.ask(second, &format!("g:{c}:3"));
    bench.wait(seconds(10));
    assert_eq!(bench.heard(second), lines!["turn:{a}", "clock:10"]);
    // With every square attacked, whoever is next has no move left.
    bench.wait(seconds(10 * 200));
    let heard = bench.heard(third);
    assert!(
        heard.iter().any(|event| event.ends_with(":left"))
            && heard.iter().any(|event| event.starts_with("won:"))
    );
}

#[test]
fn neither_a_secret_nor_a_wrong_guess_changes_a_byte_for_others() {
    let transcript = |secret: usize, target: usize, guess: usize| {
        let mut bench = bench(OPTIONS);
        let players = playing(&mut bench, [1, 2, secret, 1]);
        bench.host.snapshot();
        bench.ask(players[0].0, "a:A1");
        bench.ask(players[1].0, &format!("g:{}:{guess}", players[target].1));
        bench.ask(players[2].0, "a:J10");
        let saved = bench.host.take_records();
        (bench.bytes(players[0].0), bench.bytes(players[3].0), bench.host.take_log(), saved)
    };
    assert_eq!(transcript(3, 0, 2), transcript(4, 0, 2));
    assert_eq!(transcript(3, 0, 2), transcript(3, 2, 4));
}

#[test]
fn a_restored_host_gives_a_seat_back_as_it_was_and_lets_tokenless_players_go() {
    let mut bench = bench(OPTIONS);
    let mut records = bench.host.snapshot();
    let [ann, bob] = ["ann", "bob"].map(|name| bench.join(name));
    let cy = bench.join_plainly("cy");
    bench.ask(ann, "new:*");
    for (peer, request) in
        [(ann, "p:1"), (bob, "p:2"), (cy, "p:3"), (ann, "a:A1"), (bob, "a:B1"), (ann, "a:C1")]
    {
        bench.ask(peer, request);
    }
    records.extend(bench.host.take_records());
    let snapshot = bench.host.snapshot();
    let back = format!("back:{}", bench.token(bob));
    let answer = |records: &[String]| {
        let mut bench =
            Bench::new(GameKind::Sense, SenseReferee::new(OPTIONS, PictureSet::default(), 2), None);
        bench
            .host
            .restore(&records.iter().map(String::as_str).collect::<Vec<_>>(), bench.now)
            .unwrap();
        let peer = bench.connect();
        bench.ask(peer, &back)
    };
    assert_eq!(answer(&records), answer(&snapshot));
    for expected in ["user:ann:away", "out:cy:left", "has:bob:2", "away:ann:120"] {
        assert!(answer(&records).iter().any(|event| event == expected), "{expected}");
    }
}
