//! What a mode of Shoddy Sense consists of.
//!
//! A variant of another mode names only what differs: `SenseMode { info, ..classic::MODE }`. While
//! it sends that mode's events, it has that mode's screens too.

use std::time::Duration;

use super::game::Game;
use super::options::{BY_EYE, COACH, SenseOptions};
use super::position::Position;
use super::protocol::Event;
use super::rules::clock::Clock;
use super::rules::game::Rules;
use crate::base::{Fields, GameRng, Name, Switch, Time};
use crate::host::options::{CLOCK, ROUNDS};
use crate::host::{ModeInfo, Options};
use crate::pictures::PictureSet;
use crate::wire::RoomView;

/// Each player's name and wins so far, in turn order.
pub type Entrants = Vec<(Name, u32)>;

pub struct SenseMode {
    pub info: ModeInfo,
    pub most_players: usize,
    /// Otherwise `--rounds` counts games.
    pub has_own_rounds: bool,
    /// The limit on a turn where others can join, unless a clock is chosen.
    pub hosted_clock: Option<Duration>,
    pub new_rules: fn(Entrants, &SenseOptions) -> Box<dyn Rules>,
    /// Reads the kind and the fields that [`Rules::record`] gave.
    pub restore_rules: fn(&str, &mut Fields) -> Option<Box<dyn Rules>>,
    pub new_clock: fn() -> Box<dyn Clock>,
    pub model: &'static dyn ModeModel,
}

impl SenseMode {
    pub fn options(&self, options: &Options, is_open: bool) -> SenseOptions {
        SenseOptions {
            mode: self.info.mode,
            rounds: options.get(&ROUNDS),
            clock: options.get(&CLOCK).limit().or(self.hosted_clock.filter(|_| is_open)),
            is_clock_free: is_open && !options.is_chosen(&CLOCK),
            by_eye: options.get(&BY_EYE) == Switch::On,
            coach: options.get(&COACH) == Switch::On,
            is_open,
        }
    }
}

/// How a game begins.
pub struct Opening {
    pub names: Vec<Name>,
    pub position: Position,
    /// It is the next round of the last game.
    pub continues: bool,
}

/// A mode's side of a seat's model. It is given only the games that it has opened.
pub trait ModeModel {
    /// The game that this event begins, if any, with so many pictures.
    fn open(&self, event: &Event, last: Option<&Game>, pictures: usize) -> Option<Opening>;

    /// Takes an event that the modes do not share, or gives `None` if it does not fit the game.
    fn apply(
        &self,
        game: &mut Game,
        event: &Event,
        pictures: &PictureSet,
        room: &mut RoomView,
        now: Time,
    ) -> Option<()>;

    /// How long a bot seems to think about its move.
    fn bot_pause(&self, game: &Game, rng: &mut GameRng) -> Duration;
}
