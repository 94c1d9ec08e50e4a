//! A round from its opening to its end, and the new universe that follows it.

use std::time::Duration;

use super::WarsReferee;
use super::beats::Beats;
use super::mode::Contest;
use super::players::NO_SHIP;
use super::universe::Universe;
use crate::base::choices::Pace;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::host::room::{Room, SeatId};
use crate::wars::chart::Thing;
use crate::wars::protocol::Event;
use crate::wars::report::{Report, Stage};
use crate::wars::team::Team;
use crate::wars::tuning;
use crate::wire::result::{Finish, GameResult, Standing};

pub struct Round {
    pub number: u32,
    /// The `round` event, which is long, so it is made once for all who join.
    opening: String,
    pub phase: Phase,
    /// The time that it has when play starts, if rounds are timed.
    pub time_allowed: Option<Duration>,
    /// False for a round from a save of 0.1.0, which goes straight on.
    pub has_countdown: bool,
    /// Those who have given up their seats in a round of a tournament, as they then stood.
    pub departed: Vec<Standing>,
}

#[derive(Clone)]
pub struct Winner {
    /// In a conquest, the best captain of the team.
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
        let opening = Event::Round { number, chart: universe.chart.encode(Thing::is_solid) };
        let (opening, departed) = (opening.to_string(), Vec::new());
        Self { number, opening, phase: Phase::Ready, time_allowed, has_countdown: true, departed }
    }

    pub fn is_playing(&self) -> bool {
        matches!(self.phase, Phase::Playing { .. })
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::JustWon { .. } | Phase::Over { .. })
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

impl WarsReferee {
    fn captains_here(&self, room: &Room) -> u32 {
        self.players.iter().filter(|(_, player)| !player.is_away(room)).count() as u32
    }

    /// The time that is left for play, if rounds are timed.
    pub(super) fn time_left(&self, room: &Room) -> Option<Duration> {
        match self.round.phase {
            Phase::Playing { until } => until.map(|until| until - self.play_time(room)),
            _ => self.round.time_allowed,
        }
    }

    pub(super) fn stage(&self, room: &Room) -> Stage<Duration> {
        match self.round.phase {
            Phase::Over { next: None, .. } => Stage::Finished,
            _ if self.paused_at.is_some() => Stage::Paused(self.time_left(room)),
            Phase::Waiting => {
                Stage::Waiting { here: self.captains_here(room), wanted: self.options.wait }
            }
            Phase::Ready => Stage::Playing(None),
            Phase::Countdown { until } => Stage::Countdown(until - room.now),
            Phase::Playing { .. } | Phase::JustWon { .. } => Stage::Playing(self.time_left(room)),
            Phase::Over { next: Some(next), .. } => Stage::Intermission(next - room.now),
        }
    }

    pub(super) fn show_stage(&mut self, room: &mut Room) {
        self.report_to_all(Report::Stage(self.stage(room)), room);
    }

    /// Opens the round, if it has been waiting for those who are now here.
    pub(super) fn open_if_manned(&mut self, room: &mut Room) {
        let is_manned = match self.round.phase {
            Phase::Waiting => self.captains_here(room) >= self.options.wait,
            // Bots rest while no person is here, but a timed round has to end all the same.
            Phase::Ready => {
                (room.has_people() || self.options.time.is_some()) && self.captains_here(room) > 0
            }
            _ => false,
        };
        if is_manned && self.paused_at.is_none() {
            self.open_round(room);
        }
    }

    fn has_captain_at_screen(&self, room: &Room) -> bool {
        self.players.iter().any(|(_, player)| {
            player.seat.is_some_and(|it| self.viewers.contains(it) && room.seat(it).is_at_screen())
        })
    }

    /// A countdown gives people at screens the time to find their ships.
    pub(super) fn open_round(&mut self, room: &mut Room) {
        let has_countdown =
            self.has_captain_at_screen(room) && self.round.has_countdown && self.pace == Pace::Live;
        let start = room.now + if has_countdown { self.options.countdown } else { Duration::ZERO };
        for id in self.players.ids() {
            if self.players[id].protected_until.is_some() {
                self.protect(id, start);
                self.show_hull(id, room);
            }
        }
        if start > room.now {
            self.round.phase = Phase::Countdown { until: start };
            self.show_stage(room);
        } else {
            self.start_play(room);
        }
    }

    fn start_play(&mut self, room: &mut Room) {
        let until = self.round.time_allowed.map(|time| room.now + time);
        self.round.phase = Phase::Playing { until };
        if self.is_tournament() || self.options.wait > 0 {
            room.log(format!("round {} has started", self.round.number));
        }
        if self.contest.conquest().is_some() {
            self.keep_beating(room);
        }
        self.start_turns(room);
        self.show_stage(room);
        self.mark_unsaved(room);
    }

