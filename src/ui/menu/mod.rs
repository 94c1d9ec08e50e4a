//! The menu, which reaches every way to play without a flag.

mod draw;
mod game_choice;
mod history;
mod join;
mod next_game;
mod picture_choice;
mod preferences;
mod replay;
mod setup;
mod title;

use super::command::{AppCommand, Command};
use super::dialog::Dialog;
use super::pictures::browser::WholeSet;
use super::screen::{Context, Flow, Screen};
use super::settings::Settings;
use crate::base::choices::GameKind;
use crate::base::text::sentence;
use crate::games::launch::{Launch, Setup};
use crate::host::options::Options;
use crate::pictures::import::Imported;
use crate::term::form::{Change, Form, Row};
use crate::term::frame::{Frame, wrap};
use crate::term::geometry::Rect;
use crate::term::headings::title_bar;
use crate::term::input::Input;
use crate::term::keymap::Hint;
use crate::term::theme::Tone;

const ABOUT: &str = "Two games for one keyboard, or for friends on one network: one of you hosts, \
    and the others join.";

/// The first page, from which every other is reached.
pub fn title() -> Box<dyn Screen> {
    show(title::Title)
}

/// The settings alone, for a guest, who has no menu.
pub fn preferences(context: &Context) -> Box<dyn Screen> {
    show(preferences::Preferences::new(context))
}

/// The page on which whoever hosts goes on from the `present` game.
pub fn next_game(present: Setup, other_options: Options, settings: &Settings) -> Box<dyn Screen> {
    show(next_game::NextGamePage::new(present, other_options, settings))
}

/// Where a page leads.
enum Destination {
    /// The first row of the same page, which is the button that goes on.
    FirstRow,
    Back,
    Setup(GameKind),
    Join,
    Preferences,
    History,
    Draw,
    /// Every picture of a set.
    WholeSet(Imported),
}

/// A page is a form. [`Shown`] makes a screen of it.
trait Page {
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
    ) -> Option<Destination>;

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

fn show<P: Page + 'static>(page: P) -> Box<dyn Screen> {
    Box::new(Shown { page, form: Form::default() })
}

impl<P: Page> Screen for Shown<P> {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        if self.page.intercept(input, context, out) {
            return Flow::Stay;
        }
        let change = self.form.input(input, &self.page.rows(context), out);
        let Some(destination) = change.and_then(|change| self.page.change(change, context, out))
        else {
            return Flow::Stay;
        };
        match destination {
            Destination::FirstRow => {
                self.form = Form::default();
                Flow::Stay
            }
            Destination::Back => Flow::Close,
            Destination::Setup(kind) => Flow::Open(show(setup::SetupPage::new(kind, context, out))),
            Destination::Join => Flow::Open(show(join::JoinPage::new(context))),
            Destination::Preferences => Flow::Open(preferences(context)),
            Destination::Draw => Flow::Open(show(draw::DrawPage::new())),
            Destination::WholeSet(set) => Flow::Open(Box::new(WholeSet::new(set))),
            Destination::History => {
                out.push(AppCommand::ReadHistory.into());
                Flow::Open(Box::new(history::HistoryPage::default()))
            }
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
fn start(launch: Result<Launch, String>, out: &mut Vec<Command>) {
    out.push(match launch {
        Ok(launch) => AppCommand::Start(Box::new(launch)).into(),
        Err(why) => not_yet(&why),
    });
}

fn not_yet(why: &str) -> Command {
    Command::open(Dialog::notice("Not yet", &sentence(why), None))
}
