//! Reading one person's past: their games, their record against others, evenings and bests.

use std::collections::BTreeMap;

use rusqlite::Connection;

use super::sql::{Result, rows, value};
use super::{games, puzzles};
use crate::base::{Mode, Name};
use crate::games::modes;
use crate::games::records::{AccountId, Best, Evening, History, PastGame, Record};

const LISTED: i64 = 200;

/// `date` is now.
pub fn of(db: &Connection, account: AccountId, date: u64) -> Result<History> {
    let is_home = account == AccountId::HOME;
    let age = |then: i64| date.saturating_sub(then as u64);
    let sql = match is_home {
        true => {
            "SELECT id, uid, date, mode, finish, NULL,
                EXISTS (SELECT 1 FROM replays WHERE account = ?1 AND uid = games.uid)
            FROM games ORDER BY date DESC, id DESC LIMIT ?2"
        }
        false => {
            "SELECT id, uid, date, mode, finish, rating_change,
                EXISTS (SELECT 1 FROM replays WHERE account = ?1 AND uid = games.uid)
            FROM placings JOIN games ON id = game WHERE account = ?1 ORDER BY game DESC LIMIT ?2"
        }
    };
    let mut games = Vec::new();
    for (id, uid, date, mode, finish, rating_change, has_replay) in
        rows::<(_, String, _, _, _, _, _)>(db, sql, (account, LISTED))?
    {
        let placings = games::placings(db, &uid)?;
        games.push(PastGame {
            id,
            age: age(date),
            mode,
            placings,
            finish,
            rating_change,
            has_replay,
        });
    }
    let sql = "SELECT date, games, champions, points FROM evenings WHERE games > 1 ORDER BY date DESC LIMIT ?";
    let evening =
        |(date, games, champions, points)| Evening { age: age(date), games, champions, points };
    let evenings = rows(db, sql, [LISTED])?.into_iter().map(evening).collect();
    let records = if is_home { records_by_name(db)? } else { records_against(db, account)? };
    let bests = [bests(db, account)?, puzzles::bests(db, account)?].concat();
    Ok(History { of: account, games, records, evenings, bests })
}

fn record((name, games, wins, losses): (Name, u32, u32, u32)) -> Record {
    Record { name, games, wins, losses }
}

/// People come before bots, and then those with the most wins.
fn records_by_name(db: &Connection) -> Result<Vec<Record>> {
    let sql = "SELECT name, count(*), sum(place = 1 AND finish IS 'won'), sum(place > 1)
        FROM placings JOIN games ON id = game GROUP BY name";
    let mut by_key = BTreeMap::new();
    for Record { name, games, wins, losses } in rows(db, sql, [])?.into_iter().map(record) {
        let sum = by_key.entry(name.key()).or_insert(Record { name, games: 0, wins: 0, losses: 0 });
        (sum.games, sum.wins, sum.losses) =
            (sum.games + games, sum.wins + wins, sum.losses + losses);
    }
    let mut records: Vec<_> = by_key.into_values().collect();
    records.sort_by_key(|it| (it.name.is_bot(), std::cmp::Reverse(it.wins), it.games));
    Ok(records)
}

/// A win is a place above someone who was rated. Those who were met most often come first.
fn records_against(db: &Connection, account: AccountId) -> Result<Vec<Record>> {
    let sql = "SELECT accounts.name, count(*),
            sum(own.place < other.place AND other.rating_change IS NOT NULL),
            sum(own.place > other.place AND own.rating_change IS NOT NULL)
        FROM placings own JOIN placings other USING (game) JOIN accounts ON id = other.account
        WHERE own.account = ?1 AND other.account != ?1 GROUP BY id ORDER BY 2 DESC, 1 LIMIT ?2";
    Ok(rows(db, sql, (account, LISTED))?.into_iter().map(record).collect())
}

/// At home they are those of the name that has played most.
fn bests(db: &Connection, account: AccountId) -> Result<Vec<Best>> {
    let columns = "SELECT mode, seconds, score, place = 1 AND finish IS 'won' FROM placings JOIN games ON id = game";
    let played: Vec<(Mode, Option<u32>, u32, bool)> = if account == AccountId::HOME {
        let sql = "SELECT name FROM placings WHERE name NOT LIKE '~%' GROUP BY name ORDER BY count(*) DESC LIMIT 1";
        rows(
            db,
            &format!("{columns} WHERE name = ? ORDER BY date, game"),
            [value::<Name>(db, sql, [])?],
        )?
    } else {
        rows(db, &format!("{columns} WHERE account = ? ORDER BY game"), [account])?
    };
    let mut bests = Vec::new();
    for info in modes::all() {
        let (mode, games) = (info.mode, played.iter().filter(|it| it.0 == info.mode));
        let fastest = games
            .clone()
            .filter(|&&(.., has_won)| has_won)
            .filter_map(|&(_, seconds, ..)| seconds)
            .min();
        bests.extend(fastest.map(|seconds| Best::FastestWin { mode, seconds }));
        let highest =
            games.map(|&(_, _, score, _)| score).max().filter(|&it| info.has_scores && it > 0);
        bests.extend(highest.map(|score| Best::HighestScore { mode, score }));
    }
    let longest = played.split(|&(.., has_won)| !has_won).map(<[_]>::len).max();
    bests.extend(longest.filter(|&wins| wins > 1).map(Best::WinsInARow));
    Ok(bests)
}
