//! The finished games that are kept without asking.
//!
//! Each is an ordinary recording, which ends with the game's `result` and a `date` event.

mod recorder;

pub use recorder::{FinishedGame, HistoryRecorder};
use ring::digest::{SHA256, digest};

use super::recording::Cue;
use crate::base::journal::{self, Kind};
use crate::base::{Fields, limits};
use crate::games::PastGame;
use crate::system::{Files, Folder, System};
use crate::wire::series::Event;

/// Keeps a game, and removes the oldest beyond the limit. Its file is named after its id, so two
/// parlors that share a home keep it once. Nobody has asked for it, so a failure is ignored.
pub fn keep(FinishedGame { id, mut recording }: FinishedGame, system: &mut dyn System) {
    recording += &journal::entry(&["after:0".into(), format!("event:date:{}", system.date())]);
    let Ok(folder) = system.folder(Folder::History) else { return };
    let hash = digest(&SHA256, id.as_bytes());
    let name: String = hash.as_ref()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    let Ok((mut store, kept)) = system.open(&folder.join(name + ".recording")) else { return };
    if !kept.is_empty() {
        return;
    }
    // The list leaves out the new file, since that is in use.
    for old in system.list(Folder::History).iter().skip(limits::GAMES_KEPT - 1) {
        if let Ok((store, _)) = system.open(old) {
            store.remove();
        }
    }
    if store.replace(recording.as_bytes()).is_err() {
        store.remove();
    }
}

/// The latest first. A file that cannot be read is left out.
pub fn read(today: u64, files: &mut dyn Files) -> Vec<PastGame> {
    let mut games = Vec::new();
    for path in files.list(Folder::History) {
        let Ok(file) = files.read(&path) else { continue };
        let records = journal::read(Kind::Recording, &file).unwrap_or_default();
        let mut last_events = records.iter().rev().filter_map(|record| match Cue::parse(record) {
            Some(Cue::Event(line)) => Some(line),
            _ => None,
        });
        if let Some(("date", mut fields)) = last_events.next().map(Fields::of)
            && let Some(date) = fields.parse()
            && let Some(Event::Result(mode, placings)) = last_events.find_map(Event::parse)
        {
            let age = today.saturating_sub(date);
            games.push(PastGame::new(path, age, (mode, placings), last_events));
        }
    }
    games.sort_by_key(|game| game.age);
    games
}
