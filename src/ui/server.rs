//! What a server's guest sees of it, and what they can ask of it.

use std::rc::Rc;

use crate::base::{GameKind, Mode, Name, Skill, words};
use crate::games::Setup;
use crate::games::records::AccountId;
use crate::host::Options;
use crate::host::room::Role;
use crate::pictures::PictureSet;
use crate::wire::Message;

/// It stays the same through a restart.
#[derive(Clone, Copy, Debug, Default, derive_more::Display, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableNumber(pub u32);

impl TableNumber {
    /// The game of StahrWars that is always open.
    pub const UNIVERSE: Self = Self(0);
}

/// What all guests see alike.
#[derive(Debug, Default, PartialEq)]
pub struct ServerView {
    pub people: Vec<PersonHere>,
    pub tables: Vec<TableSummary>,
    pub chat: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PersonHere {
    pub name: Name,
    pub is_visitor: bool,
    pub is_playing: bool,
}

#[derive(Debug, PartialEq)]
pub struct TableSummary {
    pub number: TableNumber,
    /// The game, for people to read.
    pub words: String,
    pub mode: Mode,
    /// The first few who play, bots apart. Whoever runs it comes first.
    pub people: Vec<Name>,
    /// Bots included.
    pub players: usize,
    pub bots: usize,
    pub is_private: bool,
    pub invited: Vec<Name>,
}

/// One guest's standing with the server.
#[derive(Clone, Debug, Default)]
pub struct Membership {
    /// None for a visitor.
    pub account: Option<AccountId>,
    pub is_admin: bool,
    /// Words for this guest alone, such as a new recovery code.
    pub notice: Option<String>,
    /// Those that the server has besides the built-in ones, with their name.
    pub pictures: Option<Rc<(String, PictureSet)>>,
    pub view: Rc<ServerView>,
}

/// All that a guest can choose of a new table. It names no file.
#[derive(Clone, Debug, PartialEq)]
pub struct TableChoice {
    pub kind: GameKind,
    pub options: Options,
    pub bots: usize,
    pub skill: Skill,
    pub pictures: Option<PictureSet>,
    pub is_private: bool,
    pub is_party: bool,
    /// It waits for nobody else.
    pub begins_at_once: bool,
}

impl TableChoice {
    pub fn setup(&self) -> Setup {
        let Self { kind, options, bots, skill, pictures, is_party, .. } = self.clone();
        Setup {
            kind: Some(kind),
            options,
            bots: Some(bots),
            skill,
            pictures,
            is_party,
            ..Setup::default()
        }
    }

    pub fn party() -> Self {
        Self {
            kind: GameKind::Sense,
            options: Options::default(),
            bots: 0,
            skill: Skill::Easy,
            pictures: None,
            is_private: false,
            is_party: true,
            begins_at_once: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ServerCommand {
    Open(Box<TableChoice>),
    Learn(Mode),
    Sit(TableNumber, Role),
    Say(String),
    /// A visitor takes their name for good.
    KeepName,
    NewCode,
    ChangeName,
    Admin(AdminAction, Name),
    /// This and the rest are for whoever runs a table.
    ChooseInvitee,
    Invite(Name),
    SetPrivate(bool),
}

words!(
    /// Each is also a command of the console.
    AdminAction { Remove = "kick", Ban = "ban", Unban = "unban", Reset = "reset", Free = "free" }
);
