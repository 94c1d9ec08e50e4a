//! Turns one canvas into the next with as few bytes as it can.

use std::fmt::Write;

use crossterm::Command;
use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};

use super::canvas::{Canvas, Cell};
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
            write_style(Style::default(), out)?;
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
                if cursor != Some(x) {
                    MoveTo(x, y).write_ansi(out)?;
                }
                self.write_cell(cell, &mut current_style, out)?;
                cursor = is_surely_narrow(cell).then_some(x + 1);
            }
        }
        Ok(())
    }

    /// `current_style` is the style that the terminal is in, where that is known.
    fn write_cell(
        &self,
        cell: &Cell,
        current_style: &mut Option<Style>,
        out: &mut String,
    ) -> std::fmt::Result {
        let stand_in = match cell.chars().next() {
            Some(glyph) if self.is_ambiguous_wide => narrow::stand_in(glyph, cell.style),
            _ => None,
        };
        let style = stand_in.as_ref().map_or(cell.style, |&(_, style)| style);
        if *current_style != Some(style) {
            write_style(style, out)?;
            *current_style = Some(style);
        }
        match stand_in {
            Some((text, _)) => {
                out.push_str(&text);
                out.extend(cell.chars().skip(1));
            }
            None => out.extend(cell.chars()),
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
