//! What the host of a game of Shoddy Sense decides.

use std::time::Duration;

use crate::base::choices::{Mode, Pace, Switch};
use crate::base::time::seconds;
use crate::host::options::{self, AnyOption, Choices, Clock, Description, GameOption, Options};

/// In the order of the menu.
pub const ALL: &[&dyn AnyOption] = &[&MODE, &ROUNDS, &PACE, &CLOCK, &BY_EYE, &COACH];

pub const MODE: GameOption<Mode> =
    GameOption { choices: Choices::Ring(&[Mode::Classic, Mode::Chase]), ..options::MODE };

const USUAL_ROUNDS: u32 = 5;
/// The seconds for a turn of a chase that others can join, unless a clock is chosen.
const CHASE_CLOCK: u32 = 20;

/// In a classic game that others can join, whoever has not picked by then has declined.
pub const TIME_TO_PICK: Duration = seconds(90);

pub const ROUNDS: GameOption<u32> = GameOption {
    usual: |_| USUAL_ROUNDS,
    choices: Choices::Scale(&[1, 2, 3, 4, 5, 6, 8, 10]),
    describe: |rounds, options| {
        let note = "A round takes about two minutes. The most points after the last one win.";
        (options.get(&MODE) == Mode::Chase).then(|| Description::new(rounds, note))
    },
    ..options::ROUNDS
};

const CLOCK: GameOption<Clock> = GameOption {
    describe: |clock, options| match (clock, options.get(&MODE)) {
        (Clock::None, Mode::Chase) => Some(Description::new(
            format!("{CHASE_CLOCK} s if hosted"),
            "With no network there is no clock. When it runs out, a square is attacked for you.",
        )),
        _ => (options::CLOCK.describe)(clock, options),
    },
    ..options::CLOCK
};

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
    /// The rounds of a match, if the mode is the chase.
    pub chase_rounds: Option<u32>,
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
        let is_chase = options.get(&MODE) == Mode::Chase;
        let rounds = Some(options.get(&ROUNDS)).filter(|&rounds| rounds > 0);
        let usual_clock = (is_chase && is_open).then_some(seconds(CHASE_CLOCK.into()));
        Self {
            chase_rounds: is_chase.then(|| rounds.unwrap_or(USUAL_ROUNDS)),
            clock: options.get(&CLOCK).limit().or(usual_clock),
            by_eye: options.get(&BY_EYE) == Switch::On,
            coach: options.get(&COACH) == Switch::On,
            is_open,
        }
    }
}
