//! What the pages of the menu share: each is a form, with a note on its selected row.

use crate::base::{Fallible, sentence};
use crate::games::Launch;
use crate::term::{Change, Form, Frame, Hint, Input, Rect, Row, Tone, title_bar, wrap};
use crate::ui::command::{AppCommand, Command};
use crate::ui::screen::{Context, Dialog, Flow, Screen};

const ABOUT: &str = "Two games for one keyboard, or for friends on one network: one of you hosts, \
    and the others join.";

/// A page is a form. [`Shown`] makes a screen of it.
pub trait Page {
    type Id: Clone + PartialEq;

    /// What the bottom row says that Esc does.
    const ESCAPE: &'static str = "back";
    const LISTS_HOSTS: bool = false;

    fn heading(&self) -> &'static str;

    /// Never empty.
    fn rows(&self, context: &Context) -> Vec<Row<Self::Id>>;

    fn change(
        &mut self,
        change: Change<Self::Id>,
        context: &Context,
        out: &mut Vec<Command>,
    ) -> Flow;

    fn back(&self, _: &mut Vec<Command>) -> Flow {
        Flow::Close
    }

    /// Draws anything else, and gives the room for the form.
    fn decorate(&self, _: &mut Frame, area: Rect, _: &Context) -> Rect {
        area.centred(64, area.height)
    }

    /// Takes an input before the form does, and says whether it did.
    fn intercept(&mut self, _: &Input, _: &Context, _: &mut Vec<Command>) -> bool {
        false
    }
}

struct Shown<P: Page> {
    page: P,
    form: Form<P::Id>,
}

pub fn show<P: Page + 'static>(page: P) -> Box<dyn Screen> {
    Box::new(Shown { page, form: Form::default() })
}

impl<P: Page> Screen for Shown<P> {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        if self.page.intercept(input, context, out) {
            return Flow::Stay;
        }
        let change = self.form.input(input, &self.page.rows(context), out);
        match change {
            Some(Change::Back) => self.page.back(out),
            Some(change) => self.page.change(change, context, out),
            None => Flow::Stay,
        }
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.form.keymap(&self.page.rows(context), P::ESCAPE).hints
    }

    fn about(&self, context: &Context) -> Option<&'static str> {
        if self.form.is_typing(&self.page.rows(context)) { None } else { Some(ABOUT) }
    }

    fn lists_hosts(&self) -> bool {
        P::LISTS_HOSTS
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let mut area = context.area;
        title_bar(frame, area.cut_top(1), self.page.heading());
        let mut area = area.centred(80, 26);
        let mut note_area = area.cut_bottom(2).inset(2, 0);
        let room = self.page.decorate(frame, area.part(2, 1, area.width - 4, area.height), context);
        let rows = self.page.rows(context);
        let note = self.form.draw(frame, room, &rows);
        for line in wrap(note, note_area.width) {
            frame.centre(note_area.cut_top(1), &line, Tone::Faint);
        }
    }
}

/// Starts what was asked for, or says why not.
pub fn start(launch: Fallible<Launch>, out: &mut Vec<Command>) {
    out.push(match launch {
        Ok(launch) => AppCommand::Start(Box::new(launch)).into(),
        Err(why) => not_yet(&why),
    });
}

pub fn not_yet(why: &str) -> Command {
    Command::open(Dialog::notice("Not yet", &sentence(why), None))
}
