//! What a screen may ask for. Reading a key gives commands, and only commands change the game.

use super::playback::Control;
use super::settings::Preference;
use super::ssh::SeatRequest;
use crate::base::choices::Skill;
use crate::base::name::Name;
use crate::base::person::PersonId;
use crate::games::launch::{Launch, Setup};
use crate::host::referee::Direction;
use crate::pictures::import::Import;
use crate::pictures::picture::PictureSet;
use crate::sense::notes::SavedNotes;
use crate::term::completion::CompletePath;
use crate::term::dialog::Dialog;
use crate::term::text_field::TextField;

pub const MIN_WIDTH: i32 = 80;
pub const MIN_HEIGHT: i32 = 24;

/// What any frontend can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Sends a request to the host, from this person's seat.
    Send(PersonId, String),
    /// Opens the line on which a person talks.
    Talk(PersonId),
    /// Keeps words that were not sent, for the next time that this person talks.
    KeepDraft(PersonId, TextField),
    /// Opens the line on which requests are typed.
    Order,
    /// Opens the line on which a person types another name.
    Rename(PersonId),
    Show(Box<Dialog<Command>>),
    /// Opens the menu of a game, with these further choices.
    Pause(Vec<(String, Command)>),
    ChooseBot,
    Bell,
    /// A person's notes have changed.
    KeepNotes(PersonId, SavedNotes),
    Prefer(Preference),
    OpenSettings,
    /// Draws with ASCII only, or not, until the frontend ends.
    UseAscii(bool),
    /// A guest asks for a seat.
    SeatRequest(SeatRequest),
    /// Tries again to join, with the password that the host asked for.
    GivePassword(String),
    /// Tries again to join, under another name.
    GiveName(Name),
    /// Tries again to join, although the host's key has changed to this one.
    TrustKey(String),
    Replay(Control),
    /// Leaves the game for the menu.
    Leave,
    /// Leaves a game that has ended badly, for this reason.
    Fail(String),
    Quit,
    AppCommand(AppCommand),
}

/// What needs files, the network or the table. A frontend has none of those, so it passes these
/// on to the program that holds it.
#[derive(Clone, Debug, PartialEq)]
pub enum AppCommand {
    Start(Box<Launch>),
    LoadPictures(Import),
    /// Writes the editor's pictures to its sheet.
    SaveSheet(PictureSet),
    /// Leaves the editor for the menu.
    CloseSheet,
    WriteSettings(Vec<Preference>),
    /// Looks for the files whose paths begin so. `Input::Completion` answers it.
    CompletePath(String),
    /// Puts a person's notes in the table's save.
    SaveNotes(Name, SavedNotes),
    Host(HostCommand),
    /// Shows everyone the final standings.
    EndSeries,
    /// Fills in the finished games that are kept.
    ReadHistory,
}

/// What whoever hosts decides for everyone.
#[derive(Clone, Debug, PartialEq)]
pub enum HostCommand {
    GoOn(Box<Setup>),
    /// Goes on from a drawing round to its game.
    PlayWith(PictureSet),
    /// Starts, pauses or resumes a round of StahrWars.
    Direct(Direction),
    AddBot(Skill),
    ChooseRemoval,
    /// Opens the form on which the host chooses the next game.
    ChooseNext,
    Remove(Name),
    /// Undoes a removal.
    Readmit(Name),
    /// Lets another computer take a seat on the roster.
    Release(Name),
}

impl From<HostCommand> for Command {
    fn from(app_command: HostCommand) -> Self {
        AppCommand::Host(app_command).into()
    }
}

impl Command {
    pub fn open(dialog: Dialog<Self>) -> Self {
        Self::Show(Box::new(dialog))
    }

    pub fn send(person: PersonId, request: impl ToString) -> Self {
        Self::Send(person, request.to_string())
    }
}

impl From<AppCommand> for Command {
    fn from(app_command: AppCommand) -> Self {
        Self::AppCommand(app_command)
    }
}

impl From<CompletePath> for Command {
    fn from(CompletePath(typed): CompletePath) -> Self {
        AppCommand::CompletePath(typed).into()
    }
}
