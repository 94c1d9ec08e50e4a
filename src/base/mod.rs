//! Small types that every layer shares.

pub mod allowance;
pub mod choices;
pub mod csv;
pub mod dice;
pub mod fields;
pub mod journal;
pub mod limits;
pub mod name;
pub mod person;
pub mod slab;
pub mod square;
pub mod text;
pub mod time;
pub mod timers;
