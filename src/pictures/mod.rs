//! A picture and a set, sheets, decoding and fitting. There is no game here, and no I/O.

pub mod builtin;
pub mod import;
pub mod picture;
pub mod sheet;
pub mod sketchbook;
