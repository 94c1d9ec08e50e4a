//! Saves, recordings and the history, and samples of their formats.

pub mod formats;
pub mod history;
pub mod replays;
pub mod results;
mod saves;
