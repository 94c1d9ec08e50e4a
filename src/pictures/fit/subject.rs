//! Telling the subject of an image from its background.

use image::RgbaImage;

use super::backdrop::Backdrop;
use super::colour::{ALIKE, Colour};
use super::mask::{Mask, Point};

/// An image in which nothing stands out by this much is blank.
const FAINTEST: f32 = 16.0;
/// A patch with less than this share of the subject is dust.
const SPECK: f32 = 0.004;

/// The subject's pixels, which are none in a blank image.
pub fn find(image: &RgbaImage) -> Mask {
    let mut subject = by_transparency(image).unwrap_or_else(|| by_contrast(image));
    let patches = subject.patches();
    let largest = patches.iter().map(Vec::len).max().unwrap_or(0);
    let smallest_kept = ((subject.count() as f32 * SPECK) as usize).min(largest / 4);
    for speck in patches.iter().filter(|patch| patch.len() < smallest_kept) {
        subject.remove(speck);
    }
    subject
}

/// `None` if too little of the image is transparent for that to be its background.
fn by_transparency(image: &RgbaImage) -> Option<Mask> {
    let most_opaque = image.pixels().map(|pixel| pixel[3]).max()?;
    let mut subject = Mask::from_fn(image.dimensions(), |point| image[point][3] > most_opaque / 2);
    let opaque = subject.count();
    if opaque as f32 > 0.98 * (image.width() * image.height()) as f32 {
        return None;
    }
    let white =
        subject.filtered(|point| Colour::of(&image[point]).distance(Colour::WHITE) < FAINTEST);
    if white.count() as f32 > 0.9 * opaque as f32 {
        return Some(subject);
    }
    // Icons are drawn for white pages. So white is the page where the subject encloses it, and
    // where it is a thin halo. Any other white, and a small gleam, is a part of the subject.
    let shape = subject.clone();
    for patch in white.patches() {
        let halo: Vec<Point> =
            patch.iter().copied().filter(|&point| shape.is_on_outline(point)).collect();
        let is_gleam = patch.len() * 50 < opaque;
        if halo.is_empty() && !is_gleam {
            subject.remove(&patch);
        } else if halo.len() * 2 > patch.len() {
            subject.remove(&halo);
        }
    }
    Some(subject)
}

fn by_contrast(image: &RgbaImage) -> Mask {
    let backdrop = Backdrop::of(image);
    let contrasts: Vec<f32> = image
        .enumerate_pixels()
        .map(|(x, y, pixel)| {
            // Transparent pixels, as in the round corners of a button, have no colour to go by.
            Colour::of(pixel).distance(backdrop.at(x, y)) * f32::from(pixel[3]) / 255.0
        })
        .collect();
    let contrast = |(x, y): Point| contrasts[(y * image.width() + x) as usize];

    let strongest = strongest(&contrasts);
    // On a flat backdrop any other colour is meant. In a photo a weak one is a shadow or grain.
    let threshold = match backdrop {
        _ if strongest < FAINTEST => f32::INFINITY,
        Backdrop::Flat(_) => ALIKE.min(strongest / 2.0),
        Backdrop::Uneven(_) => FAINTEST.max(strongest * 0.45),
    };
    let marked = Mask::from_fn(image.dimensions(), |point| contrast(point) >= threshold);
    // A smoothed edge is a blend of both sides, and goes to the side that it is more like.
    let mut subject = marked.filtered(|point| {
        !marked.is_on_outline(point)
            || marked.around(point).all(|near| contrast(near) <= 2.0 * contrast(point))
    });
    if matches!(backdrop, Backdrop::Uneven(_)) {
        drop_surroundings(&mut subject);
    }
    subject
}

/// The highest contrast, but for a few stray pixels in a large image.
fn strongest(contrasts: &[f32]) -> f32 {
    let strays = contrasts.len() / 2000;
    let mut contrasts = contrasts.to_vec();
    *contrasts.select_nth_unstable_by(strays, |a, b| b.total_cmp(a)).1
}

/// What comes in from the border of a photo is a finger or the table, if there is anything else.
fn drop_surroundings(subject: &mut Mask) {
    let mut inner = subject.clone();
    for patch in subject.patches() {
        if patch.iter().any(|&point| subject.is_on_border(point)) {
            inner.remove(&patch);
        }
    }
    if inner.count() * 10 >= subject.count() {
        *subject = inner;
    }
}
