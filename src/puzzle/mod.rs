//! Today's puzzle: three of the day's pictures are hidden, and one person names them.

mod attempt;
mod position;
pub mod rules;

pub use self::attempt::{Attempt, streak};
pub use self::position::{Move, Position, Slot, Step};
