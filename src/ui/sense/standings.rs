//! Who is ahead: in this game, and under that in the evening.

use super::view::View;
use crate::sense::PlayerId;
use crate::term::{Frame, Rect, Tone, draw_heading};
use crate::term::{columns, scoreboard};
use crate::ui::series::points;

/// At 80 columns this leaves room for four pictures side by side.
const LEAST_COLUMNS: i32 = 28;
/// The evening's table is left out unless it gets its heading and this many leaders.
const LEAST_LEADERS: i32 = 3;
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
    area.cut_right((area.width * 7 / 30).max(LEAST_COLUMNS))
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
    frame.fill(area, Tone::Panel);
    draw_heading(frame, &mut area, heading);
    let counted =
        |row: &Row| row.score.saturating_sub((f64::from(row.gain) * (1.0 - progress)) as u32);
    let mut inside = area.inset(1, 0);
    let lettered = rows.iter().map(|row| scoreboard::Row {
        name: view.game.name(row.player).to_string(),
        score: counted(row),
        paint: paint(row, view),
    });
    let lettered: Vec<_> = lettered.collect();
    if scoreboard::fits(frame, inside, &lettered) {
        scoreboard::draw(frame, &mut inside, &lettered);
    } else {
        let spacing =
            if 2 * rows.len() as i32 + 1 + points::height(room) <= area.height { 2 } else { 1 };
        let best = rows.iter().map(|row| row.score).max().unwrap_or(0).max(1);
        inside.cut_top(spacing - 1);
        points::keep_in_view(&mut rows, inside.height, |row| view.reader() == Some(row.player));
        for row in &rows {
            let mut line = inside.cut_top(spacing).row(0);
            frame.write_right(&mut line, &format!(" {:3}", row.gain_in_words()), Tone::Accent);
            frame.write_right(&mut line, &format!(" {:2}", counted(row)), Tone::Strong);
            frame.write(&mut line, &format!("{:2} ", row.place), Tone::Faint);
            let name = view.game.name(row.player).as_str();
            let is_own = view.reader() == Some(row.player);
            let tone = if is_own { Tone::Hull(view.livery(row.player)) } else { paint(row, view) };
            frame.text(line.cut_left(columns(name).max(7) + 1), name, tone);
            frame.meter(line, f64::from(counted(row)) / f64::from(best), paint(row, view));
        }
    }
    if inside.height > LEAST_LEADERS {
        points::draw(frame, Rect { y: inside.y, height: inside.height, ..area }, room);
    }
}

fn paint(row: &Row, view: &View) -> Tone {
    if view.game.is_in(row.player) { Tone::Paint(view.livery(row.player)) } else { Tone::Faint }
}
