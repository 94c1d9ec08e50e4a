//! Reading the roster's file, and saying how it was understood.

use std::path::Path;

use crate::base::{Fallible, counted, joined};
use crate::host::roster::Roster;
use crate::system::Files;

/// The log lists this many of a roster's names.
const NAMES_LOGGED: usize = 64;

pub fn read(path: &Path, files: &mut dyn Files) -> Fallible<Roster> {
    let roster = files.read(path).and_then(|file| Roster::read(&file));
    roster.map_err(|why| format!("the roster {}: {why}", path.display()))
}

/// It is told so that a misreading shows before the first round. Each line completes the
/// sentence "The roster …".
pub fn describe(roster: &Roster) -> Vec<String> {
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
