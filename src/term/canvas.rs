//! A grid of styled cells. Nothing that a terminal would obey can be put on it.

use super::colour::Colour;
use super::geometry::Rect;
use super::theme::Style;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell {
    /// A character and up to two that combine with it. All empty for the right half of a wide one.
    chars: [char; 3],
    pub style: Style,
}

impl Cell {
    const EMPTY: char = '\0';

    pub fn new(glyph: char, style: Style) -> Self {
        Self { chars: [glyph, Self::EMPTY, Self::EMPTY], style }
    }

    pub fn is_right_half(&self) -> bool {
        self.chars[0] == Self::EMPTY
    }

    pub fn chars(&self) -> impl Iterator<Item = char> {
        self.chars.into_iter().take_while(|&c| c != Self::EMPTY)
    }

    pub fn glyph(&self) -> char {
        self.chars[0]
    }

    /// A cell of two pixels, the upper one first.
    pub fn of_pixels([top, bottom]: [Option<Colour>; 2]) -> Self {
        let (glyph, fg) = if top == bottom { (' ', None) } else { ('▄', bottom) };
        Self::new(glyph, Style { fg, bg: top, ..Style::default() })
    }

    /// The colours of its upper and lower half, apart from any text.
    pub fn pixels(&self) -> [Option<Colour>; 2] {
        let Style { fg, bg, .. } = self.style;
        match self.glyph() {
            '▄' => [bg, fg],
            '▀' => [fg, bg],
            '█' => [fg, fg],
            _ => [bg, bg],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    cells: Vec<Cell>,
}

/// What a program has drawn for a terminal.
pub struct Rendered {
    pub canvas: Canvas,
    pub rings_bell: bool,
    /// A ship is being flown, so the releases of keys are wanted.
    pub is_flying: bool,
}

impl Canvas {
    pub fn new(width: u16, height: u16, style: Style) -> Self {
        let cells = vec![Cell::new(' ', style); usize::from(width) * usize::from(height)];
        Self { width: width.into(), height: height.into(), cells }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(self.width.max(1) as usize)
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    pub fn get(&self, x: i32, y: i32) -> Option<&Cell> {
        self.index(x, y).map(|index| &self.cells[index])
    }

    /// `cell` is one column wide.
    pub(super) fn fill(&mut self, area: Rect, cell: Cell) {
        let area =
            Rect::new(0, 0, self.width, self.height).part(area.x, area.y, area.width, area.height);
        for y in (area.y..area.bottom()).filter(|_| area.width > 0) {
            // Only at the ends can a wide glyph be cut in two.
            self.put(area.x, y, ' ', 1, cell.style);
            self.put(area.right() - 1, y, ' ', 1, cell.style);
            let start = (y * self.width + area.x) as usize;
            self.cells[start..start + area.width as usize].fill(cell);
        }
    }

    pub(super) fn recolour(&mut self, area: Rect, change: impl Fn(Colour) -> Colour) {
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                let Some(index) = self.index(x, y) else { continue };
                let Style { fg, bg, .. } = &mut self.cells[index].style;
                (*fg, *bg) = (fg.map(&change), bg.map(&change));
            }
        }
    }

    pub(super) fn set(&mut self, x: i32, y: i32, cell: Cell) {
        self.put(x, y, cell.glyph(), 1, cell.style);
    }

    /// `glyph` and `columns` are as `text::glyphs` gives them. With no columns, it combines with
    /// the glyph before `x`.
    pub(super) fn put(&mut self, x: i32, y: i32, glyph: char, columns: i32, style: Style) {
        if columns == 0 {
            return self.combine(x - 1, y, glyph);
        }
        let (Some(first), Some(last)) = (self.index(x, y), self.index(x + columns - 1, y)) else {
            return;
        };
        // When half of a wide glyph is overwritten, its other half becomes a space.
        if self.cells[first].is_right_half() {
            self.cells[first - 1] = Cell::new(' ', self.cells[first - 1].style);
        }
        if let Some(next) = self.cells.get_mut(last + 1).filter(|next| next.is_right_half()) {
            *next = Cell::new(' ', next.style);
        }
        self.cells[last] = Cell::new(Cell::EMPTY, style);
        self.cells[first] = Cell::new(glyph, style);
    }

    fn combine(&mut self, x: i32, y: i32, mark: char) {
        let Some(index) = self.index(x, y) else { return };
        let base = index - usize::from(self.cells[index].is_right_half());
        if let Some(free) = self.cells[base].chars.iter_mut().find(|c| **c == Cell::EMPTY) {
            *free = mark;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Canvas {
        pub fn text(&self) -> String {
            let line = |row: &[Cell]| {
                row.iter().flat_map(Cell::chars).collect::<String>().trim_end().to_owned() + "\n"
            };
            self.rows().map(line).collect()
        }
    }
}
