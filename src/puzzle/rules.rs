//! A day's puzzle, with its secret.
//!
//! Stored tries are only their moves, and people compare scores across releases. So a day must give
//! the same puzzle for ever, which a test holds it to.

use super::position::{Move, Position, Slot, Step};
use crate::base::{Day, GameRng, Square};
use crate::pictures::{Builtin, PictureId};

const PICTURES: usize = 24;
/// The first of the classic set, so that more can be added to it.
const DRAWN_FROM: usize = 54;

/// What a server mixes into the date. At home it is the default.
#[derive(Clone, Copy, Default)]
pub struct Secret(pub u64);

#[derive(Clone)]
pub struct Puzzle {
    pub position: Position,
    hidden: [PictureId; Slot::ALL.len()],
}

impl Puzzle {
    pub fn new(day: Day, Secret(secret): Secret) -> Self {
        let mut rng = GameRng::new(secret ^ day.0 as u64);
        let mut pictures: Vec<_> =
            Builtin::Classic.pictures().into_iter().take(DRAWN_FROM).collect();
        rng.shuffle(&mut pictures);
        let position =
            Position { pictures: pictures.into_iter().take(PICTURES).collect(), steps: Vec::new() };
        let mut ids = position.pictures.ids();
        rng.shuffle(&mut ids);
        Self { position, hidden: std::array::from_fn(|index| ids[index]) }
    }

    /// Ignores a move that is not allowed.
    pub fn play(&mut self, wanted: Move) {
        if !self.position.allows(wanted) {
            return;
        }
        let pictures = &self.position.pictures;
        self.position.steps.push(match wanted {
            Move::Attack(square) => Step::Attack {
                square,
                is_black: self.hidden.map(|id| pictures[id].black.contains(square)),
            },
            Move::Guess(slot, picture) => {
                Step::Guess { slot, picture, is_right: self.hidden[slot as usize] == picture }
            }
        });
    }

    /// The score of always attacking the best square, and guessing only when it is sure.
    pub fn par(&self) -> u32 {
        self.score_by(Position::best_square)
    }

    fn score_by(&self, mut choose: impl FnMut(&Position) -> Option<Square>) -> u32 {
        let mut puzzle = Self { position: self.position.after(0), hidden: self.hidden };
        while let Some(square) = choose(&puzzle.position) {
            puzzle.play(Move::Attack(square));
        }
        puzzle.position.score()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Puzzle {
        pub fn hidden_names(&self) -> Vec<String> {
            self.hidden.iter().map(|&id| self.position.pictures[id].name.clone()).collect()
        }
    }

    fn year() -> impl Iterator<Item = Puzzle> {
        (20_819..21_184).map(|day| Puzzle::new(Day(day), Secret::default()))
    }

    #[test]
    fn each_day_gives_the_puzzle_that_it_always_has() {
        let mut text = String::new();
        for puzzle in year() {
            text.extend(puzzle.position.pictures.iter().map(|(_, it)| it.black.to_string()));
            text.extend(puzzle.hidden.map(|id| id.to_string()));
            text += &puzzle.par().to_string();
        }
        assert_eq!(crc32fast::hash(text.as_bytes()), 3_084_386_874);
    }

    #[test]
    fn looking_for_a_good_square_saves_about_two_attacks() {
        let mut rng = GameRng::new(1);
        let mut any_that_splits = |position: &Position| {
            let squares: Vec<_> = Square::all().filter(|&it| position.merit(it) > 0).collect();
            rng.choose(&squares)
        };
        let (mut par, mut careless) = (0, 0);
        for puzzle in year().take(40) {
            par += puzzle.par();
            careless += puzzle.score_by(&mut any_that_splits);
        }
        assert!((180..=220).contains(&par) && careless > par + 60, "{par} {careless}");
    }

    #[test]
    fn a_wrong_guess_costs_two_and_no_move_is_charged_twice() {
        let mut puzzle = year().next().unwrap();
        let [first, second, third] = puzzle.hidden;
        let attack = Move::Attack(Square::at(4, 4));
        for wanted in [Move::Guess(Slot::A, second), Move::Guess(Slot::A, second), attack, attack] {
            puzzle.play(wanted);
        }
        assert_eq!(puzzle.position.score(), 3);
        puzzle.play(Move::Guess(Slot::A, first));
        assert!(!puzzle.position.candidates(Slot::B).contains(&first));
        puzzle.play(Move::Guess(Slot::B, second));
        puzzle.play(Move::Guess(Slot::C, third));
        puzzle.play(Move::Attack(Square::at(0, 0)));
        assert_eq!((puzzle.position.is_solved(), puzzle.position.score()), (true, 3));
    }
}
