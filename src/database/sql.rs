//! What every query needs: errors as words, and parlor's own types as values.

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, ErrorCode, Params, Row, ToSql};

use crate::base::{Day, GameKind, Mode, Name};
use crate::games::records::{AccountId, GameId};
use crate::wire::Finish;

/// Words for a person.
#[derive(Debug)]
pub struct Error(pub String);

pub type Result<T = ()> = std::result::Result<T, Error>;

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => "there is no room left on the disk".into(),
            _ => Self(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<&str> for Error {
    fn from(why: &str) -> Self {
        Self(why.into())
    }
}

/// Each row as a tuple.
pub fn rows<T>(db: &Connection, sql: &str, params: impl Params) -> Result<Vec<T>>
where
    T: for<'a> TryFrom<&'a Row<'a>, Error = rusqlite::Error>,
{
    let mut statement = db.prepare_cached(sql)?;
    let rows = statement.query_map(params, |row| row.try_into())?;
    Ok(rows.collect::<rusqlite::Result<_>>()?)
}

/// The first column of the first row, if there is one.
pub fn value<T: FromSql>(db: &Connection, sql: &str, params: impl Params) -> Result<Option<T>> {
    Ok(rows(db, sql, params)?.into_iter().next().map(|(value,)| value))
}

/// Gives the number of rows that were changed.
pub fn execute(db: &Connection, sql: &str, params: impl Params) -> Result<usize> {
    Ok(db.prepare_cached(sql)?.execute(params)?)
}

macro_rules! as_text {
    ($($type:ty),+) => {$(
        impl ToSql for $type {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                self.to_string().to_sql(to)
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                value.as_str()?.parse().map_err(|_| FromSqlError::InvalidType)
            }
        }
    )+};
}
as_text!(Name, Mode, GameKind, Finish);

macro_rules! as_number {
    ($($type:ty),+) => {$(
        impl ToSql for $type {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(to)
            }
        }

        impl FromSql for $type {
            fn column_result(value: ValueRef) -> FromSqlResult<Self> {
                FromSql::column_result(value).map(Self)
            }
        }
    )+};
}
as_number!(Day, AccountId, GameId);
