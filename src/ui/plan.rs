//! What to play, as the menu and the command line ask for it.

use std::net::IpAddr;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::choices::{GameKind, Pace, Skill};
use crate::base::limits;
use crate::base::name::{BOT_NAMES, Name};
use crate::host::referee::Terms;
use crate::sense::picture::PictureSet;

#[derive(Clone, Debug, PartialEq)]
pub enum Plan {
    Play(Setup),
    Join(Visit),
    Tutorial(GameKind),
    /// A game that was saved without asking.
    Continue(PathBuf),
    Replay(PathBuf),
}

impl Plan {
    /// The file that it records in, or plays back.
    pub fn recording(&self) -> Option<PathBuf> {
        match self {
            Self::Play(Setup { record, .. }) | Self::Join(Visit { record, .. }) => record.clone(),
            Self::Replay(path) => Some(path.clone()),
            Self::Tutorial(_) | Self::Continue(_) => None,
        }
    }
}

/// A game whose host is this process.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// Shoddy Sense if none is named, unless the save says otherwise.
    pub kind: Option<GameKind>,
    pub people: Vec<Name>,
    pub bots: Option<usize>,
    pub skill: Skill,
    pub pace: Option<Pace>,
    pub goal: Option<u32>,
    pub clock: Option<Duration>,
    pub coach: bool,
    pub seed: Option<u64>,
    pub pictures: Option<PictureSet>,
    pub hosting: Option<Hosting>,
    pub save: Option<PathBuf>,
    pub record: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hosting {
    /// Every address, if none.
    pub bind: Option<IpAddr>,
    pub port: u16,
    pub password: Option<String>,
    /// Shown to those who look for games.
    pub name: Name,
}

/// A game whose host is elsewhere.
#[derive(Clone, Debug, PartialEq)]
pub struct Visit {
    pub address: String,
    pub people: Vec<Name>,
    pub watch: bool,
    pub password: Option<String>,
    pub record: Option<PathBuf>,
}

impl Setup {
    pub fn new(kind: Option<GameKind>, people: Vec<Name>) -> Self {
        let (bots, pace, goal, clock, coach, seed, pictures, hosting, save, record) =
            Default::default();
        Self {
            kind,
            people,
            skill: Skill::Normal,
            bots,
            pace,
            goal,
            clock,
            coach,
            seed,
            pictures,
            hosting,
            save,
            record,
        }
    }

    pub fn kind(&self) -> GameKind {
        self.kind.unwrap_or(GameKind::Sense)
    }

    pub fn pace(&self) -> Pace {
        self.pace.unwrap_or(if self.people.len() > 1 { Pace::Turns } else { Pace::Live })
    }

    /// Someone alone and with no network gets company.
    pub fn bots(&self) -> usize {
        self.bots.unwrap_or(match self.kind() {
            _ if self.people.len() != 1 || self.hosting.is_some() => 0,
            GameKind::Sense => 1,
            GameKind::Wars => 3,
        })
    }

    pub fn terms(&self) -> Terms {
        let Self { goal, clock, coach, .. } = *self;
        Terms {
            kind: self.kind(),
            pace: self.pace(),
            goal,
            clock,
            coach,
            open: self.hosting.is_some(),
        }
    }

    /// Why this cannot be played, if so.
    pub fn check(&self) -> Result<(), String> {
        if self.bots() > limits::BOTS {
            return Err(format!("a game takes at most {} bots", limits::BOTS));
        }
        match self.kind() {
            GameKind::Sense if self.hosting.is_none() && self.people.len() + self.bots() < 2 => {
                Err("Shoddy Sense needs two players; add a person or a bot, or host it".into())
            }
            GameKind::Sense => Ok(()),
            GameKind::Wars => check_crew(self.people.len(), self.pace()),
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
    let name: Name = name.parse()?;
    if name.is_bot() { Err(BOT_NAMES.into()) } else { Ok(name) }
}

/// Names with commas between them.
pub fn parse_people(names: &str) -> Result<Vec<Name>, String> {
    let mut people: Vec<Name> = Vec::new();
    for name in names.split(',').filter(|name| !name.trim().is_empty()) {
        let name = parse_person(name)?;
        if people.iter().any(|other| other.key() == name.key()) {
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
