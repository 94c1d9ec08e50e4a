//! The chase: a match of rounds, in which everyone moves at once and nobody is knocked out.

mod clock;
mod model;
mod options;
pub mod round;
mod rules;

use options::{CLOCK, ROUNDS, USUAL_CLOCK, USUAL_ROUNDS};
use round::MOST_PLAYERS;

use crate::base::{GameKind, Mode, seconds};
use crate::host::options::WAIT;
use crate::host::{Lesson, ModeInfo, Options};
use crate::sense::mode::SenseMode;
use crate::sense::options::{BY_EYE, COACH, PACE, check_players, usual_bots};

pub const MODE: SenseMode = SenseMode {
    info: INFO,
    most_players: MOST_PLAYERS,
    has_own_rounds: true,
    hosted_clock: Some(seconds(USUAL_CLOCK)),
    new_rules: |players, options| {
        let rounds = if options.rounds > 0 { options.rounds } else { USUAL_ROUNDS };
        Box::new(rules::Chase::new(players.into_iter().map(|(name, _)| name).collect(), rounds))
    },
    restore_rules: |kind, fields| Some(Box::new(rules::Chase::restore(kind, fields)?)),
    new_clock: || Box::new(clock::ChaseClock::default()),
    model: &model::ChaseModel,
};

pub const INFO: ModeInfo = ModeInfo {
    mode: Mode::Chase,
    kind: GameKind::Sense,
    title: "Shoddy Sense, the chase",
    blurb: "Everyone hunts at once, and nobody is knocked out. Best for four or more.",
    goal: "Hide a picture, and find the one that your quarry hides: another player, chosen \
        for you. An attack shows whether a square of theirs is black or white, and the \
        pictures that differ fall away. You get one guess a round: the sooner it is \
        right, the more points.",
    options: &[&ROUNDS, &PACE, &CLOCK, &BY_EYE, &COACH, &WAIT],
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
