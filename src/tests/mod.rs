//! Whole programs in a [`world`] of their own, driven by inputs and read from their screens.

mod determinism;
mod files;
mod frames;
mod monkey;
mod moves;
mod network;
mod puzzle;
mod runner;
mod sense;
mod series;
mod service;
pub mod setups;
mod ssh;
mod tournament;
mod ui;
mod wars;
pub mod world;
