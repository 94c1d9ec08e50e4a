//! A dialog as a screen.

use super::command::Command;
use super::screen::{Context, Flow, Layer, Screen};
use crate::term::frame::Frame;
use crate::term::input::Input;
use crate::term::keymap::Hint;

pub type Dialog = crate::term::dialog::Dialog<Command>;

impl Screen for Dialog {
    fn layer(&self) -> Layer {
        Layer::Dialog
    }

    fn asks_to_quit(&self) -> bool {
        self.first_command() == Some(&Command::Quit)
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.keymap().hints
    }

    fn input(&mut self, input: &Input, _: &Context, out: &mut Vec<Command>) -> Flow {
        if self.answer(input, out) { Flow::Close } else { Flow::Stay }
    }

    fn draw(&self, frame: &mut Frame, _: &Context) {
        self.draw(frame);
    }
}
