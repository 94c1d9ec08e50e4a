//! Turns one canvas into the next with as few bytes as it can.

use crossterm::Command;
use crossterm::cursor::{MoveRight, MoveTo};
use crossterm::terminal::{Clear, ClearType};

use super::canvas::{Canvas, Cell};
use super::colour::Colour;
use super::narrow;
use super::theme::Style;

/// One character of ambiguous width of each kind, since terminals may widen only some kinds.
const PROBE: &str = "─█·●→…";
/// On the top row, the terminal's answer would look like F3 with Shift or Ctrl.
const PROBE_ROW: u16 = 1;

#[derive(Debug, Default)]
pub struct Painter {
    shown: Canvas,
    /// Whether the terminal gives two cells to characters of ambiguous width.
    is_ambiguous_wide: bool,
}

impl Painter {
    /// What to write so that the terminal shows `canvas`: nothing, if it does already.
    pub fn paint(&mut self, canvas: Canvas) -> String {
        let mut out = String::new();
        // Writing to a String cannot fail.
        let _ = self.write_changes(&canvas, &mut out);
        self.shown = canvas;
        out
    }

    /// Makes the next frame clear the terminal and paint all of it.
    pub fn forget_screen(&mut self) {
        self.shown = Canvas::default();
    }

    /// What to write before the next frame to learn how the terminal measures characters. It draws
    /// some, asks where the cursor is, and erases them. Give the answer to [`Self::take_cursor`].
    pub fn probe(&mut self) -> String {
        self.forget_screen();
        format!("\x1b[{};1H{PROBE}\x1b[6n\r\x1b[K", PROBE_ROW + 1)
    }

    /// Says whether this position answers the probe. If so, the screen may need painting again.
    pub fn take_cursor(&mut self, column: i32, row: i32) -> bool {
        if row != i32::from(PROBE_ROW) {
            return false;
        }
        let is_wide = column > PROBE.chars().count() as i32;
        if is_wide != self.is_ambiguous_wide {
            self.is_ambiguous_wide = is_wide;
            self.forget_screen();
        }
        true
    }

    fn write_changes(&mut self, canvas: &Canvas, out: &mut String) -> std::fmt::Result {
        if (canvas.width, canvas.height) != (self.shown.width, self.shown.height) {
            out.push_str("\x1b[0m");
            Clear(ClearType::All).write_ansi(out)?;
            self.shown = Canvas::new(canvas.width as u16, canvas.height as u16, Style::default());
        }
        let mut current_style = None;
        for (y, (row, old)) in (0..).zip(canvas.rows().zip(self.shown.rows())) {
            let mut cursor = None;
            for (x, (cell, old)) in (0..).zip(row.iter().zip(old)) {
                if cell == old || cell.is_right_half() {
                    continue;
                }
                match cursor {
                    Some(column) if column == x => {}
                    Some(column) => MoveRight(x - column).write_ansi(out)?,
                    None => MoveTo(x, y).write_ansi(out)?,
                }
                self.write_cell(&seamless(cell), &mut current_style, out);
                cursor = is_surely_narrow(cell).then_some(x + 1);
            }
        }
        Ok(())
    }

    /// `current_style` is the style that the terminal is in, where that is known.
    fn write_cell(&self, cell: &Cell, current_style: &mut Option<Style>, out: &mut String) {
        let stand_in =
            self.is_ambiguous_wide.then(|| narrow::stand_in(cell.glyph(), cell.style)).flatten();
        let mut style = stand_in.as_ref().map_or(cell.style, |&(_, style)| style);
        if let Some(current) = current_style.filter(|_| cell.chars().eq([' ']) && !style.reverse) {
            // Nothing of these shows in a space.
            (style.fg, style.bold) = (current.fg, current.bold);
        }
        write_style(style, current_style.replace(style), out);
        match stand_in {
            Some((text, _)) => {
                out.push_str(&text);
                out.extend(cell.chars().skip(1));
            }
            None => out.extend(cell.chars()),
        }
    }
}

/// Many fonts leave a seam beside a full block or above an upper half, and none under a lower half.
fn seamless(cell: &Cell) -> Cell {
    let is_block = matches!(cell.glyph(), '█' | '▀') && cell.style.bg.is_some();
    if is_block { Cell::of_pixels(cell.pixels()) } else { *cell }
}

/// After any other glyph the cursor is placed anew, in case the terminal measures it differently.
fn is_surely_narrow(cell: &Cell) -> bool {
    cell.chars()
        .all(|c| matches!(c, ' '..='~' | '·' | '\u{2500}'..='\u{259f}' | '\u{2800}'..='\u{28ff}'))
}

