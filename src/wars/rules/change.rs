//! What the rules report. A change has already taken effect, and says nothing of who is to hear it.

use super::state::players::PlayerId;
use crate::wars::protocol::{Cause, Shot};
use crate::wars::ship::Weapon;
use crate::wars::space::Place;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// The player is about to give an order, or to come or go.
    Acting(PlayerId),
    /// The player answers for about so many events that the others have to be told of.
    Caused(PlayerId, u32),
    /// A ship has moved, turned, switched its shields or its charging, or entered or left the board.
    Ship(PlayerId),
    Hull(PlayerId),
    Gauges(PlayerId),
    /// A ship has come to rest, where it may have been all along.
    Location(PlayerId),
    Warp(PlayerId, Place),
    Shot(PlayerId, Shot),
    Hit {
        by: PlayerId,
        victim: PlayerId,
        weapon: Weapon,
        damage: u32,
        was_shielded: bool,
    },
    /// `life` is what the ship still had, if it was not shot.
    Wreck {
        victim: PlayerId,
        cause: Cause,
        killer: Option<PlayerId>,
        life: u32,
    },
    /// Treasure is there, or with `false` is gone.
    Treasure(Place, bool),

    Gained(PlayerId, u32),
    /// What a wreck has cost.
    Lost {
        victim: PlayerId,
        treasure: u32,
        killer: Option<PlayerId>,
    },
    /// The scores, the map, or anything else that is reported of the whole game.
    Scores,

    Joined(PlayerId),
    Away(PlayerId),
    /// The player is about to leave, and `Left` follows once the ship is off the board.
    Leaving(PlayerId),
    Left(PlayerId),
    /// All that follows from someone's coming or going has happened.
    Roster,

    /// A turn begins, or goes on after its player has come back.
    Turn(PlayerId),
    /// The player has spent an action, and has some left.
    Action(PlayerId),
    /// This player's turn is over, and another's is next.
    TurnEnded(PlayerId),

    Stage,
    Resumed,
    RoundOver,
    /// There is a new universe, with all the ships in place.
    NewRound,
}
