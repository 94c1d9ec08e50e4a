//! A ship's supplies, what it should worry about, and the scores.

use super::controls::{Control, Layout, Side};
use super::viewport::bearing;
use crate::base::text::counted;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::Spot;
use crate::ui::theme::Tone;
use crate::wars::model::Model;
use crate::wars::navigation;
use crate::wars::ship::Vitals;

pub const ROWS: i32 = 5;
/// With less than this to spare on the way to a planet, it is time to go.
const LOW_FUEL_MARGIN: u32 = 6;

fn supplies(vitals: Vitals) -> [(&'static str, u32, u32, Control); ROWS as usize] {
    let full = Vitals::FULL;
    [
        ("Life", vitals.life, full.life, Control::Planet),
        ("Fuel", vitals.fuel, full.fuel, Control::Planet),
        ("Shld", vitals.shields, full.shields, Control::Shields),
        ("Phas", vitals.phasors, full.phasors, Control::Phasor),
        ("Torp", vitals.torpedoes, full.torpedoes, Control::Torpedo),
    ]
}

/// In as many columns as it takes. A click on a gauge uses or restores it.
pub fn draw(frame: &mut Frame, area: Rect, vitals: Vitals, keys: &Layout, side: Side) {
    let across = (ROWS + area.height - 1) / area.height.max(1);
    for (index, (label, amount, full, control)) in (0..).zip(supplies(vitals)) {
        let width = area.width / across.max(1);
        let mut line =
            area.part(index / area.height.max(1) * width, index % area.height.max(1), width - 1, 1);
        let is_low = 4 * amount <= full;
        frame.link(&mut line, label, Tone::Text, Spot::Key(keys.key(side, control)));
        frame.write(
            &mut line,
            &format!("{amount:>4} "),
            if is_low { Tone::Alarm } else { Tone::Strong },
        );
        let filled = (amount * line.width as u32).div_ceil(full) as i32;
        frame.fill_with(
            line.cut_left(filled),
            '■',
            if is_low { Tone::Alarm } else { Tone::Accent },
        );
        frame.fill_with(line, '·', Tone::Faint);
    }
}

/// Keys, three to a row, each a button too.
pub fn draw_legend(frame: &mut Frame, area: Rect, controls: &[Control], keys: &Layout, side: Side) {
    for (index, &control) in (0..).zip(controls) {
        let (mut slot, key) =
            (area.part(index % 3 * 12, index / 3, 12, 1), keys.key(side, control));
        frame.link(&mut slot, &format!("{key} "), Tone::Accent, Spot::Key(key));
        frame.link(&mut slot, control.label(), Tone::Text, Spot::Key(key));
    }
}

/// What a captain most needs to know just now, and whether it is bad.
pub fn alert(model: &Model, keys: &Layout, side: Side) -> Option<(String, bool)> {
    let key = |control| keys.key(side, control);
    let Some(ship) = model.ship() else {
        let is_destroyed = model.vitals.life == 0;
        return is_destroyed.then(|| ("Destroyed! A new ship is on its way".into(), true));
    };
    if model.room.is_watching() {
        return None;
    }
    let fuel = model.vitals.fuel;
    Some(match navigation::fuel_to_planet(model, ship.place, fuel) {
        _ if ship.charging => ("Charging for hyperspace…".into(), false),
        _ if ship.shields_up => {
            (format!("Shields up: {} lowers them", key(Control::Shields)), false)
        }
        None => (format!("Fuel will not reach a planet: {} scuttles", key(Control::Scuttle)), true),
        Some(needed) if fuel - needed <= LOW_FUEL_MARGIN && needed > 0 => {
            (format!("Low fuel: {} flies to a planet", key(Control::Planet)), true)
        }
        Some(_) => return None,
    })
}

pub fn nearest(model: &Model) -> String {
    let Some((place, name)) = model.nearest_opponent() else { return "No opponents".into() };
    let name = name.map_or_else(|| format!("in {}", place.sector()), ToString::to_string);
    format!("{} {} {name}", bearing(model.eye, place), model.eye.distance(place))
}

/// The leaders, as many as fit.
pub fn draw_scores(frame: &mut Frame, area: Rect, model: &Model) {
    let own = model.board.iter().position(|standing| standing.name == model.subject);
    let mut rows: Vec<usize> = (0..model.board.len()).take(area.height as usize).collect();
    if let (Some(own), Some(last)) = (own, rows.last_mut()) {
        *last = own.max(*last);
    }
    for (mut line, row) in area.rows().zip(rows) {
        let standing = &model.board[row];
        let tone = match standing.away {
            true => Tone::Faint,
            false if Some(row) == own => Tone::Accent,
            false => Tone::Text,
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
