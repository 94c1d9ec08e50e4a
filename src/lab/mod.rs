//! Self-play, the simulation and the fuzz targets. Only tests and benchmarks run any of it.

mod bot_joiner;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
#[cfg(test)]
mod simulation;
mod table;
pub mod tournament;
