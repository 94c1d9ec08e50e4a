//! Keeping a save up to date while the game goes on. [`crate::server::save`] gives its format.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::journal::{self, Kind};
use crate::base::{Fallible, Name, Time, seconds};
use crate::host::Host;
use crate::sense::SavedNotes;
use crate::server::results::ResultLog;
use crate::server::save::{self, Heading};
use crate::system::Store;

/// The file is compacted once it has grown by this much, or by four times its size if more.
const SLACK_BYTES: usize = 128 << 10;
pub const RETRY: Duration = seconds(5);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveKind {
    /// By `--save`. It is never removed.
    Named,
    /// Of a terminal. It is removed once there is nothing to continue.
    Automatic,
    /// Of a headless host that named none. It outlasts only a crash.
    ForCrash,
}

pub struct SaveFile {
    store: Box<dyn Store>,
    pub path: PathBuf,
    pub kind: SaveKind,
    heading: Vec<String>,
    pub notes: BTreeMap<Name, SavedNotes>,
    /// Records from others than the host.
    pub unwritten: Vec<String>,
    /// How much may be added before the file is compacted. None until this run has written it.
    room: Option<usize>,
    needs_snapshot: bool,
    /// Why the last write failed, and when it is tried again.
    pub failure: Option<(String, Time)>,
    /// How many results the file has counted. None while it holds no game at all.
    pub games_saved: Option<u32>,
}

impl SaveFile {
    pub fn new(store: Box<dyn Store>, path: PathBuf, kind: SaveKind) -> Self {
        let (heading, notes, unwritten, room, failure, games_saved) = Default::default();

        Self {
            store,
            path,
            kind,
            heading,
            notes,
            unwritten,
            room,
            needs_snapshot: true,
            failure,
            games_saved,
        }
    }

    pub fn keep_notes(&mut self, name: Name, notes: SavedNotes) {
        self.unwritten.push(save::notes_record(&name, &notes));
        self.notes.insert(name, notes);
    }

    pub fn decline(&mut self) {
        self.heading.push(save::DECLINED.into());
    }

    pub fn set_heading(&mut self, heading: &Heading) {
        (self.heading, self.needs_snapshot) = (heading.records(), true);
    }

    /// Writes what has happened. Gives a word for the players when saving fails, or works again.
    pub fn write(&mut self, host: &mut Host, results: &ResultLog, now: Time) -> Option<String> {
        let mut records = std::mem::take(&mut self.unwritten);
        records.extend(host.take_records());
        let is_due = self.failure.as_ref().is_none_or(|&(_, due)| due <= now);
        if !is_due || (records.is_empty() && !self.needs_snapshot) {
            return None;
        }
        match self.add(records, host, results) {
            Ok(()) => self.failure.take().map(|_| "The game is being saved again.".into()),
            Err(why) => {
                let words = format!("Not saved: {why}. Play goes on. ({})", self.path.display());
                self.failure.replace((why, now + RETRY)).is_none().then_some(words)
            }
        }
    }

    /// Only the first write of a run waits for the disk.
    fn add(&mut self, records: Vec<String>, host: &mut Host, results: &ResultLog) -> Fallible {
        let Some(room) = self.room else { return self.rewrite(host, results) };
        let entry = match std::mem::replace(&mut self.needs_snapshot, true) {
            true => self.snapshot(host, results),
            false => journal::entry(&records),
        };
        self.store.append(entry.as_bytes())?;
        (self.needs_snapshot, self.games_saved) = (false, Some(host.games_played()));
        self.room = Some(room.checked_sub(entry.len()).unwrap_or_else(|| {
            let file = journal::header(Kind::Save) + &self.snapshot(host, results);
            self.store.compact(file.as_bytes());
            SLACK_BYTES.max(4 * file.len())
        }));
        Ok(())
    }

    pub fn rewrite(&mut self, host: &mut Host, results: &ResultLog) -> Fallible {
        let file = journal::header(Kind::Save) + &self.snapshot(host, results);
        self.store.replace(file.as_bytes())?;
        self.unwritten.clear();
        self.room = Some(SLACK_BYTES.max(4 * file.len()));
        (self.needs_snapshot, self.games_saved) = (false, Some(host.games_played()));
        Ok(())
    }

    /// Writes the game as it stands. A disk with no room for a second copy may have some for this.
    pub fn finish(&mut self, host: &mut Host, results: &ResultLog) -> Fallible {
        self.needs_snapshot = true;
        self.rewrite(host, results).or_else(|_| self.add(Vec::new(), host, results))
    }

    pub fn remove(self) {
        self.store.remove();
    }

    fn snapshot(&self, host: &mut Host, results: &ResultLog) -> String {
        let mut records = self.heading.clone();
        records.extend(self.notes.iter().map(|(name, notes)| save::notes_record(name, notes)));
        records.extend(results.records());
        records.extend(host.snapshot());
        journal::entry(&records)
    }
}
