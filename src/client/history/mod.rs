//! The finished games that are kept without asking.
//!
//! Each is an ordinary recording, which ends with the game's `result` and a `date` event.

mod recorder;

use super::recording::Cue;
use crate::base::fields::Fields;
use crate::base::journal::{self, Kind};
use crate::base::limits;
use crate::games::history::PastGame;
use crate::system::{Files, Folder, System};
use crate::wire::series::Event;
pub use recorder::HistoryRecorder;

/// Keeps a recording from a [`HistoryRecorder`], and removes the oldest beyond the limit. Nobody has
/// asked for it, so a failure is ignored.
pub fn keep(mut recording: String, system: &mut dyn System) {
    recording += &journal::entry(&["after:0".into(), format!("event:date:{}", system.date())]);
    let Ok(folder) = system.folder(Folder::History) else { return };
    for old in system.list(Folder::History).iter().skip(limits::GAMES_KEPT - 1) {
        if let Ok((store, _)) = system.open(old) {
            store.remove();
        }
    }
    let name = format!("{}-{:04x}.recording", system.date(), system.entropy()() as u16);
    if let Ok((mut store, _)) = system.open(&folder.join(name))
        && store.replace(recording.as_bytes()).is_err()
    {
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
            games.push(PastGame::new(
                path,
                today.saturating_sub(date),
                (mode, placings),
                last_events,
            ));
        }
    }
    games.sort_by_key(|game| game.age);
    games
}
