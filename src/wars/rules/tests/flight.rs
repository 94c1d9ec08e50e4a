//! Moves and hyperspace, and what a ship runs into.

use super::*;

fn alone(vitals: Vitals) -> Scene {
    Scene::at(Free).ship(HOME, East, vitals)
}

/// Where a jump from `HOME` comes out, whatever lies there.
fn end_of_jump() -> Place {
    let (mut bench, [ann]) = alone(FULL).classic();
    bench.ask(ann, "m:h");
    bench.place(ann)
}

#[test]
fn a_ship_moves_the_way_it_faces_for_one_fuel_pod_a_cell() {
    let (mut bench, [ann]) = alone(FULL).classic();
    for (heading, cells, end) in
        [("e", 3, "I:6"), ("n", 2, "I:4"), ("w", 1, "H:4"), ("s", 3, "H:7")]
    {
        bench.ask(ann, &format!("r:{heading}"));
        assert_eq!(
            bench.ask(ann, &format!("m:{cells}")),
            lines!["loc:H8:{end}:{heading}", "m:{cells}"]
        );
    }
    assert_eq!(bench.vitals(ann), Vitals { fuel: 41, ..FULL });
}

#[test]
fn east_of_p8_j1_is_a8_a1() {
    let (mut bench, [ann]) = Scene::at(Free).ship("P8:J:1".parse().unwrap(), East, FULL).classic();
    assert_eq!(bench.ask(ann, "m:1"), ["loc:A8:A:1:e", "m:1"]);
    assert_eq!(bench.ask(ann, "r:w\nm:1")[2], "loc:P8:J:1:w");
}

#[test]
fn north_of_the_first_row_is_the_last() {
    let (mut bench, [ann]) = Scene::at(Free).ship("C1:D:1".parse().unwrap(), North, FULL).classic();
    assert_eq!(bench.ask(ann, "m:1"), ["loc:C16:D:10:n", "m:1"]);
    assert_eq!(bench.ask(ann, "r:s\nm:1")[2], "loc:C1:D:1:s");
}

#[test]
fn a_move_ends_when_fuel_runs_out() {
    let (mut bench, [ann]) = alone(Vitals { fuel: 2, ..FULL }).classic();
    bench.ask(ann, "m:3");
    assert_eq!(bench.refusal(ann, "m:1"), "rule");
    assert_eq!((bench.place(ann), bench.vitals(ann).fuel), (east(2), 0));
}

#[test]
fn a_move_ends_before_another_ship_and_only_cells_travelled_cost_fuel() {
    let (mut bench, [ann, _]) = Scene::duel(Free, 2, FULL).classic();
    for _ in 0..2 {
        assert_eq!(bench.ask(ann, "m:3"), ["loc:H8:G:6:e", "m:3"]);
        assert_eq!(bench.vitals(ann).fuel, 49);
    }
}

#[test]
fn a_planet_ends_a_move_and_restores_everything() {
    let spent = Vitals {
        life: 1,
        shields: 0,
        fuel: 2,
        phasors: 0,
        torpedoes: 0,
        treasure: 7,
        shields_up: false,
    };
    let (mut bench, [ann]) = alone(spent).with(Planet, east(1)).classic();
    bench.ask(ann, "m:3");
    assert_eq!((bench.place(ann), bench.vitals(ann)), (east(1), Vitals { treasure: 7, ..FULL }));
    bench.ask(ann, "m:1");
    assert_eq!(bench.occupant(ann, east(1)), Some(Occupant::Thing(Planet)));
}

#[test]
fn a_star_destroys_and_the_fatal_move_is_echoed_without_loc() {
    let scene = Scene::at(Live)
        .ship(HOME, East, Vitals { life: 60, treasure: 100, ..FULL })
        .with(Star, east(1));
    let (mut bench, [ann]) = scene.classic();
    assert_eq!(bench.ask(ann, "m:3"), ["damage:60:destroyed by a star", "m:3"]);
    assert_eq!(bench.vitals(ann).treasure, 100 - 100 / WRECK_PARTS);
    assert_eq!(bench.view(ann, HOME.sector()), [(east(1), Occupant::Thing(Star))]);
}

