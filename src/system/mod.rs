//! What a program may ask of the system, as separate capabilities.
//!
//! Code that is not handed a capability cannot use it. Every error is for people, and completes a
//! sentence that names what failed.

mod capabilities;
pub mod log_file;
pub mod program;

pub use self::capabilities::*;
pub use self::program::{GuestLogin, GuestNews, Program, SystemEvent};
