//! Square pixels, two to a terminal cell, drawn in half blocks.
//!
//! They are blended straight onto the frame, so text can be written over them and they over text.

use super::canvas::Cell;
use super::colour::{Depth, Hue};
use super::frame::Frame;
use super::geometry::Rect;
use super::theme::{Style, Tone};

/// A position in pixels. The middle of the first pixel is (0.5, 0.5).
pub type Point = (f32, f32);

/// A small square picture. Each character stands for a hue, which whoever draws it chooses.
pub type Sprite = &'static [&'static str];

/// A part of a frame, as many pixels wide as it has columns and twice as many high as it has rows.
pub struct Pixels<'a> {
    frame: &'a mut Frame,
    area: Rect,
}

impl<'a> Pixels<'a> {
    pub fn new(frame: &'a mut Frame, area: Rect) -> Self {
        Self { frame, area }
    }

    pub fn depth(&self) -> Depth {
        self.frame.theme.depth
    }

    /// All of its pixels.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.area.width, 2 * self.area.height)
    }

    pub fn blend(&mut self, x: i32, y: i32, hue: Hue, opacity: f32) {
        if !self.bounds().contains(x, y) {
            return;
        }
        let (column, row, half) = (self.area.x + x, self.area.y + y / 2, y as usize % 2);
        let Some(mut pixels) = self.frame.canvas.get(column, row).map(Cell::pixels) else { return };
        let colour = hue.over(pixels[half], opacity, self.frame.theme.depth);
        if std::mem::replace(&mut pixels[half], colour) != colour {
            self.frame.canvas.set(column, row, Cell::of_pixels(pixels));
        }
    }

    /// `opacity` is given each pixel of `pixels` that is in view.
    pub fn shade(&mut self, pixels: Rect, hue: Hue, opacity: impl Fn(i32, i32) -> f32) {
        let pixels = self.bounds().part(pixels.x, pixels.y, pixels.width, pixels.height);
        for y in pixels.y..pixels.bottom() {
            for x in pixels.x..pixels.right() {
                if let opacity @ 0.02.. = opacity(x, y) {
                    self.blend(x, y, hue, opacity);
                }
            }
        }
    }

    pub fn fill(&mut self, pixels: Rect, hue: Hue, opacity: f32) {
        self.shade(pixels, hue, |_, _| opacity);
    }

    /// As [`Self::fill`] with a solid hue, and far quicker over a large part.
    pub fn cover(&mut self, pixels: Rect, hue: Hue) {
        let pixels = self.bounds().part(pixels.x, pixels.y, pixels.width, pixels.height);
        let (top, bottom) = ((pixels.y + 1) / 2, pixels.bottom() / 2);
        let cell = Cell::of_pixels([hue.at(self.frame.theme.depth); 2]);
        self.frame.canvas.fill(self.area.part(pixels.x, top, pixels.width, bottom - top), cell);
        self.fill(pixels.row(0), hue, 1.0);
        self.fill(pixels.row(pixels.height - 1), hue, 1.0);
    }

    /// `opacity` is given the offset of each pixel of a disc from its centre, as a share of the
    /// radius.
    pub fn disc(&mut self, (x, y): Point, radius: f32, hue: Hue, opacity: impl Fn(Point) -> f32) {
        let side = (2.0 * radius) as i32 + 2;
        let square =
            Rect::new((x - radius).floor() as i32, (y - radius).floor() as i32, side, side);
        self.shade(square, hue, |column, row| {
            let offset = ((column as f32 + 0.5 - x) / radius, (row as f32 + 0.5 - y) / radius);
            if length(offset) <= 1.0 { opacity(offset) } else { 0.0 }
        });
    }

    /// A light that fades from `peak` at its centre to nothing.
    pub fn glow(&mut self, centre: Point, radius: f32, hue: Hue, peak: f32) {
        self.disc(centre, radius, hue, |offset| peak * (1.0 - length(offset)));
    }

    /// One pixel thick.
    pub fn ring(&mut self, centre: Point, radius: f32, hue: Hue, opacity: f32) {
        let inside = 1.0 - 1.0 / radius;
        self.disc(
            centre,
            radius,
            hue,
            |offset| if length(offset) > inside { opacity } else { 0.0 },
        );
    }

    /// Draws each character as a square of `zoom` pixels, after so many quarter turns to the right.
    pub fn sprite(
        &mut self,
        centre: Point,
        sprite: Sprite,
        (zoom, turns): (i32, usize),
        look: impl Fn(u8) -> Option<(Hue, f32)>,
    ) {
        let side = sprite.len() as i32;
        let corner = |middle: f32| (middle - (side * zoom) as f32 / 2.0).round() as i32;
        let (left, top) = (corner(centre.0), corner(centre.1));
        for (y, row) in (0..).zip(sprite) {
            for (x, (hue, opacity)) in
                (0..).zip(row.bytes()).filter_map(|(x, it)| Some((x, look(it)?)))
            {
                let (x, y) = (0..turns).fold((x, y), |(x, y), _| (side - 1 - y, x));
                self.fill(Rect::new(left + x * zoom, top + y * zoom, zoom, zoom), hue, opacity);
            }
        }
    }
}

