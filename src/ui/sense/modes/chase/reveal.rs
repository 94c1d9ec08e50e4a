//! The reveals of a chase: someone at this terminal has caught, missed or been found.

use super::words::round;
use crate::base::Time;
use crate::sense::modes::chase::round::BONUS;
use crate::sense::{LoggedMove, PlayerId, Round};
use crate::term::Frame;
use crate::term::Motion;
use crate::term::Tone;
use crate::ui::sense::backdrop::{Backdrop, MOTION, Mood, STILL, draw_turning};
use crate::ui::sense::card_grid::{CardGrid, Words};
use crate::ui::sense::person_state::PersonState;
use crate::ui::sense::view::{View, fitting};

const CAPTIONS: Words = Words { columns: 19, rows: 3 };

pub struct GuessReveal {
    round: u32,
    /// Who made each guess, the most important first.
    guessers: Vec<PlayerId>,
    motion: Motion,
}

impl GuessReveal {
    /// For the guesses of the last turn that touch this terminal, if any came after `moves_seen`.
    pub fn of(view: &View, moves_seen: usize) -> Option<Self> {
        let game = view.game;
        let matters = |(by, logged): &&(PlayerId, LoggedMove)| match *logged {
            LoggedMove::Found { target, .. } => view.is_here(*by) || view.is_here(target),
            LoggedMove::Wrong => view.is_here(*by),
            LoggedMove::Attack { .. } | LoggedMove::Left => false,
        };
        game.moves.iter().skip(moves_seen.max(game.last_shown)).find(matters)?;
        let mut guesses: Vec<_> = game.last_turn().iter().filter(matters).collect();
        guesses.sort_by_key(|(by, logged)| (!view.is_here(*by), *logged == LoggedMove::Wrong));
        Some(Self {
            round: round(view).number,
            guessers: guesses.iter().map(|(by, _)| *by).collect(),
            motion: view.scene.motion(MOTION),
        })
    }

    pub fn end(&self) -> Time {
        self.motion.end() + STILL
    }

    pub fn deadline(&self, now: Time) -> Time {
        self.motion.next_frame(now).unwrap_or(self.end())
    }

    pub fn draw(&self, state: &PersonState, frame: &mut Frame, view: &View) {
        // A round's last guess is shown when the next round has already been dealt.
        for view in [Some(*view), view.last_round()].into_iter().flatten() {
            let fits = |round: &&Round| {
                round.number == self.round
                    && self.guessers.iter().all(|by| by.0 < view.game.players.len())
            };
            if let Some(round) = Some(round(&view)).filter(fits) {
                self.draw_in(round, state, frame, &view);
            }
        }
    }

    fn draw_in(&self, round: &Round, state: &PersonState, frame: &mut Frame, view: &View) {
        let Some(&first) = self.guessers.first() else { return };
        let (headline, mood) = match round.hunt(first).gain() {
            0 => ("MISSED!", Mood::Bad),
            _ if view.is_here(first) => ("CAUGHT!", Mood::Festive),
            _ if view.is_shared() => ("FOUND!", Mood::Bad),
            _ => ("YOU'RE FOUND", Mood::Bad),
        };
        let progress = self.motion.progress(view.scene.now);
        let backdrop = Backdrop::set(frame, view.area(), mood, progress);
        let mut area = view.area().inset(0, view.area().height / 20);
        backdrop.draw_headline(frame, area.cut_top((area.height / 5).max(5)), headline);
        let footer = area.cut_bottom(1);
        let cards = CardGrid::new(area, self.guessers.len(), CAPTIONS);
        for (mut place, by) in cards.places(&self.guessers, 0) {
            let found = view.game.found_picture(round.quarry(by));
            let own_guess = state.wrong_guess(view.game).filter(|_| view.reader() == Some(by));
            let picture = found.or(own_guess.map(|guess| guess.picture));
            let picture = picture.and_then(|picture| view.model.pictures.get(picture));
            draw_turning(frame, cards.cut_card(&mut place), cards.card, picture, progress);

            place.cut_top(1);
            let (deed, outcome) = captions(by, picture.map(|it| &*it.name), place.width, view);
            backdrop.draw_words(frame, place.row(0), &deed, Tone::Strong);
            backdrop.draw_words(frame, place.row(1), &outcome, backdrop.accent);
        }
        if let Some(outlook) = outlook(round, view) {
            backdrop.draw_words(frame, footer, &outlook, backdrop.accent);
        }
    }
}

/// What was done, and what came of it.
fn captions(by: PlayerId, picture: Option<&str>, width: i32, view: &View) -> (String, String) {
    let round = round(view);
    let (hunter, quarry) = (view.name_or(by, "You"), view.name_or(round.quarry(by), "you"));
    let (logged, outcome) = match (round.hunt(by).gain(), picture) {
        (0, Some(picture)) => ("missed", format!("It is not \"{picture}\"")),
        (0, None) => ("missed", "No points".into()),
        (points, picture) => {
            let in_full = format!("{}: +{points}", picture.unwrap_or_default());
            ("caught", fitting(width, [in_full, format!("+{points}")]))
        }
    };
    let wordings = [format!("{hunter} {logged} {quarry}"), format!("{hunter} {logged}")];
    (fitting(width, wordings), outcome)
}

/// What comes next for a reader whose round goes on.
fn outlook(round: &Round, view: &View) -> Option<String> {
    let me = view.reader()?;
    let is_current = view.model.game.as_ref()?.position.state.round() == Some(round.number);
    if !is_current || view.game.is_over() {
        None
    } else if round.hunt(me).is_on() {
        Some(format!("Your own hunt goes on, without the {BONUS} points for staying hidden."))
    } else {
        Some("Watch the others finish, and then you all play again.".into())
    }
}
