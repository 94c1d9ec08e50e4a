//! A line being typed, over whatever is on the screen.

use super::command::{Command, Purpose};
use super::game_screen::HostingInfo;
use super::messages;
use super::screen::{Context, Flow, Layer, Screen};
use crate::base::{PersonId, limits, sentence};
use crate::games::launch::parse_person;
use crate::term::{Frame, Hint, Input, Key, Keymap, Payload, Rect, TextField, Tone, wrap};
use crate::ui::command::Answer;
use crate::wire::RoomView;
use crate::wire::protocol::Request;

pub const TALK: Key = Key::Char('t');

/// Offers the key that opens the line for talk, but not in a replay, where nobody would hear.
pub fn bind_talk<A: Clone>(keys: &mut Keymap<A>, action: A, hosting: &HostingInfo) {
    if !hosting.is_replay {
        keys.bind(&[TALK], action, "talk");
    }
}

#[derive(Clone, Debug)]
pub struct Prompt {
    purpose: Purpose,
    field: TextField,
}

#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Submit,
    Cancel,
}

fn keymap() -> Keymap<Reply> {
    let mut keys = Keymap::new();
    keys.bind(&[Key::Enter], Reply::Submit, "send").esc(Reply::Cancel, "back");
    keys
}

impl Prompt {
    pub fn new(purpose: Purpose) -> Self {
        let field = match purpose {
            Purpose::Talk(_) | Purpose::Order => TextField::new("", limits::CHAT_CHARS),
            Purpose::Password(_) => TextField::secret(),
            Purpose::Name(_) | Purpose::Rename(_) => TextField::new("", limits::NAME_CHARS),
        };
        Self { purpose, field }
    }

    pub fn with_draft(person: PersonId, draft: TextField) -> Self {
        Self { purpose: Purpose::Talk(person), field: draft }
    }

    /// `typed` is none if the prompt was cancelled or left empty.
    fn finish(&mut self, typed: Option<String>, context: &Context, out: &mut Vec<Command>) -> Flow {
        // While the link is down the words would be lost, so they stay a draft.
        let is_online = context.game.as_ref().is_some_and(|game| !game.is_offline());
        match (&self.purpose, typed) {
            (&Purpose::Talk(person), Some(said)) if is_online => {
                out.push(Command::send(person, Request::Say(&said)));
            }
            (&Purpose::Talk(person), _) => out.push(Command::KeepDraft(person, self.field.clone())),
            (Purpose::Order, Some(line)) => {
                return Flow::CloseWith(Input::Answer(Payload::new(line)));
            }
            (&Purpose::Rename(person), Some(name)) => {
                out.push(Command::send(person, Request::Rename(&name)));
            }
            (Purpose::Order | Purpose::Rename(_), None) => {}
            (Purpose::Password(_), Some(password)) => {
                out.push(Command::Answer(Answer::Password(password)))
            }
            (Purpose::Password(why), None) => {
                out.push(Command::Fail(format!("{why} Give it with --password")));
            }
            (Purpose::Name(_), Some(name)) => match parse_person(&name) {
                Ok(name) => out.push(Command::Answer(Answer::Name(name))),
                Err(why) => {
                    self.purpose = Purpose::Name(sentence(&why));
                    return Flow::Stay;
                }
            },
            (Purpose::Name(why), None) => {
                out.push(Command::Fail(format!("{why} Choose another with --name")));
            }
        }
        Flow::Close
    }
}

impl Screen for Prompt {
    fn layer(&self) -> Layer {
        Layer::Prompt
    }

    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        if self.field.edit(input) {
            return Flow::Stay;
        }
        match keymap().action(input) {
            Some(Reply::Submit) => self.finish(self.field.filled(), context, out),
            // A failure would end a parlor that flags started, which one stray Esc must not do.
            Some(Reply::Cancel)
                if matches!(self.purpose, Purpose::Password(_) | Purpose::Name(_)) =>
            {
                out.push(Command::Leave);
                Flow::Close
            }
            Some(Reply::Cancel) => self.finish(None, context, out),
            None => Flow::Stay,
        }
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        keymap().hints
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        frame.cover_spots();
        let mut area = context.area;
        let (mut line, label) = match &self.purpose {
            &Purpose::Talk(person) => match room_of(person, context) {
                Some(room) => {
                    (draw_talk(frame, area.cut_bottom(8), room), format!("{}: ", room.me))
                }
                None => (area.cut_bottom(1), ":".into()),
            },
            Purpose::Order => (area.cut_bottom(1), ":".into()),
            Purpose::Password(why) => (draw_question(frame, "Joining", why), "Password: ".into()),
            Purpose::Name(why) => (draw_question(frame, "Joining", why), "Another name: ".into()),
            Purpose::Rename(_) => {
                let why = "Your points stay yours.";
                (draw_question(frame, "Change your name", why), "New name: ".into())
            }
        };
        frame.fill(line, Tone::Text);
        frame.write(&mut line, &label, Tone::Accent);
        self.field.draw(frame, line, Tone::Text, true);
    }
}

fn room_of<'a>(person: PersonId, context: &'a Context) -> Option<&'a RoomView> {
    Some(context.game.as_ref()?.people.get(person)?.room())
}

/// Draws the conversation so far, and gives the line to type on.
fn draw_talk(frame: &mut Frame, area: Rect, room: &RoomView) -> Rect {
    let mut inside = frame.panel(area, "Talk").inset(1, 0);
    let line = inside.cut_bottom(1);
    messages::draw(frame, inside, room.messages.iter());
    line
}

/// Draws what is asked, and gives the line to type on.
fn draw_question(frame: &mut Frame, title: &str, why: &str) -> Rect {
    const WIDTH: i32 = 50;
    let mut inside = frame.window(title, WIDTH, wrap(why, WIDTH).len() as i32 + 2);
    frame.paragraph(&mut inside, why, Tone::Text);
    inside.cut_bottom(1)
}
