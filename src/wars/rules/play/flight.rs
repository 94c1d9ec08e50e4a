//! Ships on the move, and what they run into.

use super::{combat, scoring, ships};
use crate::base::Pace;
use crate::host::{Handled, Progress};
use crate::wars::chart::Thing;
use crate::wars::protocol::Cause;
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::mode::ScoringEvent;
use crate::wars::rules::state::{PlayerId, Task};
use crate::wars::ship::{HYPERSPACE_FUEL, Vitals, Weapon};
use crate::wars::space::{Heading, Place};
use crate::wars::tuning;
use crate::wire::{Code, refuse};

pub fn turn(game: &mut Game, id: PlayerId, heading: Heading) {
    if std::mem::replace(&mut game.world.players[id].heading, heading) != heading {
        game.emit(Change::Ship(id));
    }
    game.emit(Change::Location(id));
}

pub fn start_move(game: &mut Game, id: PlayerId, cells: u32) -> Handled {
    let vitals = game.world.players[id].vitals;
    if vitals.shields_up {
        return refuse(Code::Rule, "shields are up; lower them to move");
    }
    if vitals.fuel == 0 {
        return refuse(Code::Rule, "no fuel is left");
    }
    ships::note_action(game, id);
    ships::spend_action(game, id);
    Ok(fly(game, id, cells))
}

/// Moves a cell at a time, until the move is over or the ship has to wait for its next cell.
pub fn fly(game: &mut Game, id: PlayerId, mut cells_left: u32) -> Progress {
    game.world.players[id].task = None;
    while cells_left > 0 && !game.world.round.is_over() {
        let world = &mut *game.world;
        let player = &mut world.players[id];
        if player.ready_at > game.now {
            player.task = Some(Task::Moving { cells_left });
            return Progress::WaitUntil(player.ready_at);
        }
        let next = player.place.step(player.heading);
        if world.universe.ship_at(next).is_some() {
            break;
        }
        player.vitals.fuel -= 1;
        let ends_the_move = player.vitals.fuel == 0 || world.universe.chart.is_solid(next);
        cells_left = if ends_the_move { 0 } else { cells_left - 1 };
        world.keep_busy(id, tuning::CELL_TIME, game.now);
        arrive(game, id, next);
    }
    game.emit(Change::Location(id));
    Progress::Done
}

/// At pace `live` this is called twice: to begin charging, and then to jump.
pub fn hyperspace(game: &mut Game, id: PlayerId) -> Handled {
    if game.world.players[id].vitals.fuel < HYPERSPACE_FUEL {
        return refuse(Code::Rule, format!("hyperspace takes {HYPERSPACE_FUEL} fuel pods"));
    }
    if !game.world.players[id].is_charging() {
        ships::note_action(game, id);
        game.world.keep_busy(id, tuning::HYPERSPACE_TIME, game.now);
    }
    let world = &mut *game.world;
    let player = &mut world.players[id];
    if player.ready_at > game.now {
        player.task = Some(Task::ChargingForHyperspace);
        game.emit(Change::Ship(id));
        return Ok(Progress::WaitUntil(game.world.players[id].ready_at));
    }
    player.task = None;
    player.vitals.fuel -= HYPERSPACE_FUEL;
    let has_no_ship = |place| world.universe.ship_at(place).is_none();
    let destination = world.universe.random_where(&mut world.rng, has_no_ship);
    warp(game, id, destination);
    game.world.turns.end_turn_of(id, game.now);
    game.emit(Change::Location(id));
    Ok(Progress::Done)
}

fn warp(game: &mut Game, id: PlayerId, to: Place) {
    game.emit(Change::Warp(id, game.world.players[id].place));
    arrive(game, id, to);
    game.emit(Change::Warp(id, to));
}

/// Moves a ship to a cell that has no ship, and applies whatever else is there.
fn arrive(game: &mut Game, id: PlayerId, place: Place) {
    let from = std::mem::replace(&mut game.world.players[id].place, place);
    game.world.universe.remove_ship(from);
    game.world.universe.put_ship(id, place);
    game.emit(Change::Ship(id));
    if from.sector() != place.sector() {
        game.emit(Change::Scores);
    }
    match game.world.universe.chart.at(place) {
        None => {}
        Some(Thing::Star) => combat::destroy(game, id, Cause::Star),
        Some(Thing::Treasure) => collect(game, id, place),
        Some(Thing::BlackHole) => {
            let elsewhere = game.world.universe.random_empty(&mut game.world.rng);
            warp(game, id, elsewhere);
        }
        Some(Thing::Planet) => land(game, id),
    }
    game.emit(Change::Gauges(id));
}

fn collect(game: &mut Game, id: PlayerId, place: Place) {
    let worth = game.run_mode(|mode, cx| {
        cx.set_treasure(place, false);
        mode.take_treasure(id, cx)
    });
    game.emit(Change::Caused(id, 1));
    let worth = game.world.rng.between(*worth.start(), *worth.end()).unsigned_abs();
    scoring::score(game, ScoringEvent::Collected { by: id, worth });
}

/// Restores everything. The more there is to repair, the longer the ship is on the ground.
fn land(game: &mut Game, id: PlayerId) {
    let world = &mut *game.world;
    let player = &mut world.players[id];
    let shields_lost = Vitals::FULL.shields - player.vitals.shields;
    let repair = Vitals::FULL.life - player.vitals.life + shields_lost * Weapon::Phasor.damage();
    player.vitals = player.vitals.restocked();
    player.misses_turn = world.options.pace == Pace::Turns && repair >= tuning::REPAIR_A_TURN;
    world.keep_busy(id, tuning::LANDING_TIME + repair * tuning::REPAIR_TIME, game.now);
    world.players[id].grounded_until = world.players[id].ready_at;
    world.turns.end_turn_of(id, game.now);
    game.emit(Change::Hull(id));
    scoring::score(game, ScoringEvent::Landed { by: id });
}
