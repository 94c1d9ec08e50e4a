//! Space round a ship.

use super::badges::Badge;
use super::headline::Headline;
use super::labels::Labels;
use super::looks::Look;
use super::projection::{Projection, Zoom};
use super::scene::{DrawContext, Target};
use super::{effects, modes, tags};
use crate::base::{Name, Pace, PersonId};
use crate::term::{Frame, Rect, Spot, Tone};
use crate::ui::wars::scene::TagView;
use crate::wars::ship::LONGEST_MOVE;
use crate::wars::{Flash, Place, RoundStage, Sighting, Thing, Weapon};

pub struct Viewport<'a> {
    pub projection: Projection,
    pub context: DrawContext<'a>,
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
        let DrawContext { model, now, .. } = self.context;
        let mut labels = Labels::new(self.projection.area);
        labels.reserve(self.caption_room);
        frame.fill(self.projection.area, Tone::Space);
        let mut corners = Vec::new();
        let mut things = Vec::new();
        let (projection, pilot) = (self.projection, self.pilot);
        frame.spots(projection.area, move |x, y| {
            let (place, _) = projection.cells().find(|(_, cell)| cell.contains(x, y))?;
            Some(Spot::of(Target::Cell(pilot?, place)))
        });
        for (place, cell) in projection.cells() {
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
        let aim = self.draw_guides(frame);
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
        self.finish_headline(frame, &mut labels);
        for cell in aim {
            labels.reserve(cell);
        }
        let (projection, context, gain) = (self.projection, self.context, self.gain);
        let view = TagView { projection, context, is_piloted: self.pilot.is_some(), gain };
        tags::draw(frame, &mut labels, view, |cell| self.is_covered(cell));
        modes::of(model).draw_zones(frame, &mut labels, view);
        for (sector, cell) in corners {
            if labels.is_free(cell) {
                labels.write_at(frame, cell.x + 1, cell.y, &sector.to_string(), Tone::Border);
            }
        }
    }

    /// In flight, a headline hides nothing that the captain would fly to, or has to dodge.
    fn is_flying(&self) -> bool {
        let model = self.context.model;
        let is_under_way = matches!(model.stage, RoundStage::Playing(_));
        self.pilot.is_some() && is_under_way && model.ship().is_some()
    }

    /// Whether a headline is drawn over the start of this cell.
    fn is_covered(&self, cell: Rect) -> bool {
        self.headline.filter(|_| !self.is_flying()).is_some_and(|headline| {
            let (large, small) = headline.room(self.projection);
            large.contains(cell.x, cell.y) || small.contains(cell.x, cell.y)
        })
    }

    fn finish_headline(&self, frame: &mut Frame, labels: &mut Labels) {
        let Some(headline) = self.headline else { return };
        if self.is_flying() {
            let (_, line) = headline.room(self.projection);
            labels.write_near(frame, line, &headline.small, headline.tone);
        } else {
            for room in headline.cover(frame, self.projection, self.context.now) {
                labels.reserve(room);
            }
        }
    }

    /// Draws in the cell of a place, if that is in view, and keeps labels off it.
    fn put(&self, frame: &mut Frame, labels: &mut Labels, place: Place, look: Look, tone: Tone) {
        if let Some(cell) = self.projection.cell(place) {
            look.draw(frame, cell, tone);
            labels.reserve(cell);
        }
    }

    /// Marks the autopilot's route, or else the phasor's reach. At pace `turns`, the cells that a
    /// move reaches are numbered. Gives the cells of the reach.
    fn draw_guides(&self, frame: &mut Frame) -> Vec<Rect> {
        let model = self.context.model;
        for cell in self.route.iter().filter_map(|&place| self.projection.cell(place)) {
            Look::ROUTE.draw(frame, cell, Tone::Guide);
        }
        let is_aiming = self.route.is_empty() && self.pilot.is_some();
        let Some(ship) = model.ship_to_command().filter(|_| is_aiming) else { return Vec::new() };
        let tone = self.context.badge(&model.subject).paint();
        let ahead = ship.place.ahead(ship.heading, Weapon::Phasor.range());
        let is_clear = |&place: &Place| !model.chart.is_solid(place) && !model.has_ship_at(place);
        let aim: Vec<_> =
            ahead.take_while(is_clear).map_while(|it| self.projection.cell(it)).collect();
        for (cells, &cell) in (1..).zip(&aim) {
            if model.pace == Pace::Turns && cells <= LONGEST_MOVE {
                Look::NUMBER.draw_marked(frame, cell, tone, (&cells.to_string(), tone));
            } else {
                Look::of_aim(ship.heading).draw(frame, cell, tone);
            }
        }
        aim
    }

    fn draw_things(&self, frame: &mut Frame, labels: &mut Labels, solid: &[(Place, Thing)]) {
        let DrawContext { model, now, .. } = self.context;
        let is_prize = |thing| matches!(thing, Thing::Planet | Thing::Treasure);
        for &(place, thing) in solid.iter().filter(|&&(_, thing)| !is_prize(thing)) {
            let (look, tone) = Look::of_thing(thing);
            self.put(frame, labels, place, look, tone);
        }
        for (place, look, tone) in modes::of(model).ground(model) {
            self.put(frame, labels, place, look, tone);
        }
        let sparks = effects::sparks(model, self.projection, now);
        let (harmless, shots) = sparks.split_at(sparks.partition_point(|spark| !spark.is_shot));
        // Words may be written over these.
        for spark in harmless {
            if let Some(cell) = self.projection.cell(spark.place) {
                spark.look.draw(frame, cell, spark.tone);
            }
        }
        if let Some(headline) = self.headline.filter(|_| self.is_flying()) {
            let (room, _) = headline.room(self.projection);
            headline.draw_large(frame, room, now);
            labels.reserve(room);
        }
        let treasures = model.treasures.iter().map(|&place| (place, Thing::Treasure));
        let prizes = solid.iter().copied().filter(|&(_, thing)| is_prize(thing));
        for (place, thing) in prizes.chain(treasures) {
            let (look, tone) = Look::of_thing(thing);
            self.put(frame, labels, place, look, tone);
        }
        for planet in modes::of(model).planets(model) {
            if let Some(cell) = self.projection.cell(planet.place) {
                let mark = format!("#{}", planet.mark);
                Look::BEACON.draw_marked(frame, cell, planet.paint(), (&mark, planet.patch));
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
        let Some(cell) = self.projection.cell(ship.place) else { return };
        let badge @ Badge { mark, .. } = self.context.badge(name);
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
        let Some(cell) = self.projection.cell(ship.place) else { return };
        let is_large = self.projection.zoom == Zoom::Large && !frame.theme.ascii;
        let (left, right) = match ship {
            Sighting { charging: true, .. } => ('~', '~'),
            Sighting { shields_up: true, .. } if is_large => ('▌', '▐'),
            Sighting { shields_up: true, .. } => ('[', ']'),
            _ => return,
        };
        let model = self.context.model;
        for (east, x, glyph) in [(-1, cell.x - 1, left), (1, cell.right(), right)] {
            let beside = ship.place.shifted(east, 0);
            let is_taken = model.chart.at(beside).is_some()
                || model.treasures.contains(&beside)
                || model.has_ship_at(beside);
            if !is_taken && self.projection.cell(beside).is_some() {
                let column = Rect::new(x, cell.y, 1, cell.height);
                frame.fill_with(column, glyph, Tone::Halo);
                labels.reserve(column);
            }
        }
    }
}
