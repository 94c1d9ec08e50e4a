//! What the host of a game of StahrWars decides.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::team::{Sides, Team};
use super::tuning;
use crate::base::choices::{Mode, Pace};
use crate::base::text::minutes_and_seconds;
use crate::base::time::seconds;
use crate::host::options::{
    self, AnyOption, Choices, Clock, Description, GameOption, Options, PACE,
};

pub const MODE: GameOption<Mode> = GameOption { usual: |_| Mode::Race, ..options::MODE };

fn is_conquest(options: &Options) -> bool {
    options.get(&MODE) == Mode::Conquest
}

pub const TEAMS: GameOption<TeamCount> = GameOption {
    key: "teams",
    usual: |_| TeamCount(2),
    label: "Teams",
    choices: Choices::Scale(TeamCount::ALL),
    describe: |teams, chosen| {
        let note = "Each has a home planet, as far from the beacons as the others are.";
        is_conquest(chosen).then(|| Description::new(teams, note))
    },
};

pub const SIDES: GameOption<Sides> = GameOption {
    key: "sides",
    usual: |_| Sides::Even,
    label: "Sides",
    choices: Choices::Ring(Sides::ALL),
    describe: |sides, chosen| {
        let note = match sides {
            Sides::Even => "People are spread evenly over the teams, and bots fill the gaps.",
            Sides::Chosen => "People choose their teams as a round opens, and bots fill the gaps.",
            Sides::Together => "All the people are one team, against the bots.",
        };
        is_conquest(chosen).then(|| Description::new(sides, note))
    },
};

pub const GOAL: GameOption<u32> = GameOption {
    key: "goal",
    usual: |options| {
        if is_conquest(options) {
            tuning::conquest_goal(options.get(&TEAMS).0)
        } else {
            tuning::usual_goal(options.get(&PACE))
        }
    },
    label: "Goal",
    choices: Choices::Scale(&[300, 500, 1000, 2000, 3000, 4000, 8000, 0]),
    describe: |goal, chosen| {
        let value = if goal == 0 { "endless".to_owned() } else { goal.to_string() };
        let note = if is_conquest(chosen) {
            "The points that win a round. Beacons earn them, and so do wrecks."
        } else {
            "The treasure that wins a round. Most of it is in hoards, and in other ships."
        };
        Some(Description::new(value, note))
    },
};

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

/// It is for tournaments, so the menu leaves it out.
pub const WAIT: GameOption<u32> = GameOption {
    key: "wait",
    usual: |_| 0,
    label: "Wait",
    choices: Choices::Scale(&[0]),
    describe: |_, _| None,
};

/// In seconds. The menu leaves it out.
pub const COUNTDOWN: GameOption<u32> = GameOption {
    key: "countdown",
    usual: |options| match options.get(&SIDES) {
        Sides::Chosen if is_conquest(options) => tuning::SECONDS_TO_CHOOSE,
        _ => tuning::COUNTDOWN_SECONDS,
    },
    label: "Countdown",
    choices: Choices::Scale(&[0]),
    describe: |_, _| None,
};

/// From 2 to 4.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TeamCount(usize);

impl TeamCount {
    pub const ALL: &[Self] = &[Self(2), Self(3), Self(4)];

    pub fn teams(self) -> &'static [Team] {
        &Team::ALL[..self.0]
    }
}

impl fmt::Display for TeamCount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for TeamCount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = text.parse().ok().filter(|count| (2..=Team::ALL.len()).contains(count));
        count.map(Self).ok_or("a conquest has 2, 3 or 4 teams")
    }
}

/// The bots that a conquest gets unless a number is chosen: enough for full teams.
pub fn bots_for_conquest(options: &Options, people: usize, is_hosted: bool) -> usize {
    let teams = options.get(&TEAMS).0;
    if options.get(&SIDES) == Sides::Together {
        let expected = if is_hosted { 3 } else { 2 };
        return people.max(expected) * (teams - 1);
    }
    let usual_size = if teams == 2 { 3 } else { 2 };
    people.div_ceil(teams).max(usual_size) * teams - people
}

/// Why these options cannot be played, if so.
pub fn check(options: &Options, bots: usize) -> Result<(), String> {
    if is_conquest(options) && options.get(&PACE) == Pace::Free {
        return Err("a conquest is played at pace live or turns".into());
    }
    if is_conquest(options) && options.get(&SIDES) == Sides::Together && bots == 0 {
        return Err("with all the people on one side, the other needs at least one bot".into());
    }
    Ok(())
}

/// The options as the rules read them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WarsOptions {
    pub mode: Mode,
    /// Those of a conquest.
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
    pub fn new(options: &Options) -> Self {
        let time = options.get(&TIME);
        Self {
            mode: options.get(&MODE),
            teams: options.get(&TEAMS).teams(),
            sides: options.get(&SIDES),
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
