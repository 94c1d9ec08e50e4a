//! Space round a ship. A cell is two columns wide, so that it looks square.

use std::time::Duration;

use crate::base::choices::Pace;
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::base::time::Time;
use crate::ui::frame::{Frame, columns};
use crate::ui::geometry::Rect;
use crate::ui::input::Spot;
use crate::ui::theme::Tone;
use crate::wars::chart::Thing;
use crate::wars::model::{Contact, Flash, Model};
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
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '•', '→'], ['↙', '↓', '↘']];
    let (east, south) = from.offset_to(to);
    // An offset counts along an axis only if it is at least half of that along the other.
    let leaning =
        |along: i32, across: i32| if 2 * along.abs() < across.abs() { 0 } else { along.signum() };
    let row = leaning(south, east) + 1;
    let column = leaning(east, south) + 1;
    ARROWS[row as usize][column as usize]
}

pub struct Viewport<'a> {
    pub area: Rect,
    pub person: PersonId,
    pub model: &'a Model,
    /// The cells that the autopilot means to cross.
    pub route: &'a [Place],
    pub now: Time,
}

impl Viewport<'_> {
    /// The column and row of the followed ship, counted in cells.
    fn middle(&self) -> (i32, i32) {
        (self.area.width / 4, self.area.height / 2)
    }

    /// Where a place is drawn. That is an empty area if it is out of view.
    fn cell(&self, place: Place) -> Rect {
        let (east, south) = self.model.eye.offset_to(place);
        let (column, row) = self.middle();
        self.area.part(2 * (column + east), row + south, 2, 1)
    }

    fn is_in_view(&self, place: Place) -> bool {
        let cell = self.cell(place);
        cell.width > 0 && cell.height > 0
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

    /// Draws from the least important things to the most, so that those end up on top.
    pub fn draw(&self, frame: &mut Frame) {
        let model = self.model;
        frame.fill(self.area, Tone::Space);
        self.draw_borders(frame);
        self.draw_guides(frame);
        self.draw_names(frame);
        for &ship in model.ships.values() {
            self.draw_halo(frame, ship);
        }
        for place in self.places() {
            frame.spot(self.cell(place), Spot::Cell(self.person, place));
            if let Some((glyphs, tone)) = model.chart.at(place).map(thing_look) {
                self.put(frame, place, glyphs, tone);
            } else if frame.is_hovered(self.cell(place)) {
                self.put(frame, place, "[]", Tone::Guide);
            }
        }
        let (glyphs, tone) = thing_look(Thing::Treasure);
        for &place in &model.treasures {
            self.put(frame, place, glyphs, tone);
        }
        for (age, flash) in model.flashes_at(self.now) {
            if let Flash::Shot(shot) = flash {
                self.draw_shot(frame, shot, age);
            }
        }
        for (name, &ship) in &model.ships {
            self.draw_ship(frame, name, ship);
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

    /// Marks the autopilot's route, or else the phasor's reach. At pace `turns`, the cells that a
    /// move reaches are numbered.
    fn draw_guides(&self, frame: &mut Frame) {
        if !self.route.is_empty() {
            for &place in self.route {
                self.put(frame, place, "•", Tone::Guide);
            }
            return;
        }
        let Some(ship) = self.model.ship_to_command() else { return };
        let ahead = ship.place.ahead(ship.heading, Weapon::Phasor.range());
        let in_reach = ahead.take_while(|&place| !self.model.chart.is_solid(place));
        for (cells, place) in (1..).zip(in_reach) {
            let is_numbered = self.model.pace == Pace::Turns && cells <= LONGEST_MOVE;
            let mark = if is_numbered { cells.to_string() } else { "·".into() };
            self.put(frame, place, &mark, Tone::Guide);
        }
    }

    /// Labels the other ships, unless there are so many that the names would hide the view.
    fn draw_names(&self, frame: &mut Frame) {
        let in_view: Vec<_> =
            self.model.other_ships().filter(|(_, ship)| self.is_in_view(ship.place)).collect();
        if in_view.len() > tuning::SMALL_GAME {
            return;
        }
        for (name, ship) in in_view {
            let cell = self.cell(ship.place);
            let width = columns(name.as_str());
            let centred = cell.x - self.area.x + 1 - width / 2;
            let x = centred.clamp(0, (self.area.width - width).max(0));
            // The name goes above the ship, unless that is where the ship fires.
            let y = cell.y - self.area.y + if ship.heading == Heading::North { 1 } else { -1 };
            frame.text(self.area.part(x, y, width, 1), name.as_str(), Tone::Space);
        }
    }

    /// Shows shields, or the charge for hyperspace, in the cells on either side of a ship.
    fn draw_halo(&self, frame: &mut Frame, ship: Sighting) {
        let (left, right) = match ship {
            Sighting { charging: true, .. } => (" ~", "~"),
            Sighting { shields_up: true, .. } => (" (", ")"),
            _ => return,
        };
        self.put(frame, ship.place.step(Heading::West), left, Tone::Halo);
        self.put(frame, ship.place.step(Heading::East), right, Tone::Halo);
    }

    fn draw_ship(&self, frame: &mut Frame, name: &Name, ship: Sighting) {
        let tone = if ship.shields_up {
            Tone::Shielded
        } else if self.model.is_enemy(name) {
            Tone::Enemy
        } else {
            Tone::OwnShip
        };
        self.put(frame, ship.place, ship_glyphs(ship.heading), tone);
    }

    fn draw_shot(&self, frame: &mut Frame, shot: Shot, age: Duration) {
        let is_trail = self.model.is_in_flight(shot) && age > tuning::TORPEDO_CELL_TIME;
        let glyphs = match shot.weapon {
            Weapon::Phasor if shot.heading.is_vertical() => "│ ",
            Weapon::Phasor => "──",
            Weapon::Torpedo if is_trail => "· ",
            Weapon::Torpedo => "● ",
        };
        for place in shot.from.ahead(shot.heading, shot.cells) {
            if !self.model.chart.is_solid(place) {
                self.put(frame, place, glyphs, Tone::Beam);
            }
        }
    }

    /// `progress` runs from 0 to 1.
    fn draw_burst(&self, frame: &mut Frame, flash: Flash, progress: f32) {
        match flash {
            Flash::Shot(_) => {}
            Flash::Hit { place, damage } => {
                if progress < 0.25 && damage > 0 {
                    let struck = self.model.ships.values().find(|ship| ship.place == place);
                    let glyphs = struck.map_or("><", |ship| ship_glyphs(ship.heading));
                    self.put(frame, place, glyphs, Tone::Blast);
                }
                let tone = if damage > 0 { Tone::Beam } else { Tone::Halo };
                self.put(frame, place.shifted(1, 1), &format!("{:<2}", damage.min(99)), tone);
            }
            Flash::Warp(place) => {
                self.draw_ring(frame, place, 2 - (progress * 2.0) as i32, "~ ", Tone::BlackHole)
            }
            Flash::Explosion(place) => {
                let radius = (progress * 4.0) as i32;
                let tone = if radius < 2 { Tone::Blast } else { Tone::Beam };
                self.draw_ring(frame, place, radius, "##", tone);
                self.draw_ring(frame, place, radius - 1, "::", Tone::Beam);
            }
        }
    }

    fn draw_ring(&self, frame: &mut Frame, centre: Place, radius: i32, glyphs: &str, tone: Tone) {
        for east in -radius..=radius {
            for south in -radius..=radius {
                if f64::from(east).hypot(south.into()).round() as i32 == radius {
                    self.put(frame, centre.shifted(east, south), glyphs, tone);
                }
            }
        }
    }

    /// Puts an arrow at the edge of the view if the nearest enemy is beyond it.
    fn draw_pointer(&self, frame: &mut Frame) {
        let Some(Contact { place, .. }) = self.model.nearest_enemy() else { return };
        if self.is_in_view(place) {
            return;
        }
        let (east, south) = self.model.eye.offset_to(place);
        let (column, row) = self.middle();
        // How many times further away the enemy is than the edge of the view.
        let across = f64::from(east) / f64::from(column - 1);
        let down = f64::from(south) / f64::from(row - 1);
        let overshoot = across.abs().max(down.abs());
        let scaled = |offset: i32| (f64::from(offset) / overshoot).round() as i32;
        let edge = self.model.eye.shifted(scaled(east), scaled(south));
        self.put(frame, edge, &bearing(self.model.eye, place).to_string(), Tone::Threat);
    }
}
