//! What is kept in SQLite: finished games and puzzles, and on a server its people and ratings.
//!
//! Each file but `worker.rs` is plain functions of a connection, which run on the database's thread.

pub mod accounts;
pub mod games;
mod history;
pub mod own_history;
pub mod puzzles;
mod queries;
pub mod ratings;
pub mod replays;
mod schema;
mod sql;
mod worker;

pub use self::queries::{Asker, Questions};

pub use self::worker::{Access, Database, Pending};
