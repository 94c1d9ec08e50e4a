//! Shoddy Sense.
//!
//! At the host, `referee` runs many matches, each by a mode's `rules`. At a seat, `model` follows
//! the events into a `game`, and `coach` and `bot` reason from the public `position` in it. All of
//! them ask it which moves are legal. `mode` says what a mode consists of, and `modes`
//! holds them all.

pub mod bot;
pub mod coach;
pub mod game;
pub mod mode;
pub mod model;
pub mod modes;
pub mod moves;
pub mod notes;
mod odds;
pub mod options;
pub mod position;
pub mod protocol;
pub mod referee;
mod rules;

pub use self::coach::{Advice, Suspect};
pub use self::game::{Game, PendingMove};
pub use self::model::Model;
pub use self::modes::chase::round::{GuessResult, Round};
pub use self::moves::Move;
pub use self::notes::{Notes, SavedNotes};
pub use self::position::{Board, LoggedMove, ModeState, Phase, PlayerId, Position};
pub use self::protocol::Shade;
