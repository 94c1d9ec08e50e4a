//! Hoards, the leader, wrecks and repairs.

use super::*;
use crate::wars::report::{Report, Wait};

const fn with_treasure(treasure: u32, vitals: Vitals) -> Vitals {
    Vitals { treasure, ..vitals }
}

/// What Ann and Bob have once she has destroyed his ship, which had this treasure.
fn after_a_kill(treasure: u32) -> [u32; 2] {
    let (mut bench, [ann, bob]) = Scene::duel(Free, 1, with_treasure(treasure, DYING)).classic();
    bench.ask(ann, "f:p");
    [ann, bob].map(|peer| bench.vitals(peer).treasure)
}

#[test]
fn a_hoard_is_announced_to_all_and_then_pours_out_and_goes() {
    let times = hoard_times(Live).unwrap();
    let scene = Scene::at(Live).ship(HOME, East, FULL).ship(east(30), West, FULL);
    let (mut bench, [ann, bob]) = scene.with_reports();
    bench.ask(ann, "s:1");
    bench.wait(seconds(times.rest.into()));
    let told = of_kind("hoard", bench.heard(ann));
    assert_eq!(told, of_kind("hoard", bench.heard(bob)));
    let Some(Report::Hoard(Some(hoard))) = Report::parse(&told[0]) else { panic!("{told:?}") };
    assert_eq!(hoard.due, Some(Wait::Time(seconds(times.warning.into()))));
    for ship in [HOME, east(30)] {
        assert!(hoard.place.distance(ship).abs_diff(HOARD_DISTANCE) <= 6, "{}", hoard.place);
    }

    let mut treasures_after = |wait: Duration| {
        bench.wait(wait);
        bench.ask(ann, "r:n");
        let treasures = bench.survey(ann, Occupant::Thing(Treasure));
        assert!(treasures.iter().all(|it| it.distance(hoard.place) <= HOARD_REACH));
        treasures.len() as u32
    };
    assert_eq!(treasures_after(seconds(times.warning.into()) - TICK), 0);
    assert!((1..hoard_size(2) / 2).contains(&treasures_after(TICK)));
    assert_eq!(treasures_after(seconds(times.pouring.into())), hoard_size(2));
    assert_eq!(treasures_after(seconds((times.life - times.pouring).into())), 0);
}

#[test]
fn a_treasure_of_a_hoard_is_rich_takes_time_to_load_and_is_not_replaced() {
    let notice = hoard_times(Live).unwrap().warning;
    let scene = Scene::at(Live).ship(HOME, East, FULL).with(Treasure, east(1));
    let (mut bench, [ann]) = scene.record(format!("hoard:{notice}:{HOME}:0:{}", east(1))).classic();
    assert_eq!(bench.time(ann, "m:1\ns:1"), LOADING_TIME);
    assert!(HOARD_WORTH.contains(&(bench.vitals(ann).treasure as i32)));
    assert_eq!(bench.survey(ann, Occupant::Thing(Treasure)), []);
}

#[test]
fn the_leader_is_told_to_all_and_flies_like_any_other() {
    let scene = Scene::at(Live).ship(HOME, East, with_treasure(LEAST_LEAD, FULL));
    let (mut bench, [ann, bob]) = scene.ship(FAR, East, FULL).with_reports();
    assert_eq!(bench.time(ann, "m:1\ns:1"), CELL_TIME);
    assert_eq!(bench.time(bob, "m:1\ns:1"), CELL_TIME);
    let eve = bench.enter("hi:2\nwatch:eve");
    assert_eq!(of_kind("leader", bench.heard(eve)), ["leader:ann"]);
}

#[test]
fn a_wreck_costs_a_third_whoever_leads() {
    for others in [0, 2000] {
        let scene = Scene::at(Live).ship(HOME, East, with_treasure(900, FULL));
        let (mut bench, [ann]) = scene.ship(FAR, East, with_treasure(others, FULL)).with_reports();
        assert_eq!(of_kind("lost", bench.ask(ann, "scuttle")), ["lost:300:"]);
        assert_eq!(bench.vitals(ann).treasure, 600);
    }
}

