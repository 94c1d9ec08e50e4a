//! The instruments: a ship's supplies, its keys, the nearest enemy, and the scores.

use super::controls::{Bindings, Control, Side};
use super::viewport::bearing;
use crate::base::text::counted;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::Spot;
use crate::ui::theme::Tone;
use crate::wars::model::{Contact, Model};
use crate::wars::ship::Vitals;

pub const ROWS: i32 = 5;

struct Gauge {
    label: &'static str,
    amount: u32,
    full: u32,
    /// What a click on it does: it uses the supply, or else restores it.
    control: Control,
}

fn gauges(vitals: Vitals) -> [Gauge; ROWS as usize] {
    let gauge = |label, amount, full, control| Gauge { label, amount, full, control };
    let full = Vitals::FULL;
    [
        gauge("Life", vitals.life, full.life, Control::Planet),
        gauge("Fuel", vitals.fuel, full.fuel, Control::Planet),
        gauge("Shld", vitals.shields, full.shields, Control::Shields),
        gauge("Phas", vitals.phasors, full.phasors, Control::Phasor),
        gauge("Torp", vitals.torpedoes, full.torpedoes, Control::Torpedo),
    ]
}

/// Draws the gauges from the top down, in as many columns as it takes.
pub fn draw(frame: &mut Frame, area: Rect, vitals: Vitals, keys: &Bindings, side: Side) {
    let rows = area.height.max(1);
    let columns = (ROWS + rows - 1) / rows;
    let width = area.width / columns;
    for (index, Gauge { label, amount, full, control }) in (0..).zip(gauges(vitals)) {
        let mut line = area.part(index / rows * width, index % rows, width - 1, 1);
        let is_low = 4 * amount <= full;
        let (number_tone, bar_tone) =
            if is_low { (Tone::Alarm, Tone::Alarm) } else { (Tone::Strong, Tone::Accent) };
        frame.link(&mut line, label, Tone::Text, Spot::Key(keys.key(side, control)));
        frame.write(&mut line, &format!("{amount:>4} "), number_tone);
        let filled = (amount * line.width as u32).div_ceil(full) as i32;
        frame.fill_with(line.cut_left(filled), '■', bar_tone);
        frame.fill_with(line, '·', Tone::Faint);
    }
}

/// Lists keys, three to a row. A click on one presses it.
pub fn draw_legend(
    frame: &mut Frame,
    area: Rect,
    controls: &[Control],
    keys: &Bindings,
    side: Side,
) {
    for (index, &control) in (0..).zip(controls) {
        let mut slot = area.part(index % 3 * 12, index / 3, 12, 1);
        let key = keys.key(side, control);
        frame.link(&mut slot, &format!("{key} "), Tone::Accent, Spot::Key(key));
        frame.link(&mut slot, control.label(), Tone::Text, Spot::Key(key));
    }
}

/// Which way the nearest enemy is, how far, and who.
pub fn nearest_enemy(model: &Model) -> String {
    let Some(Contact { place, name }) = model.nearest_enemy() else {
        return "No opponents".into();
    };
    let who = match name {
        Some(name) => name.to_string(),
        None => format!("in {}", place.sector()),
    };
    format!("{} {} {who}", bearing(model.eye, place), model.eye.distance(place))
}

/// Lists as many leaders as fit. If the followed ship is further down, it takes the last row.
pub fn draw_scores(frame: &mut Frame, area: Rect, model: &Model) {
    let own = model.board.iter().position(|standing| standing.name == model.subject);
    let mut rows: Vec<usize> = (0..model.board.len()).take(area.height as usize).collect();
    if let (Some(own), Some(last)) = (own, rows.last_mut()) {
        *last = own.max(*last);
    }
    for (mut line, row) in area.rows().zip(rows) {
        let standing = &model.board[row];
        let tone = if standing.away {
            Tone::Faint
        } else if Some(row) == own {
            Tone::Accent
        } else {
            Tone::Text
        };
        if model.room.is_watching() {
            frame.spot(line, Spot::Row(row));
        }
        let score = if standing.away { "away".into() } else { standing.treasure.to_string() };
        frame.write_right(&mut line, &format!(" {score:>4}"), tone);
        if area.width > 28 && standing.kills > 0 {
            frame.write_right(
                &mut line,
                &format!(" {} ", counted(standing.kills as usize, "kill")),
                Tone::Faint,
            );
        }
        let has_turn = model.turn.as_ref().is_some_and(|(name, _)| *name == standing.name);
        frame.text(line, &format!("{}{}", if has_turn { "►" } else { "" }, standing.name), tone);
    }
}
