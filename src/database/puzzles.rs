//! Tries at the puzzle. Each move is stored before its answer is shown, so none can be taken back.

use std::collections::BTreeSet;

use rusqlite::{Connection, params};

use super::sql::{Result, execute, rows, value};
use crate::base::{Day, joined};
use crate::games::records::{AccountId, Best};
use crate::puzzle::rules::{Puzzle, Secret};
use crate::puzzle::{Attempt, Move, streak};

const SCORES_SHOWN: i64 = 200;

/// A server's secret, which is `fresh` only the first time.
pub fn secret(db: &Connection, fresh: u64) -> Result<Secret> {
    let kept = value::<i64>(db, "SELECT value FROM secrets WHERE name = 'puzzle'", [])?;
    if kept.is_none() {
        execute(db, "INSERT INTO secrets VALUES ('puzzle', ?)", [fresh as i64])?;
    }
    Ok(Secret(kept.map_or(fresh, |kept| kept as u64)))
}

pub fn play(
    db: &Connection,
    account: AccountId,
    day: Day,
    secret: Secret,
    wanted: Option<Move>,
) -> Result<Attempt> {
    let sql = "SELECT moves FROM puzzles WHERE account = ? AND day = ?";
    let moves: String = value(db, sql, (account, day))?.unwrap_or_default();
    let mut puzzle = Puzzle::new(day, secret);
    moves.split(' ').filter_map(Move::parse).for_each(|it| puzzle.play(it));
    let wanted = wanted.filter(|&it| puzzle.position.allows(it)).inspect(|&it| puzzle.play(it));
    let (par, position) = (puzzle.par(), puzzle.position);
    if wanted.is_some() {
        let moves = joined(position.steps.iter().map(|step| step.as_move()), " ");
        let score = position.is_solved().then(|| position.score());
        execute(
            db,
            "REPLACE INTO puzzles VALUES (?, ?, ?, ?, ?)",
            params![account, day, moves, par, score],
        )?;
    }
    let sql = "SELECT name, score FROM puzzles JOIN accounts ON id = account
        WHERE day = ? AND score IS NOT NULL ORDER BY score, name LIMIT ?";
    // A visitor's puzzle is another one.
    let scores = if account.0 > 0 { rows(db, sql, (day, SCORES_SHOWN))? } else { Vec::new() };
    Ok(Attempt { day, position, par, streak: streak(&days_solved(db, account)?, day), scores })
}

fn days_solved(db: &Connection, account: AccountId) -> Result<BTreeSet<Day>> {
    let days =
        rows(db, "SELECT day FROM puzzles WHERE account = ? AND score IS NOT NULL", [account])?;
    Ok(days.into_iter().map(|(day,)| day).collect())
}

pub fn bests(db: &Connection, account: AccountId) -> Result<Vec<Best>> {
    let sql = "SELECT day, score, par FROM puzzles WHERE account = ? AND score IS NOT NULL
        ORDER BY score - par, score, day LIMIT 1";
    let best = rows(db, sql, [account])?.into_iter().map(|(day, score, par)| Best::Puzzle {
        day,
        score,
        par,
    });
    let solved = days_solved(db, account)?;
    let longest = solved.iter().map(|&day| streak(&solved, day)).max();
    Ok(best.chain(longest.filter(|&days| days > 1).map(Best::PuzzleStreak)).collect())
}

/// A visitor's try lasts only for the visit.
pub fn forget(db: &Connection, account: AccountId) -> Result {
    execute(db, "DELETE FROM puzzles WHERE account = ?", [account]).map(drop)
}

/// For those who were here when a server was killed.
pub fn forget_visitors(db: &Connection) -> Result {
    execute(db, "DELETE FROM puzzles WHERE account < 0", []).map(drop)
}
