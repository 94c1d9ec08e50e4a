//! The moves of a player, and why one may be illegal.

use std::fmt;

use crate::base::square::Square;

/// One of the players of a game, in the order that its first event gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub usize);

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
