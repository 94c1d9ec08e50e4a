//! Finished games, as they are kept for the History screen.

use std::cmp::Reverse;
use std::iter::repeat;
use std::path::PathBuf;

use super::modes;
use crate::base::{GameKind, Mode, Name};
use crate::wars::protocol::Event;
use crate::wire::{Finish, Placing};

#[derive(Clone, Debug, PartialEq)]
pub struct PastGame {
    /// Its recording.
    pub path: PathBuf,
    /// How many seconds ago it ended.
    pub age: u64,
    pub mode: Mode,
    /// The best first.
    pub placings: Vec<Placing>,
    pub finish: Finish,
}

impl PastGame {
    /// `earlier` gives the recording's events before its result, the latest first.
    pub fn new<'a>(
        path: PathBuf,
        age: u64,
        (mode, placings): (Mode, Vec<Placing>),
        earlier: impl Iterator<Item = &'a str>,
    ) -> Self {
        let mut events = earlier.take_while(|line| !begins_game(line));
        let finish = match finish_of(mode, &placings) {
            Finish::Won if events.any(|line| Event::parse(line) == Some(Event::Tied)) => {
                Finish::Tied
            }
            finish => finish,
        };
        Self { path, age, mode, placings, finish }
    }
}

/// What the placings of a `result` show. They name no teams, so a tie of some teams above others
/// looks like a win.
pub fn finish_of(mode: Mode, placings: &[Placing]) -> Finish {
    let firsts = placings.iter().filter(|placing| placing.place == 1).count();
    if modes::info(mode).has_teams && firsts < placings.len() {
        return Finish::Won;
    }
    Finish::of(firsts, placings.first().map_or(0, |first| first.score))
}

/// The event that turns a recording's viewer to the player who made it, if the game needs one.
pub fn opening_event(kind: GameKind, player: &Name) -> Option<String> {
    (kind == GameKind::Wars).then(|| Event::Follow(player.clone()).to_string())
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
    let placings = games.iter().flat_map(|game| game.placings.iter().zip(repeat(game.finish)));
    for (Placing { name, place, .. }, finish) in placings {
        let wins = usize::from(*place == 1 && finish == Finish::Won);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_teams_level_above_a_third_have_no_win() {
        let placings = [("a", 1, 90), ("b", 1, 90), ("c", 3, 10)].map(|(name, place, score)| {
            Placing { name: Name::lenient(name), place, score, gain: 0 }
        });
        for (earlier, wins) in [(&["won:a", "tied"][..], 0), (&["won:a"], 1)] {
            let result = (Mode::Conquest, placings.to_vec());
            let game = PastGame::new(PathBuf::new(), 0, result, earlier.iter().copied());
            assert_eq!(records(&[game])[0].wins, wins);
        }
    }
}