    /// Gives the round to whoever is first in the standings, unless it has been won already.
    pub(super) fn end_round(&mut self, room: &Room) {
        if self.round.is_over() {
            return;
        }
        let here = self.players.iter().filter(|(_, player)| !player.is_away(room));
        let result = self.result().ended_with(here.map(|(_, player)| &player.name));
        let Some(first) = result.standings.first() else {
            // Nobody is left to win it, so the next to come starts it afresh.
            self.round.phase = Phase::Ready;
            return;
        };
        let id = room.find(first.name.as_str()).and_then(|seat| self.players.in_seat(seat));
        let is_tied = result.finish != Finish::Won;
        let team = id.and_then(|id| self.players[id].team).filter(|_| !is_tied);
        let winner = Winner { name: first.name.clone(), team, is_tied };
        self.round.phase = Phase::JustWon { winner, result, at: room.now };
        self.torpedoes.clear();
    }

    pub(super) fn tell_round(&self, seat: SeatId, room: &mut Room) {
        room.tell(seat, &self.round.opening);
        if let Phase::Over { winner, .. } = &self.round.phase {
            if let Some(team) = winner.team.filter(|_| room.seat(seat).is_greeted()) {
                room.tell(seat, Report::Victors(team));
            }
            if winner.is_tied {
                room.tell(seat, Event::Tied);
            }
            room.tell(seat, Event::Won(winner.name.clone()));
        }
    }

    pub(super) fn advance_round(&mut self, room: &mut Room) {
        while self.round.due().is_some_and(|due| due <= room.now) {
            match &self.round.phase {
                Phase::Waiting | Phase::Ready => return,
                Phase::Countdown { .. } => self.start_play(room),
                Phase::Playing { .. } => self.end_round(room),
                Phase::JustWon { winner, result, .. } => {
                    self.announce_result(winner.clone(), result.clone(), room);
                }
                Phase::Over { .. } => self.next_round(room),
            }
        }
    }

    pub(super) fn is_last_round(&self) -> bool {
        self.options.rounds > 0 && self.round.number >= self.options.rounds
    }

    pub(super) fn skip_round(&mut self, number: u32, first: Name, now: Time) {
        self.round.number = number;
        let winner = Winner { name: first, team: None, is_tied: false };
        self.round.phase = Phase::Over { winner, next: (!self.is_last_round()).then_some(now) };
    }

    fn announce_result(&mut self, winner: Winner, result: GameResult, room: &mut Room) {
        let next = match self.pace {
            _ if self.is_last_round() => None,
            Pace::Free => Some(self.pace_round(room)),
            _ if self.has_captain_at_screen(room) => {
                Some(room.now + tuning::INTERMISSION_AT_SCREENS)
            }
            Pace::Live | Pace::Turns => Some(room.now + tuning::INTERMISSION),
        };
        self.round.phase = Phase::Over { winner: winner.clone(), next };
        self.interrupt_all(room);
        self.suspend_turns();
        self.beats = Beats::default();
        self.publish_bulletin(room);
        self.show_stage(room);
        if let Some(team) = winner.team {
            self.report_to_all(Report::Victors(team), room);
        }
        if winner.is_tied {
            room.announce(Event::Tied);
        }
        room.announce(Event::Won(winner.name));
        // The save and the result go together, so that no restart can count a round twice.
        self.save_now(room);
        room.report(result);
    }

    fn next_round(&mut self, room: &mut Room) {
        self.contest = Contest::new(&self.options);
        self.universe = self.contest.new_universe(&mut self.rng);
        let number = self.round.number.saturating_add(1);
        self.round = Round::new(number, &self.universe, self.options.time);
        room.announce(&self.round.opening);
        for derelict in self.players.derelicts().to_vec() {
            self.forget(derelict);
        }
        let ids = self.players.ids();
        for &id in &ids {
            let player = &mut self.players[id];
            player.vitals = NO_SHIP;
            player.ready_at = room.now;
            player.kills = 0;
            player.deaths = 0;
            player.has_flown = false;
            player.is_on_board = false;
            player.has_sat_out = false;
        }
        for &id in &ids {
            if self.takes_part(id, room) {
                self.place_ship(id, room);
            }
        }
        self.show_new_universe(room);
        for id in ids {
            self.show_gauges(id, room);
            self.report_location(id, room);
        }
        self.open_if_manned(room);
        if matches!(self.round.phase, Phase::Ready) {
            self.show_stage(room);
        }
        self.scores_changed(room);
        self.mark_unsaved(room);
    }
}
