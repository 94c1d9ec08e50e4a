//! The words of the tutorial.

use crate::sense::Phase;
use crate::ui::sense::view::View;

const PICKING: &str = "You and the bot each hide a picture, and race to find the other's. \
    Choose yours with the arrows or the mouse, and press Enter.";
const ENDING: &str = "That is the whole game. Press v to see the best move for each turn, \
    r to play again, or Esc for the menu, where the full set waits.";
const ATTACK: &str = "The blue board is the bot's hidden picture. Move to a square and \
    press Enter to uncover it.";
const SPLIT: &str = "Solid is black, X is white, and what does not match falls away. \
    Move on: two numbers show each split. Attack an even one.";
const NARROW: &str = "Keep halving. The Xs on your own picture are the bot's attacks. \
    If it gets close, gamble on a guess.";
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
