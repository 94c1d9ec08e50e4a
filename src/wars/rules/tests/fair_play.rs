//! Nothing is gained by cutting the link, leaving, or joining again.

use super::*;

fn comes_back(bench: &mut Bench, number: usize) -> Peer {
    bench.enter(&format!("hi:2\nback:{}", Scene::token(number)))
}

#[test]
fn a_ship_that_is_there_only_to_fire_is_destroyed_like_any_other() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 3, FULL).classic();
    bench.cut(bob);
    let eve = bench.enter("hi:2\nwatch:eve");
    for _ in 0..7 {
        bench.send(ann, b"f:t\n");
        bench.wait(TORPEDO_TIME / 2);
        let bob = comes_back(&mut bench, 1);
        bench.ask(bob, "f:t");
        bench.cut(bob);
        bench.wait(TORPEDO_TIME / 2);
    }
    assert_eq!(of_kind("wreck", bench.heard(eve)), ["wreck:H8:I:6:bob:shot:ann"]);
    assert_eq!(bench.vitals(ann).life, 10);
}

#[test]
fn a_ship_whose_link_ends_can_be_hit_for_some_seconds() {
    for pace in [Live, Free] {
        let (mut bench, [ann, bob]) = Scene::duel(pace, 1, FULL).classic();
        bench.cut(bob);
        bench.wait(LINGER_TIME - TICK);
        bench.ask(ann, "f:p");
        bench.wait(TICK);
        assert_eq!(bench.survey(ann, Occupant::Ship), [HOME]);
        bench.time(ann, "f:p");
        let bob = comes_back(&mut bench, 1);
        assert_eq!(bench.vitals(bob).life, 95, "{pace}");
    }
}

#[test]
fn a_ship_that_is_back_in_time_never_leaves_the_board() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 1, FULL).greeted();
    bench.cut(bob);
    comes_back(&mut bench, 1);
    bench.wait(2 * LINGER_TIME);
    assert_eq!(of_kind("gone", bench.heard(ann)), [""; 0]);
}

#[test]
fn a_ship_that_returns_to_the_board_cannot_fire_from_ambush() {
    let (mut bench, [_, bob]) = Scene::duel(Live, 1, FULL).classic();
    bench.cut(bob);
    bench.wait(LINGER_TIME);
    let bob = comes_back(&mut bench, 1);
    assert_eq!(bench.time(bob, "f:t"), RETURN_TIME);
}

#[test]
fn a_ship_destroyed_while_away_loses_its_treasure_and_is_not_replaced_until_its_player_is_back() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 1, PRIZE).classic();
    bench.cut(bob);
    assert_eq!(bench.ask(ann, "f:p"), lines!["treasure:{PRIZE_WORTH}", "f:p"]);
    bench.wait(NEW_SHIP_TIME);
    assert_eq!(bench.survey(ann, Occupant::Ship), [HOME]);
    let bob = comes_back(&mut bench, 1);
    assert_eq!(bench.vitals(bob).life, FULL.life);
}

#[test]
fn coming_back_does_not_revive_a_destroyed_ships_torpedo() {
    let scene = Scene::at(Live).ship(HOME, East, DYING).ship(east(TORPEDO_RANGE), West, FULL);
    let (mut bench, [ann, bob, cy]) = scene.ship(HOME.shifted(0, 1), North, FULL).classic();
    bench.ask(ann, "f:t");
    bench.ask(cy, "f:p");
    comes_back(&mut bench, 0);
    bench.wait(TORPEDO_RANGE * TORPEDO_CELL_TIME);
    assert_eq!(bench.vitals(bob).life, 100);
}

#[test]
fn at_turns_an_away_ship_stays_until_its_player_has_missed_two_turns() {
    let (mut bench, [ann, bob]) = Scene::duel(Turns, 1, FULL).classic();
    bench.cut(ann);
    bench.wait(seconds(60));
    bench.ask(bob, "f:t\nend");
    bench.wait(2 * LINGER_TIME);
    assert_eq!(bench.survey(bob, Occupant::Ship), [HOME, east(1)]);
    bench.ask(bob, "end");
    assert_eq!(bench.survey(bob, Occupant::Ship), [east(1)]);
    let ann = comes_back(&mut bench, 0);
    assert_eq!(bench.vitals(ann).life, 85);
}

#[test]
fn quitting_a_fight_leaves_a_derelict_that_is_worth_as_much() {
    for &pace in Pace::ALL {
        let (mut bench, [ann, bob]) = Scene::duel(pace, 1, PRIZE).greeted();
        bench.ask(bob, "quit");
        let heard = bench.heard(ann);
        assert_eq!(of_kind("gone", heard.clone()), ["gone:bob"]);
        assert_eq!(of_kind("ship", heard), ["ship:~Derelict2:H8:G:6:w:0:0"]);

        // The name is free at once, as a script that is started again needs it to be.
        let bob = bench.join_plainly("bob");
        assert_eq!(of_kind("treasure", bench.ask(ann, "f:p")), lines!["treasure:{PRIZE_WORTH}"]);
        bench.wait(2 * LINGER_TIME);
        assert_eq!(bench.survey(ann, Occupant::Ship).len(), 2, "{pace}");
        assert_eq!(bench.vitals(bob), FULL);
    }
}

#[test]
fn a_derelict_goes_after_some_seconds_or_with_its_round_and_is_never_saved() {
    let (mut bench, [ann, bob]) = Scene::duel(Live, 1, FULL).classic();
    bench.ask(bob, "quit");
    assert!(bench.host.snapshot().iter().all(|record| !record.contains("Derelict")));
    bench.wait(LINGER_TIME - TICK);
    assert_eq!(bench.survey(ann, Occupant::Ship).len(), 2);
    bench.wait(TICK);
    assert_eq!(bench.survey(ann, Occupant::Ship), [HOME]);

    let scene = Scene::duel(Free, 5, FULL).with(Treasure, east(1)).goal(Some(1));
    let (mut bench, [ann, bob]) = scene.classic();
    bench.ask(bob, "quit");
    bench.ask(ann, "m:1");
    bench.wait(2 * LINGER_TIME);
    assert_eq!(bench.survey(ann, Occupant::Ship).len(), 1);
}

#[test]
fn changing_names_takes_no_more_turns_than_staying() {
    let (mut bench, [mut cheat, bob]) = Scene::duel(Turns, 20, FULL).greeted();
    bench.ask(cheat, "end");
    for number in 0..5 {
        assert_eq!(bench.ask(bob, "end")[0], "end", "it is bob's turn");
        let next = bench.join(&format!("ann{number}"));
        bench.ask(cheat, "f:p\nquit");
        assert_eq!(bench.refusal(next, "f:p"), "turn");
        cheat = next;
    }
}

#[test]
fn a_save_keeps_a_newcomers_place_in_the_order() {
    let scene = Scene::duel(Turns, 20, FULL);
    let (mut bench, [ann, _]) = scene.classic();
    bench.ask(ann, "end");
    let cy = bench.join("cy");
    let mut restored = scene.restored(&bench.host.snapshot()).unwrap();
    let [ann, bob] = [0, 1].map(|number| comes_back(&mut restored, number));
    let cy = restored.enter(&format!("back:{}", bench.token(cy)));
    for player in [bob, ann, cy, bob] {
        assert_eq!(restored.ask(player, "end")[0], "end");
    }
}
