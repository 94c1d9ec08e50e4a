//! How long a table waits, and what the host does then.

use std::time::Duration;

use super::{Lobby, MatchId};
use crate::base::time::{Time, seconds};
use crate::host::protocol::Event as Shared;
use crate::host::room::Room;
use crate::sense::protocol::Event;
use crate::sense::rules::{Move, Phase};

/// In a lobby, whoever has not picked by then has declined.
const TIME_TO_PICK: Duration = seconds(90);
/// Without a clock, a countdown would only hurry people; it shows for this long.
const WARNING: Duration = seconds(30);

impl Lobby {
    /// Whether picks run against the clock, and not against the lobby's patience.
    fn clock_times_picks(&self) -> bool {
        self.options.clock.is_some_and(|clock| clock <= TIME_TO_PICK || !self.options.is_open)
    }

    pub(super) fn wind_clock(&mut self, id: MatchId, room: &mut Room) {
        let limit = if self.matches[id].table.phase() == Phase::Picking {
            let each = self.options.clock.filter(|_| self.clock_times_picks());
            // People at one terminal pick one after another.
            each.or(self.options.is_open.then_some(TIME_TO_PICK))
                .map(|each| each * self.largest_party(id, room))
        } else {
            self.options.clock
        };
        self.matches[id].patience = limit.map(|limit| room.now + limit);
        match limit {
            None => self.clocks.cancel(id),
            Some(limit) if self.options.clock.is_none() => {
                self.clocks.set(id, room.now + (limit - WARNING))
            }
            Some(_) => self.show_clock(id, room),
        }
    }

    fn largest_party(&self, id: MatchId, room: &Room) -> u32 {
        let parties: Vec<_> =
            self.matches[id].present().filter_map(|seat| room.seat(seat).party).collect();
        let size = |party| parties.iter().filter(|&other| other == party).count() as u32;
        parties.iter().map(size).max().unwrap_or(1)
    }

    pub(super) fn clock_event(&self, id: MatchId, now: Time) -> Option<Shared> {
        let end = self.matches[id].patience?;
        let is_shown = self.options.clock.is_some() || end - now <= WARNING;
        is_shown.then(|| Shared::Clock(end.seconds_from(now) as u32))
    }

    fn show_clock(&mut self, id: MatchId, room: &mut Room) {
        if let (Some(clock), Some(end)) =
            (self.clock_event(id, room.now), self.matches[id].patience)
        {
            self.matches[id].tell(format!("{clock}\n").as_bytes(), room);
            self.clocks.set(id, end);
        }
    }

    pub(super) fn clock_rings(&mut self, id: MatchId, room: &mut Room) {
        let game = &self.matches[id];
        if game.patience.is_some_and(|end| end > room.now) {
            return self.show_clock(id, room);
        }
        let turn = game.table.position().turn;
        let late = turn.map_or_else(|| game.table.yet_to_pick(), |chair| vec![chair]);
        let late: Vec<_> = late.into_iter().filter_map(|chair| game.sitters[chair.0]).collect();
        for seat in late.into_iter().map(|sitter| sitter.seat) {
            // The game may be called off by one of them.
            let Some((id, chair)) = self.playing(seat) else { continue };
            if turn.is_none() && !self.clock_times_picks() {
                self.return_to_lobby(seat, room);
                continue;
            }
            let forced = self.matches[id].table.forced_move(chair, &self.pictures, &mut self.dice);
            if let (Ok(()), Move::Pick(picture)) = (self.play(id, chair, forced, room), forced) {
                room.tell(seat, Event::Has(room.name(seat), picture));
            }
        }
    }
}
