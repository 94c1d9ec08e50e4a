//! The requests and events that both games share.

use std::fmt;
use std::str::FromStr;

use super::request::{Arg, RawRequest, Refusal, Syntax};
use crate::base::choices::{GameKind, words};
use crate::base::fields::Fields;
use crate::base::name::Name;
use crate::base::{limits, text};

pub const VERSION: u32 = 1;
pub const DEFAULT_PORT: u16 = 9944;

/// As people type it: without the port if it is the usual one.
pub fn short_address(address: std::net::SocketAddr) -> String {
    if address.port() == DEFAULT_PORT { address.ip().to_string() } else { address.to_string() }
}

pub const SYNTAX: &[Syntax] = &[
    Syntax::new("hi", &[Arg::Word], "hi:1; this host speaks version 1"),
    Syntax::new("pw", &[Arg::Secret], "pw:WORD"),
    Syntax::new("j", &[Arg::Text], "j:NAME"),
    Syntax::new("back", &[Arg::Word], "back:TOKEN"),
    Syntax::new("watch", &[Arg::Text], "watch:NAME"),
    Syntax::new("with", &[Arg::Secret], "with:TOKEN"),
    Syntax::new("say", &[Arg::Text], "say:TEXT"),
    Syntax::new("ping", &[], "ping"),
    Syntax::new("quit", &[], "quit"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request<'a> {
    Hi,
    Password(&'a str),
    Join(&'a str),
    Back(&'a str),
    Watch(&'a str),
    With(Token),
    Say(&'a str),
    Ping,
    Quit,
}

impl<'a> Request<'a> {
    pub fn parse(raw: &RawRequest<'a>) -> Result<Self, Refusal> {
        let text = || raw.args().map(|[text]| text);
        match raw.verb() {
            "hi" if raw.arg::<u32>()? == VERSION => Ok(Self::Hi),
            "pw" => text().map(Self::Password),
            "j" => text().map(Self::Join),
            "back" => text().map(Self::Back),
            "watch" => text().map(Self::Watch),
            "with" => raw.arg().map(Self::With),
            "say" => text().map(Self::Say),
            "ping" => raw.bare(Self::Ping),
            "quit" => raw.bare(Self::Quit),
            _ => Err(raw.misuse()),
        }
    }
}

impl fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hi => write!(f, "hi:{VERSION}"),
            Self::Password(word) => write!(f, "pw:{word}"),
            Self::Join(name) => write!(f, "j:{name}"),
            Self::Back(token) => write!(f, "back:{token}"),
            Self::Watch(name) => write!(f, "watch:{name}"),
            Self::With(token) => write!(f, "with:{token}"),
            Self::Say(text) => write!(f, "say:{text}"),
            Self::Ping => f.write_str("ping"),
            Self::Quit => f.write_str("quit"),
        }
    }
}

/// The secret that takes a seat back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token(pub u128);

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for Token {
    type Err = ();

    fn from_str(hex: &str) -> Result<Self, ()> {
        if hex.len() != 32 {
            return Err(());
        }
        u128::from_str_radix(hex, 16).map(Self).map_err(drop)
    }
}

words!(UserState { Free = "free", Busy = "busy", Away = "away", Gone = "gone" });

words!(
    /// Why the host closes a connection.
    CloseReason {
        Stopped = "stopped",
        /// Stopped with the game saved, so coming back is worth trying.
        Paused = "paused",
        Removed = "removed",
        /// Another connection took the seat back.
        Replaced = "replaced",
    }
);

/// The reasons for which `j` fails, other than its name.
pub const HOST_FULL: &str = "the host is full";
pub const PASSWORD_NEEDED: &str = "this host needs its password";

/// Who speaks in chat for the console. No player can have this name.
pub const CONSOLE: &str = "*";

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Host(GameKind),
    /// StahrWars writes the ship's place after it.
    Connected,
    NotConnected(String),
    Token(Token),
    User(Name, UserState),
    Spectator(Name, bool),
    /// From the console where there is no name.
    Chat(Option<Name>, String),
    /// Seconds left for the move that is due.
    Clock(u32),
    Refused(Refusal),
    Bye(CloseReason),
    Quit,
}

impl Event {
    pub fn parse(line: &str) -> Option<Self> {
        let (kind, mut fields) = Fields::of(line);
        let text = |fields: &mut Fields| text::clean_to(fields.text(), limits::CHAT_CHARS);
        Some(match kind {
            "host" => fields.word().and_then(|_version| fields.parse()).map(Self::Host)?,
            "connected" if fields.parse()? => Self::Connected,
            "connected" => Self::NotConnected(text(&mut fields)),
            "token" => Self::Token(fields.parse()?),
            "user" => Self::User(fields.parse()?, fields.parse()?),
            "watcher" => Self::Spectator(fields.parse()?, fields.flag()?),
            "chat" => Self::Chat(fields.parse(), text(&mut fields)),
            "clock" => Self::Clock(fields.parse()?),
            "err" => Self::Refused(Refusal::new(fields.parse()?, text(&mut fields))),
            "bye" => Self::Bye(fields.parse()?),
            "quit" => Self::Quit,
            _ => return None,
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Host(kind) => write!(f, "host:{VERSION}:{kind}"),
            Self::Connected => f.write_str("connected:true"),
            Self::NotConnected(why) => write!(f, "connected:false:{why}"),
            Self::Token(token) => write!(f, "token:{token}"),
            Self::User(name, state) => write!(f, "user:{name}:{state}"),
            Self::Spectator(name, here) => write!(f, "watcher:{name}:{}", u8::from(*here)),
            Self::Chat(name, text) => {
                write!(f, "chat:{}:{text}", name.as_ref().map_or(CONSOLE, Name::as_str))
            }
            Self::Clock(seconds) => write!(f, "clock:{seconds}"),
            Self::Refused(refusal) => refusal.fmt(f),
            Self::Bye(farewell) => write!(f, "bye:{farewell}"),
            Self::Quit => f.write_str("quit"),
        }
    }
}
