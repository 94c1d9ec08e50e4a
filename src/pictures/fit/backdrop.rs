//! What an opaque image would look like without its subject, judged from its edges.

use image::RgbaImage;

use super::colour::{self, ALIKE, Colour, SAME};

/// Light and shade can take a backdrop this far from its usual colour.
const DEEPEST_SHADE: f32 = 110.0;
/// An image narrower than this is an icon and no photo, so its light is even.
const SMALLEST_PHOTO: u32 = 48;

pub enum Backdrop {
    /// One colour, as in a drawing made on a computer.
    Flat(Colour),
    /// A colour that changes from place to place, as in a photo.
    Uneven(Edges),
}

/// The backdrop's colour along each edge, from the left or from the top.
pub struct Edges {
    top: Vec<Colour>,
    bottom: Vec<Colour>,
    left: Vec<Colour>,
    right: Vec<Colour>,
}

impl Backdrop {
    pub fn of(image: &RgbaImage) -> Self {
        let (width, height) = image.dimensions();
        let border = border(image);
        // A drawing may reach the edges, and paper is more often light than dark. With these
        // weights, black is the backdrop beside white only if it has three quarters of the border.
        let usual = colour::commonest(&border, |colour| 1.0 + 2.0 * colour.lightness().sqrt());
        let usual = usual.unwrap_or(Colour::WHITE);
        let is_even = usual.share_of(&border, SAME) >= 0.85 * usual.share_of(&border, ALIKE);
        if is_even || width.min(height) < SMALLEST_PHOTO {
            return Self::Flat(usual);
        }
        let mut top = without_subject(&border, usual);
        let mut right = top.split_off(width as usize);
        let mut bottom = right.split_off(height as usize);
        let mut left = bottom.split_off(width as usize);
        bottom.reverse();
        left.reverse();
        Self::Uneven(Edges { top, bottom, left, right })
    }

    pub fn at(&self, x: u32, y: u32) -> Colour {
        match self {
            Self::Flat(colour) => *colour,
            Self::Uneven(edges) => edges.blend(x as usize, y as usize),
        }
    }
}

impl Edges {
    /// A Coons patch: the smooth surface that meets all four edges.
    fn blend(&self, x: usize, y: usize) -> Colour {
        let last = self.top.len() - 1;
        let across = x as f32 / last as f32;
        let down = y as f32 / (self.left.len() - 1) as f32;
        let between_top_and_bottom = |x: usize| self.top[x].towards(self.bottom[x], down);
        let from_corners = between_top_and_bottom(0).towards(between_top_and_bottom(last), across);
        let from_sides = self.left[y].towards(self.right[y], across);
        between_top_and_bottom(x).shifted(from_corners, from_sides)
    }
}

/// The four edges, clockwise from the top left. Each corner is in two of them.
fn border(image: &RgbaImage) -> Vec<Colour> {
    let (right, bottom) = (image.width() - 1, image.height() - 1);
    (0..=right)
        .map(|x| (x, 0))
        .chain((0..=bottom).map(|y| (right, y)))
        .chain((0..=right).rev().map(|x| (x, bottom)))
        .chain((0..=bottom).rev().map(|y| (0, y)))
        .map(|place| Colour::of(&image[place]))
        .collect()
}

/// Follows the backdrop round the border. Light changes slowly, so a sudden change is something
/// that lies on the backdrop, and the colour from before it carries on underneath.
fn without_subject(border: &[Colour], usual: Colour) -> Vec<Colour> {
    let start = border.iter().position(|&colour| colour == usual).unwrap_or(0);
    let mut followed = border.to_vec();
    let mut current = usual;
    for index in (start..border.len()).chain(0..start) {
        let colour = border[index];
        let is_gradual = colour.distance(current) < ALIKE && colour.distance(usual) < DEEPEST_SHADE;
        if is_gradual || colour.distance(usual) < ALIKE {
            current = current.towards(colour, 0.3);
        }
        followed[index] = current;
    }
    followed
}
