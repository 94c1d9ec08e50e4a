//! The recordings of each person's last games.

use std::io::Read;

use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder};
use rusqlite::{Connection, params};

use super::sql::{Result, execute, value};
use crate::base::limits;
use crate::games::records::{AccountId, GameId};

/// The oldest make way: first those of the account, and then anyone's if the database is large.
pub fn keep(db: &Connection, account: AccountId, uid: &str, recording: &[u8]) -> Result {
    let kept = if account == AccountId::HOME {
        limits::REPLAYS_AT_HOME
    } else {
        limits::REPLAYS_ON_A_SERVER
    };
    let mut packed = Vec::new();
    GzEncoder::new(recording, Compression::fast()).read_to_end(&mut packed)?;
    let sql = "INSERT OR IGNORE INTO replays (account, uid, recording) VALUES (?, ?, ?)";
    execute(db, sql, params![account, uid, packed])?;
    let sql = "DELETE FROM replays WHERE id IN
        (SELECT id FROM replays WHERE account = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
    execute(db, sql, (account, kept as i64))?;
    make_room(db, limits::DATABASE_BYTES / 2)
}

fn make_room(db: &Connection, most_bytes: i64) -> Result {
    let used = "SELECT (page_count - freelist_count) * page_size
        FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
    let oldest = "DELETE FROM replays WHERE id = (SELECT min(id) FROM replays)";
    while value(db, used, [])? > Some(most_bytes) && execute(db, oldest, [])? > 0 {}
    Ok(())
}

pub fn load(db: &Connection, account: AccountId, game: GameId) -> Result<Vec<u8>> {
    let sql =
        "SELECT recording FROM replays JOIN games USING (uid) WHERE account = ? AND games.id = ?";
    let packed: Vec<u8> =
        value(db, sql, (account, game))?.ok_or("that game has no replay any more")?;
    let mut recording = Vec::new();
    GzDecoder::new(&packed[..]).take(limits::JOURNAL_BYTES).read_to_end(&mut recording)?;
    Ok(recording)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::GameRng;
    use crate::database::schema;
    use crate::database::sql::rows;

    #[test]
    fn the_oldest_replays_make_way_when_the_database_is_large() {
        let mut db = Connection::open_in_memory().unwrap();
        schema::prepare(&mut db).unwrap();
        let mut rng = GameRng::new(0);
        for number in 1..=5 {
            let noise: Vec<_> = (0..1 << 20).map(|_| rng.seed() as u8).collect();
            keep(&db, AccountId(number), "a game", &noise).unwrap();
        }
        make_room(&db, 3 << 20).unwrap();
        assert_eq!(rows::<(u32,)>(&db, "SELECT account FROM replays", []).unwrap(), [(4,), (5,)]);
    }
}
