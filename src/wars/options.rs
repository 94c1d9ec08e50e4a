//! What the host of a game of StahrWars decides.

use std::time::Duration;

use super::team::{Sides, Team};
use super::tuning;
use crate::base::{Fallible, Mode, Pace, minutes_and_seconds, seconds};
use crate::host::options::{self, PACE};
use crate::host::{AnyOption, Choices, Clock, Description, GameOption, Options};

pub const MODE: GameOption<Mode> = GameOption { usual: |_| Mode::Race, ..options::MODE };

/// A mode may declare it anew, with its own usual value and words.
pub const GOAL: GameOption<u32> = GameOption {
    key: "goal",
    usual: |options| tuning::usual_goal(options.get(&PACE)),
    label: "Goal",
    choices: Choices::Scale(&[300, 500, 800, 1000, 2000, 3000, 4000, 8000, 0]),
    describe: |goal, _| describe_goal(goal, "The score that wins a round."),
};

pub fn describe_goal(goal: u32, note: &str) -> Option<Description> {
    let value = if goal == 0 { "endless".to_owned() } else { goal.to_string() };
    Some(Description::new(value, note))
}

/// Only turns can be timed.
pub const CLOCK: GameOption<Clock> = GameOption {
    describe: |_, chosen| match chosen.get(&PACE) {
        Pace::Turns => options::CLOCK.describe(chosen),
        Pace::Live | Pace::Free => None,
    },
    ..options::CLOCK
};

/// In seconds. With 0 there is no limit.
pub const TIME: GameOption<u32> = GameOption {
    key: "time",
    usual: |_| 0,
    label: "Time",
    choices: Choices::Scale(&[0, 60, 120, 180, 300, 480, 600]),
    describe: |time, _| {
        let value = match time {
            0 => "no limit".to_owned(),
            _ => format!("{} a round", minutes_and_seconds(time.into())),
        };
        Some(Description::new(value, "When it runs out, the leader wins the round."))
    },
};

/// With 0 there is no last round. It is for tournaments, so the menu leaves it out.
pub const ROUNDS: GameOption<u32> = options::ROUNDS;

pub const WAIT: GameOption<u32> = options::WAIT;

/// In seconds. The menu leaves it out.
pub const COUNTDOWN: GameOption<u32> = GameOption {
    key: "countdown",
    usual: |_| tuning::COUNTDOWN_SECONDS,
    label: "Countdown",
    ..WAIT
};

/// Whether this many people can fly at one terminal.
pub fn check_crew(people: usize, pace: Pace) -> Fallible {
    match (people, pace) {
        (9.., _) => Err("at most 8 captains can share a terminal".into()),
        (3.., Pace::Live | Pace::Free) => Err(format!(
            "at pace {pace} everyone flies at once, and one keyboard and screen serve only two; \
             play at pace turns, or have the others join from their own terminals"
        )),
        _ => Ok(()),
    }
}

/// The options as the rules read them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarsOptions {
    pub mode: Mode,
    /// Empty in a mode without teams.
    pub teams: &'static [Team],
    pub sides: Sides,
    pub pace: Pace,
    /// The score that wins a round. With 0, none does.
    pub goal: u32,
    /// The limit on a turn, at pace `turns`.
    pub clock: Option<Duration>,
    /// The limit on a round.
    pub time: Option<Duration>,
    /// The number of the last round, or 0 if there is none.
    pub rounds: u32,
    /// The captains that the first round waits for.
    pub wait: u32,
    pub countdown: Duration,
}

impl WarsOptions {
    /// For a mode that has no options of its own.
    pub fn new(options: &Options) -> Self {
        let time = options.get(&TIME);
        Self {
            mode: options.get(&MODE),
            teams: &[],
            sides: Sides::Even,
            pace: options.get(&PACE),
            goal: options.get(&GOAL),
            clock: options.get(&CLOCK).limit(),
            time: (time > 0).then(|| seconds(time.into())),
            rounds: options.get(&ROUNDS),
            wait: options.get(&WAIT),
            countdown: seconds(options.get(&COUNTDOWN).into()),
        }
    }
}
