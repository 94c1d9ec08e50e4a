//! What a screen is given, and what it may ask for.

use super::dialog::Dialog;
use super::frame::Frame;
use super::geometry::Rect;
use super::input::Input;
use super::keymap::Hint;
use super::plan::Plan;
use super::settings::{Preference, Settings};
use crate::base::choices::Skill;
use crate::base::name::Name;
use crate::base::time::Time;

pub const MIN_WIDTH: i32 = 80;
pub const MIN_HEIGHT: i32 = 24;

/// Seats are numbered as the people at this terminal are.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Send(usize, String),
    /// Opens the line on which a seat talks.
    Talk(usize),
    /// Opens the line on which requests are typed.
    Order,
    Show(Box<Dialog>),
    /// Asks whether to stay, with these further choices.
    Pause(Vec<(String, Command)>),
    ChooseBot,
    AddBot(Skill),
    ChooseRemoval,
    Remove(Name),
    /// A seat's turn has come.
    Bell,
    /// A seat's notes have changed.
    KeepNotes(usize, String),
    Start(Box<Plan>),
    LoadPictures(String),
    Prefer(Preference),
    /// Leaves the game for the menu.
    Leave,
    /// Leaves a game that has ended badly, for this reason.
    Fail(String),
    Quit,
}

impl Command {
    pub fn send(seat: usize, request: impl ToString) -> Self {
        Self::Send(seat, request.to_string())
    }
}

/// What is true of the occasion, and is no part of any game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Venue {
    /// The addresses to give to friends, the likeliest first.
    pub addresses: Vec<String>,
    /// Others come and go, so there is a lobby to return to.
    pub is_open: bool,
    /// Bots can be added and players removed.
    pub is_in_charge: bool,
    pub is_tutorial: bool,
    /// Nothing that is sent has any effect.
    pub is_replay: bool,
}

pub struct Scene<'a, M> {
    /// A model for each person at this terminal. Never empty.
    pub seats: Vec<&'a M>,
    pub now: Time,
    pub venue: &'a Venue,
    pub settings: &'a Settings,
}

/// The screens of one game.
pub trait Screen {
    type Model;

    /// A few words on how to play, for the help.
    const ABOUT: &'static str;

    /// Follows the models and the time. It is called before anything else is.
    fn sync(&mut self, scene: &Scene<Self::Model>, out: &mut Vec<Command>);

    fn input(&mut self, input: &Input, scene: &Scene<Self::Model>, out: &mut Vec<Command>);

    fn hints(&self, scene: &Scene<Self::Model>) -> Vec<Hint>;

    fn draw(&mut self, frame: &mut Frame, area: Rect, scene: &Scene<Self::Model>);

    /// When it will look different although nothing has happened.
    fn deadline(&self, scene: &Scene<Self::Model>) -> Option<Time>;
}
