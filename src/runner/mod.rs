//! The match runner: many games between programs, each on a simulated clock.
//!
//! A [`Plan`] says who plays, and the schedule who sits where in each game. A game depends on
//! nothing but the plan and its number, so any can be played first, on any thread, or again.

mod game;
mod judge;
pub mod outcome;
pub mod plan;
pub mod process;
pub mod results;
pub mod schedule;
mod seat;
pub mod summary;
mod table;
pub mod tally;

pub use game::{Order, play};
pub use plan::Plan;
