//! Drawing one frame: text, boxes and buttons in the theme's tones, and where each may be clicked.

use super::canvas::Canvas;
use super::geometry::Rect;
use super::input::{Key, Spot};
use super::theme::{Style, Theme, Tone};
use crate::base::text;

/// Where the last frame put what. Later entries are on top.
#[derive(Default)]
pub struct Spots(Vec<(Rect, SpotAt)>);

type SpotAt = Box<dyn Fn(i32, i32) -> Option<Spot>>;

impl Spots {
    pub fn at(&self, x: i32, y: i32) -> Option<Spot> {
        self.0.iter().rev().filter(|(area, _)| area.contains(x, y)).find_map(|(_, at)| at(x, y))
    }
}

pub struct Frame {
    pub theme: Theme,
    canvas: Canvas,
    spots: Spots,
    pointer: Option<(i32, i32)>,
}

pub fn columns(text: &str) -> i32 {
    text::width(text).min(i32::MAX as usize) as i32
}

impl Frame {
    pub fn new(width: u16, height: u16, theme: Theme, pointer: Option<(i32, i32)>) -> Self {
        Self {
            theme,
            canvas: Canvas::new(width, height, theme.style(Tone::Text)),
            spots: Spots::default(),
            pointer,
        }
    }

    pub fn finish(self) -> (Canvas, Spots) {
        (self.canvas, self.spots)
    }

    pub fn area(&self) -> Rect {
        Rect::new(0, 0, self.canvas.width, self.canvas.height)
    }

    pub fn spot(&mut self, area: Rect, spot: Spot) {
        self.spots(area, move |_, _| Some(spot.clone()));
    }

    /// For an area of many spots, which are worked out only if the mouse is used.
    pub fn spots(&mut self, area: Rect, at: impl Fn(i32, i32) -> Option<Spot> + 'static) {
        self.spots.0.push((area, Box::new(at)));
    }

    /// For a layer that takes all input: nothing drawn so far can be clicked.
    pub fn cover_spots(&mut self) {
        self.spots.0.clear();
    }

    pub fn is_hovered(&self, area: Rect) -> bool {
        self.pointer.is_some_and(|(x, y)| area.contains(x, y))
    }

    pub fn fill(&mut self, area: Rect, tone: Tone) {
        self.fill_with(area, ' ', tone);
    }

    pub fn fill_with(&mut self, area: Rect, glyph: char, tone: Tone) {
        self.fill_styled(area, glyph, self.theme.style(tone));
    }

