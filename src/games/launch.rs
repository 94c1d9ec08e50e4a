//! What to play, as the menu and the command line ask for it.

use crate::wars;
use crate::wire::protocol::DEFAULT_PORT;
use std::net::IpAddr;
use std::path::PathBuf;

use super::config::GameConfig;
use super::modes;
use crate::base::{Fallible, GameKind, Mode, Name, Pace, Skill, limits};
use crate::host::options::{MODE, PACE};
use crate::host::{Options, Players};
use crate::pictures::{Import, PictureSet};

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "one is made for each game that is started")]
pub enum Launch {
    Play(Setup),
    Join(JoinConfig),
    Tutorial(Mode),
    Puzzle,
    /// A game that was saved without asking.
    Continue(PathBuf),
    Replay(PathBuf),
    /// The picture editor, on the sheet at a path as it was typed, with pictures to add to it.
    Draw(String, PictureSet),
}

impl Launch {
    /// The file that it records in, or plays back.
    pub fn recording_mut(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::Play(Setup { record, .. }) | Self::Join(JoinConfig { record, .. }) => {
                record.as_mut()
            }
            Self::Replay(path) => Some(path),
            Self::Tutorial(_) | Self::Puzzle | Self::Continue(_) | Self::Draw(..) => None,
        }
    }
}

/// A game whose host is this process.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// If none is named, that of the save or of the mode, or else Shoddy Sense.
    pub kind: Option<GameKind>,
    pub people: Vec<Name>,
    pub bots: Option<usize>,
    pub skill: Skill,
    /// Those that were chosen. [`Self::config`] fills in what depends on the company.
    pub options: Options,
    pub seed: Option<u64>,
    pub pictures: Option<PictureSet>,
    /// How to load those pictures again, for the menu to remember.
    pub pictures_origin: Option<Import>,
    /// Notes on their loading that the player has not seen.
    pub picture_notes: Vec<String>,
    /// A drawing round comes first, and gives the pictures.
    pub draws_first: bool,
    /// The table goes through a whole evening by itself, and this game is only its lobby.
    pub is_party: bool,
    /// The players who have joined from elsewhere, where an evening is under way.
    pub guests: usize,
    pub hosting: Option<Hosting>,
    pub save: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub files: TournamentFiles,
    /// Only flags make a tournament. The menu may carry their options over from another mode.
    pub is_from_flags: bool,
    /// Notes on the flags that asked for this, such as one that has no effect.
    pub flag_notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TournamentFiles {
    pub roster: Option<PathBuf>,
    pub results: Option<PathBuf>,
    pub standings: Option<PathBuf>,
    pub trace: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hosting {
    /// Every address, if none.
    pub bind: Option<IpAddr>,
    pub port: u16,
    pub password: Option<String>,
    /// Shown to those who look for games.
    pub name: Name,
    pub accepts_ssh: bool,
}

impl Hosting {
    pub fn usual(name: Name) -> Self {
        Self { bind: None, port: DEFAULT_PORT, password: None, name, accepts_ssh: true }
    }
}

/// A game whose host is elsewhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct JoinConfig {
    pub address: String,
    pub people: Vec<Name>,
    pub watch: bool,
    pub password: Option<String>,
    pub record: Option<PathBuf>,
}

impl Setup {
    pub fn new(kind: Option<GameKind>, people: Vec<Name>) -> Self {
        Self { kind, people, ..Self::default() }
    }

    pub fn party(people: Vec<Name>) -> Self {
        Self { is_party: true, bots: Some(0), ..Self::new(Some(GameKind::Sense), people) }
    }

    pub fn kind(&self) -> GameKind {
        self.kind.unwrap_or_else(|| modes::info(self.options.get(&MODE)).kind)
    }

    pub fn bots(&self) -> usize {
        let usual = self.config().info().usual_bots;
        self.bots.unwrap_or_else(|| usual(&self.options, self.people.len(), self.hosting.is_some()))
    }

    /// People who share a keyboard take turns, unless another pace is chosen.
    pub fn config(&self) -> GameConfig {
        let mut options = self.options.clone();
        if self.people.len() > 1 && !options.is_chosen(&PACE) {
            options.set(&PACE, Pace::Turns);
        }
        GameConfig { kind: self.kind(), options }
    }

    /// Why this cannot be played, if so.
    pub fn check(&self) -> Fallible {
        if self.bots() > limits::BOTS {
            return Err(format!("a game takes at most {} bots", limits::BOTS));
        }
        if self.is_party {
            return wars::options::check_crew(self.people.len(), Pace::Live);
        }
        self.check_mode(self.hosting.is_some())?;
        self.config().check_people(self.people.len())
    }

    /// `is_hosted` says that more players will come.
    pub fn check_mode(&self, is_hosted: bool) -> Fallible {
        let config = self.config();
        let info = config.info();
        if info.kind != config.kind {
            let (own, asked) = (info.kind.title(), config.kind.title());
            return Err(format!("{} is a mode of {own}, not of {asked}", info.mode));
        }
        let players = Players { people: self.people.len(), bots: self.bots(), is_hosted };
        (info.check)(&config.options, players)
    }
}

pub fn parse_person(name: &str) -> Fallible<Name> {
    Name::of_person(name).map_err(|error| error.to_string())
}

/// Names with commas between them.
pub fn parse_people(names: &str) -> Fallible<Vec<Name>> {
    let mut people: Vec<Name> = Vec::new();
    for name in names.split(',').filter(|name| !name.trim().is_empty()) {
        let name = parse_person(name)?;
        if people.iter().any(|other| other.looks_like(&name)) {
            return Err(format!("two people are called {name}; names must differ"));
        }
        people.push(name);
    }
    match people.len() {
        0 => Err("give at least one name".into()),
        1..=limits::PEOPLE_AT_A_TERMINAL => Ok(people),
        _ => Err(format!("at most {} people can share a terminal", limits::PEOPLE_AT_A_TERMINAL)),
    }
}
