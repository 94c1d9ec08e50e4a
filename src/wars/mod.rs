//! StahrWars.
//!
//! At the host, `rules` holds the universe. At a seat, `model` follows the events, and the
//! autopilot and `bot` steer by it with `navigation`.

pub mod bot;
pub mod chart;
pub mod model;
pub mod navigation;
pub mod options;
pub mod protocol;
pub mod rules;
pub mod ship;
pub mod space;
pub mod tuning;
