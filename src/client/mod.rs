//! The players' side of a link.
//!
//! People, bots, the recorder and a replay each have a [`Client`], whether the host is near or far.

pub mod finder;
pub mod frontend;
pub mod group;
pub mod history;
pub mod recording;
pub mod remote;
pub mod replay;
mod seat;
pub mod summary;
pub mod ticket;

pub use self::frontend::{Exit, Frontend, Session};
pub use self::group::{ClientGroup, LeaveReason};
pub use self::seat::{Client, Failure};
