//! What everyone in a game knows, and which moves that allows.

use std::any::Any;
use std::fmt::Debug;

pub use super::moves::PlayerId;
use super::moves::{Illegal, Move};
use super::protocol::Shade;
use crate::base::Square;
use crate::pictures::{PictureId, PictureSet, Squares};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Picking,
    Playing,
    Won(PlayerId),
    /// Too few were left to begin. A model drops such a game at once.
    CalledOff,
}

/// What attacks have shown of one player's picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Board {
    known: Squares,
    black: Squares,
    pub is_out: bool,
}

impl Board {
    pub fn shade(&self, square: Square) -> Option<Shade> {
        let shade = if self.black.contains(square) { Shade::Black } else { Shade::White };
        self.known.contains(square).then_some(shade)
    }

    pub fn record(&mut self, square: Square, shade: Shade) {
        self.known.insert(square);
        if shade == Shade::Black {
            self.black.insert(square);
        }
    }

    pub fn allows(&self, picture: Squares) -> bool {
        picture.common(self.known) == self.black
    }

    /// The pictures that this player could still have.
    pub fn candidates(&self, set: &PictureSet) -> Vec<PictureId> {
        set.iter().filter(|(_, picture)| self.allows(picture.black)).map(|(id, _)| id).collect()
    }
}

/// Something that a player did in the open.
#[derive(Clone, Debug, PartialEq)]
pub enum LoggedMove {
    Attack { square: Square, shades: Vec<Option<Shade>> },
    Found { target: PlayerId, picture: PictureId },
    Wrong,
    Left,
}

/// The part of a position that belongs to its mode: whose move it is, and what else all can see.
pub trait ModeState: Any + Debug + DynValue + Send {
    /// Whether the player may move now.
    fn is_due(&self, player: PlayerId) -> bool;

    fn give_turn(&mut self, player: PlayerId);

    /// How many of the players who follow one are that one's opponents, at most.
    fn reach(&self) -> usize;

    /// Gives the player whom this puts out, if any.
    fn record(&mut self, by: PlayerId, logged: &LoggedMove) -> Option<PlayerId>;

    /// The game is over.
    fn stop(&mut self) {}

    /// The one player whose turn it is, where they move one after another.
    fn mover(&self) -> Option<PlayerId> {
        None
    }

    /// Whether that player has guessed right in this turn.
    fn has_guessed(&self) -> bool {
        false
    }

    /// Its number, in a match of several rounds.
    fn round(&self) -> Option<u32> {
        None
    }

    fn is_last_round(&self) -> bool {
        true
    }

    /// Whether the player has gone, although their picture is still in play.
    fn has_left(&self, _: PlayerId) -> bool {
        false
    }

    /// Whether the player has no more moves, although they are not out.
    fn has_finished(&self, _: PlayerId) -> bool {
        false
    }

    /// Whether anyone still looks for the player's picture.
    fn is_hunted(&self, _: PlayerId) -> bool {
        true
    }

    /// Whether the player has made a move that is not shown until others have made theirs.
    fn awaits_others(&self, _: PlayerId) -> bool {
        false
    }

    fn is_last_turn(&self) -> bool {
        false
    }

    /// Whether to guess among `theirs` pictures while one's own is among `mine`. With `None`, the
    /// coach works it out from who would be put out.
    fn should_guess(&self, _mover: PlayerId, _theirs: usize, _mine: usize) -> Option<bool> {
        None
    }

    /// Whether a casual player would guess before being sure.
    fn invites_hunches(&self) -> bool {
        true
    }
}

