//! Small types that every layer shares.

pub mod by_address;
pub mod choices;
pub mod csv;
pub mod day;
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
#[cfg(test)]
pub mod testing;
pub mod text;
pub mod time;
pub mod timers;
pub mod token_bucket;

pub use self::by_address::ByAddress;
pub(crate) use self::choices::words;
pub use self::choices::{GameKind, Mode, Pace, Skill, Switch};
pub use self::csv::Csv;
pub use self::day::Day;
pub use self::fields::{Fields, or_empty};
pub use self::journal::Records;
pub use self::name::{Name, NameError, fold_case};
pub use self::person::{PerPerson, PersonId};
pub use self::rng::GameRng;
pub(crate) use self::slab::id;
pub use self::slab::{IdMap, Slab};
pub use self::square::{GridSquare, Square};
pub use self::text::{counted, joined, minutes_and_seconds, ordinal, sentence};
pub use self::time::{Time, earliest, millis, seconds};
pub use self::timers::Timers;
pub use self::token_bucket::{Rate, TokenBucket};

/// A result whose error is words for a person.
pub type Fallible<T = ()> = Result<T, String>;
