//! StahrWars on the wire: the classic protocol, and the live events of clients that sent `hi`.

use derive_more::Display;

use super::chart::{Chart, Thing};
use super::ship::{LONGEST_MOVE, Vitals, Weapon};
use super::space::{Heading, Place, Sector};
use super::team::Team;
use crate::base::encoding::{Item, displayed, lines, record};
use crate::base::{Name, Pace, Square, text, words};
use crate::wire::framing::DATA_END;
use crate::wire::{Arg, RawRequest, Refusal, Syntax};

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
    Syntax::new("reading", &[Arg::Word], "reading:1 or reading:0"),
    Syntax::new("team", &[Arg::Word], "team:red, team:blue, team:green or team:yellow"),
];

displayed!(Heading, Weapon, Team);
displayed!(Place::from_fields => Place);
displayed!(Vitals::from_fields => Vitals);
impl Item for Place {}

/// What a player tells the ship to do.
#[derive(Clone, Copy, Debug, Display, PartialEq)]
pub enum Order {
    #[display("r:{_0}")]
    Turn(Heading),
    #[display("m:{_0}")]
    Move(u32),
    #[display("m:h")]
    Hyperspace,
    #[display("f:{_0}")]
    Fire(Weapon),
    #[display("s:{}", u8::from(*_0))]
    Shields(bool),
    #[display("scuttle")]
    Scuttle,
    #[display("end")]
    EndTurn,
}

#[derive(Clone, Debug, Display, PartialEq)]
pub enum Request {
    Order(Order),
    #[display("v:{_0}")]
    ViewSector(Sector),
    #[display("v:u")]
    ViewUniverse,
    #[display("me:l")]
    Location,
    #[display("me:v")]
    Vitals,
    /// Asks for `map` events from now on.
    #[display("radar")]
    Radar,
    /// A spectator follows another ship.
    #[display("look:{_0}")]
    Look(Name),
    /// A spectator asks for the events of the whole universe from now on.
    #[display("field")]
    Field,
    /// A captain asks the countdown to wait while they read the rules, or to go on.
    #[display("reading:{}", u8::from(*_0))]
    Reading(bool),
    /// A captain changes to this team.
    #[display("team:{_0}")]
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
            "reading" if is("1") || is("0") => return Ok(Self::Reading(is("1"))),
            "team" => return raw.arg().map(Self::Team),
            _ => return Err(raw.misuse()),
        };
        Ok(Self::Order(order))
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
    entries.for_each(|entry| message.extend_from_slice(&entry));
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

displayed!(Cause);
record!(Sighting { place, heading, shields_up, charging });
record!(Shot { weapon, from, heading, cells } if |shot| shot.cells <= u8::MAX.into());
record!(BoardRow { name, treasure, kills, away });

lines!(Event {
    // The classic events, which every client gets.
    "loc" => Location(place: Place, heading: Heading),
    "vit" => Vitals(vitals: Vitals),
    "treasure" => Treasure(gained: u32),
    "damage" => Damage(lost: u32, why: String),

    // The live events, which only a client that sent `hi` gets.
    "rules" => Rules { pace: Pace, goal: u32 },
    "round" => Round { number: u32, chart: Chart },
    /// Whose gauges and surroundings a spectator gets.
    "follow" => Follow(name: Name),
    /// The sensors are now centred here. What is no longer in range is to be forgotten.
    "near" => Near(centre: Sector),
    "gauges" => Gauges(vitals: Vitals),
    "ship" => Ship(name: Name, ship: Sighting),
    "gone" => Gone(name: Name),
    "gold" => Gold(place: Place, is_there: bool),
    "fire" => Fire(shot: Shot),
    "hit" => Hit { place: Place, damage: u32, name: Name, by: Name },
    "warp" => Warp(place: Place),
    "wreck" => Wreck { place: Place, name: Name, cause: Cause, killer: Option<Name> },
    "turn" => Turn(whose: Name, actions_left: u8),
    "board" => Board(rows: Vec<BoardRow>),
    /// The number of ships in each sector where it has changed.
    "map" => Map(counts: Vec<(Sector, u8)>),
    /// It comes just before `won`, whose captain is then only the first of those who tied.
    "tied" => Tied,
    "won" => Won(name: Name),
});
