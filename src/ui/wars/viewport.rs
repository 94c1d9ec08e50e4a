//! Space round a ship: which figures are in view, and the words among them.

use std::time::Duration;

use super::figure::{Figure, Ship};
use super::headline::Headline;
use super::labels::Labels;
use super::projection::{MOST_REACH, Projection};
use super::scene::{DrawContext, TagView, Target};
use super::space;
use super::{modes, tags};
use crate::base::{Name, Pace, PersonId, Square, Time, millis};
use crate::term::{Frame, Rect, Spot, Tone};
use crate::wars::ship::LONGEST_MOVE;
use crate::wars::{Flash, Place, RoundStage, Sighting, Thing, Vitals, Weapon};

/// Between the frames of what moves, where ships glide and where they do not.
pub const SMOOTH_FRAME: Duration = Duration::from_micros(16_667);
pub const COARSE_FRAME: Duration = millis(83);
/// With motion turned off, a flash stays as it is at this part of its time.
const STILL: f32 = 0.3;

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

/// When the view next looks different although nothing has happened. Frames are `gap` apart.
pub fn next_change(context: DrawContext, gap: Duration) -> Option<Time> {
    let DrawContext { model, now, glides, .. } = context;
    let is_near = |place: Place| {
        let (east, south) = model.eye.offset_to(place);
        east.abs() <= MOST_REACH.0 && south.abs() <= MOST_REACH.1
    };
    let flashes = model.flashes_at(now).filter(|&(_, flash)| is_near(flash.place()));
    let next_end = flashes.map(|(age, flash)| now + (model.lifetime(flash) - age)).min();
    let is_moving = next_end.is_some() || glides.moving(now).any(is_near);
    let since_last = (now - Time::START).as_micros() % gap.as_micros();
    let next_frame = now + (gap - Duration::from_micros(since_last as u64));
    if context.has_motion && is_moving { Some(next_frame) } else { next_end }
}

