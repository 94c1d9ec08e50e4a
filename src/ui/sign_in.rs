//! Where a guest gives a name or a code, when the name that they logged in with will not do.

use super::ssh::SeatRequest;
use crate::base::{Fallible, Name, limits, sentence};
use crate::games::launch::parse_person;
use crate::term::{
    Change, Form, Frame, Hint, Input, Row, TextField, Tone, lettering, title_bar, wrap,
};
use crate::ui::command::Command;
use crate::ui::screen::{Context, Flow, Screen};

/// Room for a code with spaces in it.
const CODE_CHARS: usize = 24;
const WIDTH: i32 = 60;
const TALLEST: i32 = 24;

#[derive(Clone, PartialEq)]
enum Id {
    Kept(Name),
    Name,
    Play,
    Watch,
    Code,
    Settings,
}

pub struct SignIn {
    /// Why the guest is asked, in whole sentences.
    question: String,
    /// The seats that are kept for the guest's public key.
    kept: Vec<Name>,
    is_code_first: bool,
    is_for_server: bool,
    name: TextField,
    code: TextField,
    form: Form<Id>,
}

impl SignIn {
    pub fn new(question: String) -> Self {
        Self {
            question,
            kept: Vec::new(),
            is_code_first: false,
            is_for_server: false,
            name: TextField::new("", limits::NAME_CHARS),
            code: TextField::new("", CODE_CHARS),
            form: Form::default(),
        }
    }

    /// Offers the seats that are kept, or a new one under `name`.
    pub fn offering(self, kept: Vec<Name>, name: &str) -> Self {
        Self { kept, name: TextField::with_default(name, limits::NAME_CHARS), ..self }
    }

    /// For someone who is likelier to be coming back than to be new.
    pub fn with_code_first(self) -> Self {
        Self { is_code_first: true, ..self }
    }

    /// There a name is taken for good, or else for one visit, and the code is a recovery code.
    pub fn for_server(self) -> Self {
        Self { is_for_server: true, ..self }
    }

    fn rows(&self) -> Vec<Row<Id>> {
        let kept = self
            .kept
            .iter()
            .map(|name| Row::button(Id::Kept(name.clone()), &format!("Come back as {name}")));
        let mut rows: Vec<_> = kept.collect();
        let [code, play, watch] = match self.is_for_server {
            false => [
                (
                    "Your code",
                    "After a broken link, the code at the bottom of your screen gets your seat back.",
                ),
                ("Play", ""),
                ("Watch", "Look on without playing."),
            ],
            true => [
                (
                    "Your code",
                    "The recovery code that came with your name. If it is lost, an admin can make another.",
                ),
                ("Take this name", "It stays yours, with a rating, a streak and replays."),
                ("Only visit", "Play without a rating, and keep nothing."),
            ],
        };
        let code = Row::text(Id::Code, code.0, &self.code).note(code.1).apart();
        let as_newcomer = [
            Row::text(Id::Name, "Your name", &self.name).note("The others will see it.").apart(),
            Row::button(Id::Play, play.0).note(play.1),
            Row::button(Id::Watch, watch.0).note(watch.1),
        ];
        if self.is_code_first {
            rows.push(code);
            rows.extend(as_newcomer);
        } else {
            rows.extend(as_newcomer);
            rows.push(code);
        }
        let note = "Colours, keys, and plain characters if this screen looks garbled.";
        rows.push(Row::button(Id::Settings, "Settings").note(note).apart());
        rows
    }

    fn press(&self, id: Id) -> Fallible<Command> {
        let name = || parse_person(&self.name.text());
        Ok(match id {
            Id::Kept(name) => Command::SeatRequest(SeatRequest::Play(name)),
            Id::Name | Id::Play => Command::SeatRequest(SeatRequest::Play(name()?)),
            Id::Watch => Command::SeatRequest(SeatRequest::Watch(name()?)),
            Id::Code => Command::SeatRequest(SeatRequest::Return(self.code.text())),
            Id::Settings => Command::OpenSettings,
        })
    }
}

impl Screen for SignIn {
    fn input(&mut self, input: &Input, _: &Context, out: &mut Vec<Command>) -> Flow {
        match self.form.input(input, &self.rows(), out) {
            Some(Change::Edited(Id::Code, field)) => self.code = field,
            Some(Change::Edited(_, field)) => self.name = field,
            Some(Change::Pressed(id)) => match self.press(id) {
                Ok(command) => out.push(command),
                Err(why) => self.question = sentence(&why),
            },
            Some(Change::Back) => out.push(Command::Leave),
            Some(Change::Stepped(..)) | None => {}
        }
        Flow::Stay
    }

    fn hints(&self, _: &Context) -> Vec<Hint> {
        self.form.keymap(&self.rows(), "leave").hints
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let mut area = context.area;
        title_bar(frame, area.cut_top(1), "Welcome");
        let mut area = area.centred(WIDTH, (area.height - 2).min(TALLEST));
        let rows = self.rows();
        // The seats that are kept matter more than the heading.
        if self.kept.len() <= 2 {
            lettering::draw(frame, area.cut_top(5), "parlor", Tone::Accent);
            area.cut_top(1);
        }
        let mut note_area = area.cut_bottom(2);
        frame.paragraph(&mut area.cut_top(3).inset(2, 0), &self.question, Tone::Strong);
        for line in wrap(self.form.draw(frame, area, &rows), WIDTH) {
            frame.centre(note_area.cut_top(1), &line, Tone::Faint);
        }
    }
}
