//! The description of a mode. Menus, flags, set-up, history and results take everything from it.

use super::options::{AnyOption, Options};
use crate::base::{Fallible, GameKind, Mode};

pub struct ModeInfo {
    pub mode: Mode,
    pub kind: GameKind,
    /// The game and the mode together, as part of a sentence.
    pub title: &'static str,
    /// Shown in the menu while the mode is selected.
    pub blurb: &'static str,
    /// What it takes to win, for the card before someone's first game.
    pub goal: &'static str,
    /// Those that have an effect in it, in the order of the menu.
    pub options: &'static [&'static dyn AnyOption],
    /// How many bots it gets unless a number is chosen, for so many people, hosted or not.
    pub usual_bots: fn(&Options, usize, bool) -> usize,
    /// Why it cannot be played with these options and players, if so.
    pub check: fn(&Options, Players) -> Fallible,
    /// The members of a team share its place.
    pub has_teams: bool,
    /// Otherwise a result has only places.
    pub has_scores: bool,
    pub for_crowd: Option<Suggestion>,
    pub lesson: Option<Lesson>,
}

/// Who is to play, as far as is known at the start.
#[derive(Clone, Copy)]
pub struct Players {
    /// At the host's terminal.
    pub people: usize,
    pub bots: usize,
    pub is_hosted: bool,
}

/// Another mode, which is the better one from so many players.
#[derive(Clone, Copy)]
pub struct Suggestion {
    pub from: usize,
    pub mode: Mode,
    /// The other mode, as part of a sentence.
    pub name: &'static str,
    /// The button that changes to it, and its note.
    pub label: &'static str,
    pub note: &'static str,
}

/// A tutorial, as the first screen offers it.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub label: &'static str,
    pub note: &'static str,
    pub options: fn() -> Options,
}
