//! Space round a ship.

use super::badges::Badge;
use super::effects;
use super::headline::Headline;
use super::labels::Labels;
use super::landmarks::Landmark;
use super::lens::{Lens, Zoom};
use super::looks::Look;
use super::tags;
use super::vantage::Vantage;
use crate::base::choices::Pace;
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::Spot;
use crate::ui::theme::Tone;
use crate::wars::chart::Thing;
use crate::wars::model::Flash;
use crate::wars::protocol::Sighting;
use crate::wars::ship::{LONGEST_MOVE, Weapon};
use crate::wars::space::Place;

/// A ring of this radius shows where a hoard will appear.
const SITE_RADIUS: u32 = 3;

pub struct Viewport<'a> {
    pub lens: Lens,
    pub vantage: Vantage<'a>,
    /// Whose clicks set a course, and whose aim is shown. A spectator has neither.
    pub pilot: Option<PersonId>,
    /// The cells that the autopilot means to cross.
    pub route: &'a [Place],
    pub headline: Option<&'a Headline>,
    /// The treasure that the followed ship has just won, or lost if it is negative.
    pub gain: i64,
    /// Where a caption will go.
    pub caption_room: Rect,
}

impl Viewport<'_> {
    /// Draws from the least important things to the most, so that those end up on top. Words come
    /// last, in the room that is left.
    pub fn draw(&self, frame: &mut Frame) {
        let Vantage { model, now, .. } = self.vantage;
        let mut labels = Labels::new(self.lens.area);
        labels.reserve(self.caption_room);
        frame.fill(self.lens.area, Tone::Space);
        let mut corners = Vec::new();
        let mut things = Vec::new();
        for (place, cell) in self.lens.cells() {
            if let Some(person) = self.pilot {
                frame.spot(cell, Spot::Cell(person, place));
            }
            match model.chart.at(place) {
                Some(thing) => things.push((place, thing)),
                None if frame.is_hovered(cell) => Look::POINTER.draw(frame, cell, Tone::Guide),
                None if place.cell().index() == 0 => {
                    Look::CORNER.draw(frame, cell, Tone::Border);
                    corners.push((place.sector(), cell));
                }
                None => {}
            }
        }
        self.draw_guides(frame, &mut labels);
        self.draw_things(frame, &mut labels, &things);
        for (name, &ship) in &model.ships {
            let is_struck = effects::phases(model, now).any(|(phase, flash)| {
                phase == 0
                    && matches!(flash, Flash::Hit { place, damage: 1.. } if place == ship.place)
            });
            self.draw_ship(frame, &mut labels, name, ship, is_struck);
        }
        for &ship in model.ships.values() {
            self.draw_halo(frame, &mut labels, ship);
        }
        tags::draw(frame, &mut labels, self);
        for (sector, cell) in corners {
            if labels.is_free(cell) {
                labels.write_at(frame, cell.x + 1, cell.y, &sector.to_string(), Tone::Border);
            }
        }
    }

    /// Draws in the cell of a place, if that is in view, and keeps labels off it.
    fn put(&self, frame: &mut Frame, labels: &mut Labels, place: Place, look: Look, tone: Tone) {
        if let Some(cell) = self.lens.cell(place) {
            look.draw(frame, cell, tone);
            labels.reserve(cell);
        }
    }

    /// Marks the autopilot's route, or else the phasor's reach. At pace `turns`, the cells that a
    /// move reaches are numbered.
    fn draw_guides(&self, frame: &mut Frame, labels: &mut Labels) {
        let model = self.vantage.model;
        for cell in self.route.iter().filter_map(|&place| self.lens.cell(place)) {
            Look::ROUTE.draw(frame, cell, Tone::Guide);
        }
        let is_aiming = self.route.is_empty() && self.pilot.is_some();
        let Some(ship) = model.ship_to_command().filter(|_| is_aiming) else { return };
        let tone = self.vantage.badge(&model.subject).paint();
        let ahead = ship.place.ahead(ship.heading, Weapon::Phasor.range());
        let is_clear = |&place: &Place| !model.chart.is_solid(place) && !model.has_ship_at(place);
        for (cells, place) in (1..).zip(ahead.take_while(is_clear)) {
            let Some(cell) = self.lens.cell(place) else { return };
            labels.reserve(cell);
            if model.pace == Pace::Turns && cells <= LONGEST_MOVE {
                Look::NUMBER.draw_marked(frame, cell, tone, (&cells.to_string(), tone));
            } else {
                Look::of_aim(ship.heading).draw(frame, cell, tone);
            }
        }
    }

    fn draw_things(&self, frame: &mut Frame, labels: &mut Labels, solid: &[(Place, Thing)]) {
        let Vantage { model, now, .. } = self.vantage;
        let is_prize = |thing| matches!(thing, Thing::Planet | Thing::Treasure);
        for &(place, thing) in solid.iter().filter(|&&(_, thing)| !is_prize(thing)) {
            let (look, tone) = Look::of_thing(thing);
            self.put(frame, labels, place, look, tone);
        }
        if let Some(hoard) = model.hoard.filter(|hoard| hoard.due.is_some()) {
            let site = hoard.place.within(SITE_RADIUS);
            let rim = site.filter(|place| place.distance(hoard.place) == SITE_RADIUS);
            for place in rim.filter(|&place| !model.chart.is_solid(place)) {
                self.put(frame, labels, place, Look::HOARD_SITE, Tone::Treasure);
            }
        }
        let sparks = effects::sparks(model, self.lens, now);
        let (harmless, shots) = sparks.split_at(sparks.partition_point(|spark| !spark.is_shot));
        for spark in harmless {
            self.put(frame, labels, spark.place, spark.look, spark.tone);
        }
        // A headline hides nothing that a captain would fly to, or has to dodge in a hurry.
        if let Some(headline) = self.headline {
            labels.reserve(headline.draw(frame, self.lens, now));
        }
        let treasures = model.treasures.iter().map(|&place| (place, Thing::Treasure));
        let prizes = solid.iter().copied().filter(|&(_, thing)| is_prize(thing));
        for (place, thing) in prizes.chain(treasures) {
            let (look, tone) = Look::of_thing(thing);
            self.put(frame, labels, place, look, tone);
        }
        for Landmark { place, mark, patch, paint, .. } in Landmark::beacons(model) {
            if let Some(cell) = self.lens.cell(place) {
                Look::BEACON.draw_marked(frame, cell, paint, (&format!("#{mark}"), patch));
            }
        }
        for spark in shots {
            self.put(frame, labels, spark.place, spark.look, spark.tone);
        }
    }

    fn draw_ship(
        &self,
        frame: &mut Frame,
        labels: &mut Labels,
        name: &Name,
        ship: Sighting,
        is_struck: bool,
    ) {
        let Some(cell) = self.lens.cell(ship.place) else { return };
        let badge @ Badge { mark, .. } = self.vantage.badge(name);
        let (body, patch) = if ship.shields_up {
            (badge.paint(), Tone::Shielded)
        } else if is_struck {
            (Tone::Treasure, Tone::Blast)
        } else {
            (badge.paint(), badge.hull())
        };
        Look::of_ship(ship.heading).draw_marked(frame, cell, body, (&mark.to_string(), patch));
        labels.reserve(cell);
    }

    /// Shows shields, or the charge for hyperspace, in the columns on either side of a ship.
    fn draw_halo(&self, frame: &mut Frame, labels: &mut Labels, ship: Sighting) {
        let Some(cell) = self.lens.cell(ship.place) else { return };
        let is_large = self.lens.zoom == Zoom::Large && !frame.theme.ascii;
        let (left, right) = match ship {
            Sighting { charging: true, .. } => ('~', '~'),
            Sighting { shields_up: true, .. } if is_large => ('▌', '▐'),
            Sighting { shields_up: true, .. } => ('[', ']'),
            _ => return,
        };
        let model = self.vantage.model;
        for (east, x, glyph) in [(-1, cell.x - 1, left), (1, cell.right(), right)] {
            let beside = ship.place.shifted(east, 0);
            let is_taken = model.chart.at(beside).is_some()
                || model.treasures.contains(&beside)
                || model.has_ship_at(beside);
            if !is_taken && self.lens.cell(beside).is_some() {
                let column = Rect::new(x, cell.y, 1, cell.height);
                frame.fill_with(column, glyph, Tone::Halo);
                labels.reserve(column);
            }
        }
    }
}
