//! All the state of a game that does not belong to its mode.

use std::collections::VecDeque;
use std::time::Duration;

use super::beats::Beats;
use super::players::{Player, PlayerId, Players};
use super::round::{Phase, Round};
use super::turns::Turns;
use super::universe::Universe;
use crate::base::{GameRng, Pace, Time, Timers, earliest, seconds};
use crate::host::room::{Room, SeatId};
use crate::wars::options::WarsOptions;
use crate::wars::report::{Hull, RoundStage, Wait};
use crate::wars::space::{Heading, Place};
use crate::wars::team::Sides;
use crate::wars::tuning;
use crate::wire::{Code, Refusal, refuse};

/// A torpedo in flight. Only at pace `live` do they take time to arrive.
#[derive(Clone, Copy, Debug)]
pub struct Torpedo {
    pub owner: PlayerId,
    /// When it moves on to its next cell.
    pub due: Time,
    pub place: Place,
    pub heading: Heading,
    pub cells_left: u32,
}

pub struct World {
    pub options: WarsOptions,
    pub rng: GameRng,
    pub universe: Universe,
    pub players: Players,
    /// In the order in which they next move.
    pub torpedoes: VecDeque<Torpedo>,
    /// When each destroyed ship is replaced.
    pub new_ships: Timers<PlayerId>,
    /// When each ship that is without its player leaves the board.
    pub departures: Timers<PlayerId>,
    pub round: Round,
    pub turns: Turns,
    pub beats: Beats,
    pub paused_at: Option<Time>,
}

impl World {
    pub fn new(options: WarsOptions, universe: Universe, rng: GameRng) -> Self {
        let mut round = Round::new(1, &universe, options.time);
        if options.wait > 0 {
            round.phase = Phase::Waiting;
        }
        Self {
            options,
            rng,
            universe,
            players: Players::default(),
            torpedoes: VecDeque::new(),
            new_ships: Timers::default(),
            departures: Timers::default(),
            round,
            turns: Turns::default(),
            beats: Beats::default(),
            paused_at: None,
        }
    }

    /// Adds a player who has no ship yet, and whose turn comes after everyone else's.
    pub fn add_player(&mut self, seat: SeatId, room: &Room) -> PlayerId {
        let id = self.players.add(seat, room.name(seat));
        if self.options.pace == Pace::Turns {
            self.turns.add(id);
        }
        id
    }

    /// Removes a derelict whose ship is off the board.
    pub fn remove_derelict(&mut self, id: PlayerId) {
        self.departures.cancel(id);
        self.turns.remove(id);
        self.players.remove(id);
    }

    pub fn player_in(&self, seat: SeatId) -> Result<PlayerId, Refusal> {
        let id = self.players.in_seat(seat);
        id.ok_or_else(|| Refusal::new(Code::State, "a spectator has no ship"))
    }

    pub fn player_named(&self, name: &str, room: &Room) -> Option<PlayerId> {
        self.players.in_seat(room.find(name)?)
    }

    /// The player, unless their ship is off the board.
    pub fn flying(&self, id: PlayerId) -> Result<&Player, Refusal> {
        let player = &self.players[id];
        if !player.is_on_board {
            return refuse(Code::State, "your ship is destroyed; a new one is on its way");
        }
        Ok(player)
    }

    /// Whether there are few enough players that all of them can be told of each other.
    pub fn is_small(&self) -> bool {
        self.players.len() <= tuning::SMALL_GAME
    }

    pub fn is_tournament(&self) -> bool {
        self.options.rounds > 0 || self.options.time.is_some()
    }

    pub fn is_last_round(&self) -> bool {
        self.options.rounds > 0 && self.round.number >= self.options.rounds
    }

    pub fn has_teams(&self) -> bool {
        !self.options.teams.is_empty()
    }

    /// A bot that would make the teams uneven is kept in reserve, with no team and no ship.
    pub fn is_in_reserve(&self, id: PlayerId) -> bool {
        self.has_teams() && self.players[id].team.is_none()
    }

    /// Whether the player is to have a ship, and turns.
    pub fn takes_part(&self, id: PlayerId, room: &Room) -> bool {
        !self.players[id].is_away(room) && !self.is_in_reserve(id)
    }

    /// Only before flying, so that nobody can go over to the team that is about to win.
    pub fn may_change_team(&self, id: PlayerId) -> bool {
        let player = &self.players[id];
        let is_choice = self.has_teams() && self.options.sides == Sides::Chosen;
        is_choice && !player.name.is_bot() && (!player.has_flown || self.round.is_over())
    }

    pub fn captains_here(&self, room: &Room) -> u32 {
        self.players.iter().filter(|(_, player)| !player.is_away(room)).count() as u32
    }

    /// The time as the game's clocks have it, which stands still during a pause.
    pub fn play_time(&self, now: Time) -> Time {
        self.paused_at.unwrap_or(now)
    }

    /// When something next happens by itself.
    pub fn deadline(&self) -> Option<Time> {
        if self.paused_at.is_some() {
            return None;
        }
        earliest([
            self.round.due(),
            self.torpedoes.front().map(|torpedo| torpedo.due),
            self.new_ships.next(),
            self.departures.next(),
            self.beats.due(),
            self.turns.deadline(),
        ])
    }

    /// Makes the ship's next order wait. Orders take time only at pace `live`.
    pub fn keep_busy(&mut self, id: PlayerId, time: Duration, now: Time) {
        if self.options.pace == Pace::Live {
            self.players[id].ready_at = self.play_time(now) + time;
        }
    }

    pub fn keep_beating(&mut self, now: Time) {
        if self.options.pace == Pace::Live && self.round.is_playing() {
            self.beats.keep_going(now);
        }
    }

    /// The wait until so many beats have passed.
    pub fn wait_for_beats(&self, beats: u32, now: Time) -> Wait {
        if self.options.pace == Pace::Turns {
            return Wait::Turns(beats);
        }
        let next = self.beats.due().map_or(seconds(1), |due| due - self.play_time(now));
        Wait::Time(next + seconds(beats.saturating_sub(1).into()))
    }

    pub fn hull(&self, id: PlayerId, now: Time) -> Hull<Wait> {
        let player = &self.players[id];
        let now = self.play_time(now);
        let wait = |until| (until > now).then(|| Wait::Time(until - now));
        let missed_turn = player.misses_turn.then_some(Wait::Turns(1));
        Hull {
            life: player.vitals.life,
            protected: player.protected_until.and_then(wait),
            grounded: wait(player.grounded_until).or(missed_turn),
        }
    }

    /// The time that is left for play, if rounds are timed.
    pub fn time_left(&self, now: Time) -> Option<Duration> {
        match self.round.phase {
            Phase::Playing { until } => until.map(|until| until - self.play_time(now)),
            _ => self.round.time_allowed,
        }
    }

    pub fn stage(&self, room: &Room) -> RoundStage<Duration> {
        match self.round.phase {
            Phase::Over { next: None, .. } => RoundStage::Finished,
            _ if self.paused_at.is_some() => RoundStage::Paused(self.time_left(room.now)),
            Phase::Waiting => {
                RoundStage::Waiting { here: self.captains_here(room), wanted: self.options.wait }
            }
            Phase::Ready => RoundStage::Playing(None),
            Phase::Countdown { until } => RoundStage::Countdown(until - room.now),
            Phase::Playing { .. } | Phase::JustWon { .. } => {
                RoundStage::Playing(self.time_left(room.now))
            }
            Phase::Over { next: Some(next), .. } => RoundStage::Intermission(next - room.now),
        }
    }
}
