//! A line being typed, over whatever is on the screen.

use super::frame::{Frame, wrap};
use super::input::{Input, Key};
use super::keymap::Keymap;
use super::messages;
use super::text_field::TextField;
use super::theme::Tone;
use crate::base::limits;
use crate::base::person::PersonId;
use crate::host::view::RoomView;

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Talk(PersonId),
    Order,
    /// Each with what the host said of the last try.
    Password(String),
    Name(String),
}

#[derive(Clone, Debug)]
pub struct Prompt {
    pub purpose: Purpose,
    pub field: TextField,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reply {
    Submit,
    Cancel,
}

impl Prompt {
    pub fn new(purpose: Purpose) -> Self {
        let field = match purpose {
            Purpose::Talk(_) | Purpose::Order => TextField::new("", limits::CHAT_CHARS),
            Purpose::Password(_) => TextField::secret(),
            Purpose::Name(_) => TextField::new("", limits::NAME_CHARS),
        };
        Self { purpose, field }
    }

    pub fn keymap() -> Keymap<Reply> {
        let mut keys = Keymap::new();
        keys.bind(&[Key::Enter], Reply::Submit, "send").bind(&[Key::Esc], Reply::Cancel, "back");
        keys
    }

    pub fn input(&mut self, input: &Input) -> Option<Reply> {
        if self.field.edit(input) { None } else { Self::keymap().action(input) }
    }

    /// `room` is that of the seat that is typing.
    pub fn draw(&self, frame: &mut Frame, room: Option<&RoomView>) {
        frame.cover_spots();
        let mut above_keys = frame.area();
        above_keys.cut_bottom(1);
        let (mut line, label) = match (&self.purpose, room) {
            (Purpose::Talk(_), Some(room)) => {
                let mut inside = frame
                    .panel(above_keys.cut_bottom(8), "Talk", Tone::Accent, Tone::Strong)
                    .inset(1, 0);
                let line = inside.cut_bottom(1);
                messages::draw(frame, inside, room.messages.iter());
                (line, format!("{}: ", room.me))
            }
            (Purpose::Talk(_) | Purpose::Order, _) => (above_keys.cut_bottom(1), ":".into()),
            (Purpose::Password(why) | Purpose::Name(why), _) => {
                let label = if matches!(self.purpose, Purpose::Name(_)) {
                    "Another name"
                } else {
                    "Password"
                };
                let mut inside = frame.window("Joining", 50, wrap(why, 50).len() as i32 + 2);
                frame.paragraph(&mut inside, why, Tone::Text);
                (inside.cut_bottom(1), format!("{label}: "))
            }
        };
        frame.fill(line, Tone::Text);
        frame.write(&mut line, &label, Tone::Accent);
        self.field.draw(frame, line, Tone::Text, true);
    }
}
