//! Showing and choosing pictures outside a game: parts that the menu and the editor share.

pub mod art;
pub mod browser;
pub mod grid;
pub mod panel;
pub mod source;
