//! What is drawn inside a subject, such as the face on a smiley. Without it, all the pictures of
//! such a set would be the same disc.

use std::iter;

use image::RgbaImage;

use super::colour::{self, Colour};
use super::grid::Grid;
use super::mask::{Mask, Point};
use crate::base::Square;
use crate::pictures::picture::Squares;

/// How far a marking's colour is from the colour of the body that it is on.
const CONTRAST: f32 = 75.0;
/// What lies within this many squares of the subject's edge is its outline or its shading.
const RIM: f32 = 0.7;
/// A marking with a smaller area than this many squares is too small to show.
const SMALLEST: f32 = 0.12;
/// The share of its inside that a subject must fill to have markings.
const SOLID: f32 = 0.6;
/// Markings that take more of the inner squares than this would leave little but a frame.
const BUSY: f32 = 0.6;
/// A busier subject shows only broad markings: those that cover one of these shares of a square.
const BROAD: [f32; 3] = [0.5, 0.7, 0.9];

/// The squares that are to be white for the markings. None is on the subject's edge.
pub fn squares(image: &RgbaImage, subject: &Mask, grid: Grid) -> Squares {
    let shape = subject.filled();
    let inside = shape.shrunk(RIM * grid.step());
    let colour_at = |point: Point| Colour::of(&image[point]);
    let solid = inside.points().filter(|&point| subject.contains(point));
    let colours: Vec<Colour> = solid.map(colour_at).collect();
    // A subject that is mostly holes is a line drawing, and its lines are all there is to it.
    let is_solid = colours.len() as f32 > SOLID * inside.count() as f32;
    let Some(body) = colour::commonest(&colours, |_| 1.0).filter(|_| is_solid) else {
        return Squares::default();
    };
    let markings = inside
        .filtered(|point| !subject.contains(point) || colour_at(point).contrast(body) > CONTRAST);

    // Each is judged alone, so that a thin mouth shows beside large eyes.
    let covers = markings.patches().into_iter().map(|patch| grid.cover(patch));
    let each: Vec<_> = covers.filter(|it| it.total() >= SMALLEST).map(|it| it.squares()).collect();
    let all = Square::all().filter(|&at| each.iter().any(|it| it.contains(at))).collect();
    let cover = grid.cover(markings.points());
    let broad = BROAD.map(|share| Square::all().filter(|&at| cover.of(at) > share).collect());

    let inner = inner_squares(grid.cover(shape.points()).squares());
    let mut choices = iter::once(all).chain(broad).map(|white| inner.common(white));
    choices.find(|white| white.len() as f32 <= BUSY * inner.len() as f32).unwrap_or_default()
}

/// Those that have others all round them, also at their corners.
fn inner_squares(squares: Squares) -> Squares {
    let touch =
        |a: Square, b: Square| a.column().abs_diff(b.column()).max(a.row().abs_diff(b.row())) == 1;
    let around = |at| Square::all().filter(|&it| touch(at, it) && squares.contains(it)).count();
    Square::all().filter(|&at| around(at) == 8).collect()
}
