//! Shoddy Sense, played from its screens.

pub mod chase;
pub mod hotseat;
pub mod layout;
pub mod reveals;
pub mod secrecy;
pub mod tutorials;
