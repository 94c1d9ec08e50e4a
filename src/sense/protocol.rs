//! Shoddy Sense on the wire.

use std::fmt;

use crate::base::fields::Fields;
use crate::base::name::Name;
use crate::base::square::Square;
use crate::base::text::joined;
use crate::pictures::picture::{Picture, PictureId};
use crate::wire::request::{Arg, RawRequest, Refusal, Syntax};

pub const SYNTAX: &[Syntax] = &[
    Syntax::new("a", &[Arg::Square], "a:SQUARE, from A1 to J10"),
    Syntax::new("p", &[Arg::Word], "p:N, the number of a picture"),
    Syntax::new("g", &[Arg::Name, Arg::Word], "g:NAME:N, an opponent and the number of a picture"),
    Syntax::new("end", &[], "end"),
    Syntax::new("new", &[Arg::Names], "new:NAME,NAME or new:*"),
    Syntax::new("leave", &[], "leave"),
    Syntax::new("again", &[], "again"),
    Syntax::new("go", &[], "go"),
    Syntax::new("here", &[], "here"),
    Syntax::new("look", &[Arg::Name], "look:NAME"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    New(Vec<Name>),
    NewWithAll,
    Pick(PictureId),
    Attack(Square),
    Guess(Name, PictureId),
    End,
    Leave,
    Again,
    /// Starts a rematch without those who have not asked for it.
    Go,
    /// A player of a chase who was late is back, and wants the whole clock again.
    Here,
    Look(Name),
}

impl Request {
    pub fn parse(raw: &RawRequest) -> Result<Self, Refusal> {
        match raw.verb() {
            "a" => raw.arg().map(Self::Attack),
            "p" => raw.arg().map(Self::Pick),
            "g" => match raw.args().map(|[name, picture]| (name.parse(), picture.parse()))? {
                (Ok(name), Ok(picture)) => Ok(Self::Guess(name, picture)),
                _ => Err(raw.misuse()),
            },
            "end" => raw.bare(Self::End),
            "new" => match raw.args()? {
                ["*"] => Ok(Self::NewWithAll),
                [names] => {
                    let names: Result<_, _> = names.split(',').map(str::parse).collect();
                    names.map(Self::New).map_err(|_| raw.misuse())
                }
            },
            "leave" => raw.bare(Self::Leave),
            "again" => raw.bare(Self::Again),
            "go" => raw.bare(Self::Go),
            "here" => raw.bare(Self::Here),
            "look" => raw.arg().map(Self::Look),
            _ => Err(raw.misuse()),
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::New(names) => write!(f, "new:{}", joined(names, ",")),
            Self::NewWithAll => f.write_str("new:*"),
            Self::Pick(picture) => write!(f, "p:{picture}"),
            Self::Attack(square) => write!(f, "a:{square}"),
            Self::Guess(name, picture) => write!(f, "g:{name}:{picture}"),
            Self::End => f.write_str("end"),
            Self::Leave => f.write_str("leave"),
            Self::Again => f.write_str("again"),
            Self::Go => f.write_str("go"),
            Self::Here => f.write_str("here"),
            Self::Look(name) => write!(f, "look:{name}"),
        }
    }
}

/// What an attack shows of one picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Black,
    White,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Picture(PictureId, Picture),
    /// The host lets people use the coach against each other.
    Coach,
    /// The host wants players to rule out pictures themselves.
    ByEye,
    Game(Vec<Name>),
    Picked(Name),
    Turn(Name),
    /// A shade for each seat, but for the attacker and those who are out.
    Shot {
        by: Name,
        square: Square,
        shades: Vec<Option<Shade>>,
    },
    Found {
        name: Name,
        by: Name,
        picture: PictureId,
    },
    Wrong(Name),
    Left(Name),
    Has(Name, PictureId),
    Score(Name, u32),
    /// Nobody, if the game is called off.
    Won(Option<Name>),
    /// Seconds for which the seat of a player who is away will still be kept.
    Away(Name, u32),
    /// A player has asked for a rematch.
    Ready(Name),
    /// A latecomer waits to be dealt in, or has stopped waiting.
    Late(Name, bool),

    /// A round of a chase begins. Each in the ring hunts the next.
    Chase {
        round: u32,
        rounds: u32,
        ring: Vec<Name>,
    },
    /// A player's points at the start of a round, for those who missed the earlier ones.
    Total(Name, u32),
    /// This turn is open.
    Step(u32),
    Moved(Name),
    /// The host makes this seat's move in this turn, or with 0 its pick. No other seat is told.
    Forced(u32),
    /// An attack on the quarry.
    Probe {
        by: Name,
        square: Square,
        shade: Shade,
    },
    Caught {
        by: Name,
        quarry: Name,
        picture: PictureId,
        points: u32,
    },
    Missed(Name),
    /// A player's points at the end of a round.
    Points(Name, u32),
    /// The match is over, and several players share it.
    Tied(Vec<Name>),
}

