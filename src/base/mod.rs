//! Small types that every layer shares.

pub mod dice;
pub mod limits;
pub mod name;
pub mod slab;
pub mod square;
pub mod text;
pub mod time;
