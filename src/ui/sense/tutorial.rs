//! A guided first game. It only adds words: the rules and the opponent are real.

use super::View;
use super::desk::Desk;
use crate::sense::position::Deed;

pub const PICKING: &str = "You and the bot each hide a picture, and race to find the other's. \
    Choose yours with the arrows or the mouse, and press Enter.";
pub const ENDING: &str = "That is the whole game. Press v to see the best move for each turn, \
    r to play again, or Esc for the menu, where the full set waits.";

/// The room that a lesson has in the middle of a game.
pub const LESSON_ROWS: i32 = 4;

const ATTACK: &str = "The blue board is the bot's hidden picture. Move to a square and \
    press Enter to uncover it.";
const SPLIT: &str = "Solid is black, X is white, and what does not match falls away. \
    Move on: two numbers show each split. Attack an even one.";
const NARROW: &str = "Keep halving. The Xs on your own picture are the bot's attacks. \
    If it gets close, gamble on a guess.";
const GUESS: &str = "Only one is left! Press g and guess it. A right guess wins, and a wrong one \
    loses.";

pub(super) fn lesson(desk: &Desk, view: &View) -> &'static str {
    let game = view.game;
    let my_deeds = game.deeds.iter().filter(|(by, _)| Some(*by) == game.me);
    match my_deeds.filter(|(_, deed)| matches!(deed, Deed::Attack { .. })).count() {
        0 => ATTACK,
        _ if view.candidates(desk.subject()) == 1 => GUESS,
        1 => SPLIT,
        _ => NARROW,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::frame::wrap;
    use crate::ui::sense::layout::NARROWEST_NOTES;

    #[test]
    fn every_lesson_fits_the_narrowest_place_for_it() {
        for lesson in [ATTACK, SPLIT, NARROW, GUESS] {
            // The notes have a margin on each side, and so has the lesson.
            assert!(wrap(lesson, NARROWEST_NOTES - 4).len() <= LESSON_ROWS as usize, "{lesson}");
        }
    }
}
