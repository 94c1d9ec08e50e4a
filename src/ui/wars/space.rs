//! Draws a view of space: with sprites where there are pixels, and with glyphs elsewhere.

use super::figure::Figure;
use super::projection::Projection;
use super::{glyphs, sprites};
use crate::term::{Frame, Tone};
use crate::wars::Place;

/// Clears the view, and draws the figures in it. `between` draws over the ground and under them.
pub fn draw(
    frame: &mut Frame,
    projection: Projection,
    mut figures: Vec<(Place, Figure)>,
    between: impl FnOnce(&mut Frame),
) {
    figures.sort_by_key(|(_, figure)| figure.layer());
    frame.fill(projection.area, Tone::Space);
    if frame.theme.has_pixels() {
        sprites::draw_sectors(frame, projection);
        between(frame);
        sprites::draw(frame, projection, &figures);
    } else {
        between(frame);
        figures.iter().for_each(|&(place, figure)| glyphs::draw(frame, projection, place, figure));
    }
}
