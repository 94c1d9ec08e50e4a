//! Small types that every layer shares.

pub mod choices;
pub mod csv;
pub mod encoding;
pub mod fields;
pub mod journal;
pub mod limits;
pub mod name;
pub mod panics;
pub mod person;
pub mod rng;
pub mod slab;
pub mod square;
pub mod text;
pub mod time;
pub mod timers;
pub mod token_bucket;
