//! A server's people: their names, the keys and the code that prove them, and bans.

use std::net::IpAddr;

use ring::digest::{SHA256, digest};
use rusqlite::{Connection, params};

use super::sql::{Error, Result, execute, rows, value};
use crate::base::{Name, limits, or_empty};
use crate::games::records::AccountId;

const DAY_SECONDS: i64 = 86_400;

/// Of a key or a recovery code. Both are too long to guess, so a fast hash is enough.
#[derive(Clone, Copy, PartialEq)]
pub struct Hash(pub [u8; 32]);

impl Hash {
    pub fn of(secret: &[u8]) -> Self {
        Self(digest(&SHA256, secret).as_ref().try_into().expect("SHA-256 gives 32 bytes"))
    }
}

#[derive(Clone)]
pub struct Account {
    pub id: AccountId,
    pub name: Name,
    pub settings: String,
}

/// A key, and the name that it has logged in with.
#[derive(Clone)]
pub struct Login {
    pub key: Hash,
    pub user: String,
}

#[derive(Clone)]
pub struct Ban {
    pub name: Name,
    pub address: Option<IpAddr>,
}

/// Which account someone asks for.
#[derive(Clone)]
pub enum Wanted {
    /// The one that their key and login have led to before.
    Usual,
    /// The one of their key that has this name.
    Own(Name),
    OfCode(Hash),
    New {
        name: Name,
        code: Hash,
        address: IpAddr,
        date: u64,
    },
}

pub struct Found {
    pub account: Option<Account>,
    /// All that the key has.
    pub names: Vec<Name>,
}

/// From then on, the login leads to the account that was found.
pub fn sign_in(db: &Connection, wanted: Wanted, login: Option<Login>) -> Result<Found> {
    let own = || login.as_ref().map_or(Ok(Vec::new()), |login| of_key(db, login));
    let usual = own()?.into_iter().find(|&(_, is_usual)| is_usual).map(|(account, _)| account);
    let usual_id = usual.as_ref().map(|account| account.id);
    let account = match wanted {
        Wanted::Usual => usual,
        Wanted::Own(name) => {
            own()?.into_iter().map(|(account, _)| account).find(|it| it.name == name)
        }
        Wanted::OfCode(code) => of_code(db, code)?,
        Wanted::New { name, code, address, date } => Some(create(db, name, code, address, date)?),
    };
    if let Some((account, login)) =
        account.as_ref().filter(|it| Some(it.id) != usual_id).zip(login.as_ref())
    {
        add_key(db, account.id, login)?;
    }
    Ok(Found { account, names: own()?.into_iter().map(|(account, _)| account.name).collect() })
}

pub fn names(db: &Connection) -> Result<Vec<Name>> {
    Ok(rows(db, "SELECT name FROM accounts", [])?.into_iter().map(|(name,)| name).collect())
}

/// Each with whether this login has led to it before.
fn of_key(db: &Connection, Login { key, user }: &Login) -> Result<Vec<(Account, bool)>> {
    let sql = "SELECT id, name, settings, login = ? FROM keys JOIN accounts ON id = account WHERE hash = ? ORDER BY id";
    let found = rows(db, sql, (user, key.0))?.into_iter();
    Ok(found
        .map(|(id, name, settings, is_usual)| (Account { id, name, settings }, is_usual))
        .collect())
}

fn of_code(db: &Connection, code: Hash) -> Result<Option<Account>> {
    let found =
        rows(db, "SELECT id, name, settings FROM accounts WHERE code_hash = ?", [code.0])?.pop();
    Ok(found.map(|(id, name, settings)| Account { id, name, settings }))
}

/// From now on this login leads to this account. With too many keys, the oldest goes.
fn add_key(db: &Connection, account: AccountId, Login { key, user }: &Login) -> Result {
    execute(db, "UPDATE keys SET login = '' WHERE hash = ? AND login = ?", (key.0, user))?;
    execute(db, "REPLACE INTO keys VALUES (?, ?, ?)", (key.0, account, user))?;
    let sql = "DELETE FROM keys WHERE rowid IN
        (SELECT rowid FROM keys WHERE account = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)";
    execute(db, sql, (account, limits::KEYS_OF_A_NAME)).map(drop)
}

fn create(db: &Connection, name: Name, code: Hash, address: IpAddr, date: u64) -> Result<Account> {
    let (address, date, most) = (address.to_string(), date as i64, limits::NEW_NAMES_A_DAY);
    let sql = "SELECT count(*) FROM accounts WHERE address = ? AND date > ?";
    if value(db, sql, (&address, date - DAY_SECONDS))? >= Some(most) {
        return Err(Error(format!(
            "{most} names have been taken from your address in a day; try again tomorrow"
        )));
    }
    let sql = "INSERT INTO accounts (name, code_hash, address, date) VALUES (?, ?, ?, ?)";
    execute(db, sql, params![name, code.0, address, date])?;
    Ok(Account { id: AccountId(db.last_insert_rowid()), name, settings: String::new() })
}

pub fn set_settings(db: &Connection, account: AccountId, settings: &str) -> Result {
    execute(db, "UPDATE accounts SET settings = ? WHERE id = ?", (settings, account)).map(drop)
}

pub fn set_code(db: &Connection, account: AccountId, code: Hash) -> Result {
    execute(db, "UPDATE accounts SET code_hash = ? WHERE id = ?", (code.0, account)).map(drop)
}

/// Afterwards only this code leads to the name.
pub fn reset(db: &Connection, name: &Name, code: Hash) -> Result {
    let account =
        value(db, "SELECT id FROM accounts WHERE name = ?", [name])?.ok_or("nobody has it")?;
    set_code(db, account, code)?;
    execute(db, "DELETE FROM keys WHERE account = ?", [account]).map(drop)
}

/// Others' games keep the name, but it stands for nobody in them.
pub fn delete(db: &Connection, name: &Name) -> Result {
    for table in ["replays", "puzzles"] {
        execute(
            db,
            &format!(
                "DELETE FROM {table} WHERE account = (SELECT id FROM accounts WHERE name = ?)"
            ),
            [name],
        )?;
    }
    execute(db, "DELETE FROM accounts WHERE name = ?", [name]).map(drop)
}

pub fn bans(db: &Connection) -> Result<Vec<Ban>> {
    let found =
        rows::<(_, String)>(db, "SELECT name, address FROM bans ORDER BY name", [])?.into_iter();
    Ok(found.map(|(name, address)| Ban { name, address: address.parse().ok() }).collect())
}

/// With no address, it bans the one from which the name was taken.
pub fn ban(db: &Connection, Ban { name, address }: &Ban) -> Result {
    let sql = "REPLACE INTO bans VALUES (?1, coalesce(nullif(?2, ''), (SELECT address FROM accounts WHERE name = ?1), ''))";
    execute(db, sql, (name, or_empty(*address))).map(drop)
}

pub fn unban(db: &Connection, name: &Name) -> Result {
    execute(db, "DELETE FROM bans WHERE name = ?", [name]).map(drop)
}
