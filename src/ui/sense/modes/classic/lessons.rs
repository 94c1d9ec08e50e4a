//! The words of the tutorial.

use crate::sense::Phase;
use crate::ui::sense::view::View;

const PICKING: &str = "You and the bot each hide a picture, and race to find the other's. \
    Choose yours with the arrows or the mouse, and press Enter.";
const ENDING: &str = "That is the whole game. Press v to see the best move for each turn, \
    r to play again, or Esc for the menu, where the full set waits.";
const ATTACK: &str = "The blue board is the bot's hidden picture. Move to a square and \
    press Enter to uncover it.";
const SPLIT: &str = "What does not match falls away. Now watch the orange dot in each picture \
    as you move. Attack where it is on black in about half.";
const NARROW: &str = "Keep halving: look where the pictures differ. Press c, and the coach \
    counts for you. If the bot gets close, gamble with g.";
const GUESS: &str = "Only one is left! Press g and guess it. A right guess wins, and a wrong one \
    loses.";

pub fn lesson(view: &View, attacks: usize, is_sure: bool) -> &'static str {
    match (view.game.phase, attacks) {
        (Phase::Picking, _) => PICKING,
        (Phase::Won(_), _) => ENDING,
        (_, 0) => ATTACK,
        _ if is_sure => GUESS,
        (_, 1) => SPLIT,
        _ => NARROW,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lesson_fits_the_narrowest_place_for_it() {
        crate::ui::sense::testing::assert_fit_the_narrowest_place(&[ATTACK, SPLIT, NARROW, GUESS]);
    }
}
