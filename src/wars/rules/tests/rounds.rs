//! The goal, the scores, and the next universe.

use super::*;
use crate::wars::space::sensed_from;

#[test]
fn the_first_to_reach_the_goal_wins_and_the_scores_are_shown() {
    let (mut bench, [ann, _]) = Scene::match_point(Live).greeted();
    let answer = bench.ask(ann, "f:p");
    assert_eq!(
        answer[answer.len() - 3..],
        lines!["won:ann", "result:race:ann:1:{LOW_GOAL}:2:bob:2:0:0", "tally:1:ann:2:1:bob:0:0"]
    );
    assert_eq!(of_kind("board", answer), lines!["board:ann:{LOW_GOAL}:1:0:bob:0:0:0"]);
}

#[test]
fn nobody_wins_short_of_the_goal_or_with_a_goal_of_0() {
    for goal in [LOW_GOAL + 1, 0] {
        let (mut bench, [ann, _]) = Scene::match_point(Free).goal(Some(goal)).greeted();
        assert_eq!(of_kind("won", bench.ask(ann, "f:p")), [""; 0]);
        assert_eq!(bench.vitals(ann).treasure, LOW_GOAL);
    }
}

#[test]
fn each_pace_has_its_usual_goal() {
    for &pace in Pace::ALL {
        let goal = usual_goal(pace);
        let scene =
            Scene::at(pace).goal(None).ship(HOME, East, Vitals { treasure: goal - 1, ..FULL });
        let (mut bench, [ann]) = scene.with(Treasure, east(1)).greeted();
        assert_eq!(of_kind("won", bench.ask(ann, "m:1")), ["won:ann"]);
        let bob = bench.join("bob");
        assert_eq!(of_kind("rules", bench.heard(bob)), lines!["rules:{pace}:{goal}"]);
    }
}

#[test]
fn a_winning_move_goes_no_further() {
    for &pace in Pace::ALL {
        let scene = Scene::at(pace)
            .goal(Some(1))
            .ship(HOME, East, FULL)
            .with(Treasure, east(1))
            .with(Star, east(2));
        let (mut bench, [ann]) = scene.classic();
        assert_eq!(bench.ask(ann, "m:3")[1..3], ["loc:H8:G:6:e", "m:3"], "{pace}");
    }
}

#[test]
fn the_end_of_a_round_stops_moves_jumps_and_torpedoes() {
    let scene = Scene::match_point(Live).ship(FAR, East, FULL).ship(FAR.shifted(0, 1), East, FULL);
    let (mut bench, [ann, _, mover, jumper, gunner]) =
        scene.ship(FAR.shifted(0, 4), North, FULL).classic();
    for (peer, order) in [(mover, "m:3"), (jumper, "m:h"), (gunner, "f:t"), (ann, "f:p")] {
        bench.ask(peer, order);
    }
    assert_eq!(of_kind("m", [bench.heard(mover), bench.heard(jumper)].concat()), ["m:3", "m:h"]);
    bench.wait(INTERMISSION - TICK);
    assert_eq!(bench.place(mover), FAR.shifted(1, 0));
    assert_eq!((bench.place(jumper), bench.vitals(jumper)), (FAR.shifted(0, 1), FULL));
}

#[test]
fn after_an_intermission_everyone_starts_afresh_in_a_new_universe() {
    for pace in [Live, Turns] {
        let (mut bench, [ann, bob]) = Scene::match_point(pace).classic();
        bench.ask(ann, "f:p");
        bench.wait(INTERMISSION - TICK);
        assert_eq!(bench.refusal(ann, "m:1"), "state");
        let late = bench.join("late");
        assert_eq!(of_kind("won", bench.heard(late)), ["won:ann"]);
        bench.heard(bob);
        bench.wait(TICK);
        for peer in [ann, bob] {
            assert_eq!(bench.heard(peer)[0], bench.ask(peer, "me:l")[0]);
            assert_eq!(bench.vitals(peer), FULL);
        }
        assert!(bench.survey(ann, Occupant::Thing(Star)).len() >= STARS);
        assert_eq!(bench.ask(bob, "s:1"), ["s:1"]);
        bench.wait(seconds(1));
        let heard = bench.heard(late);
        assert!(heard.iter().any(|event| event.starts_with("round:2:")));
        assert_eq!(of_kind("board", heard).last().unwrap(), "board:ann:0:0:0:bob:0:0:0:late:0:0:0");
    }
}

#[test]
fn at_free_the_next_round_begins_at_once() {
    let (mut bench, [ann, _]) = Scene::match_point(Free).classic();
    assert_eq!(of_kind("vit", bench.ask(ann, "f:p\nme:v")), lines!["vit:{FULL}"]);
}

#[test]
fn a_player_who_was_away_starts_the_next_round_afresh_too() {
    let (mut bench, [ann, _, cy]) =
        Scene::match_point(Free).ship(FAR, East, Vitals { treasure: 3, ..DYING }).classic();
    bench.cut(cy);
    bench.ask(ann, "f:p");
    assert_eq!(bench.survey(ann, Occupant::Ship).len(), 2);
    let cy = bench.enter(&format!("back:{}", Scene::token(2)));
    assert_eq!(bench.vitals(cy), FULL);
}

/// Enough ships that each sector is sensed by more viewers than the host makes copies for.
const CROWD: usize = 800;

#[test]
fn in_a_crowd_each_viewer_is_told_its_new_surroundings_once_and_rightly() {
    let places = Place::all().step_by(7).filter(|place| place.distance(HOME) > 2).take(CROWD);
    let scene =
        places.fold(Scene::match_point(Live), |scene, place| scene.ship(place, North, FULL));
    let (mut bench, [ann, bob, cy]) = scene.greeted();
    bench.ask(ann, "f:p");
    bench.wait(INTERMISSION - TICK);
    for peer in [ann, bob, cy] {
        bench.heard(peer);
    }
    bench.wait(seconds(1));
    for (peer, heard) in [ann, bob, cy].map(|peer| (peer, bench.heard(peer))) {
        let mut told = Vec::new();
        for event in heard {
            match Event::parse(&event) {
                Some(Event::Ship(_, ship)) => told.push((ship.place, Occupant::Ship)),
                Some(Event::Gold(place, true)) => told.push((place, Occupant::Thing(Treasure))),
                _ => {}
            }
        }
        let centre = bench.place(peer).sector();
        let mut there: Vec<_> = sensed_from(centre).flat_map(|it| bench.view(peer, it)).collect();
        there
            .retain(|(_, occupant)| matches!(occupant, Occupant::Ship | Occupant::Thing(Treasure)));
        told.sort_by_key(|&(place, _)| place);
        there.sort_by_key(|&(place, _)| place);
        assert!(there.len() > CROWD / 20);
        assert_eq!(told, there);
    }
}
