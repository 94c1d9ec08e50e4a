//! Finished games, as they are kept for the History screen.

use std::cmp::Reverse;
use std::path::PathBuf;

use crate::base::choices::Mode;
use crate::base::name::Name;
use crate::host::evening::protocol::Placing;

#[derive(Clone, Debug, PartialEq)]
pub struct PastGame {
    /// Its recording.
    pub path: PathBuf,
    /// How many seconds ago it ended.
    pub age: u64,
    pub mode: Mode,
    /// The best first.
    pub placings: Vec<Placing>,
}

/// How one name has done in the games that are kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub name: Name,
    pub games: usize,
    pub wins: usize,
}

/// People come before bots, and then those with the most wins.
pub fn records(games: &[PastGame]) -> Vec<Record> {
    let mut records: Vec<Record> = Vec::new();
    for Placing { name, place, .. } in games.iter().flat_map(|game| &game.placings) {
        let wins = usize::from(*place == 1);
        match records.iter_mut().find(|record| record.name.key() == name.key()) {
            Some(record) => {
                record.games += 1;
                record.wins += wins;
            }
            None => records.push(Record { name: name.clone(), games: 1, wins }),
        }
    }
    records.sort_by_key(|record| (record.name.is_bot(), Reverse(record.wins), record.games));
    records
}

/// Whether `event` is the first of a game, so that nothing of an earlier game is needed after it.
pub fn begins_game(event: &str) -> bool {
    ["game:", "chase:1:", "round:"].iter().any(|start| event.starts_with(start))
}

/// The events of StahrWars that are sent only when they change, so that the last of each still
/// holds in the next round.
pub const LASTING_EVENTS: [&str; 6] = ["captains", "where", "leader", "teams", "beacons", "board"];
