//! Both games behind one face. Everything that has to choose between them is here, so that a new
//! game is added in this folder and in `ui`, and nowhere else.

pub mod address;
pub mod bot;
mod config;
mod finished;
pub mod history;
pub mod launch;
pub mod model;
pub mod modes;
pub mod records;
pub mod runs;
pub mod warnings;

pub use self::address::Address;
pub use self::config::*;
pub use self::finished::{FinishedGame, Player};
pub use self::launch::{Hosting, JoinConfig, Launch, Setup, TournamentFiles};
pub use self::model::Model;
