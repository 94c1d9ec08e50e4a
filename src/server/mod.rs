//! The hosting end: tables, with their saves, bots and files.

pub mod autosaves;
pub mod save;
pub mod table;