/// Writes only what differs from `current`. crossterm would send even the 16 basic colours as
/// 256-colour codes.
fn write_style(style: Style, current: Option<Style>, out: &mut String) {
    if current == Some(style) {
        return;
    }
    out.push_str("\x1b[");
    let mut push = |codes: &[u8]| {
        for &code in codes {
            // This is most of the work of a frame in flight, for which `write!` is too slow.
            let digits = [code / 100, code / 10 % 10, code % 10].map(|it| char::from(b'0' + it));
            out.extend(&digits[usize::from(code < 100) + usize::from(code < 10)..]);
            out.push(';');
        }
    };
    let is_kept = |it: &Style| (it.bold, it.reverse) == (style.bold, style.reverse);
    let current = current.filter(is_kept).unwrap_or_else(|| {
        push(&[0]);
        push(if style.bold { &[1] } else { &[] });
        push(if style.reverse { &[7] } else { &[] });
        Style::default()
    });
    for (colour, old, base) in [(style.fg, current.fg, 30), (style.bg, current.bg, 40)] {
        match colour {
            _ if colour == old => {}
            None => push(&[base + 9]),
            Some(Colour::Index(basic @ 0..8)) => push(&[base + basic]),
            Some(Colour::Index(bright @ 8..16)) => push(&[base + 52 + bright]),
            Some(Colour::Index(index)) => push(&[base + 8, 5, index]),
            Some(Colour::Rgb([red, green, blue])) => push(&[base + 8, 2, red, green, blue]),
        }
    }
    out.pop();
    out.push('m');
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::text;

    fn canvas(strokes: &[(i32, &str)]) -> Canvas {
        let mut canvas = Canvas::new(12, 1, Style::default());
        for &(mut x, stroke) in strokes {
            for (glyph, columns) in text::glyphs(stroke) {
                canvas.put(x, 0, glyph, columns as i32, Style::default());
                x += columns as i32;
            }
        }
        canvas
    }

    #[test]
    fn only_what_changed_is_written() {
        let mut painter = Painter::default();
        painter.paint(canvas(&[(0, "abc")]));
        assert_eq!(painter.paint(canvas(&[(0, "abc")])), "");
        assert_eq!(painter.paint(canvas(&[(0, "abd")])), "\x1b[1;3H\x1b[0md");
    }

    #[test]
    fn a_terminal_that_widens_the_probe_is_painted_again_with_stand_ins() {
        let mut painter = Painter::default();
        let frame = || canvas(&[(0, "┌█a")]);
        painter.paint(frame());
        assert!(painter.take_cursor(6, 1) && !painter.take_cursor(9, 0));
        assert_eq!(painter.paint(frame()), "");
        assert!(painter.take_cursor(7, 1));
        assert_eq!(painter.paint(frame()), "\x1b[0m\x1b[2J\x1b[1;1H\x1b[0m+\x1b[0;7m \x1b[0ma");
    }

    /// Some pieces of text, each with the column at which it starts.
    fn strokes() -> impl Strategy<Value = Vec<(i32, &'static str)>> {
        let texts = vec!["ab", "한글", "e\u{301}x", "🚀", "\x1b[2J", " "];
        prop::collection::vec((0..11, prop::sample::select(texts)), 0..5)
    }

    proptest! {
        #![proptest_config(crate::base::testing::seeded_cases(200))]

        #[test]
        fn a_terminal_shows_each_pixel_in_its_colour(
            frames in prop::collection::vec(prop::collection::vec((0..5_usize, 0..3_u8, 0..3_u8, any::<bool>()), 12), 1..5)
        ) {
            let mut painter = Painter::default();
            let mut terminal = vt100::Parser::new(2.try_into().unwrap(), 12.try_into().unwrap(), 0);
            let colour = |number: u8| Some(Colour::Rgb([100 * number, 10 * number, number]));
            for cells in frames {
                let mut canvas = canvas(&[]);
                for (x, (glyph, fg, bg, bold)) in (0..).zip(cells) {
                    let style = Style { fg: colour(fg), bg: colour(bg), bold, reverse: false };
                    canvas.put(x, 0, [' ', '▀', '▄', '█', 'a'][glyph], 1, style);
                }
                terminal.process(painter.paint(canvas.clone()).as_bytes());
                for (x, cell) in (0..).zip(canvas.rows().flatten()) {
                    let shown = terminal.screen().cell(0, x).unwrap();
                    let lower = if shown.contents() == "▄" { shown.fgcolor() } else { shown.bgcolor() };
                    let expected = cell.pixels().map(|it| match it {
                        Some(Colour::Rgb([red, green, blue])) => vt100::Color::Rgb(red, green, blue),
                        _ => vt100::Color::Default,
                    });
                    prop_assert_eq!([shown.bgcolor(), lower], expected);
                }
            }
        }

        #[test]
        fn a_terminal_shows_each_canvas_whatever_overlaps(
            frames in prop::collection::vec(strokes(), 1..5)
        ) {
            let mut painter = Painter::default();
            let mut terminal = vt100::Parser::new(2.try_into().unwrap(), 12.try_into().unwrap(), 0);
            for strokes in &frames {
                let canvas = canvas(strokes);
                let expected = canvas.text();
                terminal.process(painter.paint(canvas).as_bytes());
                let shown = terminal.screen().contents();
                prop_assert_eq!(shown.trim_end(), expected.trim_end());
            }
        }
    }
}
