//! Pace `turns`, and the clock.

use super::*;

const CLOCK: Duration = seconds(30);

fn trio() -> Scene {
    Scene::at(Turns).ship(HOME, East, FULL).ship(HOME.shifted(0, 2), East, FULL).ship(
        HOME.shifted(0, 4),
        East,
        FULL,
    )
}

fn turns_heard(bench: &mut Bench, peer: Peer) -> Vec<String> {
    of_kind("turn", bench.heard(peer))
}

#[test]
fn turns_go_round_in_the_order_of_joining_and_begin_with_loc() {
    let (mut bench, [ann, bob, cy]) = trio().classic();
    assert_eq!(bench.ask(ann, "end"), ["end"]);
    assert_eq!(bench.heard(bob), ["loc:H8:F:8:e"]);
    bench.ask(bob, "end");
    assert_eq!(bench.heard(cy), ["loc:H8:F:10:e"]);
    bench.ask(cy, "end");
    assert_eq!(bench.heard(ann), ["loc:H8:F:6:e"]);
}

#[test]
fn out_of_turn_a_player_may_only_look() {
    let (mut bench, [_, bob]) = trio().classic();
    let before = bench.host.snapshot();
    for request in "m:1 m:h r:n f:p f:t s:1 scuttle end".split(' ') {
        assert_eq!(bench.refusal(bob, request), "turn", "{request}");
    }
    assert_eq!(bench.host.snapshot(), before);
    assert_eq!((bench.place(bob), bench.vitals(bob)), (HOME.shifted(0, 2), FULL));
}

#[test]
fn moving_firing_and_shields_cost_one_action_each() {
    let left = ACTIONS - 1;
    for (vitals, order) in
        [(FULL, "m:3"), (FULL, "f:p"), (FULL, "f:t"), (FULL, "s:1"), (SHIELDED, "s:0")]
    {
        let (mut bench, [ann, bob]) =
            Scene::at(Turns).ship(HOME, East, vitals).ship(FAR, East, FULL).greeted();
        bench.ask(ann, order);
        assert_eq!(turns_heard(&mut bench, bob), lines!["turn:ann:{left}"], "{order}");
    }
}

#[test]
fn turning_looking_and_what_changes_nothing_are_free() {
    let (mut bench, [ann, bob]) = trio().greeted();
    bench.ask(ann, "r:n\nv:u\nme:l\ns:0\nm:9");
    assert_eq!(turns_heard(&mut bench, bob), [""; 0]);
}

#[test]
fn the_last_action_ends_the_turn_even_within_a_packet() {
    let (mut bench, [ann, bob]) = trio().classic();
    let answer = bench.ask(ann, &"f:p\n".repeat(usize::from(ACTIONS) + 1));
    assert_eq!(of_kind("err", answer), ["err:turn:it is not your turn"]);
    assert_eq!(bench.heard(bob), ["loc:H8:F:8:e"]);
    assert_eq!(bench.vitals(ann).phasors, 50 - u32::from(ACTIONS));
}

#[test]
fn landing_hyperspace_and_destruction_end_the_turn() {
    for order in ["m:1", "m:h", "scuttle"] {
        let (mut bench, [ann, bob]) = trio().with(Planet, east(1)).classic();
        bench.ask(ann, order);
        assert_eq!(bench.heard(bob), ["loc:H8:F:8:e"], "{order}");
    }
}

#[test]
fn hyperspace_must_be_a_turns_first_action() {
    let (mut bench, [ann, bob]) = trio().classic();
    bench.ask(ann, "m:1");
    assert_eq!(bench.refusal(ann, "m:h"), "rule");
    bench.ask(ann, "end");
    bench.ask(bob, "r:n\nm:h");
    assert_eq!(bench.vitals(bob).fuel, 45);
}

