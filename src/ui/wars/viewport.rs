//! Space round a ship. A cell is two columns wide, so that it looks square.

use std::time::Duration;

use crate::base::choices::Pace;
use crate::base::person::PersonId;
use crate::base::time::Time;
use crate::ui::frame::{Frame, columns};
use crate::ui::geometry::Rect;
use crate::ui::input::Spot;
use crate::ui::theme::Tone;
use crate::wars::chart::Thing;
use crate::wars::model::{Flash, Model};
use crate::wars::protocol::{Shot, Sighting};
use crate::wars::ship::{LONGEST_MOVE, Weapon};
use crate::wars::space::{Heading, Place};
use crate::wars::tuning;

pub const fn thing_look(thing: Thing) -> (&'static str, Tone) {
    match thing {
        Thing::Star => ("* ", Tone::Star),
        Thing::Planet => ("()", Tone::Planet),
        Thing::BlackHole => ("@ ", Tone::BlackHole),
        Thing::Treasure => ("$ ", Tone::Treasure),
    }
}

pub const fn ship_glyphs(heading: Heading) -> &'static str {
    match heading {
        Heading::North => "/\\",
        Heading::East => "=>",
        Heading::South => "\\/",
        Heading::West => "<=",
    }
}

/// The nearest of eight directions, as an arrow.
pub fn bearing(from: Place, to: Place) -> char {
    let (east, south) = from.offset_to(to);
    let leaning =
        |along: i32, across: i32| if 2 * along.abs() < across.abs() { 0 } else { along.signum() };
    [['↖', '↑', '↗'], ['←', '•', '→'], ['↙', '↓', '↘']][(leaning(south, east) + 1) as usize]
        [(leaning(east, south) + 1) as usize]
}

pub struct Viewport<'a> {
    pub area: Rect,
    pub seat: PersonId,
    pub model: &'a Model,
    /// The autopilot's.
    pub route: &'a [Place],
    pub now: Time,
}

