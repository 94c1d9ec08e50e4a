//! The big moments of a classic game: a guess is turned over, someone is out, someone has won.

use std::ops::Range;

use super::desk::Desk;
use super::motion::Motion;
use super::stage::{MOTION, Mood, STILL, Stage, draw_turning};
use super::{View, story};
use crate::base::text::joined;
use crate::base::time::Time;
use crate::pictures::picture::Picture;
use crate::sense::model::Game;
use crate::sense::position::{Deed, Phase, PlayerId};
use crate::term::frame::Frame;
use crate::ui::pictures::art::Card;

#[derive(Clone, Copy, Debug)]
pub struct Reveal {
    /// An index into the game's deeds.
    deed: usize,
    motion: Motion,
}

/// What a deed means to whoever is at the screen.
#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    IWin,
    IAmOut,
    SomeoneIsOut,
}

impl Reveal {
    /// For the one of `new_deeds` that matters most, if any is a guess or ends the game.
    pub fn of(game: &Game, new_deeds: Range<usize>, now: Time) -> Option<Self> {
        let is_big = |&index: &usize| match game.deeds[index].1 {
            Deed::Found { .. } | Deed::Wrong => true,
            Deed::Left => game.is_over() && index + 1 == game.deeds.len(),
            Deed::Attack { .. } => false,
        };
        let reveals =
            new_deeds.filter(is_big).map(|deed| Self { deed, motion: Motion::new(now, MOTION) });
        reveals.max_by_key(|reveal| reveal.puts_me_out(game))
    }

    pub fn puts_me_out(self, game: &Game) -> bool {
        game.me.is_some_and(|me| game.went_out_at(me) == Some(self.deed))
    }

    pub fn end(self) -> Time {
        self.motion.end() + STILL
    }

    pub fn deadline(self, now: Time) -> Time {
        self.motion.next_frame(now).unwrap_or(self.end())
    }

    pub(super) fn draw(self, desk: &Desk, frame: &mut Frame, view: &View) {
        let Some((by, deed)) = view.game.deeds.get(self.deed) else { return };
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
        let stage = Stage::set(frame, area, mood, progress);

        let headline_rows = (area.height / 5).max(5);
        let other_rows = headline_rows + 5;
        let card_rows = (area.height - other_rows).min(area.height * 2 / 3);
        let card = Card::fitting(area.centred(area.width, card_rows));
        let mut rest = area.centred(area.width, card.rows() + other_rows);
        rest.cut_top(1);
        stage.draw_headline(frame, rest.cut_top(headline_rows), headline(meaning, deed));
        rest.cut_top(1);
        let place = rest.cut_top(card.rows()).centred(card.columns(), card.rows());
        draw_turning(frame, place, card, picture(deed, *by, desk, view), progress);
        rest.cut_top(1);
        // No confetti is left among the words.
        frame.fill(rest, stage.ground);
        frame.centre(rest.cut_top(1), &story::tell(*by, deed, area.width, view), stage.ground);
        let reminder = story::reminder(desk, view).filter(|_| mood == Mood::Bad);
        let aftermath = [reminder, consequence(deed, view)].into_iter().flatten();
        frame.centre(rest, &joined(aftermath, " "), stage.accent);
    }
}

fn headline(meaning: Meaning, deed: &Deed) -> &'static str {
    match (meaning, deed) {
        (Meaning::IWin, _) => "YOU WIN!",
        (Meaning::IAmOut, _) => "YOU'RE OUT",
        (Meaning::SomeoneIsOut, Deed::Found { .. }) => "FOUND!",
        (Meaning::SomeoneIsOut, Deed::Wrong) => "WRONG!",
        (Meaning::SomeoneIsOut, _) => "GAME OVER",
    }
}

/// The picture that was guessed, if this screen may show it.
fn picture<'a>(deed: &Deed, by: PlayerId, desk: &Desk, view: &View<'a>) -> Option<&'a Picture> {
    let picture = match *deed {
        Deed::Found { picture, .. } => picture,
        Deed::Wrong if view.reader() == Some(by) => desk.wrong_guess(view.game)?.picture,
        _ => return None,
    };
    view.model.pictures.get(picture)
}

fn consequence(deed: &Deed, view: &View) -> Option<String> {
    match (view.game.phase, deed) {
        (Phase::Won(winner), _) => Some(story::victory(winner, view)),
        (_, &Deed::Found { target, .. }) if view.reader() == Some(target) => {
            Some("You are out.".into())
        }
        (_, &Deed::Found { target, .. }) => Some(format!("{} is out.", view.game.name(target))),
        _ => None,
    }
}
