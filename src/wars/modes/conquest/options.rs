//! What the host of a conquest decides.

use std::str::FromStr;

use super::tuning;
use crate::base::{Fallible, Pace, seconds};
use crate::host::options::PACE;
use crate::host::{Choices, Description, GameOption, Options, Players};
use crate::wars::options::{self, COUNTDOWN, WarsOptions, describe_goal};
use crate::wars::team::{Sides, Team};

pub const TEAMS: GameOption<TeamCount> = GameOption {
    key: "teams",
    usual: |_| TeamCount(2),
    label: "Teams",
    choices: Choices::Scale(TeamCount::ALL),
    describe: |teams, _| {
        let note = "Each has a home planet, as far from the beacons as the others are.";
        Some(Description::new(teams, note))
    },
};

pub const SIDES: GameOption<Sides> = GameOption {
    key: "sides",
    usual: |_| Sides::Even,
    label: "Sides",
    choices: Choices::Ring(Sides::ALL),
    describe: |sides, _| {
        let note = match sides {
            Sides::Even => "People are spread evenly over the teams, and bots fill the gaps.",
            Sides::Chosen => "People choose their teams as a round opens, and bots fill the gaps.",
            Sides::Together => "All the people are one team, against the bots.",
        };
        Some(Description::new(sides, note))
    },
};

pub const GOAL: GameOption<u32> = GameOption {
    usual: |options| tuning::goal_for(options.get(&TEAMS).0),
    describe: |goal, _| {
        describe_goal(goal, "The points that win a round. Beacons earn them, and so do wrecks.")
    },
    ..options::GOAL
};

/// From 2 to 4.
#[derive(Clone, Copy, Debug, derive_more::Display, PartialEq)]
pub struct TeamCount(usize);

impl TeamCount {
    pub const ALL: &[Self] = &[Self(2), Self(3), Self(4)];

    pub fn teams(self) -> &'static [Team] {
        &Team::ALL[..self.0]
    }
}

impl FromStr for TeamCount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let count = text.parse().ok().filter(|count| (2..=Team::ALL.len()).contains(count));
        count.map(Self).ok_or("a conquest has 2, 3 or 4 teams")
    }
}

pub fn usual_team_size(teams: usize) -> usize {
    if teams == 2 { 3 } else { 2 }
}

/// The bots that a conquest gets unless a number is chosen: enough for full teams.
pub fn usual_bots(options: &Options, people: usize, is_hosted: bool) -> usize {
    let teams = options.get(&TEAMS).0;
    if options.get(&SIDES) == Sides::Together {
        let expected = if is_hosted { 3 } else { 2 };
        return people.max(expected) * (teams - 1);
    }
    people.div_ceil(teams).max(usual_team_size(teams)) * teams - people
}

/// Why these options cannot be played, if so.
pub fn check(options: &Options, players: Players) -> Fallible {
    if options.get(&PACE) == Pace::Free {
        return Err("a conquest is played at pace live or turns".into());
    }
    if options.get(&SIDES) == Sides::Together && players.bots == 0 {
        return Err("with all the people on one side, the other needs at least one bot".into());
    }
    Ok(())
}

pub fn read(options: &Options) -> WarsOptions {
    let (teams, sides) = (options.get(&TEAMS).teams(), options.get(&SIDES));
    let mut read =
        WarsOptions { teams, sides, goal: options.get(&GOAL), ..WarsOptions::new(options) };
    if sides == Sides::Chosen && !options.is_chosen(&COUNTDOWN) {
        read.countdown = seconds(tuning::SECONDS_TO_CHOOSE.into());
    }
    read
}
