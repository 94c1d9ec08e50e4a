//! What a screen is given, and what it may ask for.

use super::dialog::Dialog;
use super::settings::Preference;
use crate::base::choices::Skill;
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::games::plan::Plan;
use crate::sense::notes::SavedNotes;

pub const MIN_WIDTH: i32 = 80;
pub const MIN_HEIGHT: i32 = 24;

/// Seats are numbered as the people at this terminal are.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Send(PersonId, String),
    /// Opens the line on which a seat talks.
    Talk(PersonId),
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
    KeepNotes(PersonId, SavedNotes),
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
    pub fn open(dialog: Dialog) -> Self {
        Self::Show(Box::new(dialog))
    }

    pub fn send(seat: PersonId, request: impl ToString) -> Self {
        Self::Send(seat, request.to_string())
    }
}
