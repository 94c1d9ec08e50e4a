//! A ship's supplies, each with the key that uses or restores it.

use crate::term::Livery;
use crate::term::{Frame, Rect, Spot, Tone, columns};
use crate::ui::controls::{Bindings, Control, Side};
use crate::wars::Vitals;

pub const ROWS: i32 = 5;
const LABEL_COLUMNS: i32 = 8;
const SHORTEST_BAR: i32 = 3;

/// How much is left of a supply.
#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Plenty,
    Half,
    Low,
}

impl Level {
    pub const fn of(amount: u32, full: u32) -> Self {
        if 4 * amount <= full {
            Self::Low
        } else if 2 * amount <= full {
            Self::Half
        } else {
            Self::Plenty
        }
    }
}

struct Gauge {
    label: &'static str,
    amount: u32,
    full: u32,
    /// What uses the supply, or else restores it. A click on the gauge does the same.
    control: Control,
}

fn gauges(vitals: Vitals) -> [Gauge; ROWS as usize] {
    let gauge = |label, amount, full, control| Gauge { label, amount, full, control };
    let full = Vitals::FULL;
    [
        gauge("Life", vitals.life, full.life, Control::Planet),
        gauge("Fuel", vitals.fuel, full.fuel, Control::Planet),
        gauge("Shields", vitals.shields, full.shields, Control::Shields),
        gauge("Phasors", vitals.phasors, full.phasors, Control::Phasor),
        gauge("Torpedo", vitals.torpedoes, full.torpedoes, Control::Torpedo),
    ]
}

/// Where each gauge goes. In two rows, life and fuel have the upper one to themselves.
fn lines(area: Rect) -> Vec<Rect> {
    let side_by_side = |row: Rect, count: i32| {
        let pitch = (row.width + 1) / count;
        (0..count)
            .map(move |index| row.part(index * pitch, 0, pitch - 1 - i32::from(pitch > 16), 1))
    };
    match area.height {
        1 => side_by_side(area, ROWS).collect(),
        2 => side_by_side(area.row(0), 2).chain(side_by_side(area.row(1), ROWS - 2)).collect(),
        _ => area.rows().collect(),
    }
}

/// A spectator has no `keys`.
pub fn draw(frame: &mut Frame, area: Rect, vitals: Vitals, keys: Option<(&Bindings, Side)>) {
    for (mut line, Gauge { label, amount, full, control }) in
        lines(area).into_iter().zip(gauges(vitals))
    {
        if let Some((keys, side)) = keys {
            let key = keys.key(side, control);
            frame.spot(line, Spot::Key(key));
            frame.text(line.cut_left(2).part(0, 0, 1, 1), &key.to_string(), Tone::Strong);
        }
        let (number, bar) = match Level::of(amount, full) {
            Level::Plenty => (Tone::Text, Tone::Paint(Livery::Blue)),
            Level::Half => (Tone::Caution, Tone::Caution),
            Level::Low => (Tone::Danger, Tone::Alarm),
        };
        let width = if area.height == ROWS { LABEL_COLUMNS } else { columns(label) + 1 };
        frame.text(line.cut_left(width), label, Tone::Faint);
        // Where there is no room for a bar, the number stays beside its label.
        if line.width >= SHORTEST_BAR + 4 {
            frame.meter(line.cut_left(line.width - 4), f64::from(amount) / f64::from(full), bar);
            line.cut_left(4 - columns(&amount.to_string()));
        }
        frame.text(line, &amount.to_string(), number);
    }
}

/// Lists keys that have no gauge, as many as fit. A click on one presses it.
pub fn draw_legend(frame: &mut Frame, mut line: Rect, prize: &str, keys: &Bindings, side: Side) {
    for control in [Control::Treasure, Control::Hunt, Control::Hyperspace] {
        let key = keys.key(side, control);
        let name = format!("{key} ");
        let label = control.label_with(prize);
        if (name.len() + label.len()) as i32 <= line.width {
            frame.link(&mut line, &name, Tone::Strong, Spot::Key(key));
            frame.link(&mut line, label, Tone::Faint, Spot::Key(key));
            line.cut_left(2);
        }
    }
}
