//! What is running: an [`evening`] that hosts a game, and a [`front`] that shows one.
//!
//! Nothing here touches the system. It asks through the traits of [`system`], so tests run whole
//! programs in memory.

mod autosaves;
pub mod client;
pub mod console;
mod drawings;
pub mod evening;
pub mod finder;
pub mod front;
pub mod guests;
mod history;
pub mod joiner;
mod log_file;
pub mod parlor;
pub mod program;
mod recording;
pub mod replay;
pub mod save;
mod sheet_file;
mod stopwatch;
mod summary;
pub mod system;
#[cfg(test)]
pub mod tests;
mod ticket;
