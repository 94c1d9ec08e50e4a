//! A universe of the host's own making, and where new ships start.

use std::collections::HashSet;

use super::*;

fn watched(seed: u64) -> (Bench, Peer) {
    let mut bench = Scene::at(Free).seed(seed).unscripted();
    let eve = bench.enter("watch:eve");
    (bench, eve)
}

#[test]
fn a_universe_holds_its_share_of_everything() {
    let (mut bench, eve) = watched(1);
    for (thing, share) in
        [(Star, STARS), (Planet, PLANETS), (BlackHole, BLACK_HOLES), (Treasure, TREASURES)]
    {
        // Planets are added where none is in reach, and stars in walled-in cells.
        let count = bench.survey(eve, Occupant::Thing(thing)).len();
        assert!((share..2 * share).contains(&count), "{count} of {thing:?}");
    }
}

#[test]
fn a_full_tank_reaches_a_planet_from_anywhere() {
    for seed in 0..5 {
        let (mut bench, eve) = watched(seed);
        let mut survey = |thing| bench.survey(eve, Occupant::Thing(thing));
        let mut frontier = survey(Planet);
        let mut settled: HashSet<Place> =
            [survey(Planet), survey(Star), survey(BlackHole)].concat().into_iter().collect();
        for _ in 0..FURTHEST_PLANET.min(FULL.fuel) {
            let beside = frontier
                .iter()
                .flat_map(|place| Heading::ALL.iter().map(|&heading| place.step(heading)));
            frontier = beside.filter(|&place| settled.insert(place)).collect();
        }
        assert_eq!(settled.len(), Place::COUNT, "seed {seed}");
    }
}

#[test]
fn the_same_seed_and_requests_give_the_same_game() {
    let game = |seed| {
        let mut bench = Scene::at(Free).seed(seed).unscripted();
        let ann = bench.enter("hi:2\nj:ann\nm:h\nm:3\nscuttle\nm:3");
        bench.bytes(ann)
    };
    assert_eq!(game(7), game(7));
    assert_ne!(game(7), game(8));
}

#[test]
fn in_a_small_game_a_new_ship_starts_on_an_empty_cell_near_another_and_out_of_range() {
    for seed in 0..5 {
        let (mut bench, eve) = watched(seed);
        let things: HashSet<Place> =
            Sector::all().flat_map(|it| bench.view(eve, it)).map(|(place, _)| place).collect();
        let mut others: Vec<Place> = Vec::new();
        for number in 0..SMALL_GAME {
            let peer = bench.join_plainly(&Scene::name(number));
            let place = bench.place(peer);
            let is_near = |&other: &Place| {
                let (east, south) = place.offset_to(other);
                east.abs().max(south.abs()) <= START_WITHIN
            };
            assert!(!things.contains(&place));
            assert!(others.is_empty() || others.iter().any(is_near));
            assert!(
                others.iter().all(|other| other.distance(place) > TORPEDO_RANGE.max(PHASOR_RANGE))
            );
            others.push(place);
        }
    }
}

#[test]
fn in_a_crowd_a_new_ship_starts_anywhere() {
    let (mut bench, [ann]) = Scene::at(Free).crowd().classic();
    let mut start = || {
        bench.ask(ann, "scuttle");
        bench.place(ann)
    };
    assert!((0..50).any(|_| start().distance(FAR) > 2 * (START_WITHIN.unsigned_abs() + 10)));
}
