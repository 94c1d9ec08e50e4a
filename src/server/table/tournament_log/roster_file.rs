//! Reading the roster's file, and saying how it was understood.

use std::path::Path;

use crate::base::text::{counted, joined};
use crate::host::roster::Roster;
use crate::server::table::Table;
use crate::system::Files;

/// The log lists this many of a roster's names.
const NAMES_LOGGED: usize = 64;

impl Table {
    /// If this fails, the roster stays as it was.
    pub fn read_roster_again(&mut self, files: &mut dyn Files) -> Result<(), String> {
        let path =
            self.tournament_log.files.roster.clone().ok_or("this host was given no --roster")?;
        self.read_roster(&path, files).map_err(|why| format!("{why}. The last one still holds"))
    }

    /// The log says how it was understood, so that a misreading shows before the first round.
    pub(super) fn read_roster(&mut self, path: &Path, files: &mut dyn Files) -> Result<(), String> {
        let roster = files.read(path).and_then(|file| Roster::read(&file));
        let roster = roster.map_err(|why| format!("the roster {}: {why}", path.display()))?;
        self.host.set_roster(roster);
        for words in self.host.roster().map(describe).unwrap_or_default() {
            self.note(format!("the roster {words}"));
        }
        Ok(())
    }

    /// For a host with a screen, which shows no log. What comes last stays in view longest.
    pub(in crate::server::table) fn show_roster(&mut self) {
        let lines = self.host.roster().map(describe).unwrap_or_default();
        self.warnings.extend(lines.iter().rev().map(|words| format!("The roster {words}.")));
    }
}

/// Each completes the sentence "The roster …".
fn describe(roster: &Roster) -> Vec<String> {
    let mut lines = roster.notes.clone();
    let (locked, open): (Vec<_>, Vec<_>) =
        roster.entries().iter().partition(|entry| entry.password.is_some());
    for (entries, kind) in [(locked, "with a password"), (open, "with no password")] {
        let names = joined(entries.iter().take(NAMES_LOGGED).map(|entry| &entry.name), ", ");
        let more = if entries.len() > NAMES_LOGGED { ", …" } else { "" };
        if !entries.is_empty() {
            lines.push(format!("has {} {kind}: {names}{more}", counted(entries.len(), "name")));
        }
    }
    let shortened = roster.entries().iter().filter(|entry| entry.is_shortened);
    lines.extend(shortened.map(|it| format!("shows {} as {}", it.listed, it.name)));
    lines
}
