//! The save file: written as the game goes, and read to continue it.
//!
//! Each `game` record begins a snapshot, and only the last counts. Besides the host's records, that
//! holds:
//! - `game:GAME` first, and `option:KEY:VALUE` for each option that was chosen. Format 1 has
//!   `terms:GAME:PACE:GOAL:CLOCK:COACH` in their place.
//! - `hosting:PORT:NAME:ADDRESS`, `password:WORD` and `no-ssh`, so that Continue hosts as before
//! - `changes:N:ACTIVITY`, once the table has gone on from its first game
//! - `file:roster|results|standings|trace:PATH`, for Continue too
//! - `private`, for a server's table that only those who are invited can join
//! - `party:STEP:GAMES_BEFORE_IT`, while a party is on
//! - the records of a [`ResultLog`]
//! - `declined`, once a host has chosen to leave it, so that only the menu offers it
//! - `notes:NAME:…`, a person's crossings-off

use super::agenda::Agenda;
use std::collections::BTreeMap;

use super::results::ResultLog;
use crate::base::journal::{self, Kind};
use crate::base::{Fallible, Fields, Name, Switch, or_empty, text};
use crate::games::{self, GameConfig, Hosting, Setup, TournamentFiles};
use crate::host::options::{CLOCK, PACE};
use crate::host::{Clock, Options};
use crate::sense::SavedNotes;
use crate::sense::options::COACH;
use crate::wars::options::GOAL;
use crate::wire::Activity;

/// What is played, and where.
#[derive(Clone)]
pub struct Heading {
    pub config: GameConfig,
    pub activity: Activity,
    /// How often the game has been changed.
    pub changes: u32,
    pub hosting: Option<Hosting>,
    pub files: TournamentFiles,
    pub is_private: bool,
    pub agenda: Option<Agenda>,
}

/// What a save holds.
pub struct Saved<'a> {
    pub heading: Heading,
    pub notes: BTreeMap<Name, SavedNotes>,
    pub results: ResultLog,
    pub is_declined: bool,
    pub host_records: Vec<&'a str>,
}

impl<'a> Saved<'a> {
    /// An error completes the sentence "The file …".
    pub fn read(file: &'a [u8]) -> Fallible<Self> {
        let mut records = journal::read(Kind::Save, file)?;
        records.drain(..records.iter().rposition(|it| it.starts_with("game:")).unwrap_or(0));
        Self::from_records(records).ok_or("is damaged: its set-up does not fit".into())
    }

    fn from_records(records: Vec<&'a str>) -> Option<Self> {
        let config = match Fields::of(records.first()?) {
            ("game", mut fields) => {
                GameConfig { kind: fields.parse()?, options: Options::default() }
            }
            ("terms", fields) => config_of_format_1(fields)?,
            _ => return None,
        };
        let (activity, files) = (config.kind.into(), TournamentFiles::default());
        let heading = Heading {
            config,
            activity,
            changes: 0,
            hosting: None,
            files,
            is_private: false,
            agenda: None,
        };
        let (notes, results, is_declined, host_records) = Default::default();
        let mut saved = Self { heading, notes, results, is_declined, host_records };
        let heading = &mut saved.heading;
        for record in records.into_iter().skip(1) {
            match Fields::of(record) {
                ("option", mut fields) => {
                    let key = fields.word()?;
                    let option = games::all_options().into_iter().find(|it| it.key() == key)?;
                    option.parse_into(fields.text(), &mut heading.config.options).ok()?;
                }
                ("hosting", mut fields) => {
                    let (port, name) = (fields.parse()?, fields.parse()?);
                    let bind = fields.optional_text()?;
                    heading.hosting =
                        Some(Hosting { bind, port, password: None, name, accepts_ssh: true });
                }
                ("changes", mut fields) => {
                    heading.changes = fields.parse()?;
                    heading.activity =
                        fields.parse().filter(|it: &Activity| it.kind() == heading.config.kind)?;
                }
                ("password", mut fields) => {
                    heading.hosting.as_mut()?.password = Some(fields.text().into())
                }
                ("party", fields) => heading.agenda = Some(Agenda::restore(fields)?),
                ("private", _) => heading.is_private = true,
                ("no-ssh", _) => heading.hosting.as_mut()?.accepts_ssh = false,
                ("file", mut fields) => {
                    let file = match fields.word()? {
                        "roster" => &mut heading.files.roster,
                        "results" => &mut heading.files.results,
                        "standings" => &mut heading.files.standings,
                        "trace" => &mut heading.files.trace,
                        _ => return None,
                    };
                    *file = Some(fields.text().into());
                }
                (kind @ ("written" | "row" | "results" | "owed"), fields) => {
                    saved.results.restore(kind, fields)?;
                }
                (DECLINED, _) => saved.is_declined = true,
                ("notes", mut fields) => {
                    saved.notes.insert(fields.parse()?, SavedNotes::parse(fields.text()));
                }
                _ => saved.host_records.push(record),
            }
        }
        Some(saved)
    }

