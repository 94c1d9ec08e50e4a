//! The big moments: a guess is turned over, a player is knocked out, the game is won.

use std::ops::Range;
use std::time::Duration;

use super::art::Card;
use super::desk::Desk;
use super::motion::Motion;
use super::{View, story};
use crate::base::dice::Dice;
use crate::base::square::Square;
use crate::base::text::joined;
use crate::base::time::{Time, millis};
use crate::sense::model::Game;
use crate::sense::picture::Picture;
use crate::sense::position::{Deed, Phase, PlayerId};
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Key, Spot};
use crate::ui::lettering;
use crate::ui::pixels::Pixel;
use crate::ui::theme::Tone;

pub const MOTION: Duration = millis(1000);
/// After the motion it stays still for this long, to be read.
pub const STILL: Duration = millis(1200);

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
        let (area, is_bad) = (view.area(), meaning == Meaning::IAmOut);
        let stage = Stage::set(frame, area, is_bad, view.game.is_over() && !is_bad, progress);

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
        let reminder = story::reminder(desk, view).filter(|_| is_bad);
        let aftermath = [reminder, consequence(deed, view)].into_iter().flatten();
        frame.centre(rest, &joined(aftermath, " "), stage.accent);
    }
}

/// The background of a big moment, and the tones to write on it.
pub struct Stage {
    pub ground: Tone,
    pub accent: Tone,
    progress: f64,
}

impl Stage {
    /// Covers `area`. A click anywhere on it goes on.
    pub fn set(
        frame: &mut Frame,
        area: Rect,
        is_bad: bool,
        has_confetti: bool,
        progress: f64,
    ) -> Self {
        let (ground, accent) = if is_bad {
            (Tone::Danger, Tone::Danger)
        } else {
            (Tone::TableStrong, Tone::TableAccent)
        };
        frame.cover_spots();
        frame.spot(area, Spot::Key(Key::Enter));
        frame.fill(area, ground);
        if has_confetti {
            draw_confetti(frame, area, progress);
        }
        Self { ground, accent, progress }
    }

    /// It is uncovered from the left while the card turns over.
    pub fn draw_headline(&self, frame: &mut Frame, mut area: Rect, headline: &str) {
        lettering::draw(frame, area.inset(1, 0), headline, self.accent);
        area.cut_left((self.progress * 2.0 * f64::from(area.width)) as i32);
        frame.fill(area, self.ground);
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

/// Uncovers a card from one corner. A picture that stays secret is shown as a question mark.
pub fn draw_turning(
    frame: &mut Frame,
    area: Rect,
    card: Card,
    picture: Option<&Picture>,
    progress: f64,
) {
    const QUESTION_MARK: [&[u8; 10]; 10] = [
        b"...####...",
        b"..######..",
        b"..##..##..",
        b"......##..",
        b".....###..",
        b"....###...",
        b"....##....",
        b"..........",
        b"....##....",
        b"....##....",
    ];
    let diagonals = (progress * 2.0 * Square::SIDE as f64) as i32;
    let tone = if picture.is_some() { Tone::Paper } else { Tone::Unknown };
    card.paint(frame, area, tone, |square| {
        if square.column() + square.row() >= diagonals {
            return Pixel { tone: Tone::Unknown, is_ink: false };
        }
        let is_ink = match picture {
            Some(picture) => picture.black.contains(square),
            None => QUESTION_MARK[square.row() as usize][square.column() as usize] == b'#',
        };
        Pixel { tone, is_ink }
    });
}

/// Confetti falls in from the top, and is where it stays when `progress` is 1.
pub fn draw_confetti(frame: &mut Frame, area: Rect, progress: f64) {
    let pieces = [('*', Tone::TableAccent), ('+', Tone::TableStrong), ('•', Tone::TableAlarm)];
    let mut dice = Dice::new(1);
    for (glyph, tone) in pieces.into_iter().cycle().take((area.width * area.height / 40) as usize) {
        let (x, y) = (dice.between(0, area.width), dice.between(0, area.height));
        let still_to_fall =
            (1.0 - progress) * f64::from(dice.between(area.height, 2 * area.height));
        frame.fill_with(area.part(x, y - still_to_fall as i32, 1, 1), glyph, tone);
    }
}
