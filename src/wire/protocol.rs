//! The requests and events that both games share.

use std::fmt;
use std::str::FromStr;

pub use super::invitation::DEFAULT_PORT;
use super::invitation::Invitation;
use super::request::{Arg, RawRequest, Refusal, Syntax};
use crate::base::choices::{GameKind, words};
use crate::base::fields::Fields;
use crate::base::name::{Name, NameError};
use crate::base::{limits, text};

pub const SYNTAX: &[Syntax] = &[
    Syntax::new("hi", &[Arg::Word], "hi:1 or hi:2"),
    Syntax::new("screen", &[], "screen"),
    Syntax::new("pw", &[Arg::Secret], "pw:WORD"),
    Syntax::new("key", &[Arg::Secret], "key:TOKEN, with 32 hex digits"),
    Syntax::new("j", &[Arg::Text], "j:NAME"),
    Syntax::new("back", &[Arg::Word], "back:TOKEN"),
    Syntax::new("watch", &[Arg::Text], "watch:NAME"),
    Syntax::new("with", &[Arg::Secret], "with:TOKEN"),
    Syntax::new("say", &[Arg::Text], "say:TEXT"),
    Syntax::new("rsvp", &[Arg::Word], "rsvp:1 or rsvp:0"),
    Syntax::new("name", &[Arg::Text], "name:NAME"),
    Syntax::new("ping", &[], "ping"),
    Syntax::new("quit", &[], "quit"),
];

words!(
    /// The number in `hi`, which `host` repeats. Both mean the same.
    Version { One = "1", Two = "2" }
);

