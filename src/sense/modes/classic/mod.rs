//! The classic game: turns go round, and the last player in wins.

mod clock;
pub mod hindsight;
mod model;
mod rules;
pub mod turns;

use crate::base::{GameKind, Mode};
use crate::host::options::{ROUNDS, WAIT};
use crate::host::{Lesson, ModeInfo, Options, Suggestion};
use crate::sense::mode::SenseMode;
use crate::sense::options::{BY_EYE, COACH, PACE, check_players, usual_bots};

pub const MODE: SenseMode = SenseMode {
    info: INFO,
    most_players: usize::MAX,
    has_own_rounds: false,
    hosted_clock: None,
    new_rules: |players, _| Box::new(rules::Classic::new(players)),
    restore_rules: |kind, fields| Some(Box::new(rules::Classic::restore(kind, fields)?)),
    new_clock: || Box::new(clock::ClassicClock),
    model: &model::ClassicModel,
};

pub const INFO: ModeInfo = ModeInfo {
    mode: Mode::Classic,
    kind: GameKind::Sense,
    title: "classic Shoddy Sense",
    blurb: "Turns go round, and the last player in wins. Best for two or three.",
    goal: "Hide a picture, and find the others' before they find yours. Attack a square to \
        learn whether it is black or white. A wrong guess puts you out, and the last one \
        in wins.",
    options: &[&PACE, &clock::CLOCK, &BY_EYE, &COACH, &ROUNDS, &WAIT],
    usual_bots,
    check: check_players,
    has_teams: false,
    has_scores: false,
    // From this many players, each gets few turns.
    for_crowd: Some(Suggestion {
        from: 4,
        mode: Mode::Chase,
        name: "the chase",
        label: "Play the chase instead",
        note: "The better game for this many: all move at once, and nobody is knocked out.",
    }),
    lesson: Some(Lesson {
        label: "Learn Shoddy Sense",
        note: "A guided game of about two minutes.",
        options: Options::default,
    }),
};
