//! Giving the mode its beats.

use super::scoring;
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::state::players::PlayerId;

pub fn advance(game: &mut Game) {
    let needs_no_orders = game.mode.scores_on_beats() && game.room().has_people();
    if game.world.beats.take_due(needs_no_orders, game.now) {
        beat(game);
    }
}

/// Counts a turn that was played or missed. `cause` answers for the news of a beat, and could
/// otherwise flood the others by ending turns.
pub fn count_turn(game: &mut Game, cause: PlayerId) {
    let players = game.world.players.len();
    // A script that is alone is not slowed for beats that score nothing.
    if (players != 1 || game.mode.scores_on_beats()) && game.world.beats.count_turn(players) {
        game.emit(Change::Beat(cause));
        beat(game);
    }
}

fn beat(game: &mut Game) {
    if !game.world.round.is_playing() {
        return;
    }
    game.run_mode(|mode, cx| mode.beat(cx));
    if game.mode.scores_on_beats() {
        for id in game.world.players.ids() {
            scoring::check_victory(game, id);
        }
    }
    game.mark_unsaved();
}
