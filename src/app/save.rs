//! The save file: written as the game goes, and read to continue it.
//!
//! Besides the host's records it holds:
//! - `game:GAME` first, and `option:KEY:VALUE` for each option that was chosen. Format 1 has
//!   `terms:GAME:PACE:GOAL:CLOCK:COACH` in their place.
//! - `hosting:PORT:NAME:ADDRESS` and `password:WORD`, so that Continue opens the same door
//! - `notes:NAME:…`, a person's crossings-off

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::outside::{Folder, Outside, Store};
use crate::base::choices::Switch;
use crate::base::fields::{Fields, or_empty};
use crate::base::journal::{self, Kind};
use crate::base::name::Name;
use crate::base::text;
use crate::base::time::{Time, seconds};
use crate::games::plan::Hosting;
use crate::games::{self, Terms};
use crate::host::Host;
use crate::host::options::{CLOCK, Clock, Options, PACE};
use crate::sense::options::COACH;
use crate::wars::options::GOAL;

/// How many games that were saved without asking are kept.
const AUTOSAVES: usize = 3;
/// The file is written afresh once this much, and more than it began with, has been added.
const SLACK_BYTES: usize = 128 << 10;
const RETRY: Duration = seconds(5);

/// What a save holds.
pub struct Saved<'a> {
    pub terms: Terms,
    pub hosting: Option<Hosting>,
    pub notes: BTreeMap<Name, String>,
    pub host_records: Vec<&'a str>,
}

impl<'a> Saved<'a> {
    /// An error completes the sentence "The file …".
    pub fn read(file: &'a [u8]) -> Result<Self, String> {
        let records = journal::read(Kind::Save, file)?;
        Self::from_records(records).ok_or("is damaged: its set-up does not fit".into())
    }

    fn from_records(records: Vec<&'a str>) -> Option<Self> {
        let terms = match Fields::of(records.first()?) {
            ("game", mut fields) => Terms { kind: fields.parse()?, options: Options::default() },
            ("terms", fields) => terms_of_format_1(fields)?,
            _ => return None,
        };
        let mut saved =
            Self { terms, hosting: None, notes: BTreeMap::new(), host_records: Vec::new() };
        for record in records.into_iter().skip(1) {
            match Fields::of(record) {
                ("option", mut fields) => {
                    let key = fields.word()?;
                    let option = games::all_options().into_iter().find(|it| it.key() == key)?;
                    option.parse_into(fields.text(), &mut saved.terms.options).ok()?;
                }
                ("hosting", mut fields) => {
                    let (port, name) = (fields.parse()?, fields.parse()?);
                    let bind = Some(fields.text())
                        .filter(|it| !it.is_empty())
                        .map(str::parse)
                        .transpose()
                        .ok()?;
                    saved.hosting = Some(Hosting { bind, port, password: None, name });
                }
                ("password", mut fields) => {
                    saved.hosting.as_mut()?.password = Some(fields.text().into())
                }
                ("notes", mut fields) => {
                    drop(saved.notes.insert(fields.parse()?, text::clean(fields.text())))
                }
                _ => saved.host_records.push(record),
            }
        }
        Some(saved)
    }

    /// A few words for the menu.
    fn about(&self) -> String {
        let mut names: Vec<Name> = Vec::new();
        for (kind, mut fields) in self.host_records.iter().map(|record| Fields::of(record)) {
            if let ("seat" | "gone", Some(name)) = (kind, fields.parse()) {
                names.retain(|it| *it != name);
                names.extend((kind == "seat").then_some(name));
            }
        }
        names.sort_by_key(Name::is_bot);
        format!("{}: {}", self.terms.kind.title(), text::joined(names.iter().take(8), ", "))
    }
}

fn terms_of_format_1(mut fields: Fields) -> Option<Terms> {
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
    Some(Terms { kind, options })
}

/// The games to offer for Continue, the latest first.
pub fn autosaves(outside: &mut dyn Outside) -> Vec<(PathBuf, String)> {
    let paths = outside.list(Folder::Saves);
    let described = paths.into_iter().filter_map(|path| {
        let about = Saved::read(&outside.read(&path).ok()?).ok()?.about();
        Some((path, about))
    });
    described.take(AUTOSAVES).collect()
}

