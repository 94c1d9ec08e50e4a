//! What is running: seats wired to a host, and the screens over them.
//!
//! Nothing here touches the system. It asks an [`outside::Outside`], so tests run whole programs
//! in memory.

pub mod client;
pub mod console;
pub mod finder;
pub mod hosted;
mod joined;
pub mod member;
pub mod outside;
mod overlay;
pub mod parlor;
mod play;
mod recording;
pub mod replay;
pub mod save;
pub mod session;
mod stopwatch;
#[cfg(test)]
mod tests;
mod ticket;