#[test]
fn a_destroyed_player_has_a_new_ship_by_their_turn() {
    let (mut bench, [ann, bob]) = Scene::duel(Turns, 1, DYING).classic();
    bench.ask(ann, "f:p\nend");
    assert_eq!(bench.vitals(bob), FULL);
    let place = bench.place(bob);
    bench.wait(NEW_SHIP_TIME);
    assert_eq!((bench.heard(bob), bench.place(bob)), (vec![], place));
}

#[test]
fn an_away_players_turn_ends_and_their_place_in_the_order_is_kept() {
    let (mut bench, [ann, bob, cy]) = trio().greeted();
    bench.cut(ann);
    bench.ask(bob, "end");
    assert_eq!(turns_heard(&mut bench, cy), lines!["turn:bob:{ACTIONS}", "turn:cy:{ACTIONS}"]);
    assert_eq!(of_kind("turn", bench.ask(cy, "end")), lines!["turn:bob:{ACTIONS}"]);
    let ann = bench.enter(&format!("hi:2\nback:{}", Scene::token(0)));
    bench.ask(bob, "end");
    bench.ask(cy, "end");
    assert_eq!(
        turns_heard(&mut bench, ann),
        lines!["turn:bob:{ACTIONS}", "turn:cy:{ACTIONS}", "turn:ann:{ACTIONS}"]
    );
}

#[test]
fn a_leavers_turn_passes_on_and_a_newcomer_goes_last() {
    let (mut bench, [ann, bob, cy]) = trio().greeted();
    bench.ask(ann, "end");
    bench.ask(bob, "quit");
    let dee = bench.join("dee");
    bench.ask(cy, "end");
    assert_eq!(turns_heard(&mut bench, dee), lines!["turn:cy:{ACTIONS}", "turn:ann:{ACTIONS}"]);
    assert_eq!(of_kind("turn", bench.ask(ann, "end")), lines!["turn:dee:{ACTIONS}"]);
    assert_eq!(of_kind("turn", bench.ask(dee, "end")), lines!["turn:cy:{ACTIONS}"]);
}

#[test]
fn a_crowd_hears_whose_turn_it_is_but_not_each_action() {
    let (mut bench, [ann, bob]) = Scene::at(Turns).ship(HOME, East, FULL).crowd().greeted();
    let left = ACTIONS - 1;
    assert_eq!(of_kind("turn", bench.ask(ann, "m:1")), lines!["turn:ann:{left}"]);
    bench.ask(ann, "end");
    assert_eq!(turns_heard(&mut bench, bob), lines!["turn:bob:{ACTIONS}"]);
}

#[test]
fn a_turn_ends_when_its_clock_runs_out_whatever_was_done_in_it() {
    let (mut bench, [ann, bob, cy]) = trio().clock(Some(CLOCK)).greeted();
    assert_eq!(bench.ask(ann, "end"), lines!["end", "turn:bob:{ACTIONS}", "clock:30"]);
    bench.wait(CLOCK - TICK);
    bench.ask(bob, "m:1");
    bench.heard(cy);
    bench.wait(TICK);
    assert_eq!(bench.heard(cy), lines!["loc:H8:F:10:e", "turn:cy:{ACTIONS}", "clock:30"]);
    assert_eq!(bench.refusal(bob, "m:1"), "turn");
}

#[test]
fn a_newcomer_is_told_what_is_left_on_the_clock() {
    let (mut bench, [ann]) = trio().clock(Some(CLOCK)).greeted();
    bench.ask(ann, "end");
    bench.wait(seconds(12));
    let dee = bench.join("dee");
    assert_eq!(of_kind("clock", bench.heard(dee)), ["clock:18"]);
}

#[test]
fn the_other_paces_have_no_turns_and_no_clock() {
    for pace in [Live, Free] {
        let (mut bench, [ann, _]) = Scene::duel(pace, 1, FULL).clock(Some(CLOCK)).greeted();
        assert_eq!(bench.refusal(ann, "end"), "state");
        assert_eq!(bench.host.deadline(), None);
    }
}
