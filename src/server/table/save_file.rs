//! Keeping a save up to date while the game goes on. [`crate::server::save`] gives its format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::journal::{self, Kind};
use crate::base::name::Name;
use crate::base::time::{Time, seconds};
use crate::host::Host;
use crate::sense::notes::SavedNotes;
use crate::server::save::{self, OwedResults, Saved};
use crate::system::Store;

/// The file is written afresh once it has grown by this much, or by four times its size if more.
const SLACK_BYTES: usize = 128 << 10;
const RETRY: Duration = seconds(5);

#[derive(Clone, Copy)]
enum Next {
    /// Nothing of this game has been written yet.
    Rewrite,
    /// So many more bytes may be added before the file is written afresh.
    Append(usize),
    /// A write has failed, and may have left half an entry. The file is rewritten at this time.
    Retry(Time),
}

pub struct SaveFile {
    store: Box<dyn Store>,
    path: PathBuf,
    /// Nobody asked for it, so it is removed once there is nothing to continue.
    pub is_automatic: bool,
    /// The records that say what is played, and where.
    heading: Vec<String>,
    notes: BTreeMap<Name, SavedNotes>,
    /// The records of the results that are owed.
    results: Vec<String>,
    unwritten: Vec<String>,
    next: Next,
    /// The file holds the game as it once was, even if it has fallen behind since.
    holds_game: bool,
}

impl SaveFile {
    /// `saved` is what the file holds, unless it is new.
    pub fn new(
        store: Box<dyn Store>,
        path: &Path,
        is_automatic: bool,
        heading: Vec<String>,
        saved: Option<&Saved>,
    ) -> Self {
        // Rows that are owed stay in the save, also through a run that has no results file.
        let owed = saved.and_then(|saved| saved.owed.as_ref());
        Self {
            store,
            path: path.into(),
            is_automatic,
            heading,
            holds_game: saved.is_some(),
            notes: saved.map(|saved| saved.notes.clone()).unwrap_or_default(),
            results: owed.map(OwedResults::records).unwrap_or_default(),
            unwritten: Vec::new(),
            next: Next::Rewrite,
        }
    }

    pub fn notes(&self, name: &Name) -> SavedNotes {
        self.notes.get(name).cloned().unwrap_or_default()
    }

    pub fn keep_notes(&mut self, name: Name, notes: SavedNotes) {
        self.unwritten.push(save::notes_record(&name, &notes));
        self.notes.insert(name, notes);
    }

    pub fn keep_results(&mut self, owed: &OwedResults) {
        self.results = owed.records();
        self.unwritten.extend_from_slice(&self.results);
    }

    /// Has the file written afresh, for another game.
    pub fn begin_game(&mut self, heading: Vec<String>) {
        self.heading = heading;
        self.notes.clear();
        if self.is_working() {
            self.next = Next::Rewrite;
        }
    }

    pub fn is_working(&self) -> bool {
        self.deadline().is_none()
    }

    pub fn deadline(&self) -> Option<Time> {
        match self.next {
            Next::Retry(due) => Some(due),
            Next::Rewrite | Next::Append(_) => None,
        }
    }

    /// Writes what has happened. Gives a word for the players when saving fails, or works again.
    pub fn write(&mut self, host: &mut Host, now: Time) -> Option<String> {
        let mut records = std::mem::take(&mut self.unwritten);
        records.extend(host.take_records());
        let written = match self.next {
            Next::Retry(due) if due > now => return None,
            Next::Append(_) if records.is_empty() => return None,
            Next::Append(room) if room > 0 => self.append(&records, room),
            Next::Append(_) | Next::Rewrite | Next::Retry(_) => self.rewrite(host),
        };
        let was_working = self.is_working();
        match written {
            Ok(room) => {
                self.next = Next::Append(room);
                (!was_working).then(|| "The game is being saved again.".into())
            }
            Err(why) => {
                self.next = Next::Retry(now + RETRY);
                let path = self.path.display();
                was_working.then(|| format!("Not saved: {why}. Play goes on. ({path})"))
            }
        }
    }

    /// Writes the game as it stands, and says whether it can be continued.
    pub fn finish(mut self, host: &mut Host) -> bool {
        // If this fails, the last good save still holds the seats, so joiners keep their tickets.
        self.rewrite(host).is_ok() || self.holds_game
    }

    pub fn remove(self) {
        self.store.remove();
    }

    /// Gives how much more may be added.
    fn append(&mut self, records: &[String], room: usize) -> Result<usize, String> {
        let entry = journal::entry(records);
        self.store.append(entry.as_bytes())?;
        Ok(room.saturating_sub(entry.len()))
    }

    /// Gives how much may be added.
    fn rewrite(&mut self, host: &mut Host) -> Result<usize, String> {
        let mut records = self.heading.clone();
        records.extend(self.notes.iter().map(|(name, notes)| save::notes_record(name, notes)));
        records.extend_from_slice(&self.results);
        records.extend(host.snapshot());
        let file = journal::header(Kind::Save) + &journal::entry(&records);
        self.store.replace(file.as_bytes())?;
        self.holds_game = true;
        Ok(SLACK_BYTES.max(4 * file.len()))
    }
}
