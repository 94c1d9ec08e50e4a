//! A screen that is drawn in one process and shown by another, as lines of text.
//!
//! Only cells travel, so the far end can make the terminal do nothing but show them.

use std::fmt::Write;

use super::canvas::{Canvas, Cell, Rendered};
use super::colour::{Colour, Depth};
use super::input::{Key, RawInput};
use super::theme::{Abilities, Finding, Style};
use crate::base::encoding::{displayed, lines, record};
use crate::base::{limits, text};

displayed!(Colour, Depth, Finding);
record!(Abilities { depth, ascii, is_light, is_slow });
record!(Style { fg, bg, bold, reverse });

lines!(
    /// From the person's end.
    Request {
        "terminal" => Terminal { columns: u16, rows: u16, abilities: Abilities },
        "found" => Found(finding: Finding),
        /// The answer to `ask`.
        "seen" => Seen,
        "char" => Char(code: u32),
        "ctrl" => Ctrl(code: u32),
        "alt" => Alt(code: u32),
        "key" => Key(name: String),
        "held" => Held(name: String),
        "down" => Down(name: String),
        "up" => Up(name: String),
        "all-up" => AllUp,
        "paste" => Paste(text: String),
        "point" => Point(x: u16, y: u16),
        "click" => Click(x: u16, y: u16),
        "drag" => Drag(x: u16, y: u16),
        "scroll" => Scroll(is_down: bool),
    }
);

lines!(Event {
    /// A blank screen of this size.
    "size" => Size(columns: u16, rows: u16),
    "cells" => Cells(x: u16, y: u16, style: Style, text: String),
    /// What came since the last one is whole. One answers every input.
    "frame" => Frame(rings_bell: bool, is_flying: bool),
    "ask" => Ask,
    /// A line to leave in the terminal.
    "line" => Line(text: String),
    "end" => End(is_well: bool),
});

const WORD_KEYS: [(Key, &str); 2] = [(Key::WordLeft, "WordLeft"), (Key::WordRight, "WordRight")];

fn name_of(key: Key) -> String {
    let by_words = WORD_KEYS.iter().find(|(it, _)| *it == key);
    by_words.map_or(key.to_string(), |&(_, name)| name.into())
}

fn key_named(name: &str) -> Option<Key> {
    let by_words = WORD_KEYS.iter().find(|(_, it)| *it == name).map(|&(key, _)| key);
    let letter = name.parse().ok().map(Key::Char);
    by_words
        .or(letter)
        .or(name.parse().ok())
        .filter(|key| !matches!(*key, Key::Char(c) if text::is_control(c)))
}

impl Request {
    pub fn of(input: RawInput) -> Self {
        match input {
            RawInput::Key(Key::Char(c)) => Self::Char(c.into()),
            RawInput::Key(Key::Ctrl(c)) => Self::Ctrl(c.into()),
            RawInput::Key(Key::Alt(c)) => Self::Alt(c.into()),
            RawInput::Key(key) => Self::Key(name_of(key)),
            RawInput::Down(key) => Self::Down(name_of(key)),
            RawInput::Up(key) => Self::Up(name_of(key)),
            RawInput::AllUp => Self::AllUp,
            RawInput::Found(finding) => Self::Found(finding),
            RawInput::Held(key) => Self::Held(key.to_string()),
            RawInput::Paste(pasted) => Self::Paste(text::clean_to(
                &pasted.replace(char::is_whitespace, " "),
                limits::CHAT_CHARS,
            )),
            RawInput::Point(x, y) => Self::Point(x as u16, y as u16),
            RawInput::Click(x, y) => Self::Click(x as u16, y as u16),
            RawInput::Drag(x, y) => Self::Drag(x as u16, y as u16),
            RawInput::Scroll(rows) => Self::Scroll(rows > 0),
        }
    }

    pub fn into_input(self) -> Option<RawInput> {
        let letter = |code| char::from_u32(code).filter(|&c| !text::is_control(c));
        Some(match self {
            Self::Terminal { .. } | Self::Seen => return None,
            Self::Char(code) => RawInput::Key(Key::Char(letter(code)?)),
            Self::Ctrl(code) => RawInput::Key(Key::Ctrl(letter(code)?)),
            Self::Alt(code) => RawInput::Key(Key::Alt(letter(code)?)),
            Self::Key(name) => RawInput::Key(key_named(&name)?),
            Self::Down(name) => RawInput::Down(key_named(&name)?),
            Self::Up(name) => RawInput::Up(key_named(&name)?),
            Self::AllUp => RawInput::AllUp,
            Self::Found(finding) => RawInput::Found(finding),
            Self::Held(name) => RawInput::Held(name.parse().ok()?),
            Self::Paste(pasted) => RawInput::Paste(pasted),
            Self::Point(x, y) => RawInput::Point(x.into(), y.into()),
            Self::Click(x, y) => RawInput::Click(x.into(), y.into()),
            Self::Drag(x, y) => RawInput::Drag(x.into(), y.into()),
            Self::Scroll(is_down) => RawInput::Scroll(if is_down { 1 } else { -1 }),
        })
    }
}

