//! Turns one canvas into the next with as few bytes as it can.

use std::fmt::Write;

use crossterm::Command;
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};

use super::canvas::{Canvas, Cell};
use super::theme::Style;

#[derive(Debug, Default)]
pub struct Painter {
    shown: Canvas,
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

    fn write_changes(&mut self, canvas: &Canvas, out: &mut String) -> std::fmt::Result {
        if (canvas.width, canvas.height) != (self.shown.width, self.shown.height) {
            write_style(Style::default(), out)?;
            Clear(ClearType::All).write_ansi(out)?;
            self.shown = Canvas::new(canvas.width as u16, canvas.height as u16, Style::default());
        }
        let mut pen = None;
        for (y, (row, old)) in (0..).zip(canvas.rows().zip(self.shown.rows())) {
            let mut cursor = None;
            for (x, (cell, old)) in (0..).zip(row.iter().zip(old)) {
                if cell == old || cell.is_right_half() {
                    continue;
                }
                if cursor != Some(x) {
                    MoveTo(x, y).write_ansi(out)?;
                }
                if pen.replace(cell.style) != Some(cell.style) {
                    write_style(cell.style, out)?;
                }
                out.extend(cell.chars());
                cursor = is_surely_narrow(cell).then_some(x + 1);
            }
        }
        Ok(())
    }
}

/// After any other glyph the cursor is placed anew, in case the terminal measures it differently.
fn is_surely_narrow(cell: &Cell) -> bool {
    cell.chars()
        .all(|c| matches!(c, ' '..='~' | '·' | '\u{2500}'..='\u{259f}' | '\u{2800}'..='\u{28ff}'))
}

/// Written by hand because crossterm sends even the 16 basic colours as 256-colour codes.
fn write_style(style: Style, out: &mut String) -> std::fmt::Result {
    out.push_str("\x1b[0");
    out.push_str(if style.bold { ";1" } else { "" });
    out.push_str(if style.reverse { ";7" } else { "" });
    for (colour, base) in [(style.fg, 30), (style.bg, 40)] {
        match colour {
            None => {}
            Some(basic @ 0..8) => write!(out, ";{}", base + basic)?,
            Some(bright @ 8..16) => write!(out, ";{}", base + 52 + bright)?,
            Some(index) => write!(out, ";{};5;{index}", base + 8)?,
        }
    }
    out.write_char('m')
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

    proptest! {
        #![proptest_config(crate::base::dice::seeded_cases(200))]

        #[test]
        fn a_terminal_shows_each_canvas_whatever_overlaps(
            frames in prop::collection::vec(prop::collection::vec(
                (0..11, prop::sample::select(vec!["ab", "한글", "e\u{301}x", "🚀", "\x1b[2J", " "])), 0..5), 1..5)
        ) {
            let (mut painter, mut terminal) = (Painter::default(), vt100::Parser::new(2.try_into().unwrap(), 12.try_into().unwrap(), 0));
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
