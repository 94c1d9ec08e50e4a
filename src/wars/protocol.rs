//! StahrWars on the wire: the classic protocol, and the live events of clients that sent `hi`.

use std::fmt;

use super::chart::Thing;
use super::ship::{LONGEST_MOVE, Vitals, Weapon};
use super::space::{Heading, Place, Sector};
use super::team::Team;
use crate::base::choices::{Pace, words};
use crate::base::fields::{Fields, or_empty};
use crate::base::name::Name;
use crate::base::square::Square;
use crate::base::{limits, text};
use crate::wire::framing::DATA_END;
use crate::wire::request::{Arg, RawRequest, Refusal, Syntax};

pub const SYNTAX: &[Syntax] = &[
    Syntax::new("m", &[Arg::Word], "m:1, m:2, m:3 or m:h"),
    Syntax::new("r", &[Arg::Word], "r:n, r:s, r:e or r:w"),
    Syntax::new("me", &[Arg::Word], "me:l or me:v"),
    Syntax::new("f", &[Arg::Word], "f:p or f:t"),
    Syntax::new("s", &[Arg::Word], "s:1 or s:0"),
    Syntax::new("v", &[Arg::Square], "v:u or v:SECTOR, from A1 to P16"),
    Syntax::new("scuttle", &[], "scuttle"),
    Syntax::new("end", &[], "end"),
    Syntax::new("radar", &[], "radar"),
    Syntax::new("look", &[Arg::Name], "look:NAME"),
    Syntax::new("field", &[], "field"),
    Syntax::new("team", &[Arg::Word], "team:red, team:blue, team:green or team:yellow"),
];

/// What a player tells the ship to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Turn(Heading),
    Move(u32),
    Hyperspace,
    Fire(Weapon),
    Shields(bool),
    Scuttle,
    EndTurn,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Order(Order),
    ViewSector(Sector),
    ViewUniverse,
    Location,
    Vitals,
    /// Asks for `map` events from now on.
    Radar,
    /// A spectator follows another ship.
    Look(Name),
    /// A spectator asks for the events of the whole universe from now on.
    Field,
    /// A captain changes to this team.
    Team(Team),
}

impl Request {
    pub fn parse(raw: &RawRequest) -> Result<Self, Refusal> {
        let is = |word: &str| raw.args().is_ok_and(|[arg]| arg.eq_ignore_ascii_case(word));
        let order = match raw.verb() {
            "m" if is("h") => Order::Hyperspace,
            "m" => match raw.args().map(|[cells]| text::number(cells))? {
                Some(cells @ 1..=LONGEST_MOVE) => Order::Move(cells),
                _ => return Err(raw.misuse()),
            },
            "r" => Order::Turn(raw.arg()?),
            "f" => Order::Fire(raw.arg()?),
            "s" if is("1") || is("0") => Order::Shields(is("1")),
            "scuttle" => raw.bare(Order::Scuttle)?,
            "end" => raw.bare(Order::EndTurn)?,
            "me" if is("l") => return Ok(Self::Location),
            "me" if is("v") => return Ok(Self::Vitals),
            "v" if is("u") => return Ok(Self::ViewUniverse),
            "v" => return raw.arg().map(Self::ViewSector),
            "radar" => return raw.bare(Self::Radar),
            "look" => return raw.arg().map(Self::Look),
            "field" => return raw.bare(Self::Field),
            "team" => return raw.arg().map(Self::Team),
            _ => return Err(raw.misuse()),
        };
        Ok(Self::Order(order))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Turn(heading) => write!(f, "r:{heading}"),
            Self::Move(cells) => write!(f, "m:{cells}"),
            Self::Hyperspace => f.write_str("m:h"),
            Self::Fire(weapon) => write!(f, "f:{weapon}"),
            Self::Shields(up) => write!(f, "s:{}", u8::from(*up)),
            Self::Scuttle => f.write_str("scuttle"),
            Self::EndTurn => f.write_str("end"),
        }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Order(order) => order.fmt(f),
            Self::ViewSector(sector) => write!(f, "v:{sector}"),
            Self::ViewUniverse => f.write_str("v:u"),
            Self::Location => f.write_str("me:l"),
            Self::Vitals => f.write_str("me:v"),
            Self::Radar => f.write_str("radar"),
            Self::Look(name) => write!(f, "look:{name}"),
            Self::Field => f.write_str("field"),
            Self::Team(team) => write!(f, "team:{team}"),
        }
    }
}

/// What a cell of a `sec` event holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occupant {
    Thing(Thing),
    Ship,
}

