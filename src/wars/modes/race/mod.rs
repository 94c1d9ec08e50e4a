//! The race: everyone plays alone, and the first to the goal in treasure wins.

mod bot;
mod hoards;
mod planner;
mod rules;
pub mod tuning;

use crate::base::{GameKind, Mode};
use crate::host::options::PACE;
use crate::host::{GameOption, Lesson, ModeInfo, Options};
use crate::wars::mode::WarsMode;
use crate::wars::options::{self, CLOCK, COUNTDOWN, ROUNDS, TIME, WAIT, WarsOptions};

const GOAL: GameOption<u32> = GameOption {
    describe: |goal, _| {
        let note = "The treasure that wins a round. Most of it is in hoards, and in other ships.";
        options::describe_goal(goal, note)
    },
    ..options::GOAL
};

pub const MODE: WarsMode = WarsMode {
    info: ModeInfo {
        mode: Mode::Race,
        kind: GameKind::Wars,
        title: "StahrWars, the race",
        blurb: "Every captain for themselves: the first to the goal in treasure wins.",
        goal: "Get the most treasure. Coins come in hoards, every hit steals some, and a wreck \
            loses a third. A planet restores everything, and a star destroys you.",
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
    },
    options: WarsOptions::new,
    rules: |_| Box::new(rules::Race::default()),
    route: bot::route,
    planner: Some(planner::next_order),
    prize: bot::prize,
};
