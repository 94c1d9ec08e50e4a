//! The words of the tutorial.

use crate::sense::Phase;
use crate::ui::sense::view::View;

const PICKING: &str = "In the chase everyone hides a picture and hunts another player's, \
    all at once. Choose yours with the arrows or the mouse, and press Enter.";
const PICKING_AGAIN: &str = "In each round you hide a picture anew, and at a larger table get \
    a new quarry. Choose one, and press Enter.";
const HUNT: &str = "The blue board hides your quarry's picture. Move to a square and press \
    Enter to uncover it.";
const HURRY: &str = "A right guess scores 1 less each turn. Watch the orange dot in each \
    picture, and attack where it is on black in about half.";
const GAMBLE: &str = "You are hunted too, and being found costs you 3. If your hunter is \
    close, gamble with g. If not, keep halving.";
const CATCH: &str = "Time to guess: press g. A wrong guess would score nothing, but nobody is \
    ever knocked out.";
const WATCHING: &str = "Your hunt is over for this round. Until the others' are too, you \
    see every board at once.";
pub const RESULTS: &str = "A round ends with everyone's pictures and the points so far. \
    Press Enter for the last round.";
const ENDING: &str = "That is the whole chase, and it is best with four or more. Press r \
    to play again, or Esc for the menu, where it is a mode of Shoddy Sense.";

pub fn lesson(view: &View, attacks: usize, is_sure: bool) -> &'static str {
    let state = &view.game.position.state;
    match (view.game.phase, attacks) {
        (Phase::Picking, _) if state.round() == Some(1) => PICKING,
        (Phase::Picking, _) => PICKING_AGAIN,
        (Phase::Won(_), _) => ENDING,
        _ if view.game.is_onlooker() => WATCHING,
        (_, 0) => HUNT,
        _ if is_sure || state.is_last_turn() => CATCH,
        (_, 1) => HURRY,
        _ => GAMBLE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lesson_fits_the_narrowest_place_for_it() {
        crate::ui::sense::testing::assert_fit_the_narrowest_place(&[
            HUNT, HURRY, GAMBLE, CATCH, WATCHING,
        ]);
    }
}
