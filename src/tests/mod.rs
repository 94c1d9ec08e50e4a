//! Whole programs in a [`world`] of their own, driven by inputs and read from their screens.

mod determinism;
mod files;
mod frames;
mod monkey;
mod moves;
mod network;
mod sense;
mod series;
pub mod setups;
mod ssh;
mod tables;
mod tournament;
mod ui;
mod wars;
pub mod world;
