//! What every screen is given, and what it has to offer: a menu page, a game, a dialog or a prompt.

use super::command::Command;
use super::game_screen::{Attention, HostingInfo};
use super::keys_down::KeysDown;
use super::menu_data::MenuData;
use super::playback::Playback;
use super::settings::Settings;
use crate::base::{Name, PerPerson, Time};
use crate::games::Model;
use crate::sense::SavedNotes;
use crate::term::{Frame, Hint, Input, Rect, Theme};

/// Everything that a screen may look at.
pub struct Context<'a> {
    /// In a replay, this is the position in the recording.
    pub now: Time,
    pub settings: &'a Settings,
    pub theme: Theme,
    /// The whole terminal but the bottom row, which shows the keys.
    pub area: Rect,
    pub menu_data: &'a MenuData,
    pub keys_down: &'a KeysDown,
    /// None in the menu.
    pub game: Option<GameView<'a>>,
}

impl Context<'_> {
    /// The name that the person plays under, unless they type another.
    pub fn name(&self) -> &Name {
        self.settings.name.as_ref().unwrap_or(&self.menu_data.login)
    }
}

/// The game that is being played, joined or replayed.
pub struct GameView<'a> {
    /// A model for each person at this terminal. It is empty until they all have one.
    pub people: PerPerson<&'a Model>,
    /// What each person had crossed off when they last left this game.
    pub notes: &'a PerPerson<SavedNotes>,
    pub hosting: &'a HostingInfo,
    /// What is wrong with the link, if anything is.
    pub banner: Option<String>,
    pub playback: Option<Playback>,
}

impl GameView<'_> {
    /// Whether no answer can be expected from the host at present.
    pub fn is_offline(&self) -> bool {
        self.banner.is_some() || self.people.is_empty()
    }
}

/// How a screen lies on those beneath it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layer {
    /// It fills the terminal and hides them.
    Page,
    /// It is drawn over them, and a game goes on beneath it.
    Prompt,
    /// It is drawn over them, and a game with no network waits until it is closed.
    Dialog,
}

/// What becomes of the stack after an input.
pub enum Flow {
    Stay,
    Open(Box<dyn Screen>),
    Close,
    /// Closes the screen, and gives this input to the one beneath it.
    CloseWith(Input),
}

pub trait Screen {
    fn layer(&self) -> Layer {
        Layer::Page
    }

    /// Only the top screen gets input.
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow;

    /// The keys that act now, for the bottom row and the help.
    fn hints(&self, context: &Context) -> Vec<Hint>;

    fn draw(&self, frame: &mut Frame, context: &Context);

    /// A few words for the help. A screen that gives none receives `?` like any other key.
    fn about(&self, _: &Context) -> Option<&'static str> {
        None
    }

    /// Catches up with the context after it has changed. It can send nothing.
    fn update(&mut self, _: &Context) -> Attention {
        Attention::NotNeeded
    }

    /// Gives the commands that are due without a key being pressed.
    fn tick(&mut self, _: &Context, _: &mut Vec<Command>) {}

    /// When it will look different, or have a command to give, although nothing has happened.
    fn deadline(&self, _: &Context) -> Option<Time> {
        None
    }

    /// Whether keys now act from press to release.
    fn is_flying(&self, _: &Context) -> bool {
        false
    }

    /// Time has run backwards, in a replay.
    fn rewind(&mut self) {}

    /// Whether it lists the hosts on the LAN, which are looked for only while it does.
    fn lists_hosts(&self) -> bool {
        false
    }

    /// Whether it is the question that a second Ctrl-C answers.
    fn asks_to_quit(&self) -> bool {
        false
    }
}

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
