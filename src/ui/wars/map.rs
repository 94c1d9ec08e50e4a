//! The whole universe at a glance, at any size.

use super::labels::Labels;
use super::landmarks::Landmark;
use super::modes;
use super::scene::{DrawContext, Target};
use crate::base::{Name, PersonId};
use crate::term::Pixels;
use crate::term::palette;
use crate::term::pixels::length;
use crate::term::{Frame, Rect, Spot, Tone};
use crate::wars::{Model, Place, Sector};

/// With more ships than this, their marks would hide each other, so the map counts them.
const MOST_MARKED: usize = 64;
/// In the order of the headings.
const ARROWS: [char; 4] = ['▲', '►', '▼', '◄'];
/// The cells from the centre of a magnifying map to the far corner of the universe.
const FURTHEST: f64 = 113.2;
/// So many cells from its centre, a magnifying map has a quarter of the scale that it has there.
const FALL_OFF: f64 = 24.0;
const NEAR: f64 = 13.0;

#[derive(Clone, Copy)]
enum Projection {
    /// Two columns and a row for each sector, with A1 at the top left.
    Sectors,
    /// Magnified round a place. Ships gather within a few sectors, where on an even scale they
    /// would share one character. The universe wraps, so it shows the short way to everything.
    Round(Place),
}

#[derive(Clone, Copy)]
pub struct Map {
    area: Rect,
    projection: Projection,
    /// On a split screen, whose course a click sets.
    owner: Option<PersonId>,
}

struct Mark<'a> {
    place: Place,
    glyph: char,
    tone: Tone,
    ship: Option<&'a Name>,
}

/// How far from the centre towards the edge something is drawn, from 0 to 1.
fn magnified(cells: f64) -> f64 {
    cells / (cells + FALL_OFF) * (FURTHEST + FALL_OFF) / FURTHEST
}

/// The inverse of [`magnified`].
fn cells_at(share: f64) -> f64 {
    let share = share.min(1.0) * FURTHEST / (FURTHEST + FALL_OFF);
    share * FALL_OFF / (1.0 - share)
}

/// `offset` with its length changed by `change`.
fn stretched((x, y): (f64, f64), change: fn(f64) -> f64) -> (f64, f64) {
    let length = x.hypot(y).max(f64::EPSILON);
    (x / length * change(length), y / length * change(length))
}

impl Map {
    pub fn of_sectors(area: Rect) -> Self {
        Self { area, projection: Projection::Sectors, owner: None }
    }

    pub fn round(centre: Place, area: Rect) -> Self {
        let area = area.centred(2 * area.height + 1, area.height);
        Self { area, projection: Projection::Round(centre), owner: None }
    }

    pub fn owned_by(self, person: PersonId) -> Self {
        Self { owner: Some(person), ..self }
    }

    fn spot(self, sector: Sector) -> Spot {
        match self.owner {
            Some(person) => Spot::of(Target::Cell(person, Place::middle_of(sector))),
            None => Spot::of(Target::Sector(sector)),
        }
    }

    /// The middle column and row.
    fn middle(self) -> (f64, f64) {
        (f64::from(self.area.width - 1) / 2.0, f64::from(self.area.height - 1) / 2.0)
    }

    /// The column and row of a place, with their fractions.
    fn position_of(self, place: Place) -> (f64, f64) {
        let sector = place.sector();
        match self.projection {
            Projection::Sectors => (f64::from(2 * sector.column()), f64::from(sector.row())),
            Projection::Round(centre) => {
                let ((x, y), (east, south)) = (self.middle(), centre.offset_to(place));
                let (east, south) = stretched((east.into(), south.into()), magnified);
                (x + x * east, y + y * south)
            }
        }
    }

    fn sector_at(self, column: i32, row: i32) -> Sector {
        match self.projection {
            Projection::Sectors => Sector::at(column / 2, row),
            Projection::Round(centre) => {
                let (x, y) = self.middle();
                let offset = ((f64::from(column) - x) / x, (f64::from(row) - y) / y);
                let (east, south) = stretched(offset, cells_at);
                centre.shifted(east.round() as i32, south.round() as i32).sector()
            }
        }
    }

    pub fn point_of(self, place: Place) -> Rect {
        let (x, y) = self.position_of(place);
        let column = (x.round() as i32).min(self.area.width - 1);
        self.area.part(column, (y.round() as i32).min(self.area.height - 1), 1, 1)
    }

    /// The free point that is nearest to where a place belongs, if one is near enough to be true.
    fn free_point_for(self, place: Place, labels: &Labels) -> Option<Rect> {
        let point = self.point_of(place);
        let (columns, rows) = match self.projection {
            Projection::Sectors => (0..=1, 0..=0),
            Projection::Round(_) => (-2..=2, -1..=1),
        };
        let (x, y) = self.position_of(place);
        // A row is as high as two columns are wide.
        let error = |near: &Rect| {
            let (column, row) = (near.x - self.area.x, near.y - self.area.y);
            (f64::from(column) - x).powi(2) + (2.0 * (f64::from(row) - y)).powi(2)
        };
        rows.flat_map(|down| columns.clone().map(move |across| (across, down)))
            .map(|(across, down)| Rect::new(point.x + across, point.y + down, 1, 1))
            .filter(|near| self.area.contains(near.x, near.y) && labels.is_free(*near))
            .min_by(|one, other| error(one).total_cmp(&error(other)))
    }

