//! What to play, as the menu and the command line ask for it.

use std::net::IpAddr;
use std::path::PathBuf;

use super::GameConfig;
use crate::base::choices::{GameKind, Mode, Pace, Skill};
use crate::base::limits;
use crate::base::name::Name;
use crate::host::options::{MODE, Options, PACE};
use crate::pictures::import::Import;
use crate::pictures::picture::PictureSet;
use crate::sense::chase::MOST_PLAYERS;
use crate::wars;

/// From this many players, each gets few turns in the classic game.
pub const CHASE_SUGGESTED_FROM: usize = 4;

#[derive(Clone, Debug, PartialEq)]
#[allow(clippy::large_enum_variant, reason = "one is made for each game that is started")]
pub enum Launch {
    Play(Setup),
    Join(JoinConfig),
    Tutorial(Mode),
    /// A game that was saved without asking.
    Continue(PathBuf),
    Replay(PathBuf),
    /// The picture editor, on the sheet at a path as it was typed, with pictures to add to it.
    Draw(String, PictureSet),
}

impl Launch {
    /// The file that it records in, or plays back.
    pub fn recording(&self) -> Option<PathBuf> {
        match self {
            Self::Play(Setup { record, .. }) | Self::Join(JoinConfig { record, .. }) => {
                record.clone()
            }
            Self::Replay(path) => Some(path.clone()),
            Self::Tutorial(_) | Self::Continue(_) | Self::Draw(..) => None,
        }
    }

    pub fn recording_mut(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::Play(Setup { record, .. }) | Self::Join(JoinConfig { record, .. }) => {
                record.as_mut()
            }
            Self::Replay(path) => Some(path),
            Self::Tutorial(_) | Self::Continue(_) | Self::Draw(..) => None,
        }
    }
}

/// A game whose host is this process.
#[derive(Clone, Debug, PartialEq)]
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
    /// The players who have joined from elsewhere, where an evening is under way.
    pub guests: usize,
    pub hosting: Option<Hosting>,
    pub save: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub files: TournamentFiles,
    /// Notes on the flags that asked for this, such as one that has no effect.
    pub flag_notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TournamentFiles {
    pub roster: Option<PathBuf>,
    pub results: Option<PathBuf>,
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

/// A game whose host is elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct JoinConfig {
    pub address: String,
    pub people: Vec<Name>,
    pub watch: bool,
    pub password: Option<String>,
    pub record: Option<PathBuf>,
}

impl Setup {
    pub fn new(kind: Option<GameKind>, people: Vec<Name>) -> Self {
        Self {
            kind,
            people,
            bots: None,
            skill: Skill::Normal,
            options: Options::default(),
            seed: None,
            pictures: None,
            pictures_origin: None,
            picture_notes: Vec::new(),
            draws_first: false,
            guests: 0,
            hosting: None,
            save: None,
            record: None,
            files: TournamentFiles::default(),
            flag_notes: Vec::new(),
        }
    }

    pub fn kind(&self) -> GameKind {
        self.kind.unwrap_or_else(|| self.options.get(&MODE).kind())
    }

    /// How many bots to seat. Unless a number is chosen, only someone alone and offline gets any,
    /// and a conquest.
    pub fn bots(&self) -> usize {
        let (people, is_hosted) = (self.people.len(), self.hosting.is_some());
        self.bots.unwrap_or(match self.kind() {
            _ if self.config().mode() == Mode::Conquest => {
                wars::options::bots_for_conquest(&self.options, people, is_hosted)
            }
            _ if self.people.len() != 1 || self.hosting.is_some() => 0,
            GameKind::Sense => 1,
            GameKind::Wars => 3,
        })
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
    pub fn check(&self) -> Result<(), String> {
        if self.bots() > limits::BOTS {
            return Err(format!("a game takes at most {} bots", limits::BOTS));
        }
        let mode = self.config().mode();
        if mode.kind() != self.kind() {
            let (own, asked) = (mode.kind().title(), self.kind().title());
            return Err(format!("{mode} is a mode of {own}, not of {asked}"));
        }
        match self.kind() {
            GameKind::Sense if self.hosting.is_none() && self.people.len() + self.bots() < 2 => {
                Err("Shoddy Sense needs two players; add a person or a bot, or host it".into())
            }
            // With no screen, it takes a joiner to start the match.
            GameKind::Sense
                if mode == Mode::Chase && self.people.len().max(1) + self.bots() > MOST_PLAYERS =>
            {
                Err(format!(
                    "a chase takes at most {MOST_PLAYERS} players, people and bots together"
                ))
            }
            GameKind::Sense => Ok(()),
            GameKind::Wars => {
                wars::options::check(&self.config().options, self.bots())?;
                check_crew(self.people.len(), self.config().options.get(&PACE))
            }
        }
    }
}

/// Whether this many people can fly at one terminal.
pub fn check_crew(people: usize, pace: Pace) -> Result<(), String> {
    match (people, pace) {
        (9.., _) => Err("at most 8 captains can share a terminal".into()),
        (3.., Pace::Live | Pace::Free) => Err(format!(
            "at pace {pace} everyone flies at once, and one keyboard and screen serve only two; \
             play at pace turns, or have the others join from their own terminals"
        )),
        _ => Ok(()),
    }
}

pub fn parse_person(name: &str) -> Result<Name, String> {
    Name::of_person(name).map_err(|error| error.to_string())
}

/// Names with commas between them.
pub fn parse_people(names: &str) -> Result<Vec<Name>, String> {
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
