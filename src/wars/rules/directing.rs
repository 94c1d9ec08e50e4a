//! What the host of a tournament needs: starting, pausing, and the standings.

use std::cmp::Reverse;

use super::WarsReferee;
use super::players::PlayerId;
use super::rounds::Phase;
use crate::base::time::Time;
use crate::host::referee::Direction;
use crate::host::room::Room;
use crate::wars::tuning;
use crate::wire::result::{self, Finish, GameResult, Standing};

/// Someone who joins under ever new names must not fill the memory.
pub const MOST_DEPARTED: usize = 256;

impl WarsReferee {
    pub(super) fn is_tournament(&self) -> bool {
        self.options.rounds > 0 || self.options.time.is_some()
    }

    fn standing(&self, id: PlayerId) -> Standing {
        let player = &self.players[id];
        let standing = Standing::new(player.name.clone(), self.score_of(id));
        Standing { kills: player.kills, deaths: player.deaths, ..standing }
    }

    /// Equal scores share a place, and among them more kills are listed first.
    pub(super) fn result(&self) -> GameResult {
        let captains = self.players.iter().filter(|&(id, _)| !self.is_in_reserve(id));
        let mut standings: Vec<_> = captains.map(|(id, _)| self.standing(id)).collect();
        standings.extend(self.round.departed.iter().cloned());
        standings.sort_by_key(|standing| Reverse(standing.kills));
        let standings = result::ranked(standings.into_iter().map(|it| (it.score, it)).collect());
        let mut result = GameResult::new(self.options.mode, standings);
        result.round = Some(self.round.number);
        if let Some(conquest) = self.contest.conquest() {
            let best = result.standings.first().map_or(0, |first| first.score);
            let firsts = conquest.teams.iter().filter(|standing| standing.score == best);
            result.finish = Finish::of(firsts.count(), best);
        }
        result
    }

    /// A script that crashes in a tournament still has its row in the round's result.
    pub(super) fn note_departure(&mut self, id: PlayerId) {
        let has_played = self.round.is_playing() && !self.is_in_reserve(id);
        if self.is_tournament() && has_played && self.round.departed.len() < MOST_DEPARTED {
            self.round.departed.push(self.standing(id));
        }
    }

    /// Each name has one row, so a captain who joins anew starts again.
    pub(super) fn note_arrival(&mut self, id: PlayerId) {
        let name = self.players[id].name.key();
        self.round.departed.retain(|standing| standing.name.key() != name);
    }

    /// The time as the game's clocks have it, which stands still during a pause.
    pub(super) fn play_time(&self, room: &Room) -> Time {
        self.paused_at.unwrap_or(room.now)
    }

    pub(super) fn take_direction(
        &mut self,
        direction: Direction,
        room: &mut Room,
    ) -> Result<(), &'static str> {
        match (direction, &self.round.phase, self.paused_at) {
            (_, Phase::Over { next: None, .. }, _) => return Err("the last round is over"),
            (Direction::Start | Direction::Pause, _, Some(_)) => {
                return Err("the game is paused; /resume goes on");
            }
            (Direction::Start, Phase::Waiting, None) => {
                self.round.phase = Phase::Ready;
                self.open_if_manned(room);
            }
            (Direction::Start, ..) => return Err("the game is not waiting for captains"),
            (Direction::Pause, _, None) => {
                self.paused_at = Some(room.now);
                self.interrupt_all(room);
            }
            (Direction::Resume, _, Some(since)) => self.resume_play(since, room),
            (Direction::Resume, _, None) => return Err("the game is not paused"),
        }
        self.show_stage(room);
        self.save_now(room);
        Ok(())
    }

    /// Every clock goes on from where the pause stopped it.
    fn resume_play(&mut self, paused_at: Time, room: &mut Room) {
        let delay = room.now - paused_at;
        self.paused_at = None;
        self.round.postpone(delay);
        for torpedo in &mut self.torpedoes {
            torpedo.due = torpedo.due + delay;
        }
        for due in [&mut self.beats.due, &mut self.turns.due, &mut self.turns.reminder] {
            *due = due.map(|due| due + delay);
        }
        for id in [self.players.ids(), self.players.derelicts().to_vec()].concat() {
            self.players[id].postpone(delay);
            if let Some(due) = self.new_ships.due(id) {
                self.new_ships.set(id, due + delay);
            }
            if let Some(due) = self.departures.due(id) {
                self.departures.set(id, (due + delay).min(room.now + tuning::LINGER_TIME));
            }
            self.show_hull(id, room);
        }
        self.tell_clock_again(room);
        self.open_if_manned(room);
        self.scores_changed(room);
    }
}
