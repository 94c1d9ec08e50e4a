//! What the host of a game of StahrWars decides.

use std::time::Duration;

use super::tuning;
use crate::base::choices::{Mode, Pace};
use crate::host::options::{
    self, AnyOption, Choices, Clock, Description, Flag, GameOption, Options, PACE,
};

/// In the order of the menu.
pub const ALL: &[&dyn AnyOption] = &[&MODE, &PACE, &GOAL, &CLOCK, &options::ROUNDS];

pub const MODE: GameOption<Mode> = GameOption {
    usual: |_| Mode::Race,
    choices: Choices::Ring(&[Mode::Race, Mode::Conquest]),
    ..options::MODE
};

pub const GOAL: GameOption<u32> = GameOption {
    key: "goal",
    usual: |options| tuning::usual_goal(options.get(&PACE)),
    flag: Flag::WithValue {
        value_name: "N",
        help: "the treasure that wins a round of StahrWars; 0 never ends",
    },
    label: "Goal",
    choices: Choices::Scale(&[300, 600, 1000, 2000, 4000, 8000, 0]),
    describe: |goal, _| {
        let value = if goal == 0 { "endless".to_owned() } else { goal.to_string() };
        let note =
            format!("The treasure that wins a round. A wreck is worth {} or more.", tuning::BOUNTY);
        Some(Description::new(value, note))
    },
};

/// Only turns can be timed.
const CLOCK: GameOption<Clock> = GameOption {
    describe: |_, chosen| match chosen.get(&PACE) {
        Pace::Turns => options::CLOCK.describe(chosen),
        Pace::Live | Pace::Free => None,
    },
    ..options::CLOCK
};

/// The options as the rules read them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarsOptions {
    pub pace: Pace,
    /// The treasure that wins a round. With 0, no round ends.
    pub goal: u32,
    pub clock: Option<Duration>,
}

impl WarsOptions {
    pub fn new(options: &Options) -> Self {
        Self {
            pace: options.get(&PACE),
            goal: options.get(&GOAL),
            clock: options.get(&CLOCK).limit(),
        }
    }
}
