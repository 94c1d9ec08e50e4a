//! What the referee and a mode's rules share. All of it is at the host.

pub mod clock;
pub mod game;
pub mod seats;

pub use self::game::{Outcome, Rules};
pub use self::seats::{SeatedPlayer, Seats};
