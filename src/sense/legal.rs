//! Which moves are legal. The rules, the screens, the coach and the bots all ask here.

use std::fmt;

use super::position::{PlayerId, Position};
use crate::base::square::Square;

/// What a player can do on their turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Attack(Square),
    /// A guess at this opponent's picture. Any picture of the set may be named.
    Guess(PlayerId),
    EndTurn,
}

impl Move {
    /// The square, if the move is an attack.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Attack(square) => Some(square),
            Self::Guess(_) | Self::EndTurn => None,
        }
    }
}

/// Why a move is not legal. Its sentence goes on the wire.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Illegal {
    NotYourTurn,
    AttackAfterGuess,
    SquareIsKnown(Square),
    TargetIsYou,
    TargetIsOut,
    NotYourQuarry,
    EndBeforeGuess,
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotYourTurn => f.write_str("it is not your turn"),
            Self::AttackAfterGuess => {
                f.write_str("after a right guess, guess again or end your turn")
            }
            Self::SquareIsKnown(square) => write!(f, "{square} is known already"),
            Self::TargetIsYou => f.write_str("guess an opponent, not yourself"),
            Self::TargetIsOut => f.write_str("that player is out already"),
            Self::NotYourQuarry => f.write_str("that player is not your quarry"),
            Self::EndBeforeGuess => f.write_str("a turn can be ended only after a right guess"),
        }
    }
}

impl Position {
    pub fn check(&self, player: PlayerId, wanted: Move) -> Result<(), Illegal> {
        if !self.is_due(player) {
            return Err(Illegal::NotYourTurn);
        }
        match wanted {
            Move::Attack(_) if self.has_guessed() => Err(Illegal::AttackAfterGuess),
            Move::Attack(square) if !self.would_show_anything(player, square) => {
                Err(Illegal::SquareIsKnown(square))
            }
            Move::Guess(target) if target == player => Err(Illegal::TargetIsYou),
            Move::Guess(target) if !self.is_in(target) => Err(Illegal::TargetIsOut),
            Move::Guess(target) if !self.opponents(player).any(|other| other == target) => {
                Err(Illegal::NotYourQuarry)
            }
            Move::EndTurn if !self.has_guessed() => Err(Illegal::EndBeforeGuess),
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
    use crate::pictures::picture::PictureId;
    use crate::sense::position::Deed;
    use crate::sense::protocol::Shade;

    const ANN: PlayerId = PlayerId(0);
    const BOB: PlayerId = PlayerId(1);
    const CY: PlayerId = PlayerId(2);

    #[test]
    fn only_the_player_whose_turn_it_is_has_moves() {
        let mut position = Position::new(3);
        assert_eq!(position.legal_moves(ANN), []);
        position.give_turn(ANN);
        assert_eq!(position.legal_moves(ANN).len(), 2 + Square::COUNT);
        assert_eq!(position.check(BOB, Move::Guess(ANN)), Err(Illegal::NotYourTurn));
        assert_eq!(position.check(ANN, Move::Guess(ANN)), Err(Illegal::TargetIsYou));
        assert_eq!(position.check(ANN, Move::EndTurn), Err(Illegal::EndBeforeGuess));
    }

    #[test]
    fn a_square_can_be_attacked_until_it_is_known_of_every_opponent() {
        let mut position = Position::new(3);
        let square = Square::at(2, 6);
        let shades = vec![None, Some(Shade::Black), Some(Shade::White)];
        position.record(ANN, &Deed::Attack { square, shades });
        position.give_turn(BOB);
        assert!(position.is_legal(BOB, Move::Attack(square)));
        position.give_turn(ANN);
        assert_eq!(position.check(ANN, Move::Attack(square)), Err(Illegal::SquareIsKnown(square)));
    }

    #[test]
    fn after_a_right_guess_the_player_guesses_again_or_ends_the_turn() {
        let mut position = Position::new(3);
        position.give_turn(ANN);
        position.record(ANN, &Deed::Found { target: BOB, picture: PictureId::default() });
        assert_eq!(position.legal_moves(ANN), [Move::Guess(CY), Move::EndTurn]);
        assert_eq!(position.check(ANN, Move::Guess(BOB)), Err(Illegal::TargetIsOut));
    }
}
