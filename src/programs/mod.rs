//! What the flags start: the program at a terminal, or a host with no screen.
//!
//! Nothing here touches the system. It asks through the traits of [`crate::system`], so tests run
//! whole programs in memory.

mod drawings;
pub mod headless;
pub mod serve;
mod sheet_file;
pub mod terminal_app;
