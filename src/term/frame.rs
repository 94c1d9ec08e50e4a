//! Drawing one frame: text, boxes and buttons in the theme's tones, and where each may be clicked.

use super::canvas::{Canvas, Cell};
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
    pub(super) canvas: Canvas,
    spots: Spots,
    pointer: Option<(i32, i32)>,
}

#[derive(Clone, Copy)]
struct Pen {
    style: Style,
    /// It keeps the background that it writes on.
    is_clear: bool,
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

    /// Whether the first cell of `area` shows at most a dotted line.
    pub fn is_blank(&self, area: Rect) -> bool {
        self.canvas.get(area.x, area.y).is_some_and(|cell| " ╌╎·.-:".contains(cell.glyph()))
    }

    pub fn pointer(&self) -> Option<(i32, i32)> {
        self.pointer
    }

    pub fn is_hovered(&self, area: Rect) -> bool {
        self.pointer.is_some_and(|(x, y)| area.contains(x, y))
    }

    /// Clears `area` to the tone's background, or to the ground if it has none.
    pub fn fill(&mut self, area: Rect, tone: Tone) {
        self.canvas.fill(area, Cell::new(' ', self.theme.style(tone)));
    }

    pub fn fill_with(&mut self, area: Rect, glyph: char, tone: Tone) {
        let (glyph, pen) = (self.theme.glyph(glyph), self.pen(tone));
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                self.put(x, y, glyph, 1, pen);
            }
        }
    }

    fn pen(&self, tone: Tone) -> Pen {
        Pen { style: self.theme.style(tone), is_clear: self.theme.hues(tone).1.is_none() }
    }

    fn put(&mut self, x: i32, y: i32, glyph: char, columns: i32, Pen { mut style, is_clear }: Pen) {
        if let Some(beneath) = self.canvas.get(x, y).filter(|_| is_clear) {
            let [top, bottom] = beneath.pixels();
            style.bg = top.zip(bottom).map(|(top, bottom)| top.towards(bottom, 0.5));
            style.reverse = beneath.style.reverse;
        }
        self.canvas.put(x, y, glyph, columns, style);
    }

    /// Draws in the dark scheme, whatever the page's is.
    pub fn darkened<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let theme = self.theme;
        self.theme = theme.darkened();
        let drawn = draw(self);
        self.theme = theme;
        drawn
    }

    /// A line of which `share` is in `tone`. Any share but none shows.
    pub fn meter(&mut self, mut line: Rect, share: f64, tone: Tone) {
        let filled = (share.clamp(0.0, 1.0) * f64::from(line.width)).ceil() as i32;
        let (full, empty) = if self.theme.ascii { ('=', '.') } else { ('━', '─') };
        self.fill_with(line.cut_left(filled), full, tone);
        self.fill_with(line, empty, Tone::Rule);
    }

    /// Writes at the start of `line`, and takes that room from it. What does not fit ends in `…`.
    pub fn write(&mut self, line: &mut Rect, text: &str, tone: Tone) -> Rect {
        let fits = columns(text) <= line.width;
        let mut room = line.cut_left(columns(text)).row(0);
        let written = room;
        let pen = self.pen(tone);
        if room.height == 0 {
            return written;
        }
        self.fill_with(room, ' ', tone);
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
                self.put(cell.x, cell.y, glyph, width, pen);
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
            self.link(&mut line, label, Tone::Button, Spot::Key(key));
            line.cut_left(2);
        }
    }

    /// Clears `area` to a panel with a border. Gives the inside.
    pub fn panel(&mut self, area: Rect, title: &str) -> Rect {
        let (right, bottom) = (area.width - 1, area.height - 1);
        self.fill(area, Tone::Panel);
        for x in [0, right] {
            self.fill_with(area.part(x, 0, 1, area.height), '│', Tone::Rule);
        }
        for (y, left_corner, right_corner) in [(0, '╭', '╮'), (bottom, '╰', '╯')] {
            self.fill_with(area.row(y), '─', Tone::Rule);
            self.fill_with(area.part(0, y, 1, 1), left_corner, Tone::Rule);
            self.fill_with(area.part(right, y, 1, 1), right_corner, Tone::Rule);
        }
        if !title.is_empty() {
            self.text(area.row(0).inset(2, 0), &format!(" {title} "), Tone::Strong);
        }
        area.inset(1, 1)
    }

    /// In true colour, lets what is in `area` sink halfway into the ground.
    fn dim(&mut self, area: Rect) {
        if let Some(ground) =
            self.theme.palette().ground.at(self.theme.depth).filter(|_| self.theme.has_pixels())
        {
            self.canvas.recolour(area, |colour| colour.towards(ground, 0.55));
        }
    }

    /// A box over the middle of the screen, with room for this much inside.
    pub fn window(&mut self, title: &str, width: i32, height: i32) -> Rect {
        self.cover_spots();
        let mut above_keys = self.area();
        above_keys.cut_bottom(1);
        self.dim(above_keys);
        self.panel(above_keys.centred(width + 6, height + 4), title).inset(2, 1)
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
    use crate::term::{Abilities, Depth, Scheme};

    fn boxed(text: &str, ascii: bool) -> String {
        let mut frame =
            Frame::new(9, 3, Theme::new(Abilities::new(Depth::Palette, ascii), Scheme::Auto), None);
        let inside = frame.panel(frame.area(), "");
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
