//! A grid of styled cells. Nothing that a terminal would obey can be put on it.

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
