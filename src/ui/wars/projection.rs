//! Which part of space is in view, and where each of its cells is on the screen.

use crate::term::Rect;
use crate::wars::Place;

/// Cells east and south.
pub type Offset = (i32, i32);

/// Sensors reach 20 to 29 cells each way. In a much larger view, space that holds unseen ships
/// would look empty.
const MOST_REACH: Offset = (35, 30);

/// How large a cell is drawn. It is twice as many columns as rows, so that it looks square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Zoom {
    Small,
    Large,
}

impl Zoom {
    pub const fn rows(self) -> i32 {
        match self {
            Self::Small => 1,
            Self::Large => 2,
        }
    }

    pub const fn columns(self) -> i32 {
        2 * self.rows()
    }

    /// How many whole cells fit on each side of the middle one.
    fn reach(self, area: Rect) -> Offset {
        ((area.width / self.columns() - 1) / 2, (area.height / self.rows() - 1) / 2)
    }
}

#[derive(Clone, Copy)]
pub struct Projection {
    pub area: Rect,
    pub centre: Place,
    pub zoom: Zoom,
    reach: Offset,
}

impl Projection {
    /// Cells are large if that still shows `least_reach` on each side of `centre`.
    pub fn new(area: Rect, centre: Place, least_reach: Offset) -> Self {
        let (across, down) = Zoom::Large.reach(area);
        let has_room = across >= least_reach.0 && down >= least_reach.1;
        let zoom = if has_room { Zoom::Large } else { Zoom::Small };
        let (across, down) = zoom.reach(area);
        Self { area, centre, zoom, reach: (across.min(MOST_REACH.0), down.min(MOST_REACH.1)) }
    }

    fn cell_at(self, (east, south): Offset) -> Rect {
        let (width, height) = (self.zoom.columns(), self.zoom.rows());
        let middle = self.area.centred(width, height);
        Rect::new(middle.x + width * east, middle.y + height * south, width, height)
    }

    /// Where a place is drawn, if it is in view.
    pub fn cell(self, place: Place) -> Option<Rect> {
        let (east, south) = self.centre.offset_to(place);
        let is_in_view = east.abs() <= self.reach.0 && south.abs() <= self.reach.1;
        is_in_view.then(|| self.cell_at((east, south)))
    }

    /// Every place in view, with where it is drawn.
    pub fn cells(self) -> impl Iterator<Item = (Place, Rect)> {
        let (across, down) = self.reach;
        let offsets = (-down..=down).flat_map(move |y| (-across..=across).map(move |x| (x, y)));
        offsets.map(move |(x, y)| (self.centre.shifted(x, y), self.cell_at((x, y))))
    }

    /// The cell in which the way to a place that is out of view leaves the view.
    pub fn edge_towards(self, place: Place) -> Rect {
        let (east, south) = self.centre.offset_to(place);
        let times_the_reach = |offset: i32, reach: i32| f64::from(offset.abs()) / f64::from(reach);
        let overshoot =
            times_the_reach(east, self.reach.0).max(times_the_reach(south, self.reach.1));
        let scaled = |offset: i32| (f64::from(offset) / overshoot).round() as i32;
        self.cell_at((scaled(east), scaled(south)))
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
