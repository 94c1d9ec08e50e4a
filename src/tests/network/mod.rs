//! Joining a host, losing it and coming back.

pub mod host_keys;
pub mod interrupted_joins;
pub mod joining;
pub mod oversized_events;
pub mod reconnecting;
pub mod two_frontends;
pub mod unresponsive_host;
