//! The descriptions of StahrWars' modes.

use super::options::{self, CLOCK, COUNTDOWN, GOAL, ROUNDS, SIDES, TEAMS, TIME, WAIT};
use crate::base::choices::{GameKind, Mode, Pace};
use crate::host::mode::{Lesson, ModeInfo};
use crate::host::options::{Options, PACE};

/// The usual one comes first.
pub const ALL: &[&ModeInfo] = &[&RACE, &CONQUEST];

const RACE: ModeInfo = ModeInfo {
    mode: Mode::Race,
    kind: GameKind::Wars,
    title: "StahrWars, the race",
    blurb: "Every captain for themselves: the first to the goal in treasure wins.",
    options: &[&PACE, &GOAL, &CLOCK, &TIME, &ROUNDS, &WAIT, &COUNTDOWN],
    usual_bots: |_, people, is_hosted| if people == 1 && !is_hosted { 3 } else { 0 },
    check: |_, _| Ok(()),
    has_teams: false,
    has_scores: true,
    for_crowd: None,
    lesson: Some(Lesson {
        label: "Learn StahrWars",
        note: "A guided game of about two minutes.",
        options: || Options::default().with(&GOAL, 0),
    }),
};

const CONQUEST: ModeInfo = ModeInfo {
    mode: Mode::Conquest,
    title: "StahrWars, conquest",
    blurb: "Teams take beacons and hold them, and the first to the goal wins.",
    options: &[&TEAMS, &SIDES, &PACE, &GOAL, &CLOCK, &TIME, &ROUNDS, &WAIT, &COUNTDOWN],
    usual_bots: options::bots_for_conquest,
    check: |chosen, players| options::check(chosen, players.bots),
    has_teams: true,
    lesson: None,
    ..RACE
};

/// Whether this many people can fly at one terminal.
pub fn check_crew(people: usize, pace: Pace) -> Result<(), String> {
    match (people, pace) {
        (9.., _) => Err("at most 8 captains can share a terminal".into()),
        (3.., Pace::Live | Pace::Free) => Err(format!(
            "at pace {pace} everyone flies at once, and one keyboard and screen serve only two; \
             play at pace turns, or have the others join from their own terminals"
        )),
        _ => Ok(()),
    }
}
