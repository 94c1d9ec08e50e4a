//! StahrWars at the host: one set of rules for all three paces and every mode.
//!
//! | Part | Its job |
//! |---|---|
//! | `state` | Holds the universe, the players, the round and the turns |
//! | `mode` | The questions that the rules ask a mode |
//! | `play` | The rules. They change the state, and report each `Change` through a `Game` |
//! | `broadcast` | Decides who hears of a change, in which events, and when |
//! | `throttle` | Holds the token buckets that bound what one player makes the others receive |
//! | `save` | Writes the state as records, and reads it back |
//! | `referee` | Takes each call from the host to one of these |

mod broadcast;
pub mod change;
mod game;
pub mod mode;
mod play;
pub mod referee;
mod save;
pub mod state;
#[cfg(test)]
mod tests;
mod throttle;

pub use self::change::Change;
pub use self::mode::{ModeContext, ModeRules, ScoringEvent};
pub use self::state::{Player, PlayerId, World};
