//! What the player knows: the day's pictures, and what each move has shown.

use crate::base::encoding::{displayed, lines};
use crate::base::{Square, words};
use crate::pictures::{PictureId, PictureSet};

const WRONG_GUESS_COST: u32 = 2;

words!(
    /// One of the hidden pictures.
    Slot { A = "A", B = "B", C = "C" }
);
displayed!(Slot);

lines!(
    #[derive(Copy)]
    Move {
        "attack" => Attack(square: Square),
        "guess" => Guess(slot: Slot, picture: PictureId),
    }
);

/// A move, with its answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Attack { square: Square, is_black: [bool; Slot::ALL.len()] },
    Guess { slot: Slot, picture: PictureId, is_right: bool },
}

impl Step {
    pub fn as_move(self) -> Move {
        match self {
            Self::Attack { square, .. } => Move::Attack(square),
            Self::Guess { slot, picture, .. } => Move::Guess(slot, picture),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub pictures: PictureSet,
    pub steps: Vec<Step>,
}

impl Position {
    /// The pictures that a hidden one may still be.
    pub fn candidates(&self, hidden: Slot) -> Vec<PictureId> {
        let allows = |step: &Step, id: PictureId| match *step {
            Step::Attack { square, is_black } => {
                self.pictures[id].black.contains(square) == is_black[hidden as usize]
            }
            Step::Guess { slot, picture, is_right } if slot == hidden => {
                (id == picture) == is_right
            }
            // The hidden pictures are all different.
            Step::Guess { picture, is_right, .. } => !is_right || id != picture,
        };
        let mut ids = self.pictures.ids();
        ids.retain(|&id| self.steps.iter().all(|step| allows(step, id)));
        ids
    }

    pub fn found(&self, hidden: Slot) -> Option<PictureId> {
        self.steps.iter().find_map(|step| match *step {
            Step::Guess { slot, picture, is_right: true } if slot == hidden => Some(picture),
            _ => None,
        })
    }

    /// The hidden pictures that have yet to be named.
    pub fn open_slots(&self) -> Vec<Slot> {
        Slot::ALL.iter().copied().filter(|&slot| self.found(slot).is_none()).collect()
    }

    pub fn is_solved(&self) -> bool {
        self.open_slots().is_empty()
    }

    pub fn allows(&self, wanted: Move) -> bool {
        match wanted {
            Move::Attack(_) => {
                !self.is_solved() && self.steps.iter().all(|step| step.as_move() != wanted)
            }
            Move::Guess(slot, picture) => {
                self.found(slot).is_none() && self.candidates(slot).contains(&picture)
            }
        }
    }

    /// Lower is better.
    pub fn score(&self) -> u32 {
        let cost = |step: &Step| match step {
            Step::Attack { .. } => 1,
            Step::Guess { is_right: true, .. } => 0,
            Step::Guess { is_right: false, .. } => WRONG_GUESS_COST,
        };
        self.steps.iter().map(cost).sum()
    }

    /// How it stood after so many steps.
    pub fn after(&self, steps: usize) -> Self {
        Self { pictures: self.pictures.clone(), steps: self.steps[..steps].into() }
    }

    /// How evenly each square splits what is left of all three. These are whole numbers, so that
    /// par is the same on every platform.
    fn splits(&self) -> impl Iterator<Item = (Square, usize)> {
        let left: Vec<_> = Slot::ALL.iter().map(|&slot| self.candidates(slot)).collect();
        Square::all().map(move |square| {
            let evenness = left.iter().map(|ids| {
                let is_black = |&&id: &&PictureId| self.pictures[id].black.contains(square);
                let black = ids.iter().filter(is_black).count();
                10_000 * black * (ids.len() - black) / ids.len().pow(2)
            });
            (square, evenness.sum())
        })
    }

    /// None once no square splits anything.
    pub fn best_square(&self) -> Option<Square> {
        let splits = self.splits().filter(|&(_, evenness)| evenness > 0);
        splits.min_by_key(|&(_, evenness)| std::cmp::Reverse(evenness)).map(|(square, _)| square)
    }

    /// How good a square is, as a percentage of the best.
    pub fn merit(&self, square: Square) -> usize {
        let splits: Vec<_> = self.splits().map(|(_, evenness)| evenness).collect();
        100 * splits[square.index()] / splits.iter().copied().fold(1, usize::max)
    }
}
