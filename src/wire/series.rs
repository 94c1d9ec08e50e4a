//! The events of the series. Only a client that sent `hi` is sent them.

use std::fmt;

use crate::base::choices::{GameKind, Mode, words};
use crate::base::fields::{Fields, or_empty};
use crate::base::name::Name;
use crate::base::{limits, text};

words!(
    /// What the host is running.
    Activity { Sense = "sense", Wars = "wars", Drawing = "drawing" }
);

impl Activity {
    /// The game that `host` names meanwhile. Drawings are for Shoddy Sense.
    pub fn kind(self) -> GameKind {
        match self {
            Self::Sense | Self::Drawing => GameKind::Sense,
            Self::Wars => GameKind::Wars,
        }
    }
}

impl From<GameKind> for Activity {
    fn from(kind: GameKind) -> Self {
        match kind {
            GameKind::Sense => Self::Sense,
            GameKind::Wars => Self::Wars,
        }
    }
}

/// What is played, and who has chosen it.
#[derive(Clone, Debug, PartialEq)]
pub struct CurrentGame {
    /// How often the game has been changed.
    pub number: u32,
    pub mode: Mode,
    /// Whoever hosts at a screen, and so chooses and starts the games.
    pub host: Option<Name>,
    /// The game, its mode and its clock, for people to read.
    pub words: String,
}

impl Default for CurrentGame {
    fn default() -> Self {
        Self { number: 0, mode: Mode::Classic, host: None, words: String::new() }
    }
}

/// How one player did in a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    pub name: Name,
    pub place: u32,
    pub score: u32,
    /// The points that this adds to the scoreboard.
    pub gain: u32,
}

/// One player's row in the scoreboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    pub name: Name,
    pub points: u32,
    pub wins: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The last game is forgotten, and what follows is as on joining.
    Play(Activity),
    /// It ends every welcome.
    Plan(CurrentGame),
    /// Whether a player is ready for the next game.
    Eager(Name, bool),
    Renamed(Name, Name),
    /// The id of the series and the number of the game whose result follows. Only screens get it.
    GameId(String, u32),
    Result(Mode, Vec<Placing>),
    /// How many games have been played, and the leaders, the best first.
    Scoreboard(u32, Vec<Total>),
    /// The host has ended the series.
    Over,
}

impl Event {
    pub fn parse(line: &str) -> Option<Self> {
        let (kind, mut fields) = Fields::of(line);
        Some(match kind {
            "play" => Self::Play(fields.parse()?),
            "plan" => Self::Plan(CurrentGame {
                number: fields.parse()?,
                mode: fields.parse()?,
                host: fields.optional()?,
                words: text::clean_to(fields.text(), limits::CHAT_CHARS),
            }),
            "eager" => Self::Eager(fields.parse()?, fields.flag()?),
            "renamed" => Self::Renamed(fields.parse()?, fields.parse()?),
            "id" => Self::GameId(fields.parse()?, fields.parse()?),
            "result" => Self::Result(fields.parse()?, rows(fields, parse_placing)?),
            "tally" => Self::Scoreboard(fields.parse()?, rows(fields, parse_total)?),
            "over" => Self::Over,
            _ => return None,
        })
    }
}

fn rows<T>(mut fields: Fields, parse_row: fn(&mut Fields) -> Option<T>) -> Option<Vec<T>> {
    let mut rows = Vec::new();
    while !fields.is_done() && rows.len() < limits::STANDINGS_TOLD {
        rows.push(parse_row(&mut fields)?);
    }
    Some(rows)
}

fn parse_placing(fields: &mut Fields) -> Option<Placing> {
    Some(Placing {
        name: fields.parse()?,
        place: fields.parse()?,
        score: fields.parse()?,
        gain: fields.parse()?,
    })
}

fn parse_total(fields: &mut Fields) -> Option<Total> {
    Some(Total { name: fields.parse()?, points: fields.parse()?, wins: fields.parse()? })
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Play(activity) => write!(f, "play:{activity}"),
            Self::Plan(CurrentGame { number, mode, host, words }) => {
                write!(f, "plan:{number}:{mode}:{}:{words}", or_empty(host.as_ref()))
            }
            Self::Eager(name, is_ready) => write!(f, "eager:{name}:{}", u8::from(*is_ready)),
            Self::Renamed(old, new) => write!(f, "renamed:{old}:{new}"),
            Self::GameId(series, number) => write!(f, "id:{series}:{number}"),
            Self::Result(mode, placings) => {
                write!(f, "result:{mode}")?;
                for Placing { name, place, score, gain } in placings {
                    write!(f, ":{name}:{place}:{score}:{gain}")?;
                }
                Ok(())
            }
            Self::Scoreboard(games, totals) => {
                write!(f, "tally:{games}")?;
                for Total { name, points, wins } in totals {
                    write!(f, ":{name}:{points}:{wins}")?;
                }
                Ok(())
            }
            Self::Over => f.write_str("over"),
        }
    }
}
