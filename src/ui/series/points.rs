//! The evening's table of points, for the lobby and for the end of each game.

use crate::base::counted;
use crate::games::{self, modes};
use crate::term::draw_heading;
use crate::term::{Frame, Rect, Tone};
use crate::ui::liveries;
use crate::wire::{RoomView, SeriesView, Total};

/// The width in which the longest name fits.
pub const WIDTH: i32 = 30;
pub const RULE: &str = "A point per player beaten, and one more for 1st place.";
const RULE_ROWS: i32 = 2;

/// The rows that the whole table takes, with its heading and rule. Before the first result it takes none.
pub fn height(room: &RoomView) -> i32 {
    match room.series.totals.len() {
        0 => 0,
        rows => 1 + rows as i32 + RULE_ROWS,
    }
}

/// Draws as many leaders as fit. The reader's own row is always among them.
pub fn draw(frame: &mut Frame, mut area: Rect, room: &RoomView) {
    let series = &room.series;
    if series.totals.is_empty() {
        return;
    }

    let kind = SeriesKind::of(series);
    let subject = if kind == SeriesKind::Series { "The evening" } else { "Overall" };
    let words = format!("{subject}, {}", kind.after(series.games_played));
    draw_heading(frame, &mut area, &words);

    let mut rows: Vec<_> = series.places().collect();
    keep_in_view(&mut rows, area.height, |(_, total)| total.name == room.me);
    for (place, total) in rows.into_iter().take(area.height.max(0) as usize) {
        draw_row(frame, area.cut_top(1), place, total, room);
    }
    if area.height >= RULE_ROWS {
        frame.paragraph(&mut area.inset(1, 0), RULE, Tone::Faint);
    }
}

/// Where only the first `fitting` rows are shown, puts the reader's own in the last of them.
pub fn keep_in_view<T>(rows: &mut [T], fitting: i32, is_own: impl Fn(&T) -> bool) {
    let fitting = fitting.max(0) as usize;
    if let Some(own) = rows.iter().position(is_own)
        && own >= fitting
        && fitting > 1
    {
        rows.swap(own, fitting - 1);
    }
}

fn draw_row(frame: &mut Frame, line: Rect, place: usize, total: &Total, room: &RoomView) {
    let tone = if total.name == room.me { Tone::Strong } else { Tone::Text };
    let mut line = line.inset(1, 0);
    let gain = room.series.gain_of(&total.name).filter(|&gain| gain > 0);
    let gain = gain.map(|gain| format!("+{gain}")).unwrap_or_default();
    frame.write_right(&mut line, &format!(" {gain:3}"), Tone::Accent);
    frame.write_right(&mut line, &format!(" {}", total.points), tone);
    frame.write(&mut line, &format!("{place:2} "), Tone::Faint);
    frame.text(line, total.name.as_str(), liveries::paint(&total.name, room));
}

#[derive(Clone, Copy, PartialEq)]
pub enum SeriesKind {
    Series,
    /// Nothing but rounds of StahrWars, with nobody hosting at a screen.
    Tournament,
}

impl SeriesKind {
    pub fn of(series: &SeriesView) -> Self {
        let is_tournament = series.current_game.as_ref().is_some_and(|current_game| {
            games::runs_rounds(modes::info(current_game.mode).kind)
                && current_game.number == 0
                && current_game.host.is_none()
        });
        if is_tournament { Self::Tournament } else { Self::Series }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Series => "evening",
            Self::Tournament => "tournament",
        }
    }

    /// What it consists of.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Series => "game",
            Self::Tournament => "round",
        }
    }

    /// "after 3 games".
    pub fn after(self, played: u32) -> String {
        format!("after {}", counted(played as usize, self.unit()))
    }
}
