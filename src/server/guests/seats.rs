//! Whose seat is whose.
//!
//! A guest keeps no ticket. Instead the token of a guest's seat begins with a mark, which the host
//! works out from its secret and the guest's public key or code. So the save holds all that is
//! needed to know a guest again, and nobody can make a mark without the host.

use std::collections::HashMap;
use std::str::FromStr;

use crate::base::{ByAddress, Fallible, Time};
use crate::host::identity::SshKey;
use crate::host::room::{Room, Seat};
use crate::sense::SavedNotes;
use crate::server::table::Table;
use crate::system::{GuestSystem, Terminals};
use crate::wire::Token;

/// The bits of a token that prove whose seat it is.
const OWNER_BITS: u128 = u128::MAX << 64;
/// Those that recall the name that its guest logged in with. They prove nothing, but every newcomer
/// is compared with every seat, so it takes this many to rule out a match by chance.
const LOGIN_BITS: u128 = 0xff_ffff_ffff << 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TokenMark {
    bits: u128,
    value: u128,
}

impl TokenMark {
    fn new(bits: u128, message: &[u8], terminals: &dyn Terminals) -> Self {
        Self { bits, value: terminals.sign(message) & bits }
    }

    pub fn of_key(public_key: &[u8], terminals: &dyn Terminals) -> Self {
        Self::new(OWNER_BITS, &[b"key:", public_key].concat(), terminals)
    }

    pub fn of_code(code: &Code, terminals: &dyn Terminals) -> Self {
        Self::new(OWNER_BITS, format!("code:{code}").as_bytes(), terminals)
    }

    /// People come back with the command that they first used, whatever they are called by then.
    pub fn of_login(user: &str, terminals: &dyn Terminals) -> Self {
        Self::new(LOGIN_BITS, format!("login:{}", user.to_lowercase()).as_bytes(), terminals)
    }

    pub fn as_ssh_key(self) -> SshKey {
        (self.value >> 64) as SshKey
    }

    pub fn put_on(self, token: Token) -> Token {
        Token(token.0 & !self.bits | self.value)
    }

    pub fn is_on(self, seat: &Seat) -> bool {
        seat.token.is_some_and(|token| token.0 & self.bits == self.value)
    }

    pub fn seats(self, room: &Room) -> impl Iterator<Item = &Seat> {
        room.seats().map(|(_, seat)| seat).filter(move |seat| self.is_on(seat))
    }
}

/// No two look alike, and without vowels they spell nothing.
pub const CODE_SYMBOLS: &[u8] = b"2345679CDFGHJKMNPQRTVWXZ";
const CODE_LENGTH: usize = 6;

/// What a guest with no public key types to get their seat back.
#[derive(Clone, Debug, derive_more::Display, PartialEq)]
pub struct Code(String);

impl Code {
    pub fn new(mut entropy: u128) -> Self {
        let symbols = CODE_SYMBOLS.len() as u128;
        let mut code = String::new();
        for _ in 0..CODE_LENGTH {
            code.push(CODE_SYMBOLS[(entropy % symbols) as usize].into());
            entropy /= symbols;
        }
        Self(code)
    }
}

impl FromStr for Code {
    type Err = String;

    /// Case, spaces and dashes do not matter.
    fn from_str(typed: &str) -> Fallible<Self> {
        let code = typed.replace([' ', '-'], "").to_ascii_uppercase();
        if code.len() != CODE_LENGTH {
            Err(format!("a code has {CODE_LENGTH} letters and digits"))
        } else if let Some(odd) = code.chars().find(|&c| !is_symbol(c)) {
            Err(format!("no code has {odd} in it"))
        } else {
            Ok(Self(code))
        }
    }
}

fn is_symbol(c: char) -> bool {
    u8::try_from(c).is_ok_and(|byte| CODE_SYMBOLS.contains(&byte))
}

/// What outlasts any one visit.
#[derive(Default)]
pub struct GuestStore {
    /// After a wrong code, an address waits before its next is looked at. So the wait says
    /// nothing of whether that one is right.
    pub next_try: ByAddress<Time>,
    /// What guests who are away had crossed off.
    notes: HashMap<Token, SavedNotes>,
}

impl GuestStore {
    pub fn keep_notes(&mut self, token: Token, notes: SavedNotes, room: &Room) {
        self.notes.insert(token, notes);
        self.notes.retain(|&token, _| room.find_token(token).is_some());
    }

    pub fn take_notes(&mut self, token: Option<Token>) -> SavedNotes {
        token.and_then(|token| self.notes.remove(&token)).unwrap_or_default()
    }
}

/// What a guest is served with.
pub struct GuestContext<'a> {
    pub table: &'a mut Table,
    pub store: &'a mut GuestStore,
    pub system: &'a mut dyn GuestSystem,
    pub now: Time,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_however_it_is_typed() {
        let code: Code = "K7P2QX".parse().unwrap();
        for typed in ["k7p2qx", " K7P 2QX ", "k7p-2qx"] {
            assert_eq!(typed.parse().as_ref(), Ok(&code));
        }
        for typed in ["", "K7P2Q", "K7P2QXX", "Maggie", "K7P2é"] {
            assert!(typed.parse::<Code>().is_err(), "{typed}");
        }
        let made = Code::new(u128::MAX / 7);
        assert_eq!(made.to_string().parse(), Ok(made));
    }
}
