//! What the host of a game of Shoddy Sense decides.

use std::time::Duration;

use super::modes::chase::options::{ROUNDS, USUAL_CLOCK, USUAL_ROUNDS};
use crate::base::choices::{Mode, Pace, Switch};
use crate::base::time::seconds;
use crate::host::mode::Players;
use crate::host::options::{self, CLOCK, Description, GameOption, MODE, Options};

/// In a classic game that others can join, whoever has not picked by then has declined.
pub const TIME_TO_PICK: Duration = seconds(90);

/// It only keeps bots from pausing at `free`, which is for scripts, so the menu leaves it out.
pub const PACE: GameOption<Pace> = GameOption { describe: |_, _| None, ..options::PACE };

pub const BY_EYE: GameOption<Switch> = GameOption::switch("by-eye", "By eye", |on, _| {
    let note = "On: you spot and cross off pictures yourself. Off: ruled-out ones fall away.";
    Some(Description::new(on, note))
});

pub const COACH: GameOption<Switch> = GameOption::switch("coach", "Coach", |on, _| {
    let note = "Lets people use the coach against each other. Against bots it is always there.";
    Some(Description::new(on, note))
});

/// Only someone alone and offline gets one.
pub fn usual_bots(_: &Options, people: usize, is_hosted: bool) -> usize {
    usize::from(people == 1 && !is_hosted)
}

pub fn check_players(_: &Options, players: Players) -> Result<(), String> {
    if !players.is_hosted && players.people + players.bots < 2 {
        return Err("Shoddy Sense needs two players; add a person or a bot, or host it".into());
    }
    Ok(())
}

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
        let usual_clock = (is_chase && is_open).then_some(seconds(USUAL_CLOCK.into()));
        Self {
            chase_rounds: is_chase.then(|| rounds.unwrap_or(USUAL_ROUNDS)),
            clock: options.get(&CLOCK).limit().or(usual_clock),
            by_eye: options.get(&BY_EYE) == Switch::On,
            coach: options.get(&COACH) == Switch::On,
            is_open,
        }
    }
}
