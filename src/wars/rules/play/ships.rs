//! A ship's life: where it starts, its protection, and its entering and leaving the board.

use crate::base::{Pace, Time};
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::state::{PlayerId, Task, World};
use crate::wars::ship::Vitals;
use crate::wars::space::{Heading, Place};
use crate::wars::tuning;

const TRIES: usize = 100;

/// Gives the player a new ship, which has yet to be put on the board.
fn launch(game: &mut Game, id: PlayerId) {
    let world = &mut *game.world;
    let now = world.play_time(game.now);
    let place = match world.players[id].team {
        Some(team) => place_near_home(world, game.mode.teams()[team as usize].home),
        None => place_near_others(world),
    };
    let player = &mut world.players[id];
    player.place = place;
    player.heading = world.rng.choose(Heading::ALL).unwrap_or(Heading::North);
    player.vitals = Vitals { treasure: player.vitals.treasure, ..Vitals::FULL };
    player.grounded_until = Time::START;
    player.misses_turn = false;
    player.was_hit = false;
    // Only at pace `live` can a ship be caught while its captain is reading the screen.
    player.protected_until =
        (world.options.pace == Pace::Live).then(|| now + tuning::PROTECTION_TIME);
}

/// In a small game, a new ship starts near enough to another to meet it, but out of everyone's
/// range. In a crowd it starts anywhere.
fn place_near_others(world: &mut World) -> Place {
    let others = if world.is_small() { world.players.places() } else { Vec::new() };
    for _ in 0..TRIES {
        let Some(neighbour) = world.rng.choose(&others) else { break };
        let east = world.rng.between(-tuning::START_WITHIN, tuning::START_WITHIN);
        let south = world.rng.between(-tuning::START_WITHIN, tuning::START_WITHIN);
        let place = neighbour.shifted(east, south);
        let is_out_of_range = |other: &Place| other.distance(place) > tuning::TORPEDO_RANGE;
        if world.universe.is_empty(place) && others.iter().all(is_out_of_range) {
            return place;
        }
    }
    world.universe.random_empty(&mut world.rng)
}

/// A crowd that has filled the cells round its home starts further out.
fn place_near_home(world: &mut World, home: Place) -> Place {
    for reach in [tuning::HOME_REACH, 4 * tuning::HOME_REACH] {
        let empty: Vec<_> = home.within(reach).filter(|&it| world.universe.is_empty(it)).collect();
        if let Some(place) = world.rng.choose(&empty) {
            return place;
        }
    }
    world.universe.random_empty(&mut world.rng)
}

/// Puts a ship back where it was, or as near as can be, and reports nothing. A destroyed one is
/// replaced.
pub fn place(game: &mut Game, id: PlayerId) {
    if game.world.players[id].vitals.life == 0 {
        launch(game, id);
    }
    let world = &mut *game.world;
    let player = &mut world.players[id];
    player.place = world.universe.resting_place_near(player.place, &mut world.rng);
    player.is_on_board = true;
    world.universe.put_ship(id, player.place);
    world.new_ships.cancel(id);
}

pub fn put_on_board(game: &mut Game, id: PlayerId) {
    place(game, id);
    game.emit(Change::Ship(id));
    game.emit(Change::Gauges(id));
    game.emit(Change::Scores);
}

pub fn respawn(game: &mut Game, id: PlayerId) {
    put_on_board(game, id);
    game.emit(Change::Location(id));
    game.mark_unsaved();
}

pub fn advance(game: &mut Game) {
    while let Some(id) = game.world.new_ships.pop_due(game.now) {
        respawn(game, id);
    }
    advance_departures(game);
}

/// Its torpedoes fly on.
fn take_off_board(game: &mut Game, id: PlayerId) {
    let player = &mut game.world.players[id];
    if std::mem::take(&mut player.is_on_board) {
        game.world.universe.remove_ship(player.place);
        game.emit(Change::Scores);
    }
    game.emit(Change::Ship(id));
}

/// Ends a ship, with its order, its turn and its torpedoes. If those flew on, then of two ships that
/// destroy each other, the first to die would take back a part of what it has just lost.
pub fn remove(game: &mut Game, id: PlayerId) {
    take_off_board(game, id);
    interrupt(game, id);
    game.world.torpedoes.retain(|torpedo| torpedo.owner != id);
    game.world.turns.end_turn_of(id, game.now);
    game.world.new_ships.cancel(id);
    game.emit(Change::Scores);
}

/// Cuts short the order that is under way, so that its request is answered at once.
fn interrupt(game: &mut Game, id: PlayerId) {
    let player = &mut game.world.players[id];
    player.task = match player.task {
        Some(Task::Moving { .. }) => Some(Task::Moving { cells_left: 0 }),
        Some(Task::ChargingForHyperspace) | None => None,
    };
    game.wake(id);
}

pub fn interrupt_all(game: &mut Game) {
    for id in game.world.players.ids() {
        let was_charging = game.world.players[id].is_charging();
        interrupt(game, id);
        if was_charging {
            game.emit(Change::Ship(id));
        }
    }
}

/// The player moves or fires, which ends both protection and the choice of a team.
pub fn note_action(game: &mut Game, id: PlayerId) {
    if game.world.may_change_team(id) {
        game.emit(Change::Scores);
    }
    game.world.players[id].has_flown = true;
    if game.world.players[id].protected_until.take().is_some() {
        game.emit(Change::Hull(id));
    }
}

/// Does nothing unless the pace is `turns`.
pub fn spend_action(game: &mut Game, id: PlayerId) {
    if game.world.turns.spend_action(game.now) {
        game.emit(Change::Action(id));
    }
}

/// A ship whose player is away or gone *lingers*: it stays on the board for a while, and can be hit.
/// At pace `turns` it does so for turns, and not for a time.
pub fn linger(game: &mut Game, id: PlayerId) {
    game.world.players[id].was_away_for_turn = false;
    let is_timed = game.pace() != Pace::Turns && game.world.players[id].is_on_board;
    if is_timed && game.world.departures.due(id).is_none() {
        game.world.departures.set(id, game.now + tuning::LINGER_TIME);
    }
}

/// The ship leaves with the second turn that it misses, so everyone has a turn to hit it.
pub fn miss_turn(game: &mut Game, id: PlayerId) {
    let player = &mut game.world.players[id];
    if std::mem::replace(&mut player.was_away_for_turn, true) && player.is_on_board {
        game.world.departures.set(id, game.now);
    }
}

/// Takes the ships that have lingered long enough off the board.
pub fn advance_departures(game: &mut Game) {
    while let Some(id) = game.world.departures.pop_due(game.now) {
        game.world.players[id].has_sat_out = game.world.players[id].is_on_board;
        take_off_board(game, id);
        if game.world.players[id].seat.is_none() {
            game.world.remove_derelict(id);
        }
    }
}
