//! The save file: written as the game goes, and read to continue it.
//!
//! Besides the host's records it holds:
//! - `game:GAME` first, and `option:KEY:VALUE` for each option that was chosen. Format 1 has
//!   `terms:GAME:PACE:GOAL:CLOCK:COACH` in their place.
//! - `hosting:PORT:NAME:ADDRESS`, `password:WORD` and `no-ssh`, so that Continue hosts as before
//! - `changes:N:ACTIVITY`, once the table has gone on from its first game
//! - `file:roster|results|trace:PATH`, for Continue too
//! - `results:ROWS` and then each `owed:ROW`: see [`OwedResults`]
//! - `notes:NAME:…`, a person's crossings-off

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::base::choices::Switch;
use crate::base::fields::{Fields, or_empty};
use crate::base::journal::{self, Kind};
use crate::base::name::Name;
use crate::base::text;
use crate::games::launch::{Hosting, TournamentFiles};
use crate::games::{self, GameConfig};
use crate::host::options::{CLOCK, Clock, Options, PACE};
use crate::sense::notes::SavedNotes;
use crate::sense::options::COACH;
use crate::wars::options::GOAL;
use crate::wire::series::Activity;

/// What a save holds.
pub struct Saved<'a> {
    pub config: GameConfig,
    pub activity: Activity,
    /// How often the game has been changed.
    pub changes: u32,
    pub hosting: Option<Hosting>,
    pub notes: BTreeMap<Name, SavedNotes>,
    pub files: TournamentFiles,
    /// None if no results were kept.
    pub owed: Option<OwedResults>,
    pub host_records: Vec<&'a str>,
}

/// The rows of rounds that have ended, until the results file is known to have them.
#[derive(Clone, Debug, Default)]
pub struct OwedResults {
    /// How many the file had without them.
    pub rows_in_file: usize,
    pub rows: Vec<String>,
}

impl OwedResults {
    pub fn records(&self) -> Vec<String> {
        let rows = self.rows.iter().map(|row| format!("owed:{row}"));
        [format!("results:{}", self.rows_in_file)].into_iter().chain(rows).collect()
    }
}

impl<'a> Saved<'a> {
    /// An error completes the sentence "The file …".
    pub fn read(file: &'a [u8]) -> Result<Self, String> {
        let records = journal::read(Kind::Save, file)?;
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
        let mut saved = Self {
            activity: config.kind.into(),
            changes: 0,
            config,
            hosting: None,
            notes: BTreeMap::new(),
            files: TournamentFiles::default(),
            owed: None,
            host_records: Vec::new(),
        };
        for record in records.into_iter().skip(1) {
            match Fields::of(record) {
                ("option", mut fields) => {
                    let key = fields.word()?;
                    let option = games::all_options().into_iter().find(|it| it.key() == key)?;
                    option.parse_into(fields.text(), &mut saved.config.options).ok()?;
                }
                ("hosting", mut fields) => {
                    let (port, name) = (fields.parse()?, fields.parse()?);
                    let bind = match fields.text() {
                        "" => None,
                        address => Some(address.parse().ok()?),
                    };
                    saved.hosting =
                        Some(Hosting { bind, port, password: None, name, accepts_ssh: true });
                }
                ("changes", mut fields) => {
                    saved.changes = fields.parse()?;
                    saved.activity =
                        fields.parse().filter(|it: &Activity| it.kind() == saved.config.kind)?;
                }
                ("password", mut fields) => {
                    saved.hosting.as_mut()?.password = Some(fields.text().into())
                }
                ("no-ssh", _) => saved.hosting.as_mut()?.accepts_ssh = false,
                ("file", mut fields) => {
                    let file = match fields.word()? {
                        "roster" => &mut saved.files.roster,
                        "results" => &mut saved.files.results,
                        "trace" => &mut saved.files.trace,
                        _ => return None,
                    };
                    *file = Some(fields.text().into());
                }
                ("results", mut fields) => {
                    saved.owed =
                        Some(OwedResults { rows_in_file: fields.parse()?, rows: Vec::new() });
                }
                ("owed", mut fields) => saved.owed.as_mut()?.rows.push(fields.text().into()),
                ("notes", mut fields) => {
                    saved.notes.insert(fields.parse()?, SavedNotes::parse(fields.text()));
                }
                _ => saved.host_records.push(record),
            }
        }
        Some(saved)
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
        format!("{}: {}", self.config.kind.title(), text::joined(names.iter().take(8), ", "))
    }
}

/// The records that begin a save.
pub fn heading(config: &GameConfig, hosting: Option<&Hosting>) -> Vec<String> {
    let mut records = vec![format!("game:{}", config.kind)];
    for (key, value) in config.options.chosen() {
        records.push(format!("option:{key}:{value}"));
    }
    if let Some(Hosting { bind, port, password, name, accepts_ssh }) = hosting {
        records.push(format!("hosting:{port}:{name}:{}", or_empty(*bind)));
        if let Some(password) = password {
            records.push(format!("password:{password}"));
        }
        if !accepts_ssh {
            records.push("no-ssh".into());
        }
    }
    records
}

pub fn file_records(TournamentFiles { roster, results, trace }: &TournamentFiles) -> Vec<String> {
    let record = |(kind, path): (&str, &Option<PathBuf>)| {
        Some(format!("file:{kind}:{}", text::clean(&path.as_ref()?.to_string_lossy())))
    };
    [("roster", roster), ("results", results), ("trace", trace)]
        .into_iter()
        .filter_map(record)
        .collect()
}

/// The record that says how far a table has come, unless it is at its first game.
pub fn progress(changes: u32, activity: Activity) -> Option<String> {
    (changes > 0).then(|| format!("changes:{changes}:{activity}"))
}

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
