//! News of the whole universe: the scoreboard and the map. Changes are gathered and sent a few
//! times a second at most, so no request pays for telling everyone.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Arena;
use crate::base::time::{Time, millis, seconds};
use crate::host::outbox::Priority;
use crate::host::request::{Code, Refusal, refuse};
use crate::host::room::{Room, SeatId};
use crate::wars::protocol::{Event, Standing};
use crate::wars::space::Sector;
use crate::wars::tuning;

#[derive(Debug)]
pub struct Bulletin {
    pub due: Option<Time>,
    not_before: Time,
    /// Those who asked for the map.
    pub radars: BTreeSet<SeatId>,
    /// As last sent.
    board: Vec<Standing>,
    census: [u8; Sector::COUNT],
}

impl Default for Bulletin {
    fn default() -> Self {
        let (due, not_before, radars, board) = Default::default();
        Self { due, not_before, radars, board, census: [0; Sector::COUNT] }
    }
}

impl Bulletin {
    fn schedule(&mut self, now: Time) {
        self.due.get_or_insert(self.not_before.max(now));
    }
}

impl Arena {
    pub(super) fn scores_changed(&mut self, room: &Room) {
        if room.has_audience() {
            self.bulletin.schedule(room.now);
        }
    }

    pub(super) fn ships_moved(&mut self, room: &Room) {
        if !self.bulletin.radars.is_empty() {
            self.bulletin.schedule(room.now);
        }
    }

    /// The board as the others last heard it. The next bulletin brings everyone up to date.
    pub(super) fn tell_board(&self, seat: SeatId, room: &mut Room) {
        room.tell(seat, Event::Board(self.bulletin.board.clone()));
    }

    pub(super) fn switch_on_radar(&mut self, seat: SeatId, room: &mut Room) -> Result<(), Refusal> {
        if !room.is_in_audience(seat) {
            return refuse(Code::State, "radar needs hi before joining; v:u shows the same");
        }
        if self.bulletin.radars.insert(seat) {
            let occupied = Sector::all().zip(self.bulletin.census).filter(|&(_, ships)| ships > 0);
            room.tell(seat, Event::Map(occupied.collect()));
            self.ships_moved(room);
        }
        Ok(())
    }

    pub(super) fn advance_bulletin(&mut self, room: &mut Room) {
        if self.bulletin.due.is_some_and(|due| due <= room.now) {
            self.publish_bulletin(room);
        }
    }

    pub(super) fn publish_bulletin(&mut self, room: &mut Room) {
        self.bulletin.due = None;
        self.bulletin.not_before =
            room.now + if self.is_small() { millis(200) } else { seconds(1) };
        let board = self.leaders(room);
        if board != self.bulletin.board {
            room.announce(Event::Board(board.clone()));
            self.bulletin.board = board;
        }
        let (old, new) = (self.bulletin.census, self.universe.census);
        let changes: Vec<_> = Sector::all()
            .zip(new)
            .filter(|&(sector, ships)| old[sector.index()] != ships)
            .collect();
        self.bulletin.census = new;
        if !changes.is_empty() {
            let line = format!("{}\n", Event::Map(changes));
            for &seat in &self.bulletin.radars {
                room.tell_bytes(seat, line.as_bytes(), Priority::Soon);
            }
        }
    }

    fn leaders(&self, room: &Room) -> Vec<Standing> {
        let mut ranks: Vec<_> =
            self.captains.iter().map(|(seat, it)| (Reverse(it.vitals.treasure), seat)).collect();
        if ranks.len() > tuning::SMALL_GAME {
            ranks.select_nth_unstable(tuning::SMALL_GAME);
            ranks.truncate(tuning::SMALL_GAME);
        }
        ranks.sort_unstable();
        let standing = |(Reverse(treasure), seat)| Standing {
            name: room.name(seat),
            treasure,
            kills: self.captains[seat].kills,
            away: room.seat(seat).is_away(),
        };
        ranks.into_iter().map(standing).collect()
    }
}
