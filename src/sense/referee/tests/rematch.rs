//! Who is waited for after a game, and who is dealt in.

use super::chase::{CHASE, Match, join};
use super::*;
use crate::host::room::LogEntry;

/// A finished game of three, which the first has won.
fn finished(bench: &mut Bench) -> [(Peer, String); 3] {
    let players = playing(bench, [1, 2, 3]);
    let [(first, _), (_, b), (_, c)] = &players;
    bench.ask(*first, &format!("g:{c}:3"));
    bench.ask(*first, &format!("g:{b}:2"));
    players
}

#[test]
fn the_places_of_a_classic_game_go_by_how_long_each_lasted() {
    let mut bench = bench(OPTIONS);
    let [(_, a), (_, b), (_, c)] = finished(&mut bench);
    let result = bench.host.take_log().into_iter().find_map(|entry| match entry {
        LogEntry::Finished(result) => Some(result),
        LogEntry::Note(_) => None,
    });
    let standings = result.unwrap().standings.into_iter();
    let places: Vec<_> = standings.map(|it| (it.place, it.name.to_string())).collect();
    assert_eq!(places, [(1, a), (2, b), (3, c)]);
}

#[test]
fn a_rematch_does_not_wait_for_someone_who_is_away_and_has_not_asked() {
    for leaves_first in [false, true] {
        let mut bench = bench(OPTIONS);
        let [(first, a), (second, b), (third, _)] = finished(&mut bench);
        if leaves_first {
            bench.cut(third);
        }
        bench.ask(first, "again");
        bench.ask(second, "again");
        if !leaves_first {
            bench.cut(third);
        }
        assert!(bench.heard(first).contains(&format!("game:{b},{a}")));
    }
}

#[test]
fn those_who_are_ready_can_go_without_someone_who_is_idle() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b), _] = finished(&mut bench);
    assert_eq!(bench.refusal(first, "go"), "state");
    bench.ask(first, "again");
    assert_eq!(bench.refusal(first, "go"), "state");
    bench.ask(second, "again");
    assert_eq!(of_the_game(bench.ask(first, "go")), lines!["game:{b},{a}", "go"]);
}

#[test]
fn a_latecomer_is_dealt_into_a_rematch_on_asking() {
    let mut bench = bench(OPTIONS);
    let [(first, a), (second, b)] = playing(&mut bench, [1, 2]);
    let [dee, eve, _] = ["dee", "eve", "flo"].map(|name| join(&mut bench, name).0);
    assert_eq!(bench.ask(dee, "again"), ["late:dee:1", "again"]);
    bench.ask(eve, "again");
    assert_eq!(bench.ask(eve, "leave"), ["late:eve:0", "leave"]);
    bench.ask(first, &format!("g:{b}:2"));
    bench.ask(first, "again");
    bench.ask(second, "again");
    assert!(bench.heard(dee).contains(&format!("game:{b},{a},dee")));
}

#[test]
fn someone_who_comes_in_the_last_round_of_a_chase_is_in_its_rematch() {
    let mut game = Match::new(2, CHASE);
    game.play_round::<2>(1);
    game.add("dee");
    game.play_round::<2>(1);
    game.ask("p0", "again");
    let answer = game.ask("p1", "again");
    assert!(
        answer.iter().any(|it| it.starts_with("chase:1:2:") && it.contains("dee")),
        "{answer:?}"
    );
}
