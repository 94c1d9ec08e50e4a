//! The classic game: turns go round, and the last player in wins.

use crate::base::choices::{GameKind, Mode};
use crate::host::mode::{Lesson, ModeInfo, Suggestion};
use crate::host::options::{CLOCK, Options};
use crate::sense::options::{self, BY_EYE, COACH, PACE};

pub const INFO: ModeInfo = ModeInfo {
    mode: Mode::Classic,
    kind: GameKind::Sense,
    title: "classic Shoddy Sense",
    blurb: "Turns go round, and the last player in wins. Best for two or three.",
    options: &[&PACE, &CLOCK, &BY_EYE, &COACH],
    usual_bots: options::usual_bots,
    check: options::check_players,
    has_teams: false,
    has_scores: false,
    // From this many players, each gets few turns.
    for_crowd: Some(Suggestion {
        from: 4,
        mode: Mode::Chase,
        label: "Play the chase instead",
        note: "The better game for this many: all move at once, and nobody is knocked out.",
    }),
    lesson: Some(Lesson {
        label: "Learn Shoddy Sense",
        note: "A guided game of about two minutes.",
        options: Options::default,
    }),
};
