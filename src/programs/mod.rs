//! What is running: an [`evening`] that hosts a game, and a [`front`] that shows one.
//!
//! Nothing here touches the system. It asks through the traits of [`system`], so tests run whole
//! programs in memory.

mod drawings;
pub mod headless;
mod sheet_file;
mod stopwatch;
pub mod terminal_app;
