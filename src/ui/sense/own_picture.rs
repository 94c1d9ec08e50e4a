//! One's own picture.

use super::board::{self, SquareGrid};
use super::person_state::PersonState;
use super::view::View;
use crate::term::frame::Frame;
use crate::term::geometry::Rect;
use crate::term::input::{Key, Spot};
use crate::term::theme::Tone;

pub fn draw_picture(state: &PersonState, frame: &mut Frame, area: Rect, view: &View) {
    let game = view.game;
    let Some(me) = game.me else { return draw_key(frame, area) };
    let Some(picture) = game.player(me).picture else { return };
    let picture = &view.model.pictures[picture];
    let grid = SquareGrid::new(area);
    let middle = grid.squares.centred(grid.squares.width, 3);
    if state.may_show_secrets(view) {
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
