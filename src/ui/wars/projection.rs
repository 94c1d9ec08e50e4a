//! Which part of space is in view, and where each of its cells is on the screen.

use crate::term::pixels::Point;
use crate::term::{Rect, Theme};
use crate::wars::Place;

/// Cells east and south.
pub type Offset = (i32, i32);

/// Sensors reach 20 to 29 cells each way. In a much larger view, space that holds unseen ships
/// would look empty.
pub const MOST_REACH: Offset = (35, 30);
/// A cell of two pixels is two characters side by side.
pub const SMALLEST_SCALE: i32 = 2;

#[derive(Clone, Copy)]
pub struct Projection {
    pub area: Rect,
    pub centre: Place,
    /// The side of a cell, in pixels.
    pub scale: i32,
    /// The corner of the centre's cell, in pixels from the corner of the area.
    origin: (i32, i32),
    reach: Offset,
}

/// The largest scale that shows `least_reach` on each side of the middle of `area`.
pub fn scale_for(area: Rect, least_reach: Offset, theme: Theme) -> i32 {
    let fits = |&scale: &i32| {
        let (across, down) = reach(area, scale);
        theme.has_pixels() && across >= least_reach.0 && down >= least_reach.1
    };
    [6, 4, 3].into_iter().find(fits).unwrap_or(SMALLEST_SCALE)
}

/// How many whole cells fit on each side of the middle one.
fn reach(area: Rect, scale: i32) -> Offset {
    ((area.width / scale - 1) / 2, (2 * area.height / scale - 1) / 2)
}

impl Projection {
    pub fn new(area: Rect, centre: Place, scale: i32) -> Self {
        let (across, down) = reach(area, scale);
        // A cell of an even scale is whole rows.
        let top = (2 * area.height - scale) / 2;
        let origin = ((area.width - scale) / 2, if scale % 2 == 0 { top / 2 * 2 } else { top });
        Self {
            area,
            centre,
            scale,
            origin,
            reach: (across.min(MOST_REACH.0), down.min(MOST_REACH.1)),
        }
    }

    /// A view of one sector, which fills `area` at the smallest scale.
    pub fn of_sector(area: Rect, corner: Place) -> Self {
        let side = area.height - 1;
        Self { area, centre: corner, scale: SMALLEST_SCALE, origin: (0, 0), reach: (side, side) }
    }

    /// With the centre in the very middle, even if that is between two rows.
    pub fn centred(self) -> Self {
        Self { origin: (self.origin.0, self.area.height - self.scale / 2), ..self }
    }

    /// With everything drawn so many cells further east and south. Characters cannot glide, so at
    /// the smallest scale nothing does.
    pub fn lagging(self, (east, south): Point) -> Self {
        let pixels = |cells: f32| (cells * self.scale as f32).round() as i32;
        let origin = (self.origin.0 + pixels(east), self.origin.1 + pixels(south));
        if self.scale == SMALLEST_SCALE { self } else { Self { origin, ..self } }
    }

    /// The width of a line that runs through the middle of cells.
    pub fn core(self) -> i32 {
        2 - self.scale % 2
    }

    /// The pixels of a place, from the corner of the area.
    pub fn pixels(self, place: Place) -> Rect {
        let (east, south) = self.centre.offset_to(place);
        Rect::new(
            self.origin.0 + self.scale * east,
            self.origin.1 + self.scale * south,
            self.scale,
            self.scale,
        )
    }

    /// The middle of those pixels.
    pub fn point(self, place: Place) -> Point {
        let (Rect { x, y, .. }, half) = (self.pixels(place), self.scale as f32 / 2.0);
        (x as f32 + half, y as f32 + half)
    }

    /// The one character that is nearest to the middle of a place, if that is in the area.
    pub fn character(self, place: Place) -> Rect {
        let (Rect { x, y, .. }, half) = (self.pixels(place), (self.scale - 1) / 2);
        self.area.part(x + half, (y + half).div_euclid(2), 1, 1)
    }

    /// The characters that a place covers, if all of it is in view.
    pub fn cell(self, place: Place) -> Option<Rect> {
        let (east, south) = self.centre.offset_to(place);
        let Rect { x, y, width, height } = self.pixels(place);
        let (top, bottom) = (y.div_euclid(2), (y + height + 1).div_euclid(2));
        let is_in_view = east.abs() <= self.reach.0 && south.abs() <= self.reach.1;
        is_in_view
            .then(|| self.area.part(x, top, width, bottom - top))
            .filter(|it| it.width * it.height > 0)
    }

    /// The characters that a thing at a place covers, with the light round it.
    pub fn room(self, place: Place) -> Option<Rect> {
        let (cell, Rect { y, height, .. }) = (self.cell(place)?, self.pixels(place));
        let spill = if self.scale == SMALLEST_SCALE { 0 } else { self.scale / 3 };
        let (top, bottom) = ((y - spill).div_euclid(2), (y + height + spill + 1).div_euclid(2));
        Some(Rect::new(cell.x - spill, self.area.y + top, cell.width + 2 * spill, bottom - top))
    }

    pub fn place_at(self, column: i32, row: i32) -> Place {
        let (x, y) =
            (column - self.area.x - self.origin.0, 2 * (row - self.area.y) - self.origin.1);
        self.centre.shifted(x.div_euclid(self.scale), (y + self.scale % 2).div_euclid(self.scale))
    }

    /// Every place of which a part may be in view.
    pub fn places(self) -> impl Iterator<Item = Place> {
        let (across, down) = (self.reach.0 + 2, self.reach.1 + 2);
        (-down..=down).flat_map(move |y| (-across..=across).map(move |x| self.centre.shifted(x, y)))
    }

    /// The cell in which the way to a place that is out of view leaves the view.
    pub fn edge_towards(self, place: Place) -> Rect {
        let (east, south) = self.centre.offset_to(place);
        let times_the_reach = |offset: i32, reach: i32| f64::from(offset.abs()) / f64::from(reach);
        let overshoot =
            times_the_reach(east, self.reach.0).max(times_the_reach(south, self.reach.1));
        let scaled = |offset: i32| (f64::from(offset) / overshoot).round() as i32;
        self.cell(self.centre.shifted(scaled(east), scaled(south))).unwrap_or_default()
    }
}

/// The nearest of eight directions, as an arrow.
pub fn arrow(from: Place, to: Place) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '•', '→'], ['↙', '↓', '↘']];
    let (east, south) = from.offset_to(to);
    // An offset counts along an axis only if it is at least half of that along the other.
    let leaning =
        |along: i32, across: i32| if 2 * along.abs() < across.abs() { 0 } else { along.signum() };
    let row = leaning(south, east) + 1;
    let column = leaning(east, south) + 1;
    ARROWS[row as usize][column as usize]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_on_the_middle_of_any_cell_means_that_cell_at_every_scale() {
        for (scale, height) in [2, 3, 4, 6].into_iter().flat_map(|scale| [(scale, 32), (scale, 33)])
        {
            let projection = Projection::new(Rect::new(3, 1, 89, height), Place::default(), scale);
            for place in projection.places().filter(|&it| projection.cell(it).is_some()) {
                let Rect { x, y, .. } = projection.character(place);
                assert_eq!(projection.place_at(x, y), place, "at a scale of {scale}");
            }
        }
    }
}
