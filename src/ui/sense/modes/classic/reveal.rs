//! The reveals of a classic game: a guess is turned over, someone is out, someone has won.

use crate::term::Tone;
use std::ops::Range;

use super::words::victory;
use crate::base::{Time, joined};
use crate::pictures::Picture;
use crate::sense::modes::classic::turns;
use crate::sense::{Game, LoggedMove, Phase, PlayerId};
use crate::term::Frame;
use crate::term::Motion;
use crate::ui::pictures::art::Card;
use crate::ui::sense::backdrop::{Backdrop, Mood, STILL, draw_turning};
use crate::ui::sense::log;
use crate::ui::sense::person_state::PersonState;
use crate::ui::sense::view::View;

#[derive(Clone, Copy, Debug)]
pub struct Reveal {
    /// An index into the game's moves.
    logged: usize,
    motion: Motion,
}

/// What a move means to whoever is at the screen.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    IWin,
    IAmOut,
    SomeoneIsOut,
}

impl Reveal {
    /// For the one of `new_moves` that matters most, if any is a guess or ends the game.
    pub fn of(game: &Game, new_moves: Range<usize>, motion: Motion) -> Option<Self> {
        let is_big = |&index: &usize| match game.moves[index].1 {
            LoggedMove::Found { .. } | LoggedMove::Wrong => true,
            LoggedMove::Left => game.is_over() && index + 1 == game.moves.len(),
            LoggedMove::Attack { .. } => false,
        };
        let reveals = new_moves.filter(is_big).map(|logged| Self { logged, motion });
        reveals.max_by_key(|reveal| reveal.puts_me_out(game))
    }

    pub fn puts_me_out(self, game: &Game) -> bool {
        game.me.is_some_and(|me| turns::went_out_at(game, me) == Some(self.logged))
    }

    pub fn end(self) -> Time {
        self.motion.end() + STILL
    }

    pub fn deadline(self, now: Time) -> Time {
        self.motion.next_frame(now).unwrap_or(self.end())
    }

    pub fn draw(self, state: &PersonState, frame: &mut Frame, view: &View) {
        let Some((by, logged)) = view.game.moves.get(self.logged) else { return };
        let meaning = match view.reader() {
            Some(_) if self.puts_me_out(view.game) => Meaning::IAmOut,
            Some(me) if view.game.phase == Phase::Won(me) => Meaning::IWin,
            _ => Meaning::SomeoneIsOut,
        };
        let progress = self.motion.progress(view.scene.now);
        let mood = match meaning {
            Meaning::IAmOut => Mood::Bad,
            _ if view.game.is_over() => Mood::Festive,
            _ => Mood::Plain,
        };
        let area = view.area();
        let backdrop = Backdrop::set(frame, area, mood, progress);

        let headline_rows = (area.height / 5).max(5);
        let other_rows = headline_rows + 5;
        let card_rows = (area.height - other_rows).min(area.height * 2 / 3);
        let card = Card::fitting(area.centred(area.width, card_rows));
        let mut rest = area.centred(area.width, card.rows() + other_rows);
        rest.cut_top(1);
        backdrop.draw_headline(frame, rest.cut_top(headline_rows), headline(meaning, logged));
        rest.cut_top(1);
        let place = rest.cut_top(card.rows()).centred(card.columns(), card.rows());
        draw_turning(frame, place, card, picture(logged, *by, state, view), progress);
        rest.cut_top(1);
        backdrop.draw_words(
            frame,
            rest.cut_top(1),
            &log::tell(*by, logged, area.width, view),
            Tone::Strong,
        );
        let reminder = log::reminder(state, view).filter(|_| mood == Mood::Bad);
        let aftermath = [reminder, consequence(logged, view)].into_iter().flatten();
        backdrop.draw_words(frame, rest, &joined(aftermath, " "), backdrop.accent);
    }
}

fn headline(meaning: Meaning, logged: &LoggedMove) -> &'static str {
    match (meaning, logged) {
        (Meaning::IWin, _) => "YOU WIN!",
        (Meaning::IAmOut, _) => "YOU'RE OUT",
        (Meaning::SomeoneIsOut, LoggedMove::Found { .. }) => "FOUND!",
        (Meaning::SomeoneIsOut, LoggedMove::Wrong) => "WRONG!",
        (Meaning::SomeoneIsOut, _) => "GAME OVER",
    }
}

/// The picture that was guessed, if this screen may show it.
fn picture<'a>(
    logged: &LoggedMove,
    by: PlayerId,
    state: &PersonState,
    view: &View<'a>,
) -> Option<&'a Picture> {
    let picture = match *logged {
        LoggedMove::Found { picture, .. } => picture,
        LoggedMove::Wrong if view.reader() == Some(by) => state.wrong_guess(view.game)?.picture,
        _ => return None,
    };
    view.model.pictures.get(picture)
}

fn consequence(logged: &LoggedMove, view: &View) -> Option<String> {
    match (view.game.phase, logged) {
        (Phase::Won(_), _) => Some(victory(view)),
        (_, &LoggedMove::Found { target, .. }) if view.reader() == Some(target) => {
            Some("You are out.".into())
        }
        (_, &LoggedMove::Found { target, .. }) => {
            Some(format!("{} is out.", view.game.name(target)))
        }
        _ => None,
    }
}
