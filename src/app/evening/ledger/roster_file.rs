//! Reading the roster's file, and saying how it was understood.

use std::path::Path;

use crate::app::evening::Evening;
use crate::app::system::Files;
use crate::base::text::{counted, joined};
use crate::host::roster::Roster;

/// The log lists this many of a roster's names.
const NAMES_LOGGED: usize = 64;

impl Evening {
    /// If this fails, the roster stays as it was.
    pub fn read_roster_again(&mut self, files: &mut dyn Files) -> Result<(), String> {
        let path = self.ledger.files.roster.clone().ok_or("this host was given no --roster")?;
        self.read_roster(&path, files).map_err(|why| format!("{why}. The last one still holds"))
    }

    /// The log says how it was understood, so that a misreading shows before the first round.
    pub(super) fn read_roster(&mut self, path: &Path, files: &mut dyn Files) -> Result<(), String> {
        let roster = files.read(path).and_then(|file| Roster::read(&file));
        let roster = roster.map_err(|why| format!("the roster {}: {why}", path.display()))?;
        let (locked, open): (Vec<_>, Vec<_>) =
            roster.entries().iter().partition(|entry| entry.password.is_some());
        for (entries, kind) in [(locked, "with a password"), (open, "with no password")] {
            let names = joined(entries.iter().take(NAMES_LOGGED).map(|entry| &entry.name), ", ");
            let more = if entries.len() > NAMES_LOGGED { ", …" } else { "" };
            if !entries.is_empty() {
                self.note(format!(
                    "the roster has {} {kind}: {names}{more}",
                    counted(entries.len(), "name")
                ));
            }
        }
        self.host.set_roster(roster);
        Ok(())
    }
}
