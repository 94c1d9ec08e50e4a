//! A guided first game. It only adds words: the rules and the opponent are real.

use super::View;
use super::desk::{Desk, is_onlooker};
use crate::sense::position::Deed;

const PICKING: &str = "You and the bot each hide a picture, and race to find the other's. \
    Choose yours with the arrows or the mouse, and press Enter.";
const ENDING: &str = "That is the whole game. Press v to see the best move for each turn, \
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

const CHASE_PICKING: &str = "In the chase everyone hides a picture and hunts another player's, \
    all at once. Choose yours with the arrows or the mouse, and press Enter.";
const CHASE_PICKING_AGAIN: &str = "In each round you hide a picture anew, and at a larger table get \
    a new quarry. Choose one, and press Enter.";
const HUNT: &str = "The blue board hides your quarry's picture. Move to a square and press \
    Enter to uncover it.";
const HURRY: &str = "A right guess scores 1 less each turn, so be quick: attack where the two \
    numbers over the pictures are even.";
const GAMBLE: &str = "You are hunted too, and being found costs you 3. If your hunter is \
    close, gamble with g. If not, keep halving.";
const CATCH: &str = "Time to guess: press g. A wrong guess would score nothing, but nobody is \
    ever knocked out.";
pub const WATCHING: &str = "Your hunt is over for this round. Until the others' are too, you \
    see every board at once.";
pub const RESULTS: &str = "A round ends with everyone's pictures and the points so far. \
    Press Enter for the last round.";
const CHASE_ENDING: &str = "That is the whole chase, and it is best with four or more. Press r \
    to play again, or Esc for the menu, where it is a mode of Shoddy Sense.";

pub fn picking(view: &View) -> &'static str {
    match view.game.chase() {
        None => PICKING,
        Some(round) if round.number == 1 => CHASE_PICKING,
        Some(_) => CHASE_PICKING_AGAIN,
    }
}

pub fn ending(view: &View) -> &'static str {
    if view.game.chase().is_some() { CHASE_ENDING } else { ENDING }
}

pub fn lesson(desk: &Desk, view: &View) -> &'static str {
    let game = view.game;
    let my_deeds = game.deeds.iter().filter(|(by, _)| Some(*by) == game.me);
    let attacks = my_deeds.filter(|(_, deed)| matches!(deed, Deed::Attack { .. })).count();
    let is_sure = view.candidates(desk.subject()) == 1;
    match (game.chase(), attacks) {
        (None, 0) => ATTACK,
        (None, _) if is_sure => GUESS,
        (None, 1) => SPLIT,
        (None, _) => NARROW,
        (Some(_), _) if is_onlooker(game) => WATCHING,
        (Some(_), 0) => HUNT,
        (Some(round), _) if is_sure || round.is_last_turn() => CATCH,
        (Some(_), 1) => HURRY,
        (Some(_), _) => GAMBLE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::frame::wrap;
    use crate::ui::sense::layout::NARROWEST_NOTES;

    #[test]
    fn every_lesson_fits_the_narrowest_place_for_it() {
        for lesson in [ATTACK, SPLIT, NARROW, GUESS, HUNT, HURRY, GAMBLE, CATCH, WATCHING] {
            // The notes have a margin on each side, and so has the lesson.
            assert!(wrap(lesson, NARROWEST_NOTES - 4).len() <= LESSON_ROWS as usize, "{lesson}");
        }
    }
}
