//! Who is ahead: in this game, and under that in the evening.

use std::cmp::Reverse;

use super::View;
use crate::sense::position::PlayerId;
use crate::ui::evening::{draw_heading, points};
use crate::ui::frame::{Frame, columns};
use crate::ui::geometry::Rect;
use crate::ui::theme::Tone;

/// At 80 columns this leaves room for four pictures side by side.
const LEAST_COLUMNS: i32 = 28;
/// The evening's table is left out unless it gets its heading and this many leaders.
const LEAST_LEADERS: i32 = 3;
/// With this width, each row also has a bar.
const COLUMNS_FOR_BARS: i32 = 32;

struct Row {
    player: PlayerId,
    place: usize,
    score: u32,
    /// The part of the score that this round has brought.
    gain: u32,
}

/// The best first. In a classic game the score is how many pictures a player could still have.
fn rows(view: &View) -> Vec<Row> {
    let game = view.game;
    if let Some(round) = game.chase() {
        let row = |player| {
            let hunt = round.hunt(player);
            Row { player, place: round.place(player), score: hunt.points, gain: hunt.gain() }
        };
        return round.standings().into_iter().map(row).collect();
    }
    let mut left: Vec<_> = game.position.still_in().map(|it| (it, view.candidates(it))).collect();
    left.sort_by_key(|&(_, count)| Reverse(count));
    let row = |&(player, count): &(PlayerId, usize)| {
        let ahead = left.iter().filter(|&&(_, other)| other > count).count();
        Row { player, place: ahead + 1, score: count as u32, gain: 0 }
    };
    left.iter().map(row).collect()
}

/// Takes the room for the standings from the right of `area`.
pub fn cut_place(area: &mut Rect) -> Rect {
    area.cut_right((area.width / 5).max(LEAST_COLUMNS))
}

/// The round's gains have been counted in as far as `progress`, from 0 to 1.
pub fn draw(frame: &mut Frame, mut area: Rect, progress: f64, view: &View) {
    let room = &view.model.room;
    let mut rows = rows(view);
    let count = rows.len() as i32;
    let spacing = if 2 * count + 2 + points::height(room) <= area.height { 2 } else { 1 };
    let heading = if view.game.chase().is_some() { "Points" } else { "Best hidden" };
    draw_heading(frame, &mut area, heading);
    area.cut_top(spacing - 1);

    let fitting = area.height as usize;
    let own = rows.iter().position(|row| view.reader() == Some(row.player));
    if let Some(own) = own.filter(|&own| own >= fitting && fitting > 1) {
        rows.swap(own, fitting - 1);
    }
    let most = rows.iter().map(|row| row.score).max().unwrap_or(0);
    let longest_name = view.game.players.iter().map(|it| columns(it.name.as_str())).max();
    for row in &rows {
        let line = area.cut_top(spacing).row(0).inset(1, 0);
        let counted = row.score.saturating_sub((f64::from(row.gain) * (1.0 - progress)) as u32);
        let bar = Bar { share: f64::from(counted) / f64::from(most.max(1)), after: longest_name };
        draw_row(frame, line, row, counted, bar, view);
    }
    if area.height > LEAST_LEADERS && points::height(room) > 0 {
        points::draw(frame, area, room, points::ON_TABLE);
    }
}

struct Bar {
    /// Of the leader's bar.
    share: f64,
    /// The columns of the longest name.
    after: Option<i32>,
}

fn draw_row(frame: &mut Frame, mut line: Rect, row: &Row, score: u32, bar: Bar, view: &View) {
    let tone = match view.reader() {
        Some(me) if me == row.player => Tone::Selected,
        _ if !view.game.is_in(row.player) => Tone::TableFaint,
        _ => Tone::TableStrong,
    };
    let has_bar = line.width >= COLUMNS_FOR_BARS;
    frame.fill(line, tone);
    if view.game.chase().is_some() {
        let gain = if row.gain > 0 { format!("+{}", row.gain) } else { String::new() };
        let gain_tone = if tone == Tone::Selected { tone } else { Tone::TableAccent };
        frame.write_right(&mut line, &format!(" {gain:3}"), gain_tone);
    }
    frame.write_right(&mut line, &format!(" {score:3}"), tone);
    let name = format!("{:2} {}", row.place, view.game.name(row.player));
    frame.text(line, &name, tone);
    if has_bar {
        line.cut_left(bar.after.unwrap_or(0) + 4);
        let filled = line.cut_left((bar.share * f64::from(line.width)).round() as i32);
        frame.fill_with(filled, '▬', if tone == Tone::Selected { tone } else { Tone::TableAccent });
    }
}
