//! What the eye reads from a captain's screen is what the captain's model holds.

use std::collections::BTreeSet;

use super::*;
use crate::base::{GameRng, Mode, Time};
use crate::client::Client;
use crate::host::room::Role;
use crate::lab::eye::{self, Holder, Offset, REACH, Sight};
use crate::wars::options::MODE;
use crate::wars::{Flash, Heading, Model};

/// The top rows of the view, where a headline may hide stars and black holes, and more for a wreck.
const HEADLINE_ROWS: i32 = 4;

fn is_in_view((east, south): Offset) -> bool {
    east.abs() <= REACH.0 && south.abs() <= REACH.1
}

/// The first row in which no headline can hide a ship or a prize.
fn top_row(model: &Model) -> i32 {
    if model.ship().is_some() { -REACH.1 } else { HEADLINE_ROWS - REACH.1 }
}

/// Everything that was read has to be there. Everything that is there has to be read, unless a
/// caption, a ship or a shot is on it.
#[track_caller]
fn compare(
    read: &[Offset],
    real: impl Iterator<Item = Place>,
    from_row: i32,
    model: &Model,
    now: Time,
) {
    let real: BTreeSet<_> = real.map(|place| model.eye.offset_to(place)).collect();
    assert!(read.iter().all(|at| real.contains(at)), "{read:?} are not all in {real:?}");
    let is_shot_over = |place| {
        model.flashes_at(now).any(|(_, flash)| {
            matches!(flash, Flash::Shot(shot) if shot.from.ahead(shot.heading, shot.cells).any(|it| it == place))
        })
    };
    for &(east, south) in real.iter().filter(|&&at| is_in_view(at) && !read.contains(&at)) {
        let place = model.eye.shifted(east, south);
        let is_hidden =
            south < from_row || south == REACH.1 || model.has_ship_at(place) || is_shot_over(place);
        assert!(is_hidden, "nothing was read at {east}, {south}");
    }
}

fn check_things(sight: &Sight, model: &Model, now: Time) {
    let near =
        |thing| model.eye.within(25).filter(move |&place| model.chart.at(place) == Some(thing));
    let below_headline = HEADLINE_ROWS - REACH.1;
    compare(&sight.stars, near(Thing::Star), below_headline, model, now);
    compare(&sight.black_holes, near(Thing::BlackHole), below_headline, model, now);
    let top = top_row(model);
    compare(&sight.planets, near(Thing::Planet), top, model, now);
    compare(&sight.treasures, model.treasures.iter().copied(), top, model, now);
    for torpedo in &sight.torpedoes {
        let is_its_step = |flash| match flash {
            Flash::Shot(shot) => {
                let at = model.eye.offset_to(shot.from.step(shot.heading));
                (at, shot.heading) == (torpedo.at, torpedo.heading)
            }
            _ => false,
        };
        assert!(model.flashes_at(now).any(|(_, flash)| is_its_step(flash)), "{torpedo:?}");
    }
}

fn check_ships(sight: &Sight, model: &Model, now: Time) {
    assert_eq!(sight.me.map(|me| me.heading), model.ship().map(|ship| ship.heading));
    let seen: Vec<_> = sight.enemies.iter().chain(&sight.allies).collect();
    let mut matched = 0;
    for (name, ship) in model.other_ships() {
        let at = model.eye.offset_to(ship.place);
        let Some(read) = seen.iter().find(|read| read.at == at) else {
            let is_covered = at.1 == REACH.1 || at.1 < top_row(model);
            assert!(!is_in_view(at) || is_covered, "{name} was not read");
            continue;
        };
        matched += 1;
        assert_eq!((read.heading, read.shields_up), (ship.heading, ship.shields_up));
        assert!(ship.charging || !read.charging);
        assert!(sight.me.is_none() || sight.enemies.contains(read) == model.is_enemy(name));
        let hull = model.hull(name, now);
        if read.life.is_some() {
            assert_eq!((read.life, read.is_grounded), (Some(hull.life), hull.grounded.is_some()));
        }
        assert!(!read.is_leader || model.leader.as_ref() == Some(name));
    }
    assert_eq!(matched, seen.len());
}

