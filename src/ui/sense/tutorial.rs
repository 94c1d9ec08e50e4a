//! A guided first game. It only adds words: the rules and the opponent are real.

use super::View;
use super::desk::Desk;
use crate::sense::position::Deed;

pub const PICKING: &str = "You and the bot each hide a picture, and race to find the other's. \
    Choose yours with the arrows or the mouse, and press Enter.";
pub const ENDING: &str = "That is the whole game. Press v to see the best move for each turn, r to play \
    again, or Esc for the menu, where the full set waits.";

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tutorial {
    #[default]
    Attack,
    CrossOff,
    RuleOut,
    Split,
    Narrow,
    Guess,
}

impl Tutorial {
    pub(super) fn follow(&mut self, desk: &Desk, view: &View) {
        let (game, set) = (view.game, &view.model.pictures);
        let attacks = game
            .deeds
            .iter()
            .filter(|(by, deed)| Some(*by) == game.me && matches!(deed, Deed::Attack { .. }))
            .count();
        let possible = game.position.board(desk.subject).candidates(set);
        let left = desk.notes.left(game.name(desk.subject), set);
        *self = match attacks {
            0 => Self::Attack,
            1 if left.len() == set.len() && possible.len() < set.len() => Self::CrossOff,
            _ if left.len() > possible.len() => Self::RuleOut,
            _ if possible.len() == 1 => Self::Guess,
            1 => Self::Split,
            _ => Self::Narrow,
        };
    }

    pub(super) fn lesson(self, view: &View) -> Option<&'static str> {
        view.scene.venue.is_tutorial.then_some(match self {
            Self::Attack => {
                "The blue board is the bot's hidden picture. Move to a square and press Enter to uncover it."
            }
            Self::CrossOff => {
                "Solid is black, X is white. Press Tab, then Enter on a picture that cannot be it, or click one."
            }
            Self::RuleOut => "Crossing off is only a note. Press x to cross off all that the board rules out.",
            Self::Split => {
                "On the board (Tab), • marks pictures that are black there. Attack where about half are marked."
            }
            Self::Narrow => "Keep halving. The bot is probing you too: its attacks are the Xs on your picture.",
            Self::Guess => "Only one is left! Press g and guess it. A right guess wins, and a wrong one loses.",
        })
    }
}
