//! A guided first game. It only adds words: the rules and the opponent are real.

use super::person_state::PersonState;
use super::view::View;
use crate::sense::LoggedMove;

/// The room that a lesson has in the middle of a game.
pub const LESSON_ROWS: i32 = 4;

pub fn lesson(state: &PersonState, view: &View) -> &'static str {
    let game = view.game;
    let my_moves = game.moves.iter().filter(|(by, _)| Some(*by) == game.me);
    let attacks =
        my_moves.filter(|(_, logged)| matches!(logged, LoggedMove::Attack { .. })).count();
    let is_sure = view.candidates(state.subject()) == 1;
    (view.style.lesson)(view, attacks, is_sure)
}
