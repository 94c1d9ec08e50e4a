//! Self-play, the simulation and the fuzz targets. Only tests and benchmarks run any of it.

mod bot_client;
mod chase;
mod entries;
pub mod eye;
pub mod fuzz;
mod pilots;
mod self_play;
#[cfg(test)]
pub mod simulation;
pub mod tournament;