/// A name for a new save, for which the oldest make room. One that cannot be read, perhaps because
/// a newer parlor wrote it, is left alone.
pub fn new_autosave(outside: &mut dyn Outside) -> Result<PathBuf, String> {
    let mut kept = 0;
    for path in outside.list(Folder::Saves) {
        if let Ok((store, file)) = outside.open(&path) {
            let is_readable = Saved::read(&file).is_ok();
            kept += usize::from(is_readable);
            if file.is_empty() || (is_readable && kept >= AUTOSAVES) {
                store.remove();
            }
        }
    }
    Ok(outside.folder(Folder::Saves)?.join(format!("{:08x}.save", outside.entropy()() as u32)))
}

/// Keeps a save up to date.
pub struct Keeper {
    store: Box<dyn Store>,
    path: PathBuf,
    /// Nobody asked for it, so it goes once there is nothing to continue.
    pub is_automatic: bool,
    heading: Vec<String>,
    notes: BTreeMap<Name, String>,
    unwritten: Vec<String>,
    /// How much may still be appended. None until the file is whole, and again after a failure.
    room: Option<usize>,
    /// After a failure: when to try again.
    pub retry: Option<Time>,
}

impl Keeper {
    pub fn new(
        store: Box<dyn Store>,
        path: &Path,
        is_automatic: bool,
        notes: BTreeMap<Name, String>,
    ) -> Self {
        let (heading, unwritten, room, retry) = Default::default();
        Self { store, path: path.into(), is_automatic, heading, notes, unwritten, room, retry }
    }

    pub fn describe(&mut self, terms: &Terms, hosting: Option<&Hosting>) {
        self.heading = vec![format!("game:{}", terms.kind)];
        for (key, value) in terms.options.chosen() {
            self.heading.push(format!("option:{key}:{value}"));
        }
        if let Some(Hosting { bind, port, password, name }) = hosting {
            self.heading.push(format!("hosting:{port}:{name}:{}", or_empty(*bind)));
            self.heading.extend(password.iter().map(|password| format!("password:{password}")));
        }
    }

    pub fn notes(&self, name: &Name) -> String {
        self.notes.get(name).cloned().unwrap_or_default()
    }

    pub fn keep_notes(&mut self, name: &Name, notes: String) {
        self.unwritten.push(format!("notes:{name}:{notes}"));
        self.notes.insert(name.clone(), notes);
    }

    /// Writes what has happened. Gives a word for the players when saving fails, or works again.
    pub fn write(&mut self, host: &mut Host, now: Time) -> Option<String> {
        self.unwritten.extend(host.take_records());
        let records = std::mem::take(&mut self.unwritten);
        let written = match self.room {
            _ if self.retry.is_some_and(|retry| retry > now) => return None,
            Some(_) if records.is_empty() => return None,
            Some(room) if room > 0 => {
                let entry = journal::entry(&records);
                self.store.append(&entry).map(|()| room.saturating_sub(entry.len()))
            }
            _ => self.rewrite(host),
        };
        self.room = written.as_ref().ok().copied();
        let had_failed =
            std::mem::replace(&mut self.retry, written.is_err().then_some(now + RETRY)).is_some();
        match (written, had_failed) {
            (Err(why), false) => {
                Some(format!("Not saved: {why}. Play goes on. ({})", self.path.display()))
            }
            (Ok(_), true) => Some("The game is being saved again.".into()),
            _ => None,
        }
    }

    /// Writes the game as it stands, whatever was written before.
    pub fn finish(mut self, host: &mut Host) -> bool {
        if self.is_automatic && !host.is_under_way() {
            self.store.remove();
            return false;
        }
        self.rewrite(host).is_ok() || self.retry.is_none()
    }

    fn rewrite(&mut self, host: &mut Host) -> Result<usize, String> {
        let notes = self.notes.iter().map(|(name, notes)| format!("notes:{name}:{notes}"));
        let records: Vec<_> =
            self.heading.iter().cloned().chain(notes).chain(host.snapshot()).collect();
        let file = journal::header(Kind::Save) + &journal::entry(&records);
        self.store.replace(&file).map(|()| SLACK_BYTES.max(4 * file.len()))
    }
}
