//! The moves of a player, and why one may be illegal.

use derive_more::{Display, FromStr};

use crate::base::Square;
use crate::base::encoding::displayed;

/// One of the players of a game, in the order that its first event gave.
#[derive(Clone, Copy, Debug, Default, Display, FromStr, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub usize);

displayed!(PlayerId);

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
#[derive(Clone, Copy, Debug, Display, PartialEq)]
pub enum Illegal {
    #[display("it is not your turn")]
    NotYourTurn,
    #[display("after a right guess, guess again or end your turn")]
    AttackAfterGuess,
    #[display("{_0} is known already")]
    SquareIsKnown(Square),
    #[display("guess an opponent, not yourself")]
    TargetIsYou,
    #[display("that player is out already")]
    TargetIsOut,
    #[display("that player is not your quarry")]
    NotYourQuarry,
    #[display("a turn can be ended only after a right guess")]
    EndBeforeGuess,
}
