//! Shoddy Sense on the wire.

use std::fmt;

use crate::base::encoding::{Field, lines};
use crate::base::{Fields, Name, Square};
use crate::pictures::{Picture, PictureId};
use crate::wire::{Arg, Syntax};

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
    Syntax::new("reading", &[Arg::Word], "reading:1 or reading:0"),
    Syntax::new("look", &[Arg::Name], "look:NAME"),
];

lines!(Request {
    "new:*" => NewWithAll,
    "new" => New(players: Vec<Name>),
    "p" => Pick(picture: PictureId),
    "a" => Attack(square: Square),
    "g" => Guess(opponent: Name, picture: PictureId),
    "end" => End,
    "leave" => Leave,
    "again" => Again,
    /// Starts a rematch without those who have not asked for it.
    "go" => Go,
    /// A player of a chase who was late is back, and wants the whole clock again.
    "here" => Here,
    /// A player asks the first pick to wait while they read the rules, or to go on.
    "reading" => Reading(is_reading: bool),
    "look" => Look(player: Name),
});

lines!(
    /// What an attack shows of one picture.
    #[derive(Copy, Eq)]
    Shade { "1" => Black, "0" => White, }
);

/// One field, with a character for each player.
impl Field for Vec<Option<Shade>> {
    fn read(fields: &mut Fields) -> Option<Self> {
        Some(fields.word()?.matches(|_| true).map(Shade::parse).collect())
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let marks = self.iter().map(|shade| shade.map_or("-".into(), |shade| shade.to_string()));
        marks.collect::<String>().write(f)
    }
}

lines!(
    /// Why a player is out.
    Fate {
        "found" => Found { by: Name, picture: PictureId },
        "wrong" => Wrong,
        "left" => Left,
    }
);

lines!(Event {
    "pic" => Picture(id: PictureId, picture: Picture),
    /// The host lets people use the coach against each other.
    "coach" => Coach,
    /// The host wants players to rule out pictures themselves.
    "eye" => ByEye,
    "game" => Game(players: Vec<Name>),
    "picked" => Picked(player: Name),
    "turn" => Turn(player: Name),
    /// A shade for each seat, but for the attacker and those who are out.
    "shot" => Shot { by: Name, square: Square, shades: Vec<Option<Shade>> },
    "out" => Out(player: Name, fate: Fate),
    "has" => Has(player: Name, picture: PictureId),
    "score" => Score(player: Name, wins: u32),
    "won" => Won(player: Name),
    /// The match is over, and several players share it.
    "won" => Tied(players: Vec<Name>),
    "won" => CalledOff,
    /// The seat of a player who is away will still be kept for so long.
    "away" => Away(player: Name, seconds: u32),
    /// A player has asked for a rematch.
    "ready" => Ready(player: Name),
    /// A latecomer waits to be dealt in, or has stopped waiting.
    "late" => Late(player: Name, is_waiting: bool),
    /// A round of a chase begins. Each in the ring hunts the next.
    "chase" => Chase { round: u32, rounds: u32, ring: Vec<Name> },
    /// A player's points at the start of a round, for those who missed the earlier ones.
    "total" => Total(player: Name, points: u32),
    /// This turn is open.
    "step" => Step(turn: u32),
    "moved" => Moved(player: Name),
    /// The host makes this seat's move in this turn, or with 0 its pick. No other seat is told.
    "forced" => Forced(turn: u32),
    /// An attack on the quarry.
    "probe" => Probe { by: Name, square: Square, shade: Shade },
    "caught" => Caught { by: Name, quarry: Name, picture: PictureId, points: u32 },
    "missed" => Missed(player: Name),
    /// A player's points at the end of a round.
    "points" => Points(player: Name, points: u32),
});

impl Event {
    pub fn opens_turn(&self) -> bool {
        matches!(self, Self::Turn(_) | Self::Step(_))
    }
}
