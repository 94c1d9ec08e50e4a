//! Keeping what was played at this terminal. All that is known of a game is in its recording.

use ring::digest::{SHA256, digest};
use rusqlite::{Connection, params};

use super::sql::{Result, execute};
use super::{games, replays};
use crate::base::journal::{self, Kind};
use crate::base::{Day, Fields, joined};
use crate::client::history::{Recorded, Tally};
use crate::client::recording::Cue;
use crate::games::records::AccountId;
use crate::games::{FinishedGame, Player, history};
use crate::wire::series::Event;
use crate::wire::series_view::champions;

/// Two parlors that share a home give it the same uid, and so keep it once.
pub fn keep(
    db: &Connection,
    Recorded { id, result, mut recording }: Recorded,
    date: u64,
) -> Result {
    recording += &journal::entry(&["after:0".into(), format!("event:date:{date}")]);
    let hash = digest(&SHA256, format!("id:{id}:{result}").as_bytes());
    let uid: String = hash.as_ref()[..8].iter().map(|byte| format!("{byte:02x}")).collect();
    keep_recording(db, uid, recording.as_bytes())
}

/// It ends with the game's `result` and a `date` event. Any other file is left out.
pub fn keep_recording(db: &Connection, uid: String, file: &[u8]) -> Result {
    match read(uid, file) {
        Some(game) if games::record(db, &game)? => {
            replays::keep(db, AccountId::HOME, &game.uid, file)
        }
        _ => Ok(()),
    }
}

fn read(uid: String, file: &[u8]) -> Option<FinishedGame> {
    let (mut length, mut events) = (std::time::Duration::ZERO, Vec::new());
    for record in journal::read(Kind::Recording, file).ok()? {
        match Cue::parse(record)? {
            Cue::After(wait) => length = length.saturating_add(wait),
            Cue::Event(line) => events.push(line),
            Cue::Part(_) => {}
        }
    }
    let ("date", mut date) = Fields::of(events.pop()?) else { return None };
    let Event::Result(mode, placings) = Event::parse(events.pop()?)? else { return None };
    Some(FinishedGame {
        uid,
        date: date.parse()?,
        // It only tells a rating's week.
        day: Day::default(),
        mode,
        finish: Some(history::finish_in(events.into_iter().rev(), mode, &placings)),
        seconds: Some(length.as_secs() as u32),
        players: placings.into_iter().map(Player::unrated).collect(),
    })
}

pub fn keep_tally(db: &Connection, Tally { series, games, leaders }: Tally, date: u64) -> Result {
    let points = leaders.first().map_or(0, |first| first.points);
    let row = params![series, date as i64, games, joined(champions(&leaders), " and "), points];
    execute(db, "REPLACE INTO evenings VALUES (?, ?, ?, ?, ?)", row).map(drop)
}