#[test]
fn a_black_hole_ends_a_move_and_sends_the_ship_to_an_empty_cell() {
    let stars = Place::all().step_by(5).filter(|place| place.sector() != HOME.sector());
    let scene =
        stars.fold(alone(FULL).with(BlackHole, east(2)), |scene, place| scene.with(Star, place));
    let mut ends: Vec<Place> = Vec::new();
    for seed in 0..20 {
        let (mut bench, [ann]) = scene.clone().seed(seed).classic();
        let (answer, end) = (bench.ask(ann, "m:3"), bench.place(ann));
        assert_eq!(answer, lines!["loc:{end}:e", "m:3"]);
        assert_eq!(bench.vitals(ann), Vitals { fuel: 48, ..FULL });
        assert!(!ends.contains(&end));
        ends.push(end);
    }
}

#[test]
fn treasure_is_collected_in_passing_and_appears_again_elsewhere() {
    let (mut bench, [ann]) = alone(FULL).with(Treasure, east(1)).classic();
    let answer = bench.ask(ann, "m:3");
    let worth = bench.vitals(ann).treasure;
    assert_eq!(answer, lines!["treasure:{worth}", "loc:H8:I:6:e", "m:3"]);
    assert!(stray_worth(Free).contains(&(worth as i32)));
    let treasures = bench.survey(ann, Occupant::Thing(Treasure));
    assert!(treasures.len() == 1 && treasures != [east(1)], "{treasures:?}");
}

#[test]
fn hyperspace_costs_five_fuel_pods() {
    let (mut bench, [ann]) = alone(Vitals { fuel: 14, ..FULL }).classic();
    let (answer, first) = (bench.ask(ann, "m:h"), bench.place(ann));
    assert_eq!(answer, lines!["loc:{first}:e", "m:h"]);
    bench.ask(ann, "m:h");
    assert_eq!(bench.refusal(ann, "m:h"), "rule");
    assert_eq!(bench.vitals(ann).fuel, 4);
    assert!(first != HOME && bench.place(ann) != first);
}

#[test]
fn what_lies_at_the_end_of_a_jump_takes_effect() {
    let end = end_of_jump();
    let jump_onto = |thing| {
        let (mut bench, [ann]) = alone(Vitals { fuel: 5, ..SHIELDED }).with(thing, end).classic();
        (bench.ask(ann, "m:h"), bench.place(ann), bench.vitals(ann))
    };
    assert_eq!(jump_onto(Star).0[..2], ["damage:100:destroyed by a star", "m:h"]);
    assert_eq!(jump_onto(Planet).2, SHIELDED);
    assert!(jump_onto(Treasure).2.treasure > 0);
    assert_ne!(jump_onto(BlackHole).1, end);
}

#[test]
fn a_jump_never_ends_on_another_ship() {
    let end = end_of_jump();
    let (mut bench, [ann, bob]) = alone(FULL).ship(end, North, FULL).classic();
    bench.ask(ann, "m:h");
    assert!(![HOME, end].contains(&bench.place(ann)));
    assert_eq!(bench.place(bob), end);
}

#[test]
fn with_shields_up_a_ship_can_turn_and_jump_but_not_move_or_fire() {
    let (mut bench, [ann]) = alone(FULL).classic();
    bench.ask(ann, "s:1");
    for request in ["m:1", "f:p", "f:t"] {
        assert_eq!(bench.refusal(ann, request), "rule");
    }
    assert_eq!(bench.ask(ann, "r:n"), ["loc:H8:F:6:n", "r:n"]);
    assert_eq!(bench.vitals(ann), SHIELDED);
    bench.ask(ann, "m:h\ns:0\nm:1");
    assert_eq!(bench.vitals(ann), Vitals { fuel: 44, ..FULL });
}