impl Event {
    pub fn opens_turn(&self) -> bool {
        matches!(self, Self::Turn(_) | Self::Step(_))
    }

    pub fn parse(line: &str) -> Option<Self> {
        let (kind, mut fields) = Fields::of(line);
        Some(match kind {
            "pic" => {
                let (id, black) = (fields.parse()?, fields.parse()?);
                Self::Picture(id, Picture::new(fields.text(), black))
            }
            "eye" => Self::ByEye,
            "coach" => Self::Coach,
            "game" => Self::Game(fields.list()?),
            "picked" => Self::Picked(fields.parse()?),
            "turn" => Self::Turn(fields.parse()?),
            "shot" => {
                let (by, square) = (fields.parse()?, fields.parse()?);
                let shades = fields.word()?.bytes().map(|mark| match mark {
                    b'1' => Some(Shade::Black),
                    b'0' => Some(Shade::White),
                    _ => None,
                });
                Self::Shot { by, square, shades: shades.collect() }
            }
            "out" => match (fields.parse()?, fields.word()?) {
                (name, "found") => {
                    Self::Found { name, by: fields.parse()?, picture: fields.parse()? }
                }
                (name, "wrong") => Self::Wrong(name),
                (name, _) => Self::Left(name),
            },
            "has" => Self::Has(fields.parse()?, fields.parse()?),
            "score" => Self::Score(fields.parse()?, fields.parse()?),
            "won" if line.contains(',') => Self::Tied(fields.list()?),
            "won" => Self::Won(fields.optional()?),
            "away" => Self::Away(fields.parse()?, fields.parse()?),
            "ready" => Self::Ready(fields.parse()?),
            "late" => Self::Late(fields.parse()?, fields.flag()?),
            "chase" => Self::Chase {
                round: fields.parse()?,
                rounds: fields.parse()?,
                ring: fields.list()?,
            },
            "total" => Self::Total(fields.parse()?, fields.parse()?),
            "step" => Self::Step(fields.parse()?),
            "moved" => Self::Moved(fields.parse()?),
            "forced" => Self::Forced(fields.parse()?),
            "probe" => Self::Probe {
                by: fields.parse()?,
                square: fields.parse()?,
                shade: if fields.flag()? { Shade::Black } else { Shade::White },
            },
            "caught" => Self::Caught {
                by: fields.parse()?,
                quarry: fields.parse()?,
                picture: fields.parse()?,
                points: fields.parse()?,
            },
            "missed" => Self::Missed(fields.parse()?),
            "points" => Self::Points(fields.parse()?, fields.parse()?),
            _ => return None,
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Picture(id, Picture { name, black }) => write!(f, "pic:{id}:{black}:{name}"),
            Self::ByEye => f.write_str("eye"),
            Self::Coach => f.write_str("coach"),
            Self::Game(names) => write!(f, "game:{}", joined(names, ",")),
            Self::Picked(name) => write!(f, "picked:{name}"),
            Self::Turn(name) => write!(f, "turn:{name}"),
            Self::Shot { by, square, shades } => {
                write!(f, "shot:{by}:{square}:")?;
                shades.iter().try_for_each(|shade| {
                    f.write_str(match shade {
                        Some(Shade::Black) => "1",
                        Some(Shade::White) => "0",
                        None => "-",
                    })
                })
            }
            Self::Found { name, by, picture } => write!(f, "out:{name}:found:{by}:{picture}"),
            Self::Wrong(name) => write!(f, "out:{name}:wrong"),
            Self::Left(name) => write!(f, "out:{name}:left"),
            Self::Has(name, picture) => write!(f, "has:{name}:{picture}"),
            Self::Score(name, wins) => write!(f, "score:{name}:{wins}"),
            Self::Won(Some(name)) => write!(f, "won:{name}"),
            Self::Won(None) => f.write_str("won"),
            Self::Away(name, seconds) => write!(f, "away:{name}:{seconds}"),
            Self::Ready(name) => write!(f, "ready:{name}"),
            Self::Late(name, is_waiting) => write!(f, "late:{name}:{}", u8::from(*is_waiting)),
            Self::Chase { round, rounds, ring } => {
                write!(f, "chase:{round}:{rounds}:{}", joined(ring, ","))
            }
            Self::Total(name, points) => write!(f, "total:{name}:{points}"),
            Self::Step(turn) => write!(f, "step:{turn}"),
            Self::Moved(name) => write!(f, "moved:{name}"),
            Self::Forced(turn) => write!(f, "forced:{turn}"),
            Self::Probe { by, square, shade } => {
                write!(f, "probe:{by}:{square}:{}", u8::from(*shade == Shade::Black))
            }
            Self::Caught { by, quarry, picture, points } => {
                write!(f, "caught:{by}:{quarry}:{picture}:{points}")
            }
            Self::Missed(name) => write!(f, "missed:{name}"),
            Self::Points(name, points) => write!(f, "points:{name}:{points}"),
            Self::Tied(names) => write!(f, "won:{}", joined(names, ",")),
        }
    }
}
