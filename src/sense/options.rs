//! What the host of a game of Shoddy Sense decides.

use std::time::Duration;

use crate::base::choices::{Mode, Pace, Switch};
use crate::host::options::{self, AnyOption, CLOCK, Choices, Description, GameOption, Options};

/// In the order of the menu.
pub const ALL: &[&dyn AnyOption] = &[&MODE, &options::ROUNDS, &PACE, &CLOCK, &BY_EYE, &COACH];

pub const MODE: GameOption<Mode> =
    GameOption { choices: Choices::Ring(&[Mode::Classic, Mode::Chase]), ..options::MODE };

/// It only keeps bots from pausing at `free`, which is for scripts, so the menu leaves it out.
const PACE: GameOption<Pace> = GameOption { describe: |_, _| None, ..options::PACE };

pub const BY_EYE: GameOption<Switch> = GameOption::switch(
    "by-eye",
    "players rule out pictures themselves, and squares show no split",
    "By eye",
    |on, _| {
        let note = "On: you spot and cross off pictures yourself. Off: ruled-out ones fall away.";
        Some(Description::new(on, note))
    },
);

pub const COACH: GameOption<Switch> =
    GameOption::switch("coach", "let people use the coach against each other", "Coach", |on, _| {
        let note = "Lets people use the coach against each other. Against bots it is always there.";
        Some(Description::new(on, note))
    });

/// The options as the lobby reads them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SenseOptions {
    pub clock: Option<Duration>,
    /// Screens rule nothing out, and show no splits.
    pub by_eye: bool,
    /// People may use the coach against each other.
    pub coach: bool,
    /// Others can join, so nobody may keep a table waiting for a pick.
    pub is_open: bool,
}

impl SenseOptions {
    pub fn new(options: &Options, is_open: bool) -> Self {
        Self {
            clock: options.get(&CLOCK).limit(),
            by_eye: options.get(&BY_EYE) == Switch::On,
            coach: options.get(&COACH) == Switch::On,
            is_open,
        }
    }
}
