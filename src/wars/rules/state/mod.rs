//! The state of a game. Nothing here knows the mode, or sends anything.

pub mod beats;
pub mod players;
pub mod round;
pub mod turns;
pub mod universe;
pub mod world;

pub use self::players::{Player, PlayerId, Task};
pub use self::round::{Phase, Round, Winner};
pub use self::world::{Torpedo, World};
