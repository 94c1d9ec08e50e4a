//! What the host of a game of Shoddy Sense decides.

use std::time::Duration;

use crate::base::{Fallible, Mode, Pace, Switch};
use crate::host::{Description, GameOption, Options, Players, options};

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

pub fn check_players(_: &Options, players: Players) -> Fallible {
    if !players.is_hosted && players.people + players.bots < 2 {
        return Err("Shoddy Sense needs two players; add a person or a bot, or host it".into());
    }
    Ok(())
}

/// The options as the referee reads them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SenseOptions {
    pub mode: Mode,
    /// With 0 none is chosen.
    pub rounds: u32,
    pub clock: Option<Duration>,
    /// Not even "none" was chosen, so a mode may set a clock where others would be kept waiting.
    pub is_clock_free: bool,
    /// Screens rule nothing out, and show no splits.
    pub by_eye: bool,
    /// People may use the coach against each other.
    pub coach: bool,
    /// Others can join, so nobody may keep a match waiting for a pick.
    pub is_open: bool,
}
