//! Who plays in a run, and all else that its games depend on.

use std::path::{Path, PathBuf};

use crate::base::{Fallible, Name, Skill, counted, fold_case, limits};
use crate::games::{self, GameConfig, Setup, bot, runs};
use crate::host::roster;
use crate::pictures::{Builtin, PictureSet, sheet};
use crate::server::start::series_id;
use crate::system::Files;

const USUAL_SEATS: usize = 8;
const PROGRAM_ENDINGS: [&str; 13] =
    ["py", "java", "class", "jar", "js", "mjs", "ts", "rb", "pl", "lua", "sh", "go", "exe"];

/// A program or a bot. In a mode with teams it plays a whole team.
#[derive(Clone, Debug, PartialEq)]
pub struct Entrant {
    pub name: Name,
    /// How the results spell the name.
    pub listed: String,
    /// None for a bot. It is empty for a student who has given none.
    pub command: Option<Vec<String>>,
}

impl Entrant {
    fn new(name: Name, listed: String, command: &str) -> Fallible<Self> {
        let words =
            shlex::split(command).ok_or(format!("the command of {name} has an open quote"))?;
        Ok(Self { name, listed, command: Some(words) })
    }

    /// Reads `NAME=COMMAND`.
    pub fn parse(entry: &str) -> Fallible<Self> {
        let parts = entry.split_once('=').filter(|(_, command)| !command.trim().is_empty());
        let (name, command) =
            parts.ok_or("give a name and a command, as in \"new=python3 ship.py\"")?;
        let name = games::launch::parse_person(name)?;
        Self::new(name.clone(), name.to_string(), command)
    }

    pub fn of_student(student: &roster::Entry) -> Fallible<Self> {
        Self::new(student.name.clone(), student.listed.clone(), &student.command)
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub config: GameConfig,
    pub pictures: PictureSet,
    /// The programs come first.
    pub entrants: Vec<Entrant>,
    pub skill: Skill,
    /// The entrants in one game.
    pub sides: usize,
    /// The seats of each.
    pub team_size: usize,
    pub seed: u64,
}

impl Plan {
    pub fn new(setup: &Setup, mut entrants: Vec<Entrant>, seats: Option<usize>) -> Fallible<Self> {
        for (index, Entrant { name, .. }) in
            entrants.iter().enumerate().take(limits::PLAYERS_IN_A_RUN)
        {
            if entrants[..index].iter().any(|other| other.name.looks_like(name)) {
                return Err(format!("two entries are called {name}; names must differ"));
            }
        }
        let (config, programs) = (setup.config(), entrants.len());
        let (sides, team_size, bots) = match (runs::teams(&config), seats) {
            (Some((teams, _)), Some(seats)) if seats < teams || seats % teams != 0 => {
                return Err(format!("--seats has to divide evenly among the {teams} teams"));
            }
            (Some((teams, usual_size)), _) => {
                let size = seats.map_or(usual_size, |seats| seats / teams);
                let needed = teams.saturating_sub(programs);
                (teams, size, setup.bots.map_or(needed, |bots| bots.div_ceil(size)))
            }
            (None, _) => {
                let usual = (config.info().usual_bots)(&config.options, programs, false);
                let bots =
                    setup.bots.unwrap_or(seats.map_or(usual, |it| it.saturating_sub(programs)));
                (seats.unwrap_or((programs + bots).clamp(2, USUAL_SEATS)), 1, bots)
            }
        };
        if sides < 2 || sides * team_size > limits::SEATS_IN_A_RUN {
            return Err(format!("--seats is from 2 to {}", limits::SEATS_IN_A_RUN));
        } else if programs + bots < sides {
            let (sides, noun) = (sides, if team_size > 1 { "team" } else { "player" });
            return Err(format!("a game needs {}; add --enter or --bots", counted(sides, noun)));
        } else if programs + bots > limits::PLAYERS_IN_A_RUN {
            return Err(format!(
                "a run takes at most {} programs and bots",
                limits::PLAYERS_IN_A_RUN
            ));
        }
        let bot = |name: Name| Entrant { listed: name.to_string(), name, command: None };
        entrants.extend(bot::names().take(bots).map(bot));
        let pictures = games::has_pictures(config.kind)
            .then(|| setup.pictures.clone().unwrap_or_else(|| Builtin::Classic.pictures()));
        Ok(Self {
            config: runs::single_game(&config, sides * team_size),
            pictures: pictures.unwrap_or_default(),
            entrants,
            skill: setup.skill,
            sides,
            team_size,
            seed: setup.seed.unwrap_or_default(),
        })
    }

    pub fn find(&self, name: &str) -> Fallible<usize> {
        let is_it = |it: &Entrant| it.listed == name || it.name.key() == fold_case(name);
        self.entrants.iter().position(is_it).ok_or(format!("no entry is called {name}"))
    }

    /// The name of a seat. Seats are counted through the sides of a game, from 0.
    pub fn seat_name(&self, entrant: usize, seat: usize) -> Name {
        let name = &self.entrants[entrant].name;
        let start: String = name.as_str().chars().take(limits::NAME_CHARS - 3).collect();
        let numbered = format!("{} {}", start.trim_end(), seat + 1).parse().ok();
        numbered.filter(|_| self.team_size > 1).unwrap_or_else(|| name.clone())
    }

    /// Tells this run from any other. A program that has been edited makes it another.
    pub fn id(&self, files: &mut dyn Files) -> String {
        let Self { config, pictures, entrants, skill, sides, team_size, seed } = self;
        let mut words = vec![format!("{} {skill} {sides} {team_size} {seed}", config.mode())];
        words.extend(config.options.chosen().map(|(key, value)| format!("{key}={value}")));
        // Another release may have other rules and bots.
        words.extend([sheet::print(pictures), env!("CARGO_PKG_VERSION").into()]);
        for Entrant { listed, command, .. } in entrants {
            words.push(listed.clone());
            for (index, word) in command.iter().flatten().enumerate() {
                words.push(word.clone());
                for path in program_files(word, index == 0, files) {
                    words.extend(files.read(&path).map(|file| crc32fast::hash(&file).to_string()));
                }
            }
        }
        series_id(crc32fast::hash(words.join("\n").as_bytes()).into())
    }
}

/// The files of a program that a word of its command may name: itself, its class, or those in a
/// folder. Any other file may be one that the program writes.
fn program_files(word: &str, is_first: bool, files: &dyn Files) -> Vec<PathBuf> {
    let is_program = |path: &PathBuf| {
        path.extension().is_some_and(|it| PROGRAM_ENDINGS.iter().any(|known| it == *known))
    };
    let path = Path::new(word);
    let mut paths: Vec<_> = files.names_in(path).iter().map(|name| path.join(name)).collect();
    paths.extend([path.into(), format!("{word}.class").into()]);
    paths.retain(is_program);
    paths.sort();
    let is_executable = is_first || (word.starts_with("./") && path.extension().is_none());
    paths.extend(is_executable.then(|| path.into()));
    paths
}
