//! Laying the 10×10 grid over a subject.

use super::mask::{Mask, Point};
use crate::base::Square;
use crate::pictures::picture::Squares;

const SIDE: f32 = Square::SIDE as f32;
/// How much a square is judged against those beside it, which keeps thin tips and narrow gaps.
const SHARPENING: f32 = 0.4;

/// Where the squares lie on an image, in pixels.
#[derive(Clone, Copy)]
pub struct Grid {
    left: f32,
    top: f32,
    /// The side of a square.
    step: f32,
}

/// The share of each square that some pixels cover, row by row.
pub struct Cover([f32; Square::SIDE * Square::SIDE]);

impl Grid {
    /// Over the whole of a square image.
    pub fn over(image: &Mask) -> Self {
        Self { left: 0.0, top: 0.0, step: image.width as f32 / SIDE }
    }

    /// The grid that the subject fills, with the subject centred. `None` if there is no subject.
    pub fn round(subject: &Mask) -> Option<Self> {
        let bounds = subject.bounds()?;
        let step = bounds.width.max(bounds.height) as f32 / SIDE;
        let spare_columns = SIDE - bounds.width as f32 / step;
        let spare_rows = SIDE - bounds.height as f32 / step;
        let placed = |left_margin: f32, top_margin: f32| Self {
            left: bounds.left as f32 - left_margin * step,
            top: bounds.top as f32 - top_margin * step,
            step,
        };
        // Centred, a subject may have its edges in the middles of squares, which blurs them. So it
        // may move by up to half a square. Sideways that is a whole half, to keep it symmetrical.
        let (left, top) = (spare_columns / 2.0, spare_rows / 2.0);
        let with_level_bottom = spare_rows - (top + 0.01).round();
        let centred = placed(left, top);
        let sideways = placed((left - 0.5).max(0.0), top);
        let level_top = placed(left, (top - 0.01).round());
        let level_bottom = placed(left, with_level_bottom.max(0.0));
        // A move is made only for a clear gain. One to the side shows most, so it has to gain most.
        let choices = [(centred, 1.0), (sideways, 1.25), (level_top, 1.1), (level_bottom, 1.1)];
        let costs =
            choices.map(|(grid, handicap)| (grid, grid.cover(subject.points()).blur() * handicap));
        costs.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(grid, _)| grid)
    }

    pub fn step(self) -> f32 {
        self.step
    }

    pub fn cover(self, pixels: impl IntoIterator<Item = Point>) -> Cover {
        let mut shares = [0.0; _];
        for (x, y) in pixels {
            for (row, height) in self.overlaps(y as f32 - self.top) {
                for (column, width) in self.overlaps(x as f32 - self.left) {
                    shares[row * Square::SIDE + column] += width * height;
                }
            }
        }
        Cover(shares)
    }

    /// The rows or columns under a pixel at this distance from the grid's edge, each with the share
    /// of it that the pixel spans.
    fn overlaps(self, distance: f32) -> impl Iterator<Item = (usize, f32)> {
        let (from, to) = (distance / self.step, (distance + 1.0) / self.step);
        let lines = from as usize..(to.ceil() as usize).min(Square::SIDE);
        lines.map(move |line| (line, to.min(line as f32 + 1.0) - from.max(line as f32)))
    }
}

impl Cover {
    pub fn of(&self, square: Square) -> f32 {
        self.0[square.index()]
    }

    /// The area, in squares.
    pub fn total(&self) -> f32 {
        self.0.iter().sum()
    }

    /// How much is lost by making each square all black or all white.
    fn blur(&self) -> f32 {
        self.0.iter().map(|share| share.min(1.0 - share)).sum()
    }

    /// The squares that count as covered. A solid shape must cover half of one. Thin lines never
    /// do, so the bar is set by how much of a square these pixels usually cover.
    pub fn squares(&self) -> Squares {
        let usual = self.0.iter().map(|share| share * share).sum::<f32>() / self.total();
        // Just under a half, so that rounding cannot treat the two sides of a shape differently.
        let bar = (0.62 * usual).min(0.495);
        let is_covered = |&square: &Square| {
            let share = self.of(square);
            let around = beside(square).map(|other| self.of(other)).sum::<f32>() / 4.0;
            share + SHARPENING * usual * (share - around) >= bar
        };
        Square::all().filter(is_covered).collect()
    }
}

/// The squares that share a side with this one.
fn beside(square: Square) -> impl Iterator<Item = Square> {
    Square::all().filter(move |other| {
        other.column().abs_diff(square.column()) + other.row().abs_diff(square.row()) == 1
    })
}
