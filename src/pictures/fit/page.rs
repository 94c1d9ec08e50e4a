//! A drawing that was photographed with the table round it. What stands out from the table is the
//! paper, so the drawing has to be looked for on that.

use image::RgbaImage;

use super::colour::Colour;
use super::mask::{Mask, Point};

/// The share of each side that is cut off, to be rid of the paper's edge and its shadow.
const MARGIN: f32 = 0.04;
/// Paper with a shorter side than this is more likely a white shape in an icon.
const SHORTEST_SIDE: f32 = 40.0;
/// Paper in poor light is still this near to white.
const DULLEST: f32 = 130.0;

type Position = (f32, f32);

/// The paper, straightened. `None` unless the subject is a pale sheet with four corners.
pub fn cut_out(image: &RgbaImage, subject: &Mask) -> Option<RgbaImage> {
    // An icon with transparency is no photo, whatever its shape.
    if image.pixels().any(|pixel| pixel[3] < u8::MAX / 2) {
        return None;
    }
    let corners = corners(subject)?;
    let [top_left, top_right, bottom_right, bottom_left] = corners;
    let width = length(top_left, top_right);
    let height = length(top_left, bottom_left);

    let pixels = subject.count() as f32;
    let from_white = |point: Point| Colour::of(&image[point]).distance(Colour::WHITE);
    let dullness = subject.points().map(from_white).sum::<f32>() / pixels;
    let inside = subject.points().filter(|&point| is_inside(corners, point)).count() as f32;
    let is_paper = dullness < DULLEST
        && width.min(height) >= SHORTEST_SIDE
        && inside > 0.93 * pixels
        && inside > 0.65 * width * height
        && subject.patches().iter().any(|patch| patch.len() as f32 > 0.5 * pixels);
    if !is_paper {
        return None;
    }
    Some(RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        let across = MARGIN + (1.0 - 2.0 * MARGIN) * x as f32 / width;
        let down = MARGIN + (1.0 - 2.0 * MARGIN) * y as f32 / height;
        let top = between(top_left, top_right, across);
        let bottom = between(bottom_left, bottom_right, across);
        let (x, y) = between(top, bottom, down);
        image[(x as u32, y as u32)]
    }))
}

/// The pixels that reach farthest towards each corner of the image, clockwise from the top left.
fn corners(subject: &Mask) -> Option<[Position; 4]> {
    let farthest = |right: i64, down: i64| {
        let reach = |&(x, y): &Point| right * i64::from(x) + down * i64::from(y);
        subject.points().max_by_key(reach).map(|(x, y)| (x as f32, y as f32))
    };
    Some([farthest(-1, -1)?, farthest(1, -1)?, farthest(1, 1)?, farthest(-1, 1)?])
}

/// Going clockwise, what is inside is to the right of every side.
fn is_inside(corners: [Position; 4], (x, y): Point) -> bool {
    (0..4).all(|side| {
        let (from, to) = (corners[side], corners[(side + 1) % 4]);
        (to.0 - from.0) * (y as f32 - from.1) >= (to.1 - from.1) * (x as f32 - from.0)
    })
}

fn length(from: Position, to: Position) -> f32 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

fn between(from: Position, to: Position, share: f32) -> Position {
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
