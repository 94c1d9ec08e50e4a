//! The end of a round, and the new universe that follows it.

use super::Arena;
use super::players::{NO_SHIP, PlayerId};
use super::universe::Universe;
use crate::base::choices::Mode;
use crate::base::choices::Pace;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::host::result::{self, GameResult, Standing};
use crate::host::room::{Room, SeatId};
use crate::wars::chart::Thing;
use crate::wars::protocol::Event;
use crate::wars::tuning;

pub struct Round {
    pub number: u32,
    /// The `round` event, which is long, so it is made once for all who join.
    opening: String,
    stage: Stage,
}

enum Stage {
    Playing,
    /// The next `advance` announces this, so that the winning request gets its own results first.
    JustWon {
        winner: Name,
        at: Time,
    },
    Intermission {
        winner: Name,
        until: Time,
    },
}

impl Round {
    pub fn new(number: u32, universe: &Universe) -> Self {
        let opening = Event::Round { number, chart: universe.chart.encode(Thing::is_solid) };
        Self { number, opening: opening.to_string(), stage: Stage::Playing }
    }

    pub fn is_over(&self) -> bool {
        !matches!(self.stage, Stage::Playing)
    }

    pub fn due(&self) -> Option<Time> {
        match self.stage {
            Stage::Playing => None,
            Stage::JustWon { at, .. } => Some(at),
            Stage::Intermission { until, .. } => Some(until),
        }
    }
}

impl Arena {
    /// Gives the round to this player, unless it has been won already.
    pub(super) fn end_round(&mut self, winner: PlayerId, room: &Room) {
        if !self.round.is_over() {
            let winner = self.players[winner].name.clone();
            self.round.stage = Stage::JustWon { winner, at: room.now };
            self.torpedoes.clear();
        }
    }

    pub(super) fn tell_round(&self, seat: SeatId, room: &mut Room) {
        room.tell(seat, &self.round.opening);
        if let Stage::Intermission { winner, .. } = &self.round.stage {
            room.tell(seat, Event::Won(winner.clone()));
        }
    }

    pub(super) fn advance_round(&mut self, room: &mut Room) {
        if let Stage::JustWon { winner, .. } = &self.round.stage {
            self.begin_intermission(winner.clone(), room);
        }
        if self.round.due().is_some_and(|due| due <= room.now) {
            self.next_round(room);
        }
    }

    fn begin_intermission(&mut self, winner: Name, room: &mut Room) {
        let until = if self.pace == Pace::Free {
            self.pace_round(room)
        } else {
            room.now + tuning::INTERMISSION
        };
        self.round.stage = Stage::Intermission { winner: winner.clone(), until };
        for id in self.players.ids() {
            let was_charging = self.players[id].is_charging();
            self.interrupt(id, room);
            if was_charging {
                self.show_ship(id, room);
            }
        }
        self.suspend_turns();
        self.publish_bulletin(room);
        let captains = self.players.iter().filter(|(id, _)| !self.players.derelicts().contains(id));
        let standings = captains.map(|(id, player)| {
            let score = self.mode.score(id, &self.players);
            ((player.name == winner, score), Standing::new(player.name.clone(), score))
        });
        let standings = result::ranked(standings.collect());
        room.report(GameResult { mode: Mode::Race, round: Some(self.round.number), standings });
        room.announce(Event::Won(winner));
    }

    fn next_round(&mut self, room: &mut Room) {
        self.universe = Universe::scattered(&mut self.dice);
        self.round = Round::new(self.round.number.saturating_add(1), &self.universe);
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
            player.is_on_board = false;
            player.has_sat_out = false;
        }
        for &id in &ids {
            if !self.players[id].is_away(room) {
                self.place_ship(id);
            }
        }
        self.show_new_universe(room);
        for id in ids {
            self.show_gauges(id, room);
            self.report_location(id, room);
        }
        if self.pace == Pace::Turns {
            self.turns.due = Some(room.now);
        }
        self.scores_changed(room);
        self.mark_unsaved(room);
    }
}
