//! The menu, which reaches every way to play without a flag.

mod join;
mod preferences;
mod setup;
mod title;

use std::net::SocketAddr;
use std::path::PathBuf;

use super::command::Command;
use super::form::{Change, Form, Row};
use super::frame::Frame;
use super::geometry::Rect;
use super::input::Input;
use super::keymap::Hint;
use super::settings::Settings;
use super::theme::Tone;
use crate::base::choices::GameKind;
use crate::base::name::Name;
use crate::games::plan::Plan;
use crate::host::discovery::Advert;
use crate::sense::picture::PictureSet;

pub const ABOUT: &str = "Two games for one keyboard, or for friends on one network: one of you hosts, and the others join.";

/// What the menu knows of the world.
#[derive(Clone, Debug)]
pub struct Surroundings {
    pub login: Name,
    /// Seats to go back to and games to continue, each with a few words on it.
    pub unfinished: Vec<(Plan, String)>,
    /// The last one that was made or watched.
    pub recording: Option<PathBuf>,
    pub hosts: Vec<(SocketAddr, Advert)>,
    pub pictures: Loading,
    pub settings_path: String,
}

/// How far the loading of a picture source has come.
#[derive(Clone, Debug, Default)]
pub enum Loading {
    #[default]
    Idle,
    Busy(String),
    Done(PictureSet),
}

pub struct Context<'a> {
    pub around: &'a Surroundings,
    pub settings: &'a Settings,
}

impl Context<'_> {
    fn name(&self) -> &Name {
        self.settings.name.as_ref().unwrap_or(&self.around.login)
    }
}

/// Where a page leads.
enum Destination {
    /// Of the same page, where the way onward is.
    FirstRow,
    Title,
    Setup(GameKind),
    Join,
    Preferences,
    Replay,
}

/// A page is a form. [`Shown`] does the rest.
trait Page {
    type Id: Clone + PartialEq;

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

/// A [`Shown`] of any page.
trait AnyPage {
    fn input(
        &mut self,
        input: &Input,
        context: &Context,
        out: &mut Vec<Command>,
    ) -> Option<Destination>;
    fn hints(&self, context: &Context, escape: &str) -> Vec<Hint>;
    fn is_typing(&self, context: &Context) -> bool;
    fn draw(&self, frame: &mut Frame, area: Rect, context: &Context);
}

fn show<P: Page + 'static>(page: P) -> Box<dyn AnyPage> {
    Box::new(Shown { page, form: Form::default() })
}

impl<P: Page> AnyPage for Shown<P> {
    fn input(
        &mut self,
        input: &Input,
        context: &Context,
        out: &mut Vec<Command>,
    ) -> Option<Destination> {
        if self.page.intercept(input, context, out) {
            return None;
        }
        let change = self.form.input(input, &self.page.rows(context))?;
        let destination = self.page.change(change, context, out);
        if let Some(Destination::FirstRow) = destination {
            self.form = Form::default();
        }
        destination
    }

    fn hints(&self, context: &Context, escape: &str) -> Vec<Hint> {
        self.form.keymap(&self.page.rows(context), escape).hints
    }

    fn is_typing(&self, context: &Context) -> bool {
        self.form.is_typing(&self.page.rows(context))
    }

    fn draw(&self, frame: &mut Frame, mut area: Rect, context: &Context) {
        let mut title = area.cut_top(1);
        frame.fill(title, Tone::Bar);
        frame.write(&mut title, " parlor ", Tone::BarKey);
        frame.write(&mut title, &format!(" {}", self.page.heading()), Tone::Bar);
        let mut area = area.centred(80, 26);
        let mut note_area = area.cut_bottom(2).inset(2, 0);
        let room = self.page.decorate(frame, area.part(2, 1, area.width - 4, area.height), context);
        let rows = self.page.rows(context);
        let note = self.form.draw(frame, room, &rows);
        for line in super::frame::wrap(note, note_area.width) {
            frame.centre(note_area.cut_top(1), &line, Tone::Faint);
        }
    }
}

pub struct Menu {
    title: Box<dyn AnyPage>,
    /// Over the title.
    page: Option<Box<dyn AnyPage>>,
    is_joining: bool,
}

impl Menu {
    pub fn new() -> Self {
        Self { title: show(title::Title), page: None, is_joining: false }
    }

    fn top(&self) -> &dyn AnyPage {
        self.page.as_deref().unwrap_or(&*self.title)
    }

    /// Whether the list of hosts on the LAN is on screen.
    pub fn is_looking_for_hosts(&self) -> bool {
        self.is_joining
    }

    pub fn is_typing(&self, context: &Context) -> bool {
        self.top().is_typing(context)
    }

    pub fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) {
        let Some(destination) =
            self.page.as_mut().unwrap_or(&mut self.title).input(input, context, out)
        else {
            return;
        };
        self.page = match destination {
            Destination::FirstRow => return,
            Destination::Title => None,
            Destination::Setup(kind) => Some(show(setup::SetupPage::new(kind, context))),
            Destination::Join => Some(show(join::JoinPage::new(context))),
            Destination::Preferences => Some(show(preferences::Preferences::new(context))),
            Destination::Replay => Some(show(title::ReplayPage::new(context))),
        };
        self.is_joining = matches!(destination, Destination::Join);
    }

    pub fn hints(&self, context: &Context) -> Vec<Hint> {
        self.top().hints(context, if self.page.is_some() { "back" } else { "quit" })
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, context: &Context) {
        self.top().draw(frame, area, context);
    }
}

/// Starts what was asked for, or says why not.
fn start(plan: Result<Plan, String>, out: &mut Vec<Command>) {
    out.push(match plan {
        Ok(plan) => Command::Start(plan.into()),
        Err(why) => Command::Show(
            super::dialog::Dialog::notice("Not yet", &crate::base::text::sentence(&why), None)
                .into(),
        ),
    });
}