    /// For a cell whose two colours come from different tones.
    pub fn fill_styled(&mut self, area: Rect, glyph: char, style: Style) {
        let glyph = self.theme.glyph(glyph);
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                self.canvas.put(x, y, glyph, 1, style);
            }
        }
    }

    /// Writes at the start of `line`, and takes that room from it. What does not fit ends in `…`.
    pub fn write(&mut self, line: &mut Rect, text: &str, tone: Tone) -> Rect {
        let fits = columns(text) <= line.width;
        let mut room = line.cut_left(columns(text)).row(0);
        let written = room;
        let style = self.theme.style(tone);
        if room.height == 0 {
            return written;
        }
        self.fill(room, tone);
        if !fits {
            self.fill_with(room.cut_right(1), '…', tone);
        }
        for (glyph, width) in text::glyphs(text).map(|(glyph, width)| (glyph, width as i32)) {
            if width > room.width {
                break;
            }
            let cell = room.cut_left(width);
            let shown = self.theme.glyph(glyph);
            if shown != glyph {
                self.fill_with(cell, shown, tone);
            } else if width > 0 || cell.x > written.x {
                self.canvas.put(cell.x, cell.y, glyph, width, style);
            }
        }
        written
    }

    pub fn text(&mut self, mut line: Rect, text: &str, tone: Tone) {
        self.write(&mut line, text, tone);
    }

    pub fn centre(&mut self, line: Rect, text: &str, tone: Tone) {
        self.text(line.row(0).centred(columns(text), 1), text, tone);
    }

    /// Writes at the end of `line`, and takes that room from it.
    pub fn write_right(&mut self, line: &mut Rect, text: &str, tone: Tone) {
        self.text(line.cut_right(columns(text)), text, tone);
    }

    /// Wraps `text` into the top of `area`, and takes those rows from it.
    pub fn paragraph(&mut self, area: &mut Rect, text: &str, tone: Tone) {
        for line in wrap(text, area.width) {
            self.text(area.cut_top(1), &line, tone);
        }
    }

    /// Text that lights up under the pointer, and stands for `spot`.
    pub fn link(&mut self, line: &mut Rect, label: &str, tone: Tone, spot: Spot) {
        let is_hovered = self.is_hovered(line.part(0, 0, columns(label), 1));
        let area = self.write(line, label, if is_hovered { Tone::Selected } else { tone });
        self.spot(area, spot);
    }

    /// A row of buttons in the middle of `line`, each named with its key.
    pub fn buttons(&mut self, line: Rect, buttons: &[(Key, &str)]) {
        let labels: Vec<_> =
            buttons.iter().map(|(key, label)| format!(" {label} ({key}) ")).collect();
        let mut line =
            line.row(0).centred(labels.iter().map(|label| columns(label) + 2).sum::<i32>() - 2, 1);
        for (label, &(key, _)) in labels.iter().zip(buttons) {
            self.link(&mut line, label, Tone::Bar, Spot::Key(key));
            line.cut_left(2);
        }
    }

    /// Clears `area` and draws a border round it. Gives the inside.
    pub fn panel(&mut self, area: Rect, title: &str, border: Tone, heading: Tone) -> Rect {
        let (right, bottom) = (area.width - 1, area.height - 1);
        self.fill_with(area, '│', border);
        for (y, left_corner, right_corner) in [(0, '┌', '┐'), (bottom, '└', '┘')] {
            self.fill_with(area.row(y), '─', border);
            self.fill_with(area.part(0, y, 1, 1), left_corner, border);
            self.fill_with(area.part(right, y, 1, 1), right_corner, border);
        }
        self.fill(area.inset(1, 1), border);
        if !title.is_empty() {
            self.text(area.row(0).inset(1, 0), &format!(" {title} "), heading);
        }
        area.inset(1, 1)
    }

    /// A box over the middle of the screen, with room for this much inside.
    pub fn window(&mut self, title: &str, width: i32, height: i32) -> Rect {
        self.cover_spots();
        let mut above_keys = self.area();
        above_keys.cut_bottom(1);
        self.panel(above_keys.centred(width + 6, height + 4), title, Tone::Accent, Tone::Strong)
            .inset(2, 1)
    }
}

/// Breaks at spaces and newlines, and inside a word that is longer than a line.
pub fn wrap(text: &str, width: i32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let mut line = String::new();
        let mut used = 0;
        for word in paragraph.split_inclusive(' ') {
            let needed = columns(word.trim_end());
            let mut must_break = used + needed > width && needed <= width;
            for (glyph, glyph_width) in text::glyphs(word) {
                if used > 0 && (must_break || (used + glyph_width as i32 > width && glyph != ' ')) {
                    lines.push(std::mem::take(&mut line).trim_end().to_owned());
                    used = 0;
                }
                must_break = false;
                line.push(glyph);
                used += glyph_width as i32;
            }
        }
        lines.push(line.trim_end().to_owned());
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::theme::{Abilities, Depth, Scheme};

    fn boxed(text: &str, ascii: bool) -> String {
        let mut frame = Frame::new(
            9,
            3,
            Theme::new(Abilities { depth: Depth::Full, ascii }, Scheme::Auto),
            None,
        );
        let inside = frame.panel(frame.area(), "", Tone::Text, Tone::Text);
        frame.text(inside, text, Tone::Text);
        frame.finish().0.text().lines().nth(1).unwrap().to_owned()
    }

    #[test]
    fn borders_stay_straight_whatever_is_between_them() {
        assert_eq!(boxed("한글이름", false), "│한글이…│");
        assert_eq!(boxed("a한글이름", false), "│a한글 …│");
        assert_eq!(boxed("\u{301}e\u{301}👩\u{200d}🚀\x07", false), "│e\u{301}👩🚀  │");
        assert_eq!(boxed("한e\u{301}►", true), "|??e>   |");
    }

    #[test]
    fn text_wraps_at_spaces_and_inside_long_words() {
        assert_eq!(wrap("one two three\nabcdefghij", 7), ["one two", "three", "abcdefg", "hij"]);
    }
}
