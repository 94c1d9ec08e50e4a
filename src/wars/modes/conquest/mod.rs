//! Conquest: teams take beacons, which score for them as time passes.

mod bot;
pub mod options;
mod rules;
pub mod tuning;

use options::{GOAL, SIDES, TEAMS};

use crate::base::{GameKind, Mode};
use crate::host::ModeInfo;
use crate::host::options::PACE;
use crate::wars::mode::WarsMode;
use crate::wars::options::{CLOCK, COUNTDOWN, ROUNDS, TIME, WAIT};

pub const MODE: WarsMode = WarsMode {
    info: ModeInfo {
        mode: Mode::Conquest,
        kind: GameKind::Wars,
        title: "StahrWars, conquest",
        blurb: "Teams take beacons and hold them, and the first to the goal wins.",
        goal: "Land on a beacon while no enemy is near, and it scores for your team: four times \
            as much, and marked +, if a teammate is beside you. Kills score too. Names with \
            ~ are bots, and a star destroys you.",
        options: &[&TEAMS, &SIDES, &PACE, &GOAL, &CLOCK, &TIME, &ROUNDS, &WAIT, &COUNTDOWN],
        usual_bots: options::usual_bots,
        check: options::check,
        has_teams: true,
        lesson: None,
        has_scores: true,
        for_crowd: None,
    },
    options: options::read,
    rules: |options| Box::new(rules::Conquest::new(options.teams)),
    route: bot::route,
    planner: None,
    prize: bot::prize,
};
