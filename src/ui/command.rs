//! What a screen may ask for. Reading a key gives commands, and only commands change the game.

use super::playback::Control;
use super::server::ServerCommand;
use super::settings::Preference;
use super::ssh::SeatRequest;
use crate::base::{Name, PersonId, Skill};
use crate::games::records::{GameId, Query};
use crate::games::{Launch, Setup};
use crate::host::referee::Direction;
use crate::pictures::{Import, PictureSet};
use crate::sense::SavedNotes;
use crate::term::TextField;
use crate::term::completion::CompletePath;
use crate::term::dialog::Dialog;

pub const MIN_WIDTH: i32 = 80;
pub const MIN_HEIGHT: i32 = 24;

/// What any frontend can do.
#[derive(Clone, Debug, derive_more::From, PartialEq)]
pub enum Command {
    /// Sends a request to the host, from this person's seat.
    Send(PersonId, String),
    /// Sends it from the seat of everyone at this terminal.
    SendForAll(String),
    /// Opens the line on which a person talks.
    Talk(PersonId),
    /// Keeps words that were not sent, for the next time that this person talks.
    KeepDraft(PersonId, TextField),
    /// Opens a line to type on.
    Prompt(Purpose),
    Show(Box<Dialog<Command>>),
    /// Opens the menu of a game, with these further choices.
    Pause(Vec<(String, Command)>),

    Bell,
    /// A person's notes have changed.
    KeepNotes(PersonId, SavedNotes),
    Prefer(Preference),
    OpenSettings,
    /// Draws with ASCII only, or not, until the frontend ends.
    UseAscii(bool),
    /// A guest asks for a seat.
    SeatRequest(SeatRequest),
    /// Tries again to join.
    Answer(Answer),
    Replay(Control),
    /// Leaves the game for the menu.
    Leave,
    /// Leaves a game that has ended badly, for this reason.
    Fail(String),
    Quit,
    #[from]
    App(AppCommand),
}

/// What a person says when joining has stopped at a question.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Password(String),
    Name(Name),
    /// They trust the host, although its key has changed to this one.
    TrustKey(String),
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
    Server(ServerCommand),
    /// Shows everyone the final standings.
    EndSeries,
    /// Its answer goes into the menu's records.
    Ask(Query),
    /// Writes a game of the History to a file.
    Export(GameId),
}

/// What whoever hosts decides for everyone.
#[derive(Clone, Debug, PartialEq)]
pub enum HostCommand {
    GoOn(Box<Setup>),
    /// Goes on to the next part of a party, or from a gallery to its game.
    Skip,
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
    fn from(command: HostCommand) -> Self {
        AppCommand::Host(command).into()
    }
}

impl From<ServerCommand> for Command {
    fn from(command: ServerCommand) -> Self {
        AppCommand::Server(command).into()
    }
}

impl From<Query> for Command {
    fn from(query: Query) -> Self {
        AppCommand::Ask(query).into()
    }
}

impl Command {
    pub fn open(dialog: Dialog<Self>) -> Self {
        Self::Show(Box::new(dialog))
    }

    pub fn send(person: PersonId, request: impl ToString) -> Self {
        Self::Send(person, request.to_string())
    }

    pub fn send_for_all(request: impl ToString) -> Self {
        Self::SendForAll(request.to_string())
    }
}

impl From<CompletePath> for Command {
    fn from(CompletePath(typed): CompletePath) -> Self {
        AppCommand::CompletePath(typed).into()
    }
}

/// What a line is typed for.
#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Talk(PersonId),
    Order,
    Rename(PersonId),
    /// With a sentence on why the host asks for it.
    Password(String),
    /// With a sentence on why the last name would not do.
    Name(String),
}
