//! The whole universe at a glance, at any size.

use super::badges::Badge;
use super::labels::Labels;
use super::landmarks::Landmark;
use super::vantage::Vantage;
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::base::square::Square;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::Spot;
use crate::ui::theme::Tone;
use crate::wars::model::Model;
use crate::wars::space::{Place, Sector};

const SECTORS: i32 = Sector::SIDE as i32;
const CELLS: i32 = SECTORS * Square::SIDE as i32;
/// With more ships than this, their marks would hide each other, so the map counts them.
const MOST_MARKED: usize = 64;

#[derive(Clone, Copy)]
pub struct Map {
    /// To look square, it is twice as many columns as rows.
    pub area: Rect,
    /// The sector at the top left.
    corner: Sector,
    /// On a split screen, whose course a click sets.
    owner: Option<PersonId>,
}

impl Map {
    /// With sector A1 at the top left.
    pub fn fixed(area: Rect) -> Self {
        Self { area, corner: Sector::default(), owner: None }
    }

    /// With a ship in the middle. The universe wraps, so this shows the short way to everything.
    pub fn round(ship: Place, area: Rect) -> Self {
        Self { area, corner: ship.sector().shifted(SECTORS / 2, SECTORS / 2), owner: None }
    }

    pub fn owned_by(self, person: PersonId) -> Self {
        Self { owner: Some(person), ..self }
    }

    fn spot(self, sector: Sector) -> Spot {
        match self.owner {
            Some(person) => Spot::Cell(person, Place::middle_of(sector)),
            None => Spot::Sector(sector),
        }
    }

    fn has_room_within_sectors(self) -> bool {
        self.area.height > SECTORS
    }

    fn point_of(self, place: Place) -> Rect {
        let (east, south) = Place::new(self.corner, Square::default()).offset_to(place);
        let x = east.rem_euclid(CELLS) * self.area.width / CELLS;
        let y = south.rem_euclid(CELLS) * self.area.height / CELLS;
        self.area.part(x, y, 1, 1)
    }

    /// Where a sector's dot is.
    pub fn dot_of(self, sector: Sector) -> Rect {
        self.point_of(Place::new(sector, Square::default()))
    }

    pub fn put(self, frame: &mut Frame, place: Place, glyph: char, tone: Tone) -> Rect {
        let point = if self.has_room_within_sectors() {
            self.point_of(place)
        } else {
            self.dot_of(place.sector())
        };
        frame.fill_with(point, glyph, tone);
        frame.spot(point, self.spot(place.sector()));
        point
    }

    /// Draws the empty map. A click on it means a sector.
    pub fn draw_ground(self, frame: &mut Frame) {
        frame.fill(self.area, Tone::Map);
        let (width, height) = (self.area.width / SECTORS, (self.area.height / SECTORS).max(1));
        for sector in Sector::all() {
            let dot = self.dot_of(sector);
            frame.spot(Rect::new(dot.x, dot.y, width, height), self.spot(sector));
            if self.area.height >= SECTORS {
                frame.fill_with(dot, '·', Tone::Map);
            }
        }
    }

    /// Draws what is on the map, the most important last. Gives each ship's point.
    pub fn draw_marks<'a>(self, frame: &mut Frame, vantage: Vantage<'a>) -> Vec<(&'a Name, Rect)> {
        let model = vantage.model;
        for standing in &model.teams {
            self.put(frame, standing.home, '⌂', Tone::OnMap(Badge::of_team(standing.team).livery));
        }
        let ships = known_ships(model);
        let mut unnamed = model.enemies_by_sector();
        for &(_, place) in ships.iter().filter(|(name, _)| model.is_enemy(name)) {
            let count = &mut unnamed[place.sector().index()];
            *count = count.saturating_sub(1);
        }
        // The sectors and the counts of the ships come at different times.
        let is_all_known = model.has_reports && model.room.users.len() <= MOST_MARKED;
        for (sector, count) in Sector::all().zip(unnamed) {
            if count > 0 && !is_all_known {
                let digit = char::from_digit(count.into(), 10).unwrap_or('#');
                self.put(frame, Place::middle_of(sector), digit, Tone::Danger);
            }
        }
        for beacon in &model.beacons {
            let badge = beacon.holder.map_or(Badge::NEUTRAL, Badge::of_team);
            let mark = badge.mark.to_ascii_lowercase();
            self.put(frame, beacon.place, mark, Tone::OnMap(badge.livery));
        }
        let mut points = Vec::new();
        for (name, place) in ships {
            let badge = vantage.badge(name);
            let mark = if vantage.is_leader(name) {
                '♛'
            } else if *name == model.room.me && !model.teams.is_empty() {
                '+'
            } else {
                badge.mark
            };
            points.push((name, self.put(frame, place, mark, badge.hull())));
        }
        if let Some(Landmark { place, mark, patch, .. }) = Landmark::hoard(vantage) {
            self.put(frame, place, mark, patch);
        }
        points
    }

    pub fn draw(self, frame: &mut Frame, vantage: Vantage) {
        self.draw_ground(frame);
        self.draw_marks(frame, vantage);
    }

    /// Also names the ships, where there is room beside them.
    pub fn draw_with_names(self, frame: &mut Frame, vantage: Vantage) {
        let model = vantage.model;
        self.draw_ground(frame);
        let points = self.draw_marks(frame, vantage);
        let mut labels = Labels::new(self.area);
        for &(_, point) in &points {
            labels.reserve(point);
        }
        let prizes = model.beacons.iter().map(|beacon| beacon.place);
        for place in prizes.chain(model.hoard.map(|hoard| hoard.place)) {
            labels.reserve(self.point_of(place));
            labels.reserve(self.dot_of(place.sector()));
        }
        for &(name, point) in points.iter().rev() {
            let tone = Tone::OnMap(vantage.badge(name).livery);
            labels.write_beside(frame, point, name.as_str(), tone);
        }
    }
}

/// The ships that get marks, with the leader and then the followed ship last.
fn known_ships(model: &Model) -> Vec<(&Name, Place)> {
    let mut names: Vec<&Name> = model.leader.iter().chain([&model.subject]).collect();
    if model.room.users.len() <= MOST_MARKED {
        names.extend(model.whereabouts.keys().chain(model.ships.keys()).take(2 * MOST_MARKED));
    }
    names.sort_by_key(|&name| (*name == model.subject, model.leader.as_ref() == Some(name), name));
    names.dedup();
    names.into_iter().filter_map(|name| Some((name, model.place_of(name)?))).collect()
}
