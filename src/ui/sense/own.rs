//! One's own picture, and how close the others are to finding it.

use super::board::{self, SquareGrid};
use super::desk::Desk;
use super::{View, players};
use crate::base::text::counted;
use crate::sense::position::PlayerId;
use crate::term::frame::Frame;
use crate::term::geometry::Rect;
use crate::term::input::{Key, Spot};
use crate::term::theme::Tone;

pub(super) fn draw_picture(desk: &Desk, frame: &mut Frame, area: Rect, view: &View) {
    let game = view.game;
    let Some(me) = game.me else { return draw_key(frame, area) };
    let Some(picture) = game.player(me).picture else { return };
    let picture = &view.model.pictures[picture];
    let grid = SquareGrid::new(area);
    let middle = grid.squares.centred(grid.squares.width, 3);
    if view.may_show_secrets(desk) {
        frame.text(grid.heading, &format!("yours: {}", picture.name), Tone::TableStrong);
        board::draw_own(frame, grid, picture.black, game.position.board(me));
    } else {
        // It is named, since the next person may already be reaching for the keyboard.
        frame.text(grid.heading, &format!("{}'s", game.name(me)), Tone::TableStrong);
        frame.fill(grid.squares, Tone::Heading);
        frame.centre(middle.row(0), "o to peek", Tone::Heading);
        frame.spot(grid.squares, Spot::Key(Key::Char('o')));
    }
    if !game.position.is_in(me) {
        let band = grid.squares.part(0, grid.squares.height - 3, grid.squares.width, 3);
        frame.fill(band, Tone::Danger);
        frame.centre(band.row(1), "YOU ARE OUT", Tone::Danger);
    }
}

/// A spectator has no picture, and gets a key to the board in its place.
fn draw_key(frame: &mut Frame, area: Rect) {
    let marks = [
        ("██", Tone::Ink, " black"),
        ("X ", Tone::Paper, " white"),
        ("· ", Tone::Unknown, " not attacked"),
    ];
    let lines = area.inset(3, 1).rows().step_by(2);
    for (mut line, (mark, tone, meaning)) in lines.zip(marks) {
        frame.write(&mut line, mark, tone);
        frame.text(line, meaning, Tone::Table);
    }
}

/// How close the others are to finding one's picture.
pub struct Danger {
    left: usize,
    pictures: usize,
    /// "Bob has", or "They have".
    who_has: String,
}

impl Danger {
    pub(super) fn of(me: PlayerId, view: &View) -> Self {
        let opponents: Vec<_> = view.game.position.opponents(me).collect();
        let who_has = match opponents[..] {
            [only] => format!("{} has", view.game.name(only)),
            _ => "They have".into(),
        };
        Self { left: view.candidates(me), pictures: view.model.pictures.len(), who_has }
    }

    pub fn is_near(&self) -> bool {
        self.left <= players::FEW_LEFT && self.left < self.pictures
    }

    pub fn headline(&self) -> String {
        match self.left {
            left if left == self.pictures => format!("Yours could be any of {left}"),
            1 => format!("{} worked yours out!", self.who_has),
            left => format!("{} you down to {left}", self.who_has),
        }
    }

    /// For a line with no room for the headline.
    pub fn in_short(&self) -> String {
        format!("Yours: 1 of {}", self.left)
    }

    fn outlook(&self) -> String {
        match self.left {
            ..=1 => "The next guess can put you out. Time to gamble?".into(),
            2 => "One more attack can give you away.".into(),
            left => {
                let attacks = left.next_power_of_two().ilog2() as usize;
                format!("About {} will find you.", counted(attacks, "good attack"))
            }
        }
    }

    pub(super) fn draw(&self, frame: &mut Frame, mut area: Rect, view: &View) {
        let tone = if self.is_near() { Tone::TableAlarm } else { Tone::TableStrong };
        let gap = i32::from(area.height > 8);
        area.cut_top(gap);
        frame.paragraph(&mut area, &self.headline(), tone);
        players::draw_meter(frame, area.cut_top(1), self.left, view);
        area.cut_top(gap);
        frame.paragraph(&mut area, &self.outlook(), Tone::Table);
    }
}
