//! A box that asks something, over whatever is on the screen.

use super::frame::{Frame, columns, wrap};
use super::input::{Input, Key, Spot, cycled};
use super::keymap::Keymap;
use super::theme::Tone;

const MOST_ROWS: usize = 10;

/// `C` is the command that a choice gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Dialog<C> {
    title: String,
    text: String,
    /// One with no command only closes the box.
    choices: Vec<(String, Option<C>)>,
    on_escape: Option<C>,
    selected: usize,
}

#[derive(Clone, Copy)]
pub enum Action {
    Step(i32),
    Choose,
    Escape,
}

impl<C: Clone> Dialog<C> {
    pub fn new(title: &str, text: &str) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            choices: Vec::new(),
            on_escape: None,
            selected: 0,
        }
    }

    /// Something to read. However it is closed, `then` follows.
    pub fn notice(title: &str, text: &str, then: Option<C>) -> Self {
        Self::new(title, text).choice("OK", then.clone()).on_escape(then)
    }

    pub fn with_text(self, text: &str) -> Self {
        Self { text: text.into(), ..self }
    }

    pub fn on_escape(self, command: Option<C>) -> Self {
        Self { on_escape: command, ..self }
    }

    pub fn choice(mut self, label: &str, command: Option<C>) -> Self {
        self.choices.push((label.into(), command));
        self
    }

    pub fn choices(mut self, choices: impl IntoIterator<Item = (String, C)>) -> Self {
        for (label, command) in choices {
            self.choices.push((label, Some(command)));
        }
        self
    }

    pub fn keymap(&self) -> Keymap<Action> {
        let mut keys = Keymap::new();
        if self.choices.len() > 1 {
            keys.arrows(|columns, rows| Action::Step(columns + rows), "move");
            keys.bind(&[Key::Tab], Action::Step(1), "next").quietly();
        }
        keys.bind(&[Key::Enter], Action::Choose, "choose");
        keys.esc(Action::Escape, "back");
        keys
    }

    pub fn first_command(&self) -> Option<&C> {
        self.choices.first()?.1.as_ref()
    }

    /// Says whether the box is to close.
    pub fn answer(&mut self, input: &Input, out: &mut Vec<C>) -> bool {
        let action = match *input {
            Input::Hover(Spot::Row(row)) | Input::Click(Spot::Row(row)) => {
                self.selected = row;
                matches!(input, Input::Click(_)).then_some(Action::Choose)
            }
            Input::Scroll(rows) => Some(Action::Step(rows)),
            _ => self.keymap().action(input),
        };
        let command = match action {
            Some(Action::Choose) => {
                self.choices.get(self.selected).and_then(|(_, command)| command.clone())
            }
            Some(Action::Escape) => self.on_escape.clone(),
            Some(Action::Step(steps)) => {
                self.selected = cycled(self.selected, steps, self.choices.len());
                return false;
            }
            None => return false,
        };
        out.extend(command);
        true
    }

    pub fn draw(&self, frame: &mut Frame) {
        let labels = self.choices.iter().map(|(label, _)| label.as_str());
        let longest = self.text.lines().chain(labels).map(columns).max().unwrap_or(0);
        let widest = if self.text.lines().count() > 3 { 72 } else { 56 };
        let width = (longest + 4).clamp(36, widest);
        let text_rows =
            if self.text.is_empty() { 0 } else { wrap(&self.text, width).len() as i32 + 1 };
        let rows = self.choices.len().min(MOST_ROWS) as i32;
        let mut inside = frame.window(&self.title, width, text_rows + rows);
        let list = inside.cut_bottom(rows);
        inside.cut_bottom(1);
        frame.paragraph(&mut inside, &self.text, Tone::Text);
        let first = self.selected / MOST_ROWS * MOST_ROWS;
        for (line, (row, (label, _))) in
            list.rows().zip(self.choices.iter().enumerate().skip(first))
        {
            super::form::draw_row(frame, line, row, label, row == self.selected);
        }
    }
}
