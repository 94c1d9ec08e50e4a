//! News of the whole universe: the scoreboard and the map. Changes are gathered and sent a few
//! times a second at most, so no request pays for telling everyone. Only turns bring them sooner.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::WarsReferee;
use crate::base::time::{Time, millis, seconds};
use crate::host::outbox::Priority;
use crate::host::room::{Room, SeatId};
use crate::wars::protocol::{Event, Standing};
use crate::wars::report::Report;
use crate::wars::space::Sector;
use crate::wars::tuning;
use crate::wire::request::{Code, Refusal, refuse};

#[derive(Debug)]
pub struct Bulletin {
    pub due: Option<Time>,
    /// The earliest moment at which the next bulletin may be sent.
    not_before: Time,
    /// The seats that asked for the map.
    pub radars: BTreeSet<SeatId>,
    /// The scoreboard as it was last sent.
    board: Vec<Standing>,
    /// The ships in each sector, as last sent.
    census: [u8; Sector::COUNT],
    /// The reports about the whole game, as last sent.
    pub reports: Vec<Report>,
}

impl Default for Bulletin {
    fn default() -> Self {
        Self {
            due: None,
            not_before: Time::START,
            radars: BTreeSet::new(),
            board: Vec::new(),
            census: [0; Sector::COUNT],
            reports: Vec::new(),
        }
    }
}

impl Bulletin {
    fn schedule(&mut self, now: Time) {
        if self.due.is_none() {
            self.due = Some(self.not_before.max(now));
        }
    }
}

impl WarsReferee {
    pub(super) fn scores_changed(&mut self, room: &Room) {
        if room.has_audience() {
            self.bulletin.schedule(room.now);
        }
    }

    pub(super) fn ships_moved(&mut self, room: &Room) {
        if !self.bulletin.radars.is_empty() || self.viewers.any_gets_reports() {
            self.bulletin.schedule(room.now);
        }
    }

    /// Sends the board as the others last heard it. The next bulletin brings everyone up to date.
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

    /// At pace `turns` a captain acts on the whole of the news, or else the game would depend on
    /// when the last bulletin happened to leave. The limit on turns bounds how often this sends.
    pub(super) fn publish_before_next_action(&mut self, room: &mut Room) {
        if self.turns.current().is_some() && self.bulletin.due.is_some() {
            self.publish_bulletin(room);
        }
    }

    pub(super) fn publish_bulletin(&mut self, room: &mut Room) {
        self.bulletin.due = None;
        let interval = if self.is_small() { millis(200) } else { seconds(1) };
        self.bulletin.not_before = room.now + interval;
        self.publish_board(room);
        self.publish_map(room);
        self.publish_reports(room);
    }

    fn publish_board(&mut self, room: &mut Room) {
        let board = self.leaders(room);
        if board != self.bulletin.board {
            room.announce(Event::Board(board.clone()));
            self.bulletin.board = board;
        }
    }

    fn publish_map(&mut self, room: &mut Room) {
        let (old, new) = (self.bulletin.census, self.universe.census);
        let changes: Vec<_> = Sector::all()
            .zip(new)
            .filter(|&(sector, ships)| old[sector.index()] != ships)
            .collect();
        self.bulletin.census = new;
        if !changes.is_empty() {
            let line = format!("{}\n", Event::Map(changes));
            room.tell_many(self.bulletin.radars.iter().copied(), line.as_bytes(), Priority::Soon);
        }
    }

    /// The best scores first. Equal ones are in the order of their seats.
    fn leaders(&self, room: &Room) -> Vec<Standing> {
        let mut ranks: Vec<_> = self
            .players
            .iter()
            .filter(|&(id, _)| !self.is_in_reserve(id))
            .map(|(id, player)| (Reverse(self.score_of(id)), player.seat, id))
            .collect();
        if ranks.len() > tuning::SMALL_GAME {
            ranks.select_nth_unstable(tuning::SMALL_GAME);
            ranks.truncate(tuning::SMALL_GAME);
        }
        ranks.sort_unstable();
        let standings = ranks.into_iter().map(|(Reverse(score), _, id)| {
            let player = &self.players[id];
            let name = player.name.clone();
            Standing { name, treasure: score, kills: player.kills, away: player.is_away(room) }
        });
        standings.collect()
    }
}
