//! One game after another at a table, and the points that they give.

pub mod changing_games;
pub mod exit_summary;
pub mod next_round;
mod party;
pub mod ties;