impl Viewport<'_> {
    /// Cells from the left edge and from the top to the ship.
    fn middle(&self) -> (i32, i32) {
        (self.area.width / 4, self.area.height / 2)
    }

    /// Empty if the place is out of view.
    fn cell(&self, place: Place) -> Rect {
        let ((east, south), (column, row)) = (self.model.eye.offset_to(place), self.middle());
        self.area.part(2 * (column + east), row + south, 2, 1)
    }

    fn put(&self, frame: &mut Frame, place: Place, glyphs: &str, tone: Tone) {
        let cell = self.cell(place);
        if cell.width == 2 {
            frame.text(cell, glyphs, tone);
        }
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let (column, row) = self.middle();
        let cells =
            (0..self.area.height).flat_map(|y| (0..self.area.width / 2).map(move |x| (x, y)));
        cells.map(move |(x, y)| self.model.eye.shifted(x - column, y - row))
    }

    pub fn draw(&self, frame: &mut Frame) {
        let model = self.model;
        frame.fill(self.area, Tone::Space);
        self.draw_borders(frame);
        self.draw_guides(frame);
        self.draw_names(frame);
        model.ships.values().for_each(|&ship| self.draw_halo(frame, ship));
        for place in self.places() {
            frame.spot(self.cell(place), Spot::Cell(self.seat, place));
            if let Some((glyphs, tone)) = model.chart.at(place).map(thing_look) {
                self.put(frame, place, glyphs, tone);
            } else if frame.is_hovered(self.cell(place)) {
                self.put(frame, place, "[]", Tone::Guide);
            }
        }
        let (glyphs, tone) = thing_look(Thing::Treasure);
        model.treasures.iter().for_each(|&place| self.put(frame, place, glyphs, tone));
        for (age, flash) in model.flashes_at(self.now) {
            if let Flash::Shot(shot) = flash {
                self.draw_shot(frame, shot, age);
            }
        }
        for (name, &ship) in &model.ships {
            self.draw_ship(frame, ship, *name == model.subject);
        }
        for (age, flash) in model.flashes_at(self.now) {
            self.draw_burst(frame, flash, age.div_duration_f32(model.lifetime(flash)));
        }
        self.draw_pointer(frame);
    }

    fn draw_borders(&self, frame: &mut Frame) {
        for place in self.places() {
            match (place.cell().column(), place.cell().row()) {
                (0, 0) => self.put(frame, place, "+", Tone::Border),
                (0, _) | (_, 0) => self.put(frame, place, "·", Tone::Border),
                _ => {}
            }
        }
        for corner in self.places().filter(|place| place.cell().index() == 0) {
            let cell = self.cell(corner);
            let label = self.area.part(cell.x + 2 - self.area.x, cell.y - self.area.y, 3, 1);
            if label.width == 3 {
                frame.text(label, &corner.sector().to_string(), Tone::Border);
            }
        }
    }

    /// The autopilot's route, or else the phasor's reach and, at pace `turns`, the cells of a move.
    fn draw_guides(&self, frame: &mut Frame) {
        self.route.iter().for_each(|&place| self.put(frame, place, "•", Tone::Guide));
        let Some(ship) = self.model.ship_to_command().filter(|_| self.route.is_empty()) else {
            return;
        };
        let ahead = ship.place.ahead(ship.heading, Weapon::Phasor.range());
        for (cells, place) in
            (1..).zip(ahead.take_while(|&place| !self.model.chart.is_solid(place)))
        {
            let is_numbered = self.model.pace == Pace::Turns && cells <= LONGEST_MOVE;
            self.put(
                frame,
                place,
                &if is_numbered { cells.to_string() } else { "·".into() },
                Tone::Guide,
            );
        }
    }

    /// Under everything that matters more, such as a star.
    fn draw_names(&self, frame: &mut Frame) {
        let seen = || {
            self.model
                .opponents()
                .filter(|(_, ship)| self.cell(ship.place).width * self.cell(ship.place).height > 0)
        };
        if seen().count() > tuning::SMALL_GAME {
            return;
        }
        for (name, ship) in seen() {
            let (cell, width) = (self.cell(ship.place), columns(name.as_str()));
            let below = if ship.heading == Heading::North { 1 } else { -1 };
            let x =
                (cell.x - self.area.x + 1 - width / 2).clamp(0, (self.area.width - width).max(0));
            frame.text(
                self.area.part(x, cell.y - self.area.y + below, width, 1),
                name.as_str(),
                Tone::Space,
            );
        }
    }

    /// Shields, or the charge for hyperspace. It lies under the neighbouring cells' own things.
    fn draw_halo(&self, frame: &mut Frame, ship: Sighting) {
        let (left, right) = match ship {
            Sighting { charging: true, .. } => (" ~", "~"),
            Sighting { shields_up: true, .. } => (" (", ")"),
            _ => return,
        };
        self.put(frame, ship.place.step(Heading::West), left, Tone::Halo);
        self.put(frame, ship.place.step(Heading::East), right, Tone::Halo);
    }

    fn draw_ship(&self, frame: &mut Frame, ship: Sighting, is_subject: bool) {
        let tone = match (ship.shields_up, is_subject) {
            (true, _) => Tone::Shielded,
            (false, true) => Tone::OwnShip,
            (false, false) => Tone::Enemy,
        };
        self.put(frame, ship.place, ship_glyphs(ship.heading), tone);
    }

    fn draw_shot(&self, frame: &mut Frame, shot: Shot, age: Duration) {
        let glyphs = match (shot.weapon, shot.heading.is_vertical()) {
            (Weapon::Phasor, true) => "│ ",
            (Weapon::Phasor, false) => "──",
            (Weapon::Torpedo, _)
                if self.model.is_in_flight(shot) && age > tuning::TORPEDO_CELL_TIME =>
            {
                "· "
            }
            (Weapon::Torpedo, _) => "● ",
        };
        for place in shot
            .from
            .ahead(shot.heading, shot.cells)
            .filter(|&place| !self.model.chart.is_solid(place))
        {
            self.put(frame, place, glyphs, Tone::Beam);
        }
    }

    /// `progress` runs from 0 to 1.
    fn draw_burst(&self, frame: &mut Frame, flash: Flash, progress: f32) {
        match flash {
            Flash::Shot(_) => {}
            Flash::Hit { place, damage } => {
                if progress < 0.25 && damage > 0 {
                    let struck = self.model.ships.values().find(|ship| ship.place == place);
                    self.put(
                        frame,
                        place,
                        struck.map_or("><", |ship| ship_glyphs(ship.heading)),
                        Tone::Blast,
                    );
                }
                let tone = if damage > 0 { Tone::Beam } else { Tone::Halo };
                self.put(frame, place.shifted(1, 1), &format!("{:<2}", damage.min(99)), tone);
            }
            Flash::Warp(place) => {
                self.draw_ring(frame, place, 2 - (progress * 2.0) as i32, "~ ", Tone::BlackHole)
            }
            Flash::Explosion(place) => {
                let radius = (progress * 4.0) as i32;
                self.draw_ring(
                    frame,
                    place,
                    radius,
                    "##",
                    if radius < 2 { Tone::Blast } else { Tone::Beam },
                );
                self.draw_ring(frame, place, radius - 1, "::", Tone::Beam);
            }
        }
    }

    fn draw_ring(&self, frame: &mut Frame, centre: Place, radius: i32, glyphs: &str, tone: Tone) {
        for (east, south) in
            (-radius..=radius).flat_map(|east| (-radius..=radius).map(move |south| (east, south)))
        {
            if (f64::from(east).hypot(south.into()).round() as i32) == radius {
                self.put(frame, centre.shifted(east, south), glyphs, tone);
            }
        }
    }

    /// An arrow at the edge, towards the nearest opponent out of view.
    fn draw_pointer(&self, frame: &mut Frame) {
        let Some((place, _)) = self.model.nearest_opponent() else { return };
        let ((east, south), (column, row)) = (self.model.eye.offset_to(place), self.middle());
        let overshoot = (f64::from(east) / f64::from(column - 1))
            .abs()
            .max((f64::from(south) / f64::from(row - 1)).abs());
        if self.cell(place).width * self.cell(place).height == 0 {
            let scaled = |offset: i32| (f64::from(offset) / overshoot).round() as i32;
            let edge = self.model.eye.shifted(scaled(east), scaled(south));
            self.put(frame, edge, &bearing(self.model.eye, place).to_string(), Tone::Threat);
        }
    }
}
