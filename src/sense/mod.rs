//! Shoddy Sense.

pub mod picture;
