//! The menu of a server.

mod admin;
mod front;
mod new_table;
mod standings;

pub use front::FrontPage;