    /// Draws the empty map. A click on it means a sector.
    pub fn draw_ground(self, frame: &mut Frame) {
        let Rect { x: left, y: top, .. } = self.area;
        frame.spots(self.area, move |x, y| Some(self.spot(self.sector_at(x - left, y - top))));
        if matches!(self.projection, Projection::Round(_)) && frame.theme.has_pixels() {
            let (width, height) = (self.area.width as f32, self.area.height as f32);
            let (centre, radius) = ((width / 2.0, height), height.min(width / 2.0));
            let mut pixels = Pixels::new(frame, self.area);
            pixels.disc(centre, radius, palette::VOID, |_| 1.0);
            // The inner disc is about what the view shows.
            let near = magnified(NEAR) as f32;
            return pixels.disc(centre, radius, palette::RADAR, |at| {
                if length(at) < near { 1.0 } else { 0.55 }
            });
        }
        frame.fill(self.area, Tone::Space);
        let (middle_column, middle_row) = (self.area.width / 2, self.area.height / 2);
        for row in 0..self.area.height {
            for column in 0..self.area.width {
                let point = self.area.part(column, row, 1, 1);

                let has_dot = match self.projection {
                    Projection::Sectors => column % 2 == 0,
                    Projection::Round(_) if row == middle_row => (column - middle_column) % 2 == 0,
                    Projection::Round(_) => column == middle_column,
                };
                if has_dot {
                    frame.fill_with(point, '·', Tone::Rule);
                }
            }
        }
    }

    /// Draws what is on the map, each mark beside the others. Gives the room that they have taken,
    /// and each ship's point.
    pub fn draw_marks<'a>(
        self,
        frame: &mut Frame,
        context: DrawContext<'a>,
    ) -> (Labels, Vec<(&'a Name, Rect)>) {
        let mut labels = Labels::new(self.area);
        let mut ships = Vec::new();
        for Mark { place, glyph, tone, ship } in marks(context) {
            let Some(point) = self.free_point_for(place, &labels) else { continue };
            frame.fill_with(point, glyph, tone);
            frame.spots(point, move |_, _| Some(self.spot(place.sector())));
            labels.reserve(point);
            ships.extend(ship.map(|name| (name, point)));
        }
        (labels, ships)
    }

    pub fn draw(self, frame: &mut Frame, context: DrawContext) {
        frame.darkened(|frame| {
            self.draw_ground(frame);
            self.draw_marks(frame, context);
        });
    }

    /// Also names the ships, where there is room beside them.
    pub fn draw_with_names(self, frame: &mut Frame, context: DrawContext) {
        frame.darkened(|frame| {
            self.draw_ground(frame);
            let (mut labels, ships) = self.draw_marks(frame, context);
            for (name, point) in ships {
                labels.write_beside(frame, point, name.as_str(), context.badge(name).paint());
            }
        });
    }
}

/// The most important come first, and so have the first choice of room.
fn marks(context: DrawContext<'_>) -> Vec<Mark<'_>> {
    let model = context.model;
    let known = known_ships(model);
    let mut ships = known.iter().map(|&(name, place)| {
        let badge = context.badge(name);
        let glyph = if context.is_leader(name) {
            '♛'
        } else if *name == model.room.me && model.has_teams() {
            // Teammates share a letter, so one's own ship is its arrow.
            model.ship().map_or(badge.mark, |ship| ARROWS[ship.heading as usize])
        } else {
            badge.mark
        };
        Mark { place, glyph, tone: badge.hull(), ship: Some(name) }
    });
    let thing = |place, glyph, tone| Mark { place, glyph, tone, ship: None };
    let planet = |it: Landmark| thing(it.place, it.mark, Tone::Paint(it.livery));

    let mut marks = Vec::new();
    marks.extend(modes::of(model).planets(model).into_iter().map(planet));
    marks.extend(ships.next());
    marks.extend(modes::of(model).site(context).map(|it| thing(it.place, it.mark, it.patch)));
    marks.extend(Landmark::homes(model).map(planet));
    marks.extend(ships);
    // The sectors and the counts of the ships come at different times, so the two are not mixed.
    // A recording of 0.1.0 has only the counts.
    if model.captains.is_empty() || is_crowded(model) {
        for (sector, count) in unnamed_enemies(&known, model) {
            let digit = char::from_digit(count.into(), 10).unwrap_or('#');
            marks.push(thing(Place::middle_of(sector), digit, Tone::Danger));
        }
    }
    marks
}

fn is_crowded(model: &Model) -> bool {
    model.captains.len() > MOST_MARKED
}

/// The ships that get marks, with the followed ship and then the leader first.
fn known_ships(model: &Model) -> Vec<(&Name, Place)> {
    let mut names: Vec<&Name> = model.leader.iter().chain([&model.subject]).collect();
    if !is_crowded(model) {
        names.extend(model.whereabouts.keys().chain(model.ships.keys()).take(2 * MOST_MARKED));
    }
    names.sort_by_key(|&name| (*name != model.subject, model.leader.as_ref() != Some(name), name));
    names.dedup();
    names.into_iter().filter_map(|name| Some((name, model.place_of(name)?))).collect()
}

/// The sectors with enemies that are not among the `known`, each with their number.
fn unnamed_enemies(
    known: &[(&Name, Place)],
    model: &Model,
) -> impl Iterator<Item = (Sector, u8)> + use<> {
    let mut counts = model.enemies_by_sector();
    for (_, place) in known.iter().filter(|(name, _)| model.is_enemy(name)) {
        let count = &mut counts[place.sector().index()];
        *count = count.saturating_sub(1);
    }
    Sector::all().zip(counts).filter(|&(_, count)| count > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_magnifying_map_reaches_the_far_side_and_can_be_read_backwards() {
        assert!((0.99..=1.0).contains(&magnified(80.0_f64.hypot(80.0))));
        for cells in (0..=113).map(f64::from) {
            assert_eq!(cells_at(magnified(cells)).round(), cells);
        }
    }
}
