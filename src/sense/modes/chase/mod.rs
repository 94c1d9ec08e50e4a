//! The chase: a match of rounds, in which everyone moves at once and nobody is knocked out.

pub mod options;

use crate::base::choices::{GameKind, Mode};
use crate::host::mode::{Lesson, ModeInfo};
use crate::host::options::Options;
use crate::sense::chase::MOST_PLAYERS;
use crate::sense::options::{BY_EYE, COACH, PACE, check_players, usual_bots};
use options::{CLOCK, ROUNDS};

pub const INFO: ModeInfo = ModeInfo {
    mode: Mode::Chase,
    kind: GameKind::Sense,
    title: "Shoddy Sense, the chase",
    blurb: "Everyone hunts at once, and nobody is knocked out. Best for four or more.",
    options: &[&ROUNDS, &PACE, &CLOCK, &BY_EYE, &COACH],
    usual_bots,
    check: |options, players| {
        // With no screen, it takes a joiner to start the match.
        if players.people.max(1) + players.bots > MOST_PLAYERS {
            let why = format!("at most {MOST_PLAYERS} players, people and bots together");
            return Err(format!("a chase takes {why}"));
        }
        check_players(options, players)
    },
    has_teams: false,
    has_scores: true,
    for_crowd: None,
    lesson: Some(Lesson {
        label: "Learn the chase",
        note: "Shoddy Sense for a party, where all move at once. Two guided rounds.",
        options: || Options::default().with(&ROUNDS, 2),
    }),
};
