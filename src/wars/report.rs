//! The live events that tell how the game stands, as opposed to what happens near a ship.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::ship::Vitals;
use super::space::{Place, Sector};
use super::team::{Beacon, Team, TeamStanding};
use crate::base::encoding::{Field, displayed, lines, record};
use crate::base::{Fields, Mode, Name, millis, or_empty};

/// How long it is until something happens. On the wire that is milliseconds, or turns as in `2t`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    Time(Duration),
    /// So many turns of every captain.
    Turns(u32),
}

impl fmt::Display for Wait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            // Rounded up, so that a client which acts when the wait ends is not too early.
            Self::Time(time) => write!(f, "{}", time.as_micros().div_ceil(1000)),
            Self::Turns(turns) => write!(f, "{turns}t"),
        }
    }
}

impl FromStr for Wait {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(match text.strip_suffix('t') {
            Some(turns) => Self::Turns(turns.parse()?),
            None => Self::Time(millis(text.parse()?)),
        })
    }
}

/// How far a round has come. `T` tells when the stage ends: a length of time on the wire, and a
/// moment in a model.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoundStage<T> {
    /// The first round starts once so many captains are in.
    Waiting {
        here: u32,
        wanted: u32,
    },
    Countdown(T),
    /// With its end, if rounds are timed.
    Playing(Option<T>),
    /// With the time that will be left, if rounds are timed.
    Paused(Option<Duration>),
    /// Until the next round.
    Intermission(T),
    /// The last round is over.
    Finished,
}

impl<T> RoundStage<T> {
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> RoundStage<U> {
        match self {
            Self::Waiting { here, wanted } => RoundStage::Waiting { here, wanted },
            Self::Countdown(end) => RoundStage::Countdown(convert(end)),
            Self::Playing(end) => RoundStage::Playing(end.map(convert)),
            Self::Paused(left) => RoundStage::Paused(left),
            Self::Intermission(end) => RoundStage::Intermission(convert(end)),
            Self::Finished => RoundStage::Finished,
        }
    }
}

impl RoundStage<Duration> {
    pub fn from_fields(fields: &mut Fields) -> Option<Self> {
        Some(match fields.word()? {
            "waiting" => Self::Waiting { here: fields.parse()?, wanted: fields.parse()? },
            "countdown" => Self::Countdown(millis(fields.parse()?)),
            "playing" => Self::Playing(fields.optional()?.map(millis)),
            "paused" => Self::Paused(fields.optional()?.map(millis)),
            "intermission" => Self::Intermission(millis(fields.parse()?)),
            "finished" => Self::Finished,
            _ => return None,
        })
    }
}

impl fmt::Display for RoundStage<Duration> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Waiting { here, wanted } => write!(f, "waiting:{here}:{wanted}"),
            Self::Countdown(left) => write!(f, "countdown:{}", Wait::Time(left)),
            Self::Playing(left) => write!(f, "playing:{}", or_empty(left.map(Wait::Time))),
            Self::Paused(left) => write!(f, "paused:{}", or_empty(left.map(Wait::Time))),
            Self::Intermission(left) => write!(f, "intermission:{}", Wait::Time(left)),
            Self::Finished => f.write_str("finished"),
        }
    }
}

/// What everyone knows of a captain, wherever the ship is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Captain {
    /// A small number that no other captain has, for a colour and a mark. It counts from 0.
    pub badge: u32,
    /// None in a mode without teams, and for a bot in reserve.
    pub team: Option<Team>,
    pub deaths: u32,
    pub may_change_team: bool,
}

/// The state of a ship that a `ship` event leaves out. `T` is as for [`RoundStage`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hull<T> {
    pub life: u32,
    /// The ship is new and has not acted, and until then bots leave it alone.
    pub protected: Option<T>,
    /// The ship has landed, and until then it can only turn.
    pub grounded: Option<T>,
}

impl<T> Hull<T> {
    /// A ship is like this unless a report says otherwise.
    pub const WHOLE: Self = Self { life: Vitals::FULL.life, protected: None, grounded: None };
}

/// A rich cluster of treasure. `T` is as for [`RoundStage`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hoard<T> {
    /// Its middle.
    pub place: Place,
    /// When it appears, or `None` once it has.
    pub due: Option<T>,
    /// The treasures that have yet to be taken, with those that have yet to appear.
    pub left: u32,
}

displayed!(RoundStage::from_fields => RoundStage<Duration>);
record!(Captain { badge, team, deaths, may_change_team });
record!(Hull<Wait> { life, protected, grounded });
record!(Hoard<Wait> { place, due, left });
record!(TeamStanding { team, score, home });
record!(Beacon { place, holder, is_contested, is_fortified });

/// No hoard takes no fields.
impl Field for Option<Hoard<Wait>> {
    fn read(fields: &mut Fields) -> Option<Self> {
        if fields.is_done() { Some(None) } else { Hoard::read(fields).map(Some) }
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.map_or(Ok(()), |hoard| hoard.write(f))
    }
}

lines!(Report {
    /// With 0 rounds there is no last one.
    "match" => Match { mode: Mode, rounds: u32 },
    "stage" => Stage(stage: RoundStage<Duration>),
    /// This list, like each of the others, replaces the last.
    "captains" => Captains(captains: Vec<(Name, Captain)>),
    /// The sector of each ship on the board. In a crowd, only the leader is listed.
    "where" => Where(ships: Vec<(Name, Sector)>),
    "leader" => Leader(name: Option<Name>),
    /// Those for whom the countdown is held.
    "readers" => Readers(names: Vec<Name>),
    /// The followed captain's place in the scores, in a game too large for the board.
    "rank" => Rank { rank: u32, of: u32 },
    "hull" => Hull(name: Name, hull: Hull<Wait>),
    "hoard" => Hoard(hoard: Option<Hoard<Wait>>),
    /// What the wreck of the followed ship has cost.
    "lost" => Lost { treasure: u32, killer: Option<Name> },
    /// From here on, the events are those of the whole universe.
    "whole" => Whole,
    /// Any ship's gauges, for those who hear of the whole universe.
    "supplies" => Supplies(name: Name, vitals: Vitals),
    "teams" => Teams(teams: Vec<TeamStanding>),
    "beacons" => Beacons(beacons: Vec<Beacon>),
    /// The team that has won. It comes just before `won`.
    "victors" => Victors(team: Team),
});

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_report_is_read_as_it_is_written() {
        let lines = [
            "match:conquest:3",
            "stage:waiting:1:8",
            "stage:countdown:3000",
            "stage:playing:",
            "stage:playing:60000",
            "stage:paused:1500",
            "stage:intermission:8000",
            "stage:finished",
            "captains",
            "captains:ann:0::2:0:~Bolt:1:blue:0:1",
            "where:ann:A1:bob:P16",
            "leader:",
            "leader:ann",
            "rank:17:30",
            "hull:ann:85::",
            "hull:ann:100:15000:1t",
            "hoard",
            "hoard:H8:F:6:2t:20",
            "hoard:H8:F:6::7",
            "lost:120:bob",
            "lost:0:",
            "whole",
            "supplies:ann:100:15:50:50:10:0:0",
            "teams:red:12:A1:A:1:blue:0:B2:B:2",
            "beacons:A1:A:1::0:0:B2:B:2:red:1:1",
            "victors:red",
        ];
        for line in lines {
            assert_eq!(Report::parse(line).expect(line).to_string(), line);
        }
    }
}