/// The request that `line` is, among a game's own and those that both games share.
pub fn find_request<'a>(line: &'a str, game_syntax: &'static [Syntax]) -> Option<RawRequest<'a>> {
    RawRequest::find(line, game_syntax).or_else(|| RawRequest::find(line, SYNTAX))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request<'a> {
    Hi(Version),
    /// A person is at this end, and needs time to read.
    Screen,
    Password(&'a str),
    /// The token that the peer wants for its seat, so that it has it even if the answer is lost.
    Key(Token),
    Join(&'a str),
    Back(&'a str),
    Watch(&'a str),
    With(Token),
    Say(&'a str),
    Ready(bool),
    Rename(&'a str),
    Ping,
    Quit,
}

impl<'a> Request<'a> {
    pub fn parse(raw: &RawRequest<'a>) -> Result<Self, Refusal> {
        let text = || raw.args().map(|[text]| text);
        match raw.verb() {
            "hi" => match raw.arg::<u32>()? {
                1 => Ok(Self::Hi(Version::One)),
                2 => Ok(Self::Hi(Version::Two)),
                _ => Err(raw.misuse()),
            },
            "screen" => raw.bare(Self::Screen),
            "pw" => text().map(Self::Password),
            "key" => raw.arg().map(Self::Key),
            "j" => text().map(Self::Join),
            "back" => text().map(Self::Back),
            "watch" => text().map(Self::Watch),
            "with" => raw.arg().map(Self::With),
            "say" => text().map(Self::Say),
            "rsvp" => match raw.args()? {
                ["1"] => Ok(Self::Ready(true)),
                ["0"] => Ok(Self::Ready(false)),
                _ => Err(raw.misuse()),
            },
            "name" => text().map(Self::Rename),
            "ping" => raw.bare(Self::Ping),
            "quit" => raw.bare(Self::Quit),
            _ => Err(raw.misuse()),
        }
    }
}

impl fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Hi(version) => write!(f, "hi:{version}"),
            Self::Screen => f.write_str("screen"),
            Self::Password(word) => write!(f, "pw:{word}"),
            Self::Key(token) => write!(f, "key:{token}"),
            Self::Join(name) => write!(f, "j:{name}"),
            Self::Back(token) => write!(f, "back:{token}"),
            Self::Watch(name) => write!(f, "watch:{name}"),
            Self::With(token) => write!(f, "with:{token}"),
            Self::Say(text) => write!(f, "say:{text}"),
            Self::Ready(is_ready) => write!(f, "rsvp:{}", u8::from(*is_ready)),
            Self::Rename(name) => write!(f, "name:{name}"),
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
        /// The host has stopped with the game saved, so coming back is worth trying.
        Paused = "paused",
        Removed = "removed",
        /// Another connection took the seat back.
        Replaced = "replaced",
    }
);

/// Why `j`, `back` or `watch` gave no seat.
#[derive(Clone, Debug, PartialEq)]
pub enum JoinRefusal {
    PasswordNeeded,
    HostFull,
    BadName(NameError),
    NameTaken(Name),
    NoSeatKept,
    Removed,
    /// A sentence. A client reads any reason that has no code of its own as this.
    Other(String),
}

impl JoinRefusal {
    /// For a joiner, which would not know itself in events that spell its name otherwise.
    pub fn seat_is_under(name: &Name) -> Self {
        Self::Other(format!("your seat is under the name {name}"))
    }

    /// The fields of `denied`.
    fn code(&self) -> String {
        match self {
            Self::PasswordNeeded => "password".into(),
            Self::HostFull => "full".into(),
            Self::Removed => "removed".into(),
            Self::NameTaken(name) => format!("taken:{name}"),
            Self::BadName(_) | Self::NoSeatKept | Self::Other(_) => format!("other:{self}"),
        }
    }

    fn from_code(mut fields: Fields) -> Option<Self> {
        Some(match fields.word()? {
            "password" => Self::PasswordNeeded,
            "full" => Self::HostFull,
            "removed" => Self::Removed,
            "taken" => Self::NameTaken(fields.parse()?),
            _ => Self::Other(text::clean_to(fields.text(), limits::CHAT_CHARS)),
        })
    }
}

impl fmt::Display for JoinRefusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PasswordNeeded => f.write_str("this host needs its password"),
            Self::HostFull => f.write_str("the host is full"),
            Self::BadName(error) => error.fmt(f),
            Self::NameTaken(name) => write!(f, "the name {name} is taken"),
            Self::NoSeatKept => f.write_str("no seat is kept for that token"),
            Self::Removed => f.write_str("the host has removed you, or someone at your address"),
            Self::Other(sentence) => f.write_str(sentence),
        }
    }
}

/// The name under which the host's console chats. No player can have it.
pub const CONSOLE: &str = "*";

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Host(Version, GameKind),
    /// StahrWars writes the ship's place after it.
    Connected,
    /// The reason as a sentence, which no client parses.
    NotConnected(JoinRefusal),
    /// The same reason as a code. It follows for a client that sent `hi`.
    Denied(JoinRefusal),
    Token(Token),
    Invite(Invitation),
    User(Name, UserState),
    Spectator(Name, bool),
    /// With no name, it comes from the host's console.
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
            "host" => Self::Host(fields.parse()?, fields.parse()?),
            "connected" if fields.parse()? => Self::Connected,
            "denied" => Self::Denied(JoinRefusal::from_code(fields)?),
            "token" => Self::Token(fields.parse()?),
            "invite" => Self::Invite(Invitation::parse(fields)?),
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
            Self::Host(version, kind) => write!(f, "host:{version}:{kind}"),
            Self::Connected => f.write_str("connected:true"),
            Self::NotConnected(why) => write!(f, "connected:false:{why}"),
            Self::Denied(why) => write!(f, "denied:{}", why.code()),
            Self::Token(token) => write!(f, "token:{token}"),
            Self::Invite(invitation) => write!(f, "invite:{invitation}"),
            Self::User(name, state) => write!(f, "user:{name}:{state}"),
            Self::Spectator(name, here) => write!(f, "watcher:{name}:{}", u8::from(*here)),
            Self::Chat(name, text) => {
                write!(f, "chat:{}:{text}", name.as_ref().map_or(CONSOLE, Name::as_str))
            }
            Self::Clock(seconds) => write!(f, "clock:{seconds}"),
            Self::Refused(refusal) => refusal.fmt(f),
            Self::Bye(reason) => write!(f, "bye:{reason}"),
            Self::Quit => f.write_str("quit"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_to_join_is_read_from_its_code() {
        let codes = [
            ("denied:password", JoinRefusal::PasswordNeeded),
            ("denied:full", JoinRefusal::HostFull),
            ("denied:removed", JoinRefusal::Removed),
            ("denied:taken:Ann", JoinRefusal::NameTaken(Name::lenient("Ann"))),
            ("denied:other:the host is full", JoinRefusal::Other("the host is full".into())),
        ];
        for (line, refusal) in codes {
            let event = Event::Denied(refusal);
            assert_eq!(event.to_string(), line);
            assert_eq!(Event::parse(line), Some(event));
        }
    }
}
