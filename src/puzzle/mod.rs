//! Today's puzzle: three of the day's pictures are hidden, and one person names them.

mod position;
mod report;
pub mod rules;

pub use self::position::{Move, Position, Slot, Step};
pub use self::report::{Report, streak};