/// `Clone` and `PartialEq` for a boxed [`ModeState`].
pub trait DynValue {
    fn boxed(&self) -> Box<dyn ModeState>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<T: ModeState + Clone + PartialEq> DynValue for T {
    fn boxed(&self) -> Box<dyn ModeState> {
        Box::new(self.clone())
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

#[derive(Debug)]
pub struct Position {
    boards: Vec<Board>,
    pub state: Box<dyn ModeState>,
}

impl Clone for Position {
    fn clone(&self) -> Self {
        Self { boards: self.boards.clone(), state: self.state.boxed() }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.boards == other.boards && self.state.equals(&*other.state as &dyn Any)
    }
}

impl Position {
    pub fn new(players: usize, state: impl ModeState) -> Self {
        Self { boards: vec![Board::default(); players], state: Box::new(state) }
    }

    pub fn board(&self, player: PlayerId) -> &Board {
        &self.boards[player.0]
    }

    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.boards.len()).map(PlayerId)
    }

    pub fn is_in(&self, player: PlayerId) -> bool {
        self.boards.get(player.0).is_some_and(|board| !board.is_out)
    }

    pub fn still_in(&self) -> impl Iterator<Item = PlayerId> {
        self.player_ids().filter(|&player| self.is_in(player))
    }

    /// Those whom the player attacks, of the others who are still in, the next one first.
    pub fn opponents(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> {
        let count = self.boards.len();
        let others = (1..count).map(move |step| PlayerId((player.0 + step) % count));
        others.filter(|&other| self.is_in(other)).take(self.state.reach())
    }

    /// The same position with `player` to move.
    pub fn with_turn(&self, player: PlayerId) -> Self {
        let mut position = self.clone();
        position.state.give_turn(player);
        position
    }

    pub fn record(&mut self, by: PlayerId, logged: &LoggedMove) {
        if let LoggedMove::Attack { square, shades } = logged {
            for (board, shade) in self.boards.iter_mut().zip(shades) {
                if let Some(shade) = *shade {
                    board.record(*square, shade);
                }
            }
        }
        if let Some(out) = self.state.record(by, logged) {
            self.boards[out.0].is_out = true;
        }
    }

    pub fn check(&self, player: PlayerId, wanted: Move) -> Result<(), Illegal> {
        if !self.state.is_due(player) {
            return Err(Illegal::NotYourTurn);
        }
        match wanted {
            Move::Attack(_) if self.state.has_guessed() => Err(Illegal::AttackAfterGuess),
            Move::Attack(square) if !self.would_show_anything(player, square) => {
                Err(Illegal::SquareIsKnown(square))
            }
            Move::Guess(target) if target == player => Err(Illegal::TargetIsYou),
            Move::Guess(target) if !self.is_in(target) => Err(Illegal::TargetIsOut),
            Move::Guess(target) if !self.opponents(player).any(|other| other == target) => {
                Err(Illegal::NotYourQuarry)
            }
            Move::EndTurn if !self.state.has_guessed() => Err(Illegal::EndBeforeGuess),
            Move::Attack(_) | Move::Guess(_) | Move::EndTurn => Ok(()),
        }
    }

    pub fn is_legal(&self, player: PlayerId, wanted: Move) -> bool {
        self.check(player, wanted).is_ok()
    }

    /// The guesses in turn order, then ending the turn, then the attacks from A1.
    pub fn legal_moves(&self, player: PlayerId) -> Vec<Move> {
        let guesses = self.opponents(player).map(Move::Guess);
        let moves = guesses.chain([Move::EndTurn]).chain(Square::all().map(Move::Attack));
        moves.filter(|&wanted| self.is_legal(player, wanted)).collect()
    }

    pub fn legal_attacks(&self, player: PlayerId) -> Vec<Square> {
        Square::all().filter(|&square| self.is_legal(player, Move::Attack(square))).collect()
    }

    fn would_show_anything(&self, attacker: PlayerId, square: Square) -> bool {
        self.opponents(attacker).any(|opponent| self.board(opponent).shade(square).is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sense::modes::classic::turns;

    const ANN: PlayerId = PlayerId(0);
    const BOB: PlayerId = PlayerId(1);
    const CY: PlayerId = PlayerId(2);

    #[test]
    fn only_the_player_whose_turn_it_is_has_moves() {
        let mut position = turns::position(3);
        assert_eq!(position.legal_moves(ANN), []);
        position.state.give_turn(ANN);
        assert_eq!(position.legal_moves(ANN).len(), 2 + Square::COUNT);
        assert_eq!(position.check(BOB, Move::Guess(ANN)), Err(Illegal::NotYourTurn));
        assert_eq!(position.check(ANN, Move::Guess(ANN)), Err(Illegal::TargetIsYou));
        assert_eq!(position.check(ANN, Move::EndTurn), Err(Illegal::EndBeforeGuess));
    }

    #[test]
    fn a_square_can_be_attacked_until_it_is_known_of_every_opponent() {
        let mut position = turns::position(3);
        let square = Square::at(2, 6);
        let shades = vec![None, Some(Shade::Black), Some(Shade::White)];
        position.record(ANN, &LoggedMove::Attack { square, shades });
        position.state.give_turn(BOB);
        assert!(position.is_legal(BOB, Move::Attack(square)));
        position.state.give_turn(ANN);
        assert_eq!(position.check(ANN, Move::Attack(square)), Err(Illegal::SquareIsKnown(square)));
    }

    #[test]
    fn after_a_right_guess_the_player_guesses_again_or_ends_the_turn() {
        let mut position = turns::position(3);
        position.state.give_turn(ANN);
        position.record(ANN, &LoggedMove::Found { target: BOB, picture: PictureId::default() });
        assert_eq!(position.legal_moves(ANN), [Move::Guess(CY), Move::EndTurn]);
        assert_eq!(position.check(ANN, Move::Guess(BOB)), Err(Illegal::TargetIsOut));
    }
}
