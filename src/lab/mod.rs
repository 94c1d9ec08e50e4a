//! Self-play, the simulation and the fuzz targets. Only tests and benchmarks run any of it.

#[cfg(any(test, fuzzing))]
pub mod fuzz;
#[cfg(test)]
mod simulation;
pub mod tournament;
mod world;
