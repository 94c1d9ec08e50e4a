//! Shoddy Sense.
//!
//! At the host, `lobby` runs many games by the `rules`. At a seat, `model` follows the events, and
//! `coach` and `bot` reason from the public `position` in it. All of them ask `legal` which moves
//! a position allows. In a chase, the position also holds the round, from `chase`.

pub mod bot;
pub mod chase;
pub mod coach;
pub mod hindsight;
pub mod legal;
pub mod lobby;
pub mod model;
pub mod modes;
pub mod notes;
mod odds;
pub mod options;
pub mod position;
pub mod protocol;
mod rules;