impl Occupant {
    /// In the order of their codes on the wire, which start at 1.
    const CODED: [Self; 5] = [
        Self::Thing(Thing::Star),
        Self::Thing(Thing::Planet),
        Self::Ship,
        Self::Thing(Thing::BlackHole),
        Self::Thing(Thing::Treasure),
    ];

    fn code(self) -> u8 {
        let before = Self::CODED.iter().take_while(|&&other| other != self).count();
        before as u8 + 1
    }

    fn from_code(code: u8) -> Option<Self> {
        Self::CODED.get(usize::from(code).checked_sub(1)?).copied()
    }
}

/// The answer to `v:SECTOR`.
#[derive(Clone, Debug, PartialEq)]
pub struct SectorView {
    pub sector: Sector,
    pub cells: Vec<(Square, Occupant)>,
}

impl SectorView {
    pub fn encode(&self) -> Vec<u8> {
        let entries =
            self.cells.iter().map(|&(cell, occupant)| [cell.index() as u8, occupant.code()]);
        with_data(&format!("sec:{}:", self.sector), entries)
    }

    /// Reads the event, without the bytes that end it.
    pub fn decode(event: &[u8]) -> Option<Self> {
        let mut parts = event.strip_prefix(b"sec:")?.splitn(2, |&b| b == b':');
        let sector = str::from_utf8(parts.next()?).ok()?.parse().ok()?;
        let (entries, _) = parts.next()?.as_chunks();
        let mut cells = Vec::new();
        for &[cell, code] in entries.iter().take(Square::COUNT) {
            cells.push((Square::from_index(cell.into())?, Occupant::from_code(code)?));
        }
        Some(Self { sector, cells })
    }
}

/// The answer to `v:u`, from the number of enemies in each sector.
pub fn encode_universe(enemies: impl Iterator<Item = (Sector, u8)>) -> Vec<u8> {
    let entries = enemies.filter(|&(_, count)| count > 0);
    with_data("uni:", entries.map(|(sector, count)| [sector.index() as u8, count]))
}

fn with_data(head: &str, entries: impl Iterator<Item = [u8; 2]>) -> Vec<u8> {
    let mut message = Vec::with_capacity(2 * Sector::COUNT + 16);
    message.extend_from_slice(head.as_bytes());
    for entry in entries {
        message.extend_from_slice(&entry);
    }
    message.extend_from_slice(DATA_END);
    message
}

/// A ship as others see it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub place: Place,
    pub heading: Heading,
    pub shields_up: bool,
    /// It is about to jump into hyperspace.
    pub charging: bool,
}

/// A shot that has just crossed the `cells` cells ahead of `from`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub weapon: Weapon,
    pub from: Place,
    pub heading: Heading,
    pub cells: u32,
}

/// One line of the scoreboard.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardRow {
    pub name: Name,
    pub treasure: u32,
    pub kills: u32,
    pub away: bool,
}

words!(Cause { Shot = "shot", Star = "star", Scuttled = "scuttled" });

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    // The classic events, which every client gets.
    Location(Place, Heading),
    Vitals(Vitals),
    Treasure(u32),
    Damage(u32, String),

    // The live events, which only a client that sent `hi` gets.
    Rules {
        pace: Pace,
        goal: u32,
    },
    /// A universe, with its solid things as [`super::chart::Chart::encode`] gives them.
    Round {
        number: u32,
        chart: String,
    },
    /// Whose gauges and surroundings a spectator gets.
    Follow(Name),
    /// The sensors are now centred here. What is no longer in range is to be forgotten.
    Near(Sector),
    Gauges(Vitals),
    Ship(Name, Sighting),
    Gone(Name),
    /// Treasure is there, or with `false` has been taken.
    Gold(Place, bool),
    Fire(Shot),
    Hit {
        place: Place,
        damage: u32,
        name: Name,
        by: Name,
    },
    Warp(Place),
    Wreck {
        place: Place,
        name: Name,
        cause: Cause,
        killer: Option<Name>,
    },
    /// Whose turn it is, and the actions left.
    Turn(Name, u8),
    Board(Vec<BoardRow>),
    /// The number of ships in each sector where it has changed.
    Map(Vec<(Sector, u8)>),
    /// It comes just before `won`, whose captain is then only the first of those who tied.
    Tied,
    Won(Name),
}