pub fn length((x, y): Point) -> f32 {
    (x * x + y * y).sqrt()
}

/// A pixel of a picture or a letter, which takes one of the two colours of a tone. These can also
/// be told apart with no colour at all.
#[derive(Clone, Copy, PartialEq)]
pub struct Pixel {
    pub tone: Tone,
    /// It has the colour of the tone's text, and not of its background.
    pub is_ink: bool,
}

impl Pixel {
    /// It leaves what is there.
    pub const CLEAR: Self = Self { tone: Tone::Text, is_ink: false };
}

/// Fills `area`. `pixel` is given x and y from its corner.
pub fn paint(frame: &mut Frame, area: Rect, pixel: impl Fn(i32, i32) -> Pixel) {
    for row in 0..area.height {
        for x in 0..area.width {
            paint_cell(frame, area.part(x, row, 1, 1), [pixel(x, 2 * row), pixel(x, 2 * row + 1)]);
        }
    }
}

fn paint_cell(frame: &mut Frame, cell: Rect, pixels: [Pixel; 2]) {
    let theme = frame.theme;
    let hues = pixels.map(|pixel| match theme.hues(pixel.tone) {
        (text, _) if pixel.is_ink => Some(text),
        (_, background) => background,
    });
    let Some(beneath) = frame.canvas.get(cell.x, cell.y).filter(|_| hues != [None; 2]) else {
        return;
    };
    let (glyph, front) = match pixels.map(|pixel| pixel.is_ink) {
        [true, true] => ('█', 0),
        [true, false] => ('▀', 0),
        [false, true] => ('▄', 1),
        [false, false] => (' ', 0),
    };
    if !theme.has_colour() || theme.ascii {
        return frame.fill_with(cell, glyph, pixels[front].tone);
    }
    let colour = |half: usize| hues[half].map_or(beneath.pixels()[half], |hue| hue.at(theme.depth));
    let style = Style { fg: colour(front), bg: colour(1 - front), ..Style::default() };
    let needs_half = matches!(glyph, '█' | ' ') && style.fg != style.bg;
    frame.canvas.set(cell.x, cell.y, Cell::new(if needs_half { '▀' } else { glyph }, style));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::{Abilities, Scheme, Theme, palette};

    fn frame() -> Frame {
        let mut frame =
            Frame::new(4, 2, Theme::new(Abilities::new(Depth::True, false), Scheme::Dark), None);
        let area = frame.area();
        Pixels::new(&mut frame, area).cover(Rect::new(0, 0, 4, 4), palette::BLACK);
        frame
    }

    /// The red of each pixel as a hex digit, row by row.
    fn reds(frame: &Frame) -> Vec<String> {
        let red =
            |cell: &Cell, half: usize| cell.pixels()[half].unwrap().to_string()[1..2].to_owned();
        let halves = |row: &[Cell]| [0, 1].map(|half| row.iter().map(|it| red(it, half)).collect());
        frame.canvas.rows().flat_map(halves).collect()
    }

    #[test]
    fn a_sprite_is_turned_blended_and_cut_off_at_the_edge_of_its_area() {
        let mut frame = frame();
        let look = |it| {
            [(b'#', 1.0), (b'-', 0.5)]
                .iter()
                .find(|(c, _)| *c == it)
                .map(|it| (palette::WHITE, it.1))
        };
        Pixels::new(&mut frame, Rect::new(0, 0, 3, 2)).sprite(
            (2.5, 2.5),
            &["###", "-..", "..."],
            (1, 3),
            look,
        );
        assert_eq!(reds(&frame), ["0000", "0f00", "0f00", "0f80"]);
    }

    #[test]
    fn text_keeps_the_colour_beneath_it() {
        let mut frame = frame();
        let area = frame.area();
        Pixels::new(&mut frame, area).cover(Rect::new(0, 1, 2, 3), palette::WHITE);
        frame.text(area.row(0), "abc", Tone::Accent);
        assert_eq!(reds(&frame), ["8800", "8800", "ff00", "ff00"]);
        assert_eq!(frame.canvas.text(), "abc\n\n");
    }
}
