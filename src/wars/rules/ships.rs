//! A ship's life from its launch: where it starts, its protection, its age and its repairs.

use std::time::Duration;

use super::WarsReferee;
use super::players::PlayerId;
use crate::base::choices::Pace;
use crate::base::time::Time;
use crate::host::room::Room;
use crate::wars::ship::{Vitals, Weapon};
use crate::wars::space::{Heading, Place};
use crate::wars::tuning;

const TRIES: usize = 100;

impl WarsReferee {
    /// Gives the player a new ship, which has yet to be put on the board.
    pub(super) fn launch(&mut self, id: PlayerId, room: &Room) {
        let now = self.play_time(room);
        let home = self.contest.conquest().zip(self.players[id].team);
        let place = match home.map(|(conquest, team)| conquest.home(team)) {
            Some(home) => self.place_near_home(home),
            None => self.place_near_others(),
        };
        let player = &mut self.players[id];
        player.place = place;
        player.heading = self.rng.choose(Heading::ALL).unwrap_or(Heading::North);
        player.vitals = Vitals { treasure: player.vitals.treasure, ..Vitals::FULL };
        player.launched = now;
        player.age = Duration::ZERO;
        player.grounded_until = Time::START;
        player.misses_turn = false;
        player.was_hit = false;
        self.protect(id, now);
    }

    /// In a small game, a new ship starts near enough to another to meet it, but out of everyone's
    /// range. In a crowd it starts anywhere.
    fn place_near_others(&mut self) -> Place {
        let mut others = Vec::new();
        if self.is_small() {
            let flying = self.players.iter().filter(|(_, player)| player.is_on_board);
            others.extend(flying.map(|(_, player)| player.place));
        }
        for _ in 0..TRIES {
            let Some(neighbour) = self.rng.choose(&others) else { break };
            let east = self.rng.between(-tuning::START_WITHIN, tuning::START_WITHIN);
            let south = self.rng.between(-tuning::START_WITHIN, tuning::START_WITHIN);
            let place = neighbour.shifted(east, south);
            let is_out_of_range = |other: &Place| other.distance(place) > tuning::TORPEDO_RANGE;
            if self.universe.is_empty(place) && others.iter().all(is_out_of_range) {
                return place;
            }
        }
        self.universe.random_empty(&mut self.rng)
    }

    /// A crowd that has filled the cells round its home starts further out.
    fn place_near_home(&mut self, home: Place) -> Place {
        for reach in [tuning::HOME_REACH, 4 * tuning::HOME_REACH] {
            let empty: Vec<_> =
                home.within(reach).filter(|&it| self.universe.is_empty(it)).collect();
            if let Some(place) = self.rng.choose(&empty) {
                return place;
            }
        }
        self.universe.random_empty(&mut self.rng)
    }

    /// Only at pace `live` can a ship be caught while its captain is reading the screen.
    pub(super) fn protect(&mut self, id: PlayerId, from: Time) {
        if self.pace == Pace::Live {
            self.players[id].protected_until = Some(from + tuning::PROTECTION_TIME);
        }
    }

    /// The player moves or fires, which ends both protection and the choice of a team.
    pub(super) fn note_action(&mut self, id: PlayerId, room: &mut Room) {
        if self.may_change_team(id) {
            self.scores_changed(room);
        }
        self.players[id].has_flown = true;
        if self.players[id].protected_until.take().is_some() {
            self.show_hull(id, room);
        }
    }

    pub(super) fn seconds_lived(&self, id: PlayerId, room: &Room) -> u32 {
        let player = &self.players[id];
        let mut age = player.age;
        if self.pace == Pace::Live {
            age += self.play_time(room) - player.launched;
        }
        u32::try_from(age.as_secs()).unwrap_or(u32::MAX)
    }

    /// Restores everything. The more there is to repair, the longer the ship is on the ground.
    pub(super) fn land(&mut self, id: PlayerId, room: &mut Room) {
        let player = &mut self.players[id];
        let shields_lost = Vitals::FULL.shields - player.vitals.shields;
        let repair =
            Vitals::FULL.life - player.vitals.life + shields_lost * Weapon::Phasor.damage();
        player.vitals = player.vitals.restocked();
        player.misses_turn = self.pace == Pace::Turns && repair >= tuning::REPAIR_A_TURN;
        self.keep_busy(id, tuning::LANDING_TIME + repair * tuning::REPAIR_TIME, room);
        self.players[id].grounded_until = self.players[id].ready_at;
        self.end_turn_of(id, room);
        self.show_hull(id, room);
        self.review_beacons(room);
    }
}
