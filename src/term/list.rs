//! Lines to choose among, in pages, and a row of tabs to go above them.

use super::form::draw_row;
use super::frame::Frame;
use super::geometry::Rect;
use super::input::{Input, Key, Spot};
use super::keymap::{Hint, Keymap};
use super::theme::Tone;

#[derive(Default)]
pub struct List {
    pub selected: usize,
}

#[derive(Clone)]
struct Tab(usize);

fn keymap() -> Keymap<i32> {
    let mut keys = Keymap::new();
    keys.group(
        "↑↓",
        [(Key::Up, -1), (Key::Down, 1), (Key::PageUp, -10), (Key::PageDown, 10)],
        "move",
    );
    keys
}

impl List {
    pub fn hints() -> Vec<Hint> {
        keymap().hints
    }

    /// Moves among so many lines. Gives the input back, with Enter in place of a click on a line.
    pub fn input(&mut self, input: &Input, lines: usize) -> Input {
        let step = match *input {
            Input::Hover(Spot::Row(row)) | Input::Click(Spot::Row(row)) => {
                row as i32 - self.selected as i32
            }
            Input::Scroll(rows) => rows,
            _ => keymap().action(input).unwrap_or(0),
        };
        self.selected =
            self.selected.saturating_add_signed(step as isize).min(lines.saturating_sub(1));
        if let Input::Click(Spot::Row(_)) = input { Input::Key(Key::Enter) } else { input.clone() }
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, lines: &[String]) {
        let page = area.height.max(1) as usize;
        let selected = self.selected.min(lines.len().saturating_sub(1));
        for (line, (row, text)) in
            area.rows().zip(lines.iter().enumerate().skip(selected / page * page))
        {
            draw_row(frame, line, row, text, row == selected);
        }
    }

    pub fn draw_tabs<'a>(
        frame: &mut Frame,
        mut line: Rect,
        labels: impl Iterator<Item = &'a str>,
        shown: usize,
    ) {
        for (index, label) in labels.enumerate() {
            line.cut_left(1);
            let (label, tone) = match index == shown {
                true => (format!("[{label}]"), Tone::Accent),
                false => (format!(" {label} "), Tone::Text),
            };
            frame.link(&mut line, &label, tone, Spot::of(Tab(index)));
        }
    }

    pub fn clicked_tab(input: &Input) -> Option<usize> {
        if let Input::Click(spot) = input { spot.get().map(|Tab(index)| index) } else { None }
    }
}
