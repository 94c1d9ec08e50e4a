//! StahrWars.
//!
//! At the host, `rules` holds the universe. At a seat, `model` follows the events, and
//! `autopilot` and `bot` steer by it with `navigation`. Each of the `modes` answers the questions
//! of `mode`, and nothing else asks which one is being played.
//!
//! A player is called a captain on screen and in saves, and an enemy is called an opponent.

pub mod autopilot;
pub mod bot;
pub mod chart;

pub mod mode;
pub mod model;
pub mod modes;
pub mod navigation;
pub mod options;
pub mod protocol;
pub mod report;
pub mod rules;
pub mod ship;
pub mod space;
pub mod style;
pub mod summary;
pub mod team;
mod tie_break;
pub mod tuning;

pub use self::chart::Thing;
pub use self::model::{Due, Flash, Loss, Model};
pub use self::protocol::{BoardRow, Occupant, Order, Shot, Sighting};
pub use self::report::RoundStage;
pub use self::ship::{Vitals, Weapon};
pub use self::space::{Heading, Place, Sector};
pub use self::team::{Beacon, Team, TeamStanding};
