//! The requests and events that both games share.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use derive_more::Display;

pub use super::invitation::DEFAULT_PORT;
use super::invitation::Invitation;
use super::request::{Arg, RawRequest, Refusal, Syntax};
use crate::base::encoding::{Field, displayed, lines};
use crate::base::{Fields, GameKind, Name, NameError, limits, millis, or_empty, words};

pub const SYNTAX: &[Syntax] = &[
    Syntax::new("hi", &[Arg::Word], "hi:1 or hi:2"),
    Syntax::new("screen", &[], "screen"),
    Syntax::new("pw", &[Arg::Secret], "pw:WORD"),
    Syntax::new("key", &[Arg::Secret], "key:TOKEN, with 32 hex digits"),
    Syntax::new("menu", &[Arg::Secret], "menu:KEY, with 32 hex digits or none"),
    Syntax::new("j", &[Arg::Text], "j:NAME"),
    Syntax::new("back", &[Arg::Word], "back:TOKEN"),
    Syntax::new("watch", &[Arg::Text], "watch:NAME"),
    Syntax::new("with", &[Arg::Secret], "with:TOKEN"),
    Syntax::new("say", &[Arg::Text], "say:TEXT"),
    Syntax::new("rsvp", &[Arg::Word], "rsvp:1 or rsvp:0"),
    Syntax::new("name", &[Arg::Text], "name:NAME"),
    Syntax::new("wait", &[Arg::Word], "wait:MS, with at most 3600000 milliseconds"),
    Syntax::new("note", &[Arg::Text], "note:TEXT"),
    Syntax::new("ping", &[], "ping"),
    Syntax::new("quit", &[], "quit"),
];

/// The request that `line` is, among a game's own and those that both games share.
pub fn find_request<'a>(line: &'a str, game_syntax: &'static [Syntax]) -> Option<RawRequest<'a>> {
    RawRequest::find(line, game_syntax).or_else(|| RawRequest::find(line, SYNTAX))
}

#[derive(Clone, Copy, Debug, Display, PartialEq)]
pub enum Request<'a> {
    /// `host` repeats the number. 1 and 2 mean the same.
    #[display("hi:{_0}")]
    Hi(u32),
    /// A person is at this end, and needs time to read.
    #[display("screen")]
    Screen,
    #[display("pw:{_0}")]
    Password(&'a str),
    /// The token that the peer wants for its seat, so that it has it even if the answer is lost.
    #[display("key:{_0}")]
    Key(Token),
    /// At a server, the `j` that follows leads to its menu. The key stands for the person there.
    #[display("menu:{}", or_empty(*_0))]
    Menu(Option<Token>),
    #[display("j:{_0}")]
    Join(&'a str),
    #[display("back:{_0}")]
    Back(&'a str),
    #[display("watch:{_0}")]
    Watch(&'a str),
    #[display("with:{_0}")]
    With(Token),
    #[display("say:{_0}")]
    Say(&'a str),
    #[display("rsvp:{}", u8::from(*_0))]
    Ready(bool),
    #[display("name:{_0}")]
    Rename(&'a str),
    #[display("wait:{}", _0.as_millis())]
    Wait(Duration),
    /// For a replay. No player hears it.
    #[display("note:{_0}")]
    Note(&'a str),
    #[display("ping")]
    Ping,
    #[display("quit")]
    Quit,
}

impl<'a> Request<'a> {
    pub fn parse(raw: &RawRequest<'a>) -> Result<Self, Refusal> {
        let text = || raw.args().map(|[text]| text);
        match raw.verb() {
            "hi" => match raw.arg()? {
                version @ 1..=2 => Ok(Self::Hi(version)),
                _ => Err(raw.misuse()),
            },
            "screen" => raw.bare(Self::Screen),
            "pw" => text().map(Self::Password),
            "key" => raw.arg().map(Self::Key),
            "menu" if matches!(raw.args(), Ok([""])) => Ok(Self::Menu(None)),
            "menu" => raw.arg().map(|key| Self::Menu(Some(key))),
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
            "wait" => {
                let wait = Some(millis(raw.arg()?)).filter(|&it| it <= limits::LONGEST_WAIT);
                wait.map(Self::Wait).ok_or_else(|| raw.misuse())
            }
            "note" => text().map(Self::Note),
            "ping" => raw.bare(Self::Ping),
            "quit" => raw.bare(Self::Quit),
            _ => Err(raw.misuse()),
        }
    }
}

/// The secret that takes a seat back.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[display("{_0:032x}")]
pub struct Token(pub u128);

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
#[derive(Clone, Debug, Display, PartialEq)]
pub enum JoinRefusal {
    #[display("this host needs its password")]
    PasswordNeeded,
    #[display("the host is full")]
    HostFull,
    BadName(NameError),
    #[display("the name {_0} is taken")]
    NameTaken(Name),
    #[display("no seat is kept for that token")]
    NoSeatKept,
    #[display("the host has removed you, or someone at your address")]
    Removed,
    /// A sentence. A client reads any reason that has no code of its own as this.
    Other(String),
}

impl JoinRefusal {
    /// For a joiner, which would not know itself in events that spell its name otherwise.
    pub fn seat_is_under(name: &Name) -> Self {
        Self::Other(format!("your seat is under the name {name}"))
    }
}

impl Field for JoinRefusal {
    fn read(fields: &mut Fields) -> Option<Self> {
        Some(match fields.word()? {
            "password" => Self::PasswordNeeded,
            "full" => Self::HostFull,
            "removed" => Self::Removed,
            "taken" => Self::NameTaken(fields.parse()?),
            _ => Self::Other(String::read(fields)?),
        })
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::PasswordNeeded => write!(f, ":password"),
            Self::HostFull => write!(f, ":full"),
            Self::Removed => write!(f, ":removed"),
            Self::NameTaken(name) => write!(f, ":taken:{name}"),
            Self::BadName(_) | Self::NoSeatKept | Self::Other(_) => write!(f, ":other:{self}"),
        }
    }
}

displayed!(Token, UserState, CloseReason);

lines!(Event {
    "host" => Host(version: u32, kind: GameKind),
    /// StahrWars writes the ship's place after it.
    "connected:true" => Connected,
    /// The reason as a sentence, which no client parses.
    "connected:false" => NotConnected(why: String),
    /// The same reason as a code. It follows for a client that sent `hi`.
    "denied" => Denied(why: JoinRefusal),
    /// In place of a seat, after `menu`. From here on the link carries a screen.
    "server" => Server,
    "token" => Token(token: Token),
    "invite" => Invite(invitation: Invitation),
    "user" => User(name: Name, state: UserState),
    "watcher" => Spectator(name: Name, is_here: bool),
    /// Said at the host's console. No player can have that name.
    "chat:*" => Wall(text: String),
    "chat" => Chat(name: Name, text: String),
    /// What is left for the move that is due.
    "clock" => Clock(seconds: u32),
    /// To a spectator: the players are settled, so nobody is invited.
    "tournament" => Tournament,
    /// Only in a recording: a player's note, or in a run any request or refusal.
    "log" => Log(name: Name, line: String),
    "err" => Refused(refusal: Refusal),
    "bye" => Bye(reason: CloseReason),
    "quit" => Quit,
});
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