fn check_instruments(sight: &Sight, model: &Model) {
    let offset = |place| model.eye.offset_to(place);
    assert_eq!(sight.gauges, model.vitals);
    assert_eq!(sight.hoard, model.hoard.map(|hoard| offset(hoard.place)));
    assert_eq!(sight.hoard_in.is_some(), model.hoard.is_some_and(|hoard| hoard.due.is_some()));
    let leader = model.leader.as_ref().filter(|&name| *name != model.subject);
    assert_eq!(sight.leader, leader.and_then(|name| model.place_of(name)).map(offset));
    assert_eq!(sight.nearest_enemy, model.nearest_enemy().map(|enemy| offset(enemy.place)));
    let to_planet = model.planets.iter().map(|planet| planet.distance(model.eye)).min();
    assert_eq!(sight.nearest_planet.map(|(x, y)| x.unsigned_abs() + y.unsigned_abs()), to_planet);
    if model.teams.is_empty() {
        assert_eq!(sight.rank, model.rank().map(|rank| rank.rank));
    }
    assert_eq!(sight.beacons.len(), model.beacons.len());
    for (read, beacon) in sight.beacons.iter().zip(&model.beacons) {
        assert_eq!((read.at, read.is_contested), (offset(beacon.place), beacon.is_contested));
        assert_eq!(read.holder == Holder::Nobody, beacon.holder.is_none());
        let is_ours = beacon.holder == model.team_of(&model.subject);
        assert!(sight.me.is_none() || (read.holder == Holder::Us) == is_ours);
    }
}

/// Fights among bots, and checks a frame every 90 ms. Gives all that was read.
fn watch_a_fight(mode: Mode, frames: usize) -> Vec<Sight> {
    let (mut world, mut rng) = (World::new(), GameRng::new(1));
    let setup = Setup { bots: Some(5), ..wars("Ann", Pace::Live) }.with(&MODE, mode);
    world.play(hosted(setup));
    let bob = world.join("Bob");
    let mut witness = Witness::new("Bob");
    // The teams are told with the next bulletin.
    witness.wait(&mut world, bob, millis(300));
    let mut sights = Vec::new();
    for _ in 0..frames {
        if rng.percent(12) {
            world.press(bob, rng.choose(&["x", "x", "x", "c", "f", "g", "g", "e"]).unwrap());
        }
        witness.wait(&mut world, bob, millis(90));
        let model = witness.model();
        world.resize(bob, 80, 24);
        let Some(sight) = eye::read(world.canvas(bob))
            .filter(|_| model.ship_to_command().is_some() || model.vitals.life == 0)
        else {
            continue;
        };
        // A test that fails shows what it has printed.
        println!("{}", world.screen(bob));
        check_things(&sight, model, world.now);
        check_ships(&sight, model, world.now);
        check_instruments(&sight, model);
        sights.push(sight);
    }
    sights
}

#[test]
fn the_eye_reads_a_conquest_as_the_model_has_it() {
    let sights = watch_a_fight(Mode::Conquest, 250);
    assert!(sights.iter().any(|sight| !sight.allies.is_empty() && !sight.enemies.is_empty()));
    for holder in [Holder::Nobody, Holder::Us, Holder::Them] {
        assert!(sights.iter().flat_map(|sight| &sight.beacons).any(|it| it.holder == holder));
    }
}

#[test]
fn the_eye_reads_a_race_as_the_model_has_it() {
    let sights = watch_a_fight(Mode::Race, 500);
    let enemies = || sights.iter().flat_map(|sight| &sight.enemies);
    for &heading in Heading::ALL {
        assert!(enemies().any(|enemy| enemy.heading == heading));
    }
    assert!(sights.iter().any(|sight| !sight.torpedoes.is_empty()));
    assert!(sights.iter().any(|sight| sight.gauges.shields_up));
    assert!(sights.iter().any(|sight| sight.banner == "In your sights: fire!"));
}

/// A second model of a joiner's seat, which hears the same bytes at the same times.
struct Witness {
    client: Client,
    bytes_heard: usize,
}

impl Witness {
    fn new(name: &str) -> Self {
        let mut client = Client::new(name.parse().unwrap(), Role::Player);
        client.greet();
        Self { client, bytes_heard: 0 }
    }

    fn wait(&mut self, world: &mut World, pid: Pid, time: Duration) {
        let until = world.now + time;
        loop {
            let heard = &world.processes[pid].heard;
            self.client.receive(&heard[self.bytes_heard..], world.now);
            self.bytes_heard = heard.len();
            if world.now >= until {
                return;
            }
            world.step();
        }
    }

    fn model(&self) -> &Model {
        self.client.model.as_ref().and_then(|model| model.wars()).unwrap()
    }
}
