//! How long a table waits, and what the host does then.

use std::time::Duration;

use super::Lobby;
use super::table::TableId;
use crate::base::time::{Time, seconds};
use crate::host::protocol::Event as Shared;
use crate::host::room::Room;
use crate::sense::protocol::Event;
use crate::sense::rules::{Outcome, Phase};

/// At a host that others can join, whoever has not picked by then has declined.
const TIME_TO_PICK: Duration = seconds(90);
/// Only this much of [`TIME_TO_PICK`] is counted down on screen, so as not to hurry people.
const WARNING: Duration = seconds(30);

impl Lobby {
    /// Whether the host's clock limits a pick. Otherwise [`TIME_TO_PICK`] does, or nothing.
    fn clock_times_picks(&self) -> bool {
        self.options.clock.is_some_and(|clock| clock <= TIME_TO_PICK || !self.options.is_open)
    }

    pub(super) fn start_clock(&mut self, id: TableId, room: &mut Room) {
        let limit = if self.tables[id].game.phase() == Phase::Picking {
            let each = self.options.clock.filter(|_| self.clock_times_picks());
            // People at one terminal pick one after another.
            each.or(self.options.is_open.then_some(TIME_TO_PICK))
                .map(|each| each * self.largest_party(id, room))
        } else {
            self.options.clock
        };
        self.tables[id].deadline = limit.map(|limit| room.now + limit);
        match limit {
            None => self.clocks.cancel(id),
            Some(limit) if self.options.clock.is_none() => {
                self.clocks.set(id, room.now + (limit - WARNING))
            }
            Some(_) => self.show_clock(id, room),
        }
    }

    /// The most players at this table who share one terminal.
    fn largest_party(&self, id: TableId, room: &Room) -> u32 {
        let parties: Vec<_> =
            self.tables[id].present_seats().filter_map(|seat| room.seat(seat).party).collect();
        let size = |party| parties.iter().filter(|&other| other == party).count() as u32;
        parties.iter().map(size).max().unwrap_or(1)
    }

    pub(super) fn clock_event(&self, id: TableId, now: Time) -> Option<Shared> {
        let end = self.tables[id].deadline?;
        let is_shown = self.options.clock.is_some() || end - now <= WARNING;
        is_shown.then(|| Shared::Clock(end.seconds_from(now) as u32))
    }

    fn show_clock(&mut self, id: TableId, room: &mut Room) {
        let Some(clock) = self.clock_event(id, room.now) else { return };
        let Some(end) = self.tables[id].deadline else { return };
        self.tables[id].tell(format!("{clock}\n").as_bytes(), room);
        self.clocks.set(id, end);
    }

    /// Shows the warning, or if the time is up, acts for whoever is late.
    pub(super) fn clock_is_due(&mut self, id: TableId, room: &mut Room) {
        let table = &self.tables[id];
        if table.deadline.is_some_and(|end| end > room.now) {
            return self.show_clock(id, room);
        }
        let turn = table.game.position().turn;
        let late = match turn {
            Some(player) => vec![player],
            None => table.game.yet_to_pick(),
        };
        let late: Vec<_> = late.into_iter().filter_map(|player| table.seated(player)).collect();
        for seat in late.into_iter().map(|seated| seated.seat) {
            // An earlier player's leaving may have called the game off.
            let Some((id, player)) = self.playing(seat) else { continue };
            if turn.is_none() && !self.clock_times_picks() {
                self.return_to_lobby(seat, room);
                continue;
            }
            let forced = self.tables[id].game.forced_move(player, &self.pictures, &mut self.dice);
            let was_played = self.play(id, player, forced, room).is_ok();
            if was_played && let Outcome::Pick(picture) = forced {
                room.tell(seat, Event::Has(room.name(seat), picture));
            }
        }
    }
}
