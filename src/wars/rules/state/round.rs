//! A round, and how far it has come.

use crate::host::room::SeatId;
use std::collections::BTreeSet;
use std::time::Duration;

use smart_default::SmartDefault;

use super::universe::Universe;
use crate::base::{Name, Time};
use crate::wars::protocol::Event;
use crate::wars::team::Team;
use crate::wire::{GameResult, Standing};

/// Someone who joins under ever new names must not fill the memory.
pub const MOST_DEPARTED: usize = 256;

#[derive(SmartDefault)]
pub struct Round {
    pub number: u32,
    /// The `round` event, which is long, so it is made once for all who join.
    pub opening: String,
    #[default(Phase::Ready)]
    pub phase: Phase,
    /// The time that it has when play starts, if rounds are timed.
    pub time_allowed: Option<Duration>,
    /// False for a round from a save of 0.1.0, which goes straight on.
    #[default(true)]
    pub has_countdown: bool,
    pub is_from_save: bool,
    /// Those for whom the countdown waits, and the latest that it may then end.
    pub readers: BTreeSet<SeatId>,
    pub latest_start: Option<Time>,
    /// Those who have given up their seats in a round of a tournament, as they then stood.
    pub departed: Vec<Standing>,
}

#[derive(Clone)]
pub struct Winner {
    /// With teams, the best captain of the team.
    pub name: Name,
    pub team: Option<Team>,
    /// Another captain or team has the same score, so this is only the first to be listed.
    pub is_tied: bool,
}

pub enum Phase {
    /// The first round waits for its captains.
    Waiting,
    /// The round starts as soon as there is someone to play it.
    Ready,
    Countdown {
        until: Time,
    },
    Playing {
        until: Option<Time>,
    },
    /// The next `advance` announces this, so that the winning request gets its own results first.
    JustWon {
        winner: Winner,
        result: GameResult,
        at: Time,
    },
    /// No round follows the last one.
    Over {
        winner: Winner,
        next: Option<Time>,
    },
}

impl Round {
    pub fn new(number: u32, universe: &Universe, time_allowed: Option<Duration>) -> Self {
        let opening = Event::Round { number, chart: universe.chart.clone() };
        Self { number, opening: opening.to_string(), time_allowed, ..Self::default() }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. })
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::JustWon { .. } | Phase::Over { .. })
    }

    /// The last round is over.
    pub fn is_final(&self) -> bool {
        matches!(self.phase, Phase::Over { next: None, .. })
    }

    /// When the phase ends.
    pub fn due(&self) -> Option<Time> {
        match self.phase {
            Phase::Waiting | Phase::Ready => None,
            Phase::Countdown { until: due } | Phase::JustWon { at: due, .. } => Some(due),
            Phase::Playing { until: due } | Phase::Over { next: due, .. } => due,
        }
    }

    pub fn postpone(&mut self, delay: Duration) {
        match &mut self.phase {
            Phase::Countdown { until: due }
            | Phase::Playing { until: Some(due) }
            | Phase::Over { next: Some(due), .. } => *due = *due + delay,
            _ => {}
        }
    }
}
