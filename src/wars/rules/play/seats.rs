//! Joining, losing the link, coming back and leaving.
//!
//! None of these is a way out of a fight. A ship whose link ends lingers. One that is given up within
//! an enemy's range lingers too, as a *derelict*, under another name, so that its player's name is
//! free at once.

use super::{rounds, scoring, ships, teams, turns};
use crate::host::room::SeatId;
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::state::PlayerId;
use crate::wars::rules::state::round::MOST_DEPARTED;
use crate::wars::tuning;

/// When a crowd leaves all at once, the rest of its ships just vanish.
const MOST_DERELICTS: usize = 64;

pub fn join(game: &mut Game, id: PlayerId) {
    // Each name has one row in the result, so a captain who joins anew starts again.
    let name = game.world.players[id].name.key();
    game.world.round.departed.retain(|standing| standing.name.key() != name);
    game.emit(Change::Joined(id));
}

/// Makes sure that a new or returning player has a ship on the board.
pub fn sit(game: &mut Game, id: PlayerId) {
    game.emit(Change::Acting(id));
    if game.world.is_in_reserve(id) {
        teams::arrange(game);
    }
    game.world.departures.cancel(id);
    if std::mem::take(&mut game.world.players[id].has_sat_out) {
        game.world.keep_busy(id, tuning::RETURN_TIME, game.now);
    }
    if !game.world.players[id].is_on_board && !game.world.is_in_reserve(id) {
        ships::put_on_board(game, id);
    }
    game.mark_unsaved();
}

/// A player or spectator has been told how the game stands, so play can go on with them.
pub fn settle_in(game: &mut Game, seat: SeatId) {
    turns::join(game, seat);
    rounds::open_if_ready(game);
    game.note_playing(seat);
    game.emit(Change::Roster);
}

pub fn lose_link(game: &mut Game, id: PlayerId) {
    game.emit(Change::Acting(id));
    call_off(game, id);
    ships::linger(game, id);
    game.emit(Change::Away(id));
}

pub fn leave(game: &mut Game, id: PlayerId) {
    game.note_left(id);
    let leaves_a_derelict =
        game.world.players.derelicts().len() < MOST_DERELICTS && is_in_a_fight(game, id);
    let world = &mut *game.world;
    // A script that crashes in a tournament still has its row in the round's result.
    let has_played = world.round.is_playing() && !world.is_in_reserve(id);
    if world.is_tournament() && has_played && world.round.departed.len() < MOST_DEPARTED {
        world.round.departed.push(scoring::standing(&world.players[id], &**game.mode));
    }
    game.emit(Change::Leaving(id));
    call_off(game, id);
    ships::remove(game, id);
    game.emit(Change::Left(id));
    game.world.players.abandon(id);
    game.mode.review_player(id, game.world);
    if leaves_a_derelict {
        ships::put_on_board(game, id);
        ships::linger(game, id);
    } else {
        game.world.remove_derelict(id);
    }
    teams::arrange(game);
    game.emit(Change::Roster);
    game.mark_unsaved();
}

/// Whether the ship has been seen, and an enemy who is here is near enough to hit it.
fn is_in_a_fight(game: &Game, id: PlayerId) -> bool {
    let player = &game.world.players[id];
    if !player.is_on_board || !game.has_been_seen(id) {
        return false;
    }
    let in_range = player.place.within(tuning::TORPEDO_RANGE);
    let mut ships = in_range.filter_map(|place| game.world.universe.ship_at(place));
    ships.any(|other| game.world.players.are_enemies(id, other) && !game.is_away(other))
}

/// Ends whatever a player who is away or gone was doing or waiting for.
fn call_off(game: &mut Game, id: PlayerId) {
    let was_charging = game.world.players[id].is_charging();
    game.world.players[id].task = None;
    if was_charging {
        game.emit(Change::Ship(id));
    }
    game.world.new_ships.cancel(id);
    game.world.turns.end_turn_of(id, game.now);
    game.emit(Change::Scores);
}