impl Event {
    pub fn parse(line: &str) -> Option<Self> {
        let (kind, mut fields) = Fields::of(line);
        let f = &mut fields;
        Some(match kind {
            "loc" => Self::Location(Place::from_fields(f)?, f.parse()?),
            "vit" => Self::Vitals(Vitals::from_fields(f)?),
            "treasure" => Self::Treasure(f.parse()?),
            "damage" => Self::Damage(f.parse()?, text::clean_to(f.text(), limits::CHAT_CHARS)),
            "rules" => Self::Rules { pace: f.parse()?, goal: f.parse()? },
            "round" => Self::Round { number: f.parse()?, chart: f.word()?.to_owned() },
            "follow" => Self::Follow(f.parse()?),
            "near" => Self::Near(f.parse()?),
            "gauges" => Self::Gauges(Vitals::from_fields(f)?),
            "ship" => {
                let (name, place, heading) = (f.parse()?, Place::from_fields(f)?, f.parse()?);
                Self::Ship(
                    name,
                    Sighting { place, heading, shields_up: f.flag()?, charging: f.flag()? },
                )
            }
            "gone" => Self::Gone(f.parse()?),
            "gold" => Self::Gold(Place::from_fields(f)?, f.flag()?),
            "fire" => {
                let (weapon, from, heading) = (f.parse()?, Place::from_fields(f)?, f.parse()?);
                Self::Fire(Shot { weapon, from, heading, cells: f.parse::<u8>()?.into() })
            }
            "hit" => Self::Hit {
                place: Place::from_fields(f)?,
                damage: f.parse()?,
                name: f.parse()?,
                by: f.parse()?,
            },
            "warp" => Self::Warp(Place::from_fields(f)?),
            "wreck" => Self::Wreck {
                place: Place::from_fields(f)?,
                name: f.parse()?,
                cause: f.parse()?,
                killer: f.optional()?,
            },
            "turn" => Self::Turn(f.parse()?, f.parse()?),
            "board" => Self::Board(repeated(f, |f| {
                Some(BoardRow {
                    name: f.parse()?,
                    treasure: f.parse()?,
                    kills: f.parse()?,
                    away: f.flag()?,
                })
            })?),
            "map" => Self::Map(repeated(f, |f| Some((f.parse()?, f.parse()?)))?),
            "tied" => Self::Tied,
            "won" => Self::Won(f.parse()?),
            _ => return None,
        })
    }
}

/// Reads items until the fields run out.
pub fn repeated<T>(fields: &mut Fields, item: impl Fn(&mut Fields) -> Option<T>) -> Option<Vec<T>> {
    let mut items = Vec::new();
    while !fields.is_done() {
        // No true list is longer than the map's, and a false one must not fill the memory.
        if items.len() == Sector::COUNT {
            return None;
        }
        items.push(item(fields)?);
    }
    Some(items)
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let bit = |flag: &bool| u8::from(*flag);
        match self {
            Self::Location(place, heading) => write!(f, "loc:{place}:{heading}"),
            Self::Vitals(vitals) => write!(f, "vit:{vitals}"),
            Self::Treasure(gained) => write!(f, "treasure:{gained}"),
            Self::Damage(lost, why) => write!(f, "damage:{lost}:{why}"),
            Self::Rules { pace, goal } => write!(f, "rules:{pace}:{goal}"),
            Self::Round { number, chart } => write!(f, "round:{number}:{chart}"),
            Self::Follow(name) => write!(f, "follow:{name}"),
            Self::Near(sector) => write!(f, "near:{sector}"),
            Self::Gauges(vitals) => write!(f, "gauges:{vitals}"),
            Self::Ship(name, Sighting { place, heading, shields_up, charging }) => {
                write!(f, "ship:{name}:{place}:{heading}:{}:{}", bit(shields_up), bit(charging))
            }
            Self::Gone(name) => write!(f, "gone:{name}"),
            Self::Gold(place, there) => write!(f, "gold:{place}:{}", bit(there)),
            Self::Fire(Shot { weapon, from, heading, cells }) => {
                write!(f, "fire:{weapon}:{from}:{heading}:{cells}")
            }
            Self::Hit { place, damage, name, by } => write!(f, "hit:{place}:{damage}:{name}:{by}"),
            Self::Warp(place) => write!(f, "warp:{place}"),
            Self::Wreck { place, name, cause, killer } => {
                write!(f, "wreck:{place}:{name}:{cause}:{}", or_empty(killer.as_ref()))
            }
            Self::Turn(name, actions) => write!(f, "turn:{name}:{actions}"),
            Self::Board(standings) => {
                f.write_str("board")?;
                for BoardRow { name, treasure, kills, away } in standings {
                    write!(f, ":{name}:{treasure}:{kills}:{}", bit(away))?;
                }
                Ok(())
            }
            Self::Map(counts) => {
                f.write_str("map")?;
                for (sector, count) in counts {
                    write!(f, ":{sector}:{count}")?;
                }
                Ok(())
            }
            Self::Tied => f.write_str("tied"),
            Self::Won(name) => write!(f, "won:{name}"),
        }
    }
}