impl Viewport<'_> {
    /// Words come last, in the room that is left.
    pub fn draw(&self, frame: &mut Frame) {
        frame.darkened(|frame| {
            let (projection, pilot) = (self.projection, self.pilot);
            frame.spots(projection.area, move |x, y| {
                Some(Spot::of(Target::Cell(pilot?, projection.place_at(x, y))))
            });
            let figures = self.figures(frame);
            let mut labels = self.labels_round(&figures);
            let behind = self.headline.filter(|_| self.is_flying());
            space::draw(frame, projection, figures, |frame| {
                if let Some(headline) = behind {
                    let (room, _) = headline.room(projection.area);
                    headline.draw_large(frame, room, self.context);
                    labels.reserve(room);
                }
            });
            self.draw_words(frame, &mut labels);
        });
    }

    fn figures(&self, frame: &Frame) -> Vec<(Place, Figure)> {
        let model = self.context.model;
        let mut figures = modes::of(model).figures(model);
        let solid = self.projection.places().filter_map(|it| Some((it, model.chart.at(it)?)));
        let treasures = model.treasures.iter().filter(|&&it| self.projection.cell(it).is_some());
        let things = solid.chain(treasures.map(|&place| (place, Thing::Treasure)));
        figures.extend(things.map(|(place, thing)| (place, Figure::Thing(thing))));
        figures.extend(self.guides());
        let pointer = frame.pointer().filter(|&(x, y)| self.projection.area.contains(x, y));
        figures.extend(pointer.map(|(x, y)| (self.projection.place_at(x, y), Figure::Pointer)));
        figures.extend(self.flashes());
        let ships =
            model.ships.iter().filter(|(_, ship)| self.projection.cell(ship.place).is_some());
        figures
            .extend(ships.map(|(name, &ship)| (ship.place, Figure::Ship(self.ship(name, ship)))));
        figures
    }

    /// The autopilot's route, or else the phasor's reach.
    fn guides(&self) -> Vec<(Place, Figure)> {
        let model = self.context.model;
        let is_aiming = self.route.is_empty() && self.pilot.is_some();
        let Some(ship) = model.ship_to_command().filter(|_| is_aiming) else {
            return self.route.iter().map(|&place| (place, Figure::Route)).collect();
        };
        let livery = self.context.badge(&model.subject).livery;
        let ahead = ship.place.ahead(ship.heading, Weapon::Phasor.range());
        let aim =
            (1..).zip(ahead.take_while(|&place| model.is_clear(place))).map(|(cells, place)| {
                let is_a_move = model.pace == Pace::Turns && cells <= LONGEST_MOVE;
                (
                    place,
                    Figure::Aim(
                        ship.heading,
                        livery,
                        char::from_digit(cells, 10).filter(|_| is_a_move),
                    ),
                )
            });
        aim.collect()
    }

    fn flashes(&self) -> impl Iterator<Item = (Place, Figure)> {
        let DrawContext { model, now, has_motion, .. } = self.context;
        model.flashes_at(now).map(move |(age, flash)| {
            let progress = age.div_duration_f32(model.lifetime(flash));
            match flash {
                Flash::Shot(shot) if model.is_in_flight(shot) => {
                    let progress =
                        if has_motion { 2.0 * progress } else { (2.0 * progress).floor() + 0.5 };
                    let cell = shot.from.ahead(shot.heading, shot.cells).last();
                    (cell.unwrap_or(shot.from), Figure::Torpedo(shot, progress))
                }
                _ => {
                    (flash.place(), Figure::Flash(flash, if has_motion { progress } else { STILL }))
                }
            }
        })
    }

    fn ship(&self, name: &Name, sighting: Sighting) -> Ship {
        let DrawContext { model, now, glides, .. } = self.context;
        let is_struck = model.flashes_at(now).any(|(age, flash)| {
            age < model.lifetime(flash) / 4
                && matches!(flash, Flash::Hit { place, damage: 1.. } if place == sighting.place)
        });
        Ship {
            sighting,
            badge: self.context.badge(name),
            life: model.hull(name, now).life as f32 / Vitals::FULL.life as f32,
            is_struck,
            lag: glides.lag(name, now),
            thrust: glides.thrust(name, now),
        }
    }

    /// Words may be written over what is harmless, and over nothing else.
    fn labels_round(&self, figures: &[(Place, Figure)]) -> Labels {
        let projection = self.projection;
        let mut labels = Labels::new(projection.area);
        labels.reserve(self.caption_room);
        for &(place, figure) in figures {
            match figure {
                Figure::Thing(_) | Figure::Beacon(_) | Figure::Torpedo(..) => {
                    labels.reserve_some(projection.room(place))
                }
                Figure::Ship(ship) => labels.reserve_some(tags::room_of(
                    ship.sighting,
                    ship.lag,
                    ship.life < 1.0,
                    projection,
                )),
                Figure::Aim(..) => labels.reserve(projection.character(place)),
                Figure::Flash(Flash::Shot(shot), _) => {
                    let cells = shot.from.ahead(shot.heading, shot.cells);
                    cells.for_each(|place| labels.reserve_some(projection.cell(place)));
                }
                Figure::Zone(..) | Figure::Route | Figure::Pointer | Figure::Flash(..) => {}
            }
        }
        labels
    }

    fn draw_words(&self, frame: &mut Frame, labels: &mut Labels) {
        let (projection, context, gain) = (self.projection, self.context, self.gain);
        let mut covered = [Rect::default(); 2];
        match self.headline {
            Some(headline) if self.is_flying() => {
                let (_, line) = headline.room(projection.area);
                labels.write_near(frame, line, &headline.small, headline.tone);
            }
            Some(headline) => covered = headline.cover(frame, projection.area, context),
            None => {}
        }
        covered.into_iter().for_each(|room| labels.reserve(room));
        let view = TagView { projection, context, is_piloted: self.pilot.is_some(), gain };
        tags::draw(frame, labels, view, |cell| {
            covered.iter().any(|it| it.contains(cell.x, cell.y))
        });
        for place in projection.places().filter(|place| place.cell() == Square::at(0, 0)) {
            if let Some(cell) = projection.cell(place) {
                labels.write_at(frame, cell.x, cell.y, &place.sector().to_string(), Tone::Rule);
            }
        }
    }

    /// In flight, a headline hides nothing that the captain would fly to, or has to dodge.
    fn is_flying(&self) -> bool {
        let model = self.context.model;
        let is_under_way = matches!(model.stage, RoundStage::Playing(_));
        self.pilot.is_some() && is_under_way && model.ship().is_some()
    }
}
