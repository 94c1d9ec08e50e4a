//! A ship whose player is away or gone *lingers*: it stays on the board for a while, and can be hit.

use super::ships;
use crate::base::choices::Pace;
use crate::wars::rules::game::Game;
use crate::wars::rules::state::players::PlayerId;
use crate::wars::tuning;

/// At pace `turns` a ship lingers for turns, and not for a time.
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
pub fn advance(game: &mut Game) {
    while let Some(id) = game.world.departures.pop_due(game.now) {
        game.world.players[id].has_sat_out = game.world.players[id].is_on_board;
        ships::take_off_board(game, id);
        if game.world.players[id].seat.is_none() {
            game.world.remove_player(id);
        }
    }
}
