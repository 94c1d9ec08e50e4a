//! What is animated as a chase goes on: the reveal of a guess, and then the round's results.

use std::time::Duration;

use super::reveal::GuessReveal;
use super::words::round;
use crate::base::{Time, earliest, millis, seconds};
use crate::sense::{Game, LoggedMove, Phase};
use crate::term::Motion;
use crate::term::{Input, Key};
use crate::ui::sense::backdrop::MOTION;
use crate::ui::sense::view::View;

/// While a clock runs for the next pick, a round's results make way for it after this long.
const TIME_FOR_RESULTS: Duration = seconds(8);
/// An Enter that comes this soon after they have gone was meant for them.
const LATE_KEY: Duration = millis(1500);

/// How far a match has come.
#[derive(Clone, Copy)]
struct Mark {
    round: u32,
    moves: usize,
    is_over: bool,
}

#[derive(Default)]
pub struct Animations {
    seen: Option<Mark>,
    /// It covers the page until it ends or a key skips it.
    pub reveal: Option<GuessReveal>,
    /// Pictures turn over and points are counted. It waits for the reveal to end.
    pub motion: Option<Motion>,
    /// Since when a player has been shown the last round's results.
    results_since: Option<Time>,
    /// When results last made way by themselves.
    results_lapsed: Option<Time>,
    pub results_page: usize,
}

impl Animations {
    /// Catches up with the game. Whatever had happened before it first looked is not animated.
    pub fn follow(&mut self, view: &View) {
        let (game, now) = (view.game, view.scene.now);
        let round = round(view);
        let mark = Mark { round: round.number, moves: game.moves.len(), is_over: game.is_over() };
        let Some(before) = self.seen.replace(mark) else { return };
        match view.last_round() {
            Some(last) if before.round.checked_add(1) == Some(mark.round) => {
                self.animate(&last, before.moves);
                self.motion = Some(view.scene.motion(MOTION));
                self.results_since = Some(now);
                self.results_page = 0;
            }
            _ if before.round == mark.round && before.moves <= mark.moves => {
                self.animate(view, before.moves);
                if mark.is_over && !before.is_over {
                    self.motion = Some(view.scene.motion(MOTION));
                }
            }
            _ => *self = Self { seen: Some(mark), ..Self::default() },
        }
        if self.reveal.as_ref().is_some_and(|reveal| reveal.end() <= now) {
            self.end_reveal(view);
        }
        let lapsed = self.results_end(view).filter(|&end| end <= now);
        if game.phase != Phase::Picking || lapsed.is_some() {
            self.results_since = None;
            self.results_lapsed = lapsed;
        }
    }

    /// Animates the last turn, if a guess in it is news.
    fn animate(&mut self, view: &View, moves_seen: usize) {
        if has_guess(view.game, moves_seen.max(view.game.last_shown)) {
            self.motion = Some(view.scene.motion(MOTION));
            if let Some(reveal) = GuessReveal::of(view, moves_seen) {
                self.reveal = Some(reveal);
            }
        }
    }

    /// What lay behind it begins now.
    pub fn end_reveal(&mut self, view: &View) {
        if self.reveal.take().is_some() {
            self.motion = Some(view.scene.motion(MOTION));
            self.results_since = self.results_since.map(|_| view.scene.now);
        }
    }

    /// From 0 to 1, and 1 while nothing moves.
    pub fn progress(&self, now: Time) -> f64 {
        self.motion.map_or(1.0, |motion| motion.progress(now))
    }

    /// Those who only watch see a round's results for as long as the players pick.
    pub fn shows_results(&self, view: &View) -> bool {
        view.game.phase == Phase::Picking
            && view.model.last_round.is_some()
            && (view.game.me.is_none() || self.results_since.is_some())
    }

    pub fn close_results(&mut self) {
        self.results_since = None;
    }

    /// Whether this would close results that have only just gone, and so must not pick a picture.
    pub fn take_late_key(&mut self, input: &Input, now: Time) -> bool {
        let is_closing = matches!(*input, Input::Key(Key::Enter | Key::SPACE));
        let lapsed = self.results_lapsed.take_if(|_| !matches!(input, Input::Hover(_)));
        is_closing && lapsed.is_some_and(|lapsed| now < lapsed + LATE_KEY)
    }

    fn results_end(&self, view: &View) -> Option<Time> {
        let clock = view.model.room.clock.filter(|_| self.reveal.is_none())?;
        let since = self.results_since?;
        // However short the clock is, half of it is left for the pick.
        Some(since + TIME_FOR_RESULTS.min((clock - since) / 2))
    }

    pub fn deadline(&self, view: &View) -> Option<Time> {
        let now = view.scene.now;
        match &self.reveal {
            Some(reveal) => Some(reveal.deadline(now)),
            None => {
                earliest([self.motion.and_then(|it| it.next_frame(now)), self.results_end(view)])
            }
        }
    }
}

fn has_guess(game: &Game, from: usize) -> bool {
    let mut moves = game.moves.iter().skip(from);
    moves.any(|(_, logged)| matches!(logged, LoggedMove::Found { .. } | LoggedMove::Wrong))
}
