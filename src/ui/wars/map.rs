//! The universe as sixteen by sixteen sectors, and one sector close up.

use super::viewport::thing_look;
use crate::base::person::PersonId;
use crate::base::square::Square;
use crate::base::text::counted;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Key, Spot};
use crate::ui::theme::Tone;
use crate::wars::chart::Thing;
use crate::wars::model::Model;
use crate::wars::protocol::Occupant;
use crate::wars::space::{Place, Sector};

/// The map's height, with its row of labels.
pub const ROWS: i32 = 17;
/// The width of the row numbers, with a space after them.
const MARGIN: i32 = 3;

const LEGEND: [(Thing, &str); 4] = [
    (Thing::Planet, "planet"),
    (Thing::Treasure, "treasure"),
    (Thing::Star, "star"),
    (Thing::BlackHole, "black hole"),
];

/// The map's width when each sector is `step` columns wide.
pub const fn columns(step: i32) -> i32 {
    MARGIN + step * Sector::SIDE as i32
}

/// Squares with letters along the top and numbers down the side.
struct Grid {
    area: Rect,
    /// The width of a square.
    step: i32,
}

impl Grid {
    fn square(&self, column: i32, row: i32) -> Rect {
        self.area.part(MARGIN + self.step * column, 1 + row, self.step, 1)
    }

    /// Clears the area, and labels `side` columns and rows.
    fn draw_labels(&self, frame: &mut Frame, side: i32) {
        frame.fill(self.area, Tone::Space);
        for (index, letter) in (0..side).zip('A'..) {
            let above = self.area.part(MARGIN + self.step * index, 0, 1, 1);
            frame.text(above, &letter.to_string(), Tone::Guide);
            frame.text(self.area.row(1 + index), &format!("{:>2}", index + 1), Tone::Guide);
        }
    }
}

/// A sector is two columns wide if there is room.
pub fn draw(frame: &mut Frame, area: Rect, model: &Model, cursor: Option<Sector>) {
    let grid = Grid { area, step: if area.width >= columns(2) { 2 } else { 1 } };
    grid.draw_labels(frame, Sector::SIDE as i32);
    let mut has_planet = [false; Sector::COUNT];
    for planet in &model.planets {
        has_planet[planet.sector().index()] = true;
    }
    let own_sector = model.ship().map(|ship| ship.place.sector());
    for (sector, enemies) in Sector::all().zip(model.enemies_by_sector()) {
        let (glyph, tone) = if own_sector == Some(sector) {
            ('+', Tone::OwnShip)
        } else if enemies > 0 {
            (char::from_digit(enemies.into(), 10).unwrap_or('#'), Tone::Enemy)
        } else if has_planet[sector.index()] {
            ('o', Tone::Guide)
        } else {
            ('·', Tone::Border)
        };
        let square = grid.square(sector.column(), sector.row());
        let is_pointed_at = cursor == Some(sector) || frame.is_hovered(square);
        frame.text(square, &glyph.to_string(), if is_pointed_at { Tone::Pointer } else { tone });
        frame.spot(square, Spot::Sector(sector));
    }
}

/// Draws the map and the chosen sector in a window.
pub fn draw_inspection(frame: &mut Frame, person: PersonId, model: &Model, sector: Sector) {
    let mut inside = frame.window("Universe", columns(2) + 30, ROWS);
    draw(frame, inside.cut_left(columns(2)), model, Some(sector));
    inside.cut_left(4);
    let enemies = model.enemies_by_sector()[sector.index()];
    let heading = format!("Sector {sector}: {}", counted(enemies.into(), "opponent"));
    frame.text(inside.cut_top(1), &heading, Tone::Strong);
    let close_up = inside.cut_top(1 + Square::SIDE as i32).part(0, 0, 24, ROWS);
    draw_close_up(frame, close_up, person, model, sector);
    for (index, (thing, name)) in (0..).zip(LEGEND) {
        let mut line = inside.part(index % 2 * 12, 1 + index / 2, 14, 1);
        let (glyphs, tone) = thing_look(thing);
        frame.write(&mut line, glyphs, tone);
        frame.text(line, &format!(" {name}"), Tone::Text);
    }
    frame.buttons(inside.cut_bottom(1), &[(Key::Esc, "Back")]);
}

/// Until the host's view of the sector arrives, this shows only the solid things.
fn draw_close_up(frame: &mut Frame, area: Rect, person: PersonId, model: &Model, sector: Sector) {
    let grid = Grid { area, step: 2 };
    grid.draw_labels(frame, Square::SIDE as i32);
    let seen = match &model.inspected {
        Some(view) if view.sector == sector => view.cells.as_slice(),
        _ => &[],
    };
    for cell in Square::all() {
        let place = Place::new(sector, cell);
        let occupant = match seen.iter().find(|(occupied, _)| *occupied == cell) {
            Some(&(_, occupant)) => Some(occupant),
            None => model.chart.at(place).map(Occupant::Thing),
        };
        let (glyphs, tone) = match occupant {
            Some(Occupant::Ship) if place == model.eye => ("me", Tone::OwnShip),
            Some(Occupant::Ship) => ("><", Tone::Enemy),
            Some(Occupant::Thing(thing)) => thing_look(thing),
            None => ("·", Tone::Border),
        };
        let square = grid.square(cell.column(), cell.row());
        frame.text(square, glyphs, if frame.is_hovered(square) { Tone::Pointer } else { tone });
        frame.spot(square, Spot::Cell(person, place));
    }
}
