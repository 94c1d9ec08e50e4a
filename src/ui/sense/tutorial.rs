//! A guided first game. It only adds words: the rules and the opponent are real.

use super::View;
use super::desk::Desk;
use crate::sense::position::Deed;

pub const PICKING: &str = "You and the bot each hide a picture, and race to find the other's. \
    Choose yours with the arrows or the mouse, and press Enter.";
pub const ENDING: &str = "That is the whole game. Press v to see the best move for each turn, \
    r to play again, or Esc for the menu, where the full set waits.";

const ATTACK: &str = "The blue board is the bot's hidden picture. Move to a square and \
    press Enter to uncover it.";
const SPLIT: &str = "Solid is black and X is white. Pictures that do not match fall away. \
    The two numbers above say how a square splits the rest: attack where they are about equal.";
const NARROW: &str = "Keep halving. The bot is after you too: its attacks are the Xs on your \
    own picture. If it gets close, you can gamble on a guess.";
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