    /// The same command goes on with a series that has changed game since.
    pub fn fits(&self, setup: &Setup) -> bool {
        self.heading.changes > 0 || setup.kind.is_none_or(|kind| kind == self.heading.config.kind)
    }

    /// Whether it holds more than a lobby that nobody has played in.
    pub fn has_been_played(&self) -> bool {
        let is_of_lobby = |record: &&str| {
            ["pic:", "seat:", "gone:", "evening:id:", "evening:games:0"]
                .iter()
                .any(|start| record.starts_with(start))
        };
        !self.host_records.iter().all(is_of_lobby)
    }

    /// A few words for the menu.
    pub fn about(&self) -> String {
        let mut names: Vec<Name> = Vec::new();
        for record in &self.host_records {
            let (kind, mut fields) = Fields::of(record);
            if let ("seat" | "gone", Some(name)) = (kind, fields.parse()) {
                names.retain(|listed| *listed != name);
                if kind == "seat" {
                    names.push(name);
                }
            }
        }
        names.sort_by_key(Name::is_bot);
        let title = self.heading.config.kind.title();
        format!("{title}: {}", text::joined(names.iter().take(8), ", "))
    }
}

impl Heading {
    pub fn records(&self) -> Vec<String> {
        let mut records = vec![format!("game:{}", self.config.kind)];
        for (key, value) in self.config.options.chosen() {
            records.push(format!("option:{key}:{value}"));
        }
        if let Some(Hosting { bind, port, password, name, accepts_ssh }) = &self.hosting {
            records.push(format!("hosting:{port}:{name}:{}", or_empty(*bind)));
            records.extend(password.iter().map(|password| format!("password:{password}")));
            records.extend((!accepts_ssh).then(|| "no-ssh".into()));
        }
        records.extend(self.is_private.then(|| "private".into()));
        records.extend(self.agenda.map(Agenda::record));
        if self.changes > 0 {
            records.push(format!("changes:{}:{}", self.changes, self.activity));
        }
        let TournamentFiles { roster, results, standings, trace } = &self.files;
        for (kind, path) in
            [("roster", roster), ("results", results), ("standings", standings), ("trace", trace)]
        {
            let path = path.as_ref().map(|path| text::clean(&path.to_string_lossy()));
            records.extend(path.map(|path| format!("file:{kind}:{path}")));
        }
        records
    }
}

pub const DECLINED: &str = "declined";

pub fn notes_record(name: &Name, notes: &SavedNotes) -> String {
    format!("notes:{name}:{notes}")
}

fn config_of_format_1(mut fields: Fields) -> Option<GameConfig> {
    let kind = fields.parse()?;
    let mut options = Options::default().with(&PACE, fields.parse()?);
    if let Some(goal) = fields.optional()? {
        options.set(&GOAL, goal);
    }
    if let Some(limit) = fields.optional::<u32>()? {
        options.set(&CLOCK, Clock::Seconds(limit.max(1)));
    }
    if fields.flag()? {
        options.set(&COACH, Switch::On);
    }
    Some(GameConfig { kind, options })
}
