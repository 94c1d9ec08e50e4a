//! Who is ahead: in this game, and under that in the evening.

use super::view::View;
use crate::sense::PlayerId;
use crate::term::{Frame, Rect, Tone, draw_heading, lettering};
use crate::ui::series::points;

/// At 80 columns this leaves room for four pictures side by side.
const LEAST_COLUMNS: i32 = 28;
/// The evening's table is left out unless it gets its heading and this many leaders.
const LEAST_LEADERS: i32 = 3;
/// The room for one row in large letters, with a gap under it.
const LETTERED_COLUMNS: i32 = 44;
const LETTERED_ROWS: i32 = 4;

pub struct Row {
    pub player: PlayerId,
    pub place: usize,
    pub score: u32,
    /// The part of the score that this round has brought.
    pub gain: u32,
}

impl Row {
    fn gain_in_words(&self) -> String {
        if self.gain > 0 { format!("+{}", self.gain) } else { String::new() }
    }
}

/// Takes the room for the standings from the right of `area`.
pub fn cut_place(area: &mut Rect) -> Rect {
    area.cut_right((area.width / 4).max(LEAST_COLUMNS))
}

/// The round's gains have been counted in as far as `progress`, from 0 to 1.
pub fn draw(
    frame: &mut Frame,
    mut area: Rect,
    heading: &str,
    mut rows: Vec<Row>,
    progress: f64,
    view: &View,
) {
    let room = &view.model.room;
    let count = rows.len() as i32;
    let spacing = if area.width >= LETTERED_COLUMNS && LETTERED_ROWS * count + 2 <= area.height {
        LETTERED_ROWS
    } else if 2 * count + 2 + points::height(room) <= area.height {
        2
    } else {
        1
    };
    draw_heading(frame, &mut area, heading);
    area.cut_top(i32::from(spacing > 1));

    points::keep_in_view(&mut rows, area.height, |row| view.reader() == Some(row.player));
    for row in &rows {
        let place = area.cut_top(spacing).inset(1, 0);
        let score = row.score.saturating_sub((f64::from(row.gain) * (1.0 - progress)) as u32);
        if spacing == LETTERED_ROWS {
            draw_lettered_row(frame, place.part(0, 0, place.width, spacing - 1), row, score, view);
        } else {
            draw_row(frame, place.row(0), row, score, view);
        }
    }
    if area.height > LEAST_LEADERS {
        points::draw(frame, area, room, points::ON_TABLE);
    }
}

fn draw_row(frame: &mut Frame, mut line: Rect, row: &Row, score: u32, view: &View) {
    let (tone, gain_tone) = match view.reader() {
        Some(me) if me == row.player => (Tone::Selected, Tone::Selected),
        _ if !view.game.is_in(row.player) => (Tone::TableFaint, Tone::TableFaint),
        _ => (Tone::TableStrong, Tone::TableAccent),
    };
    frame.fill(line, tone);
    frame.write_right(&mut line, &format!(" {:3}", row.gain_in_words()), gain_tone);
    frame.write_right(&mut line, &format!(" {score}"), tone);
    frame.text(line, &format!("{:2} {}", row.place, view.game.name(row.player)), tone);
}

fn draw_lettered_row(frame: &mut Frame, mut area: Rect, row: &Row, score: u32, view: &View) {
    let tone = if view.game.is_in(row.player) { Tone::TableStrong } else { Tone::TableFaint };
    frame.text(area.cut_left(2).row(1), &row.place.to_string(), Tone::TableFaint);
    frame.text(area.cut_right(3).row(1), &row.gain_in_words(), Tone::TableAccent);
    lettering::draw(frame, area.cut_right(11), &score.to_string(), Tone::TableAccent);
    let name = lettering::shortened(view.game.name(row.player).as_str(), area.width);
    lettering::draw(frame, area, name, tone);
}