#[test]
fn a_kill_moves_the_loot_and_a_third_of_the_rest_and_makes_no_treasure() {
    for (treasure, after) in [(0, [0, 0]), (1, [1, 0]), (31, [30, 1]), (3030, [1030, 2000])] {
        assert_eq!(after_a_kill(treasure), after);
    }
}

#[test]
fn a_landing_takes_longer_the_more_it_repairs() {
    let worn = Vitals { life: 40, shields: 13, fuel: 1, ..FULL };
    let (mut bench, [ann]) = Scene::at(Live).ship(HOME, East, worn).with(Planet, east(1)).classic();
    assert_eq!(bench.time(ann, "m:1\ns:1"), LANDING_TIME + (60 + 2 * 5) * REPAIR_TIME);
    assert_eq!(bench.vitals(ann), SHIELDED);
}

#[test]
fn at_turns_a_long_repair_costs_the_next_turn() {
    for (damage, misses_a_turn) in [(REPAIR_A_TURN - 1, false), (REPAIR_A_TURN, true)] {
        let scene = Scene::at(Turns).ship(HOME, East, Vitals { life: 100 - damage, ..FULL });
        let (mut bench, [ann, bob]) = scene.ship(FAR, East, FULL).with(Planet, east(1)).greeted();
        bench.ask(ann, "m:1");
        let turns = of_kind("turn", bench.ask(bob, "end"));
        assert_eq!(turns[0].starts_with("turn:bob:"), misses_a_turn);
    }
}

#[test]
fn a_ship_that_steps_on_and_off_a_planet_loses_the_duel() {
    // Bob steps behind the planet or aside, and may fire at Ann each time before he does.
    for lap in ["r:e\nm:1\nr:w\nm:1\n", "r:n\nm:1\nr:s\nm:1\n", "r:w\nf:t\nr:n\nm:1\nr:s\nm:1\n"] {
        let (mut bench, [ann, bob]) = Scene::duel(Live, 3, FULL).with(Planet, east(3)).greeted();
        bench.send(bob, lap.repeat(10).as_bytes());
        bench.send(ann, ["f:t\n".repeat(10), "f:p\n".repeat(50)].concat().as_bytes());
        bench.wait(seconds(20));
        let wrecks = of_kind("wreck", bench.heard(ann));
        assert!(wrecks.first().is_some_and(|it| it.ends_with(":bob:shot:ann")), "{lap:?}");
    }
}

#[test]
fn at_turns_the_ship_that_closes_in_and_fires_first_beats_one_that_waits() {
    for moves in 1..ACTIONS {
        let scene = Scene::duel(Turns, TORPEDO_RANGE + 3 * u32::from(moves), FULL);
        let (mut bench, [ann, bob]) = scene.greeted();
        let eve = bench.enter("hi:2\nwatch:eve");
        bench.ask(ann, "m:3\n".repeat(moves.into()).trim_end());
        for peer in [ann, bob, ann, bob, ann, bob] {
            bench.ask(peer, "f:t\nf:t\nf:t\nf:t");
        }
        let wrecks = of_kind("wreck", bench.heard(eve));
        assert!(wrecks[0].ends_with(":bob:shot:ann"), "after {moves} moves: {wrecks:?}");
    }
}

#[test]
fn a_new_ship_is_marked_as_protected_until_it_moves() {
    let mut bench = Scene::at(Live).options(|it| it.countdown = Duration::ZERO).unscripted();
    let ann = bench.enter("hi:2\nj:ann");
    let protected = format!("hull:ann:100:{}:", PROTECTION_TIME.as_millis());
    assert_eq!(of_kind("hull", bench.heard(ann)).last(), Some(&protected));
    assert_eq!(of_kind("hull", bench.ask(ann, "r:n\ns:1\ns:0")), [""; 0]);
    assert_eq!(of_kind("hull", bench.ask(ann, "f:p")), ["hull:ann:100::"]);
}
