//! Laying the 10×10 grid over a subject.

use super::mask::Mask;
use crate::base::square::Square;
use crate::sense::picture::Squares;

const SIDE: f32 = Square::SIDE as f32;
/// How much a square is judged against those beside it, which keeps thin tips and narrow gaps.
const SHARPENING: f32 = 0.4;

/// Each square, with the share of it that the subject covers.
type Cover = Vec<(Square, f32)>;

/// Crops the subject, centres it and scales it to fill the grid. `None` if there is no subject.
pub fn fit(subject: &Mask) -> Option<Squares> {
    let bounds = subject.bounds()?;
    let step = bounds.width.max(bounds.height) as f32 / SIDE;
    let spare_columns = SIDE - bounds.width as f32 / step;
    let spare_rows = SIDE - bounds.height as f32 / step;
    let placed = |left_margin: f32, top_margin: f32| {
        let left = bounds.left as f32 - left_margin * step;
        let top = bounds.top as f32 - top_margin * step;
        cover(subject, (left, top), (step, step))
    };
    // Centred, a subject may have its edges in the middles of squares, which blurs them. So it may
    // move by up to half a square. Sideways that is a whole half, which keeps it symmetrical.
    let (left, top) = (spare_columns / 2.0, spare_rows / 2.0);
    let with_level_bottom = spare_rows - (top + 0.01).round();
    let centred = placed(left, top);
    let sideways = placed((left - 0.5).max(0.0), top);
    let level_top = placed(left, (top - 0.01).round());
    let level_bottom = placed(left, with_level_bottom.max(0.0));
    // A move is made only for a clear gain. One to the side shows most, so it has to gain most.
    let choices = [(centred, 1.0), (sideways, 1.25), (level_top, 1.1), (level_bottom, 1.1)];
    let cost = |(cover, handicap): &(Cover, f32)| blur(cover) * handicap;
    let (sharpest, _) = choices.iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    Some(black_squares(sharpest))
}

/// With the grid stretched over the whole image.
pub fn cover_of_whole(subject: &Mask) -> Cover {
    cover(subject, (0.0, 0.0), (subject.width as f32 / SIDE, subject.height as f32 / SIDE))
}

/// `corner` is the grid's top left and `step` the size of a square, both in pixels.
fn cover(subject: &Mask, corner: (f32, f32), step: (f32, f32)) -> Cover {
    let cover_of = |square: Square| {
        let left = corner.0 + square.column() as f32 * step.0;
        let top = corner.1 + square.row() as f32 * step.1;
        let mut covered = 0.0;
        for (y, height) in overlaps(top, top + step.1, subject.height) {
            for (x, width) in overlaps(left, left + step.0, subject.width) {
                if subject.contains((x, y)) {
                    covered += width * height;
                }
            }
        }
        covered / (step.0 * step.1)
    };
    Square::all().map(|square| (square, cover_of(square))).collect()
}

/// Those of a line's `pixels` that lie between `from` and `to`, each with how much of it does.
fn overlaps(from: f32, to: f32, pixels: u32) -> impl Iterator<Item = (u32, f32)> {
    let first = from.max(0.0) as u32;
    let end = (to.max(0.0).ceil() as u32).min(pixels);
    (first..end).map(move |pixel| (pixel, to.min(pixel as f32 + 1.0) - from.max(pixel as f32)))
}

/// How much is lost by making each square all black or all white.
fn blur(cover: &Cover) -> f32 {
    cover.iter().map(|&(_, share)| share.min(1.0 - share)).sum()
}

/// A solid shape must cover half of a square. Thin lines never do, so the bar is set by how much
/// of a square this subject usually covers.
fn black_squares(cover: &Cover) -> Squares {
    let total: f32 = cover.iter().map(|(_, share)| share).sum();
    let usual = cover.iter().map(|(_, share)| share * share).sum::<f32>() / total;
    // Just under a half, so that rounding cannot treat the two sides of a shape differently.
    let bar = (0.62 * usual).min(0.495);
    let is_black = |&&(square, share): &&(Square, f32)| {
        share + SHARPENING * usual * (share - cover_beside(cover, square)) >= bar
    };
    cover.iter().filter(is_black).map(|(square, _)| *square).collect()
}

/// The mean cover of the four squares beside this one. Beyond the grid there is none.
fn cover_beside(cover: &Cover, square: Square) -> f32 {
    let is_beside = |other: Square| {
        other.column().abs_diff(square.column()) + other.row().abs_diff(square.row()) == 1
    };
    let beside = cover.iter().filter(|(other, _)| is_beside(*other));
    beside.map(|(_, share)| share).sum::<f32>() / 4.0
}
