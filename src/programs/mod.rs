//! What the flags start: the program at a terminal, a host with no screen, a server or a run.
//!
//! Nothing here touches the system. It asks through the traits of [`crate::system`], so tests run
//! whole programs in memory.

mod drawings;
pub mod headless;
pub mod run;
pub mod serve;
mod sheet_file;
pub mod terminal_app;