fn blank(columns: u16, rows: u16) -> Canvas {
    Canvas::new(
        columns.min(limits::GUEST_TERMINAL.0),
        rows.min(limits::GUEST_TERMINAL.1),
        Style::default(),
    )
}

/// The lines that turn `shown` into the new canvas.
pub fn frame(shown: &mut Canvas, Rendered { canvas, rings_bell, is_flying }: Rendered) -> String {
    let mut lines = String::new();
    // Writing to a String cannot fail.
    let mut add = |event: Event| _ = writeln!(lines, "{event}");
    if (shown.width, shown.height) != (canvas.width, canvas.height) {
        *shown = blank(canvas.width as u16, canvas.height as u16);
        add(Event::Size(canvas.width as u16, canvas.height as u16));
    }
    for (y, (old, new)) in
        (0..).zip(shown.rows().zip(canvas.rows())).filter(|(_, (old, new))| old != new)
    {
        let mut x = 0;
        for run in new.chunk_by(|one, next| one.style == next.style) {
            let is_changed = |index: &usize| run[*index] != old[x + index];
            if let (Some(first), Some(last)) =
                ((0..run.len()).find(is_changed), (0..run.len()).rfind(is_changed))
            {
                let first = first.saturating_sub(run[first].is_right_half().into());
                let text = run[first..=last].iter().flat_map(Cell::chars).collect();
                add(Event::Cells((x + first) as u16, y, run[0].style, text));
            }
            x += run.len();
        }
    }
    add(Event::Frame(rings_bell, is_flying));
    *shown = canvas;
    lines
}

/// Takes in `size` or `cells`.
pub fn apply(event: &Event, canvas: &mut Canvas) {
    match *event {
        Event::Size(columns, rows) => *canvas = blank(columns, rows),
        Event::Cells(x, y, style, ref cells) => {
            let mut x = i32::from(x);
            for (glyph, columns) in text::glyphs(cells) {
                canvas.put(x, y.into(), glyph, columns as i32, style);
                x += columns as i32;
            }
        }
        Event::Frame(..) | Event::Ask | Event::Line(_) | Event::End(_) => {}
    }
}

/// As much of `canvas` as a terminal of this size shows.
pub fn fitted(canvas: &Canvas, columns: u16, rows: u16) -> Canvas {
    let mut fitted = Canvas::new(columns, rows, Style::default());
    for (y, row) in (0..).zip(canvas.rows()) {
        for (x, cell) in (0..).zip(row) {
            apply(&Event::Cells(x, y, cell.style, cell.chars().collect()), &mut fitted);
        }
    }
    fitted
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::{Frame, Scheme, Theme, Tone};

    #[test]
    fn each_frame_arrives_as_it_was_drawn() {
        let (mut shown, mut far) = (Canvas::default(), Canvas::default());
        for (width, words) in
            [(12, "a:b 한글 e\u{301}"), (12, "a:한b글  x"), (12, " 글한"), (7, "한글한글")]
        {
            let theme = Theme::new(Abilities::new(Depth::True, false), Scheme::Dark);
            let mut drawn = Frame::new(width, 2, theme, None);
            drawn.text(drawn.area(), words, Tone::Accent);
            let canvas = drawn.finish().0;
            for line in frame(
                &mut shown,
                Rendered { canvas: canvas.clone(), rings_bell: false, is_flying: false },
            )
            .lines()
            {
                apply(&Event::parse(line).unwrap(), &mut far);
            }
            assert_eq!((&far, &fitted(&far, width, 2)), (&canvas, &canvas));
        }
    }

    #[test]
    fn no_escape_sequence_gets_through() {
        let mut canvas = blank(9, 1);
        apply(&Event::parse("cells:0:0:::0:0:a\x1b[2J\u{9b}b").unwrap(), &mut canvas);
        assert_eq!(canvas.text(), "a[2Jb\n");
    }

    #[test]
    fn every_kind_of_input_arrives_as_it_was() {
        let keys = [
            Key::Char('Ж'),
            Key::Char(':'),
            Key::Ctrl('c'),
            Key::Alt('d'),
            Key::WordLeft,
            Key::BackTab,
        ];
        let others = [
            RawInput::Held(Key::SPACE),
            RawInput::Down(Key::Char(':')),
            RawInput::Up(Key::Left),
            RawInput::Down(Key::SPACE),
            RawInput::Found(Finding::Light),
            RawInput::Paste("a: b".into()),
            RawInput::Drag(3, 4),
            RawInput::Scroll(-1),
        ];
        for input in keys.map(RawInput::Key).into_iter().chain(others) {
            let line = Request::of(input.clone()).to_string();
            assert_eq!(Request::parse(&line).unwrap().into_input(), Some(input));
        }
    }
}
