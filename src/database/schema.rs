//! Opening a database, and bringing its tables up to this release.

use rusqlite::{Connection, TransactionBehavior};

use super::sql::Result;
use crate::base::limits;

/// Each takes a database from one version to the next. Once released, none is ever edited.
const MIGRATIONS: &[&str] = &[include_str!("schema-1.sql")];
/// "prlr". It keeps parlor from adding its tables to some other program's file.
const APPLICATION_ID: i32 = 0x7072_6c72;

pub fn prepare(db: &mut Connection) -> Result {
    migrate(db, MIGRATIONS)?;
    // A commit is on the disk before anyone is told of it, and a backup can read meanwhile.
    db.pragma_update(None, "journal_mode", "wal")?;
    db.pragma_update(None, "synchronous", "full")?;
    db.pragma_update(None, "foreign_keys", true)?;
    let page_bytes: i64 = db.pragma_query_value(None, "page_size", |row| row.get(0))?;
    Ok(db.pragma_update(None, "max_page_count", limits::DATABASE_BYTES / page_bytes)?)
}

/// All of the steps take effect, or none.
fn migrate(db: &mut Connection, migrations: &[&str]) -> Result {
    if version(db, migrations)? == migrations.len() {
        return Ok(());
    }
    let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another parlor may have come first.
    for migration in &migrations[version(&db, migrations)?..] {
        db.execute_batch(migration)?;
    }
    db.pragma_update(None, "application_id", APPLICATION_ID)?;
    db.pragma_update(None, "user_version", migrations.len() as i64)?;
    Ok(db.commit()?)
}

fn version(db: &Connection, migrations: &[&str]) -> Result<usize> {
    let sql = "SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
        FROM pragma_application_id, pragma_user_version";
    let (id, version, has_tables): (i32, u32, bool) =
        db.query_row(sql, [], |row| row.try_into())?;
    if has_tables && id != APPLICATION_ID {
        Err("it is not parlor's".into())
    } else if version as usize > migrations.len() {
        Err("a newer parlor has written it; use that one".into())
    } else {
        Ok(version as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "CREATE TABLE old (n); INSERT INTO old VALUES (7)";
    const SECOND: &str = "ALTER TABLE old RENAME TO new";

    fn number_in(db: &Connection, table: &str) -> u32 {
        db.query_row(&format!("SELECT n FROM {table}"), [], |row| row.get(0)).unwrap()
    }

    #[test]
    fn migrations_run_once_each_and_one_that_fails_leaves_all_as_it_was() {
        let mut db = Connection::open_in_memory().unwrap();
        migrate(&mut db, &[FIRST]).unwrap();
        assert!(migrate(&mut db, &[FIRST, SECOND, "DROP TABLE missing"]).is_err());
        assert_eq!(number_in(&db, "old"), 7);
        for _ in 0..2 {
            migrate(&mut db, &[FIRST, SECOND]).unwrap();
            assert_eq!(number_in(&db, "new"), 7);
        }
        assert!(migrate(&mut db, &[FIRST]).unwrap_err().0.contains("newer parlor"));
    }

    #[test]
    fn the_file_of_another_program_is_left_alone() {
        let mut db = Connection::open_in_memory().unwrap();
        db.execute_batch(FIRST).unwrap();
        assert_eq!(prepare(&mut db).unwrap_err().0, "it is not parlor's");
    }
}
