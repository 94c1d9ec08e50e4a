//! Who is in which game from its start to its end, for a server that rates them.

use super::identity::SshKey;
use super::seat::Origin;
use crate::base::Name;
use crate::wire::GameResult;

/// Tells apart the games that one referee runs at once.
pub type GameKey = usize;

#[derive(Clone, Debug)]
pub enum PlayEvent {
    /// It may be told again, as when a link comes back.
    Entered {
        game: GameKey,
        name: Name,
        origin: Origin,
        key: Option<SshKey>,
        is_away: bool,
    },
    /// They have given up a game that goes on.
    Left(Name),
    Removed(Name),
    /// `number` counts the games of the series.
    Finished {
        game: GameKey,
        result: GameResult,
        number: u32,
    },
    /// A game has ended with no result. With no key, all have.
    Dropped(Option<GameKey>),
}
