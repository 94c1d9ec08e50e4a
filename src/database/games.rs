//! Recording a finished game.

use rusqlite::{Connection, params};

use super::ratings;
use super::sql::{Result, execute, rows, value};
use crate::games::FinishedGame;
use crate::wire::Placing;

/// Says whether it was new. One that was recorded before changes nothing.
pub fn record(db: &Connection, game: &FinishedGame) -> Result<bool> {
    let FinishedGame { uid, date, mode, finish, seconds, .. } = game;
    let sql =
        "INSERT OR IGNORE INTO games (uid, date, mode, finish, seconds) VALUES (?, ?, ?, ?, ?)";
    if execute(db, sql, params![uid, *date as i64, mode, finish, seconds])? == 0 {
        return Ok(false);
    }
    let id = db.last_insert_rowid();
    let mut players = game.players.clone();
    for player in &mut players {
        // An admin may have freed the name since the game began.
        player.account = value(db, "SELECT id FROM accounts WHERE id = ?", [player.account])?;
    }
    let changes = ratings::update(db, game, &players)?;
    for ((position, player), change) in (0..).zip(&players).zip(changes) {
        let Placing { name, place, score, gain } = &player.placing;
        let row = params![id, position, name, player.account, place, score, gain, change];
        execute(db, "INSERT INTO placings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)?;
    }
    Ok(true)
}

pub fn is_recorded(db: &Connection, uid: &str) -> Result<bool> {
    Ok(value::<i64>(db, "SELECT id FROM games WHERE uid = ?", [uid])?.is_some())
}

/// The best first.
pub fn placings(db: &Connection, uid: &str) -> Result<Vec<Placing>> {
    let sql = "SELECT name, place, score, points FROM placings JOIN games ON id = game
        WHERE uid = ? ORDER BY position";
    let rows = rows(db, sql, [uid])?.into_iter();
    Ok(rows.map(|(name, place, score, gain)| Placing { name, place, score, gain }).collect())
}

/// The uid and the placings of each game whose uid begins so.
pub fn with_prefix(db: &Connection, prefix: &str) -> Result<Vec<(String, Vec<Placing>)>> {
    let uids = rows::<(String,)>(
        db,
        "SELECT uid FROM games WHERE uid > ?1 AND uid < ?1 || '~'",
        [prefix],
    )?;
    uids.into_iter().map(|(uid,)| placings(db, &uid).map(|placings| (uid, placings))).collect()
}
