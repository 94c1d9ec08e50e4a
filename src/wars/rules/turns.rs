//! Pace `turns`: whose turn it is, and what is left of it.

use std::collections::BTreeMap;

use super::{Arena, Seniority};
use crate::base::choices::Pace;
use crate::base::time::{Time, seconds};
use crate::host::protocol::Event as Shared;
use crate::host::request::{Code, Refusal, refuse};
use crate::host::room::{Room, SeatId};
use crate::wars::protocol::{Event, Order};
use crate::wars::tuning;

#[derive(Debug, Default)]
pub struct Turns {
    /// The captains who are not away. Empty at the other paces.
    order: BTreeMap<Seniority, SeatId>,
    /// Whose turn it is or, with no actions left, last was.
    pub holder: Option<(Seniority, SeatId)>,
    pub actions: u8,
    /// When the turn passes on. Even a spent turn passes in `advance`, so that the next captain's
    /// `loc` is not taken for a result of the last request.
    pub due: Option<Time>,
}

impl Turns {
    fn current(&self) -> Option<SeatId> {
        self.holder.filter(|_| self.actions > 0).map(|(_, seat)| seat)
    }
}

impl Arena {
    pub(super) fn check_turn(&self, seat: SeatId, order: Order) -> Result<(), Refusal> {
        match order {
            Order::EndTurn if self.options.pace != Pace::Turns => {
                refuse(Code::State, "there are no turns at this pace")
            }
            _ if self.options.pace != Pace::Turns => Ok(()),
            _ if self.turns.current() != Some(seat) => refuse(Code::Turn, "it is not your turn"),
            Order::Hyperspace if self.turns.actions < tuning::ACTIONS => {
                refuse(Code::Rule, "hyperspace must be a turn's first action")
            }
            _ => Ok(()),
        }
    }

    pub(super) fn spend_action(&mut self, room: &mut Room) {
        let Some(seat) = self.turns.current() else { return };
        self.turns.actions -= 1;
        match self.turns.actions {
            0 => self.turns.due = Some(room.now),
            actions if self.is_small() => room.announce(Event::Turn(room.name(seat), actions)),
            // A crowd hears only whose turn it is.
            actions if room.is_in_audience(seat) => {
                room.tell(seat, Event::Turn(room.name(seat), actions))
            }
            _ => {}
        }
    }

    /// If it is this captain's.
    pub(super) fn end_turn(&mut self, seat: SeatId, room: &Room) {
        if self.turns.current() == Some(seat) {
            self.turns.actions = 0;
            self.turns.due = Some(room.now);
        }
    }

    pub(super) fn suspend_turns(&mut self) {
        self.turns.actions = 0;
        self.turns.due = None;
    }

    pub(super) fn join_turns(&mut self, seat: SeatId, room: &mut Room) {
        if self.options.pace != Pace::Turns {
            return;
        }
        if let Some(captain) = self.captains.get(seat) {
            self.turns.order.insert(captain.seniority, seat);
        }
        match self.turns.current() {
            // Only a restored host keeps a turn for someone who is away.
            Some(current) if current == seat => self.begin_turn(seat, self.turns.actions, room),
            Some(current) if room.is_in_audience(seat) => {
                room.tell(seat, Event::Turn(room.name(current), self.turns.actions));
                if let Some(due) = self.turns.due {
                    room.tell(seat, Shared::Clock(due.seconds_from(room.now) as u32));
                }
            }
            Some(_) => {}
            None => self.turns.due = Some(room.now),
        }
    }

    pub(super) fn leave_turns(&mut self, seat: SeatId, room: &Room) {
        self.turns.order.remove(&self.captains[seat].seniority);
        self.end_turn(seat, room);
    }

    pub(super) fn advance_turns(&mut self, room: &mut Room) {
        if self.turns.due.is_none_or(|due| due > room.now) {
            return;
        }
        self.suspend_turns();
        let Turns { order, holder, .. } = &self.turns;
        let after = holder.map_or(0, |(seniority, _)| seniority + 1);
        let next = order.range(after..).chain(order).next();
        if let Some((_, &seat)) = next.filter(|_| !self.round.is_over()) {
            self.begin_turn(seat, tuning::ACTIONS, room);
        }
    }

    fn begin_turn(&mut self, seat: SeatId, actions: u8, room: &mut Room) {
        if !self.captains[seat].on_board {
            self.put_on_board(seat, room);
        }
        // Bots rest while no person is here, and a clock would keep waking the host.
        let clock = self.options.clock.filter(|_| !room.name(seat).is_bot());
        self.turns.holder = Some((self.captains[seat].seniority, seat));
        self.turns.actions = actions;
        self.turns.due = clock.map(|clock| room.now + clock);
        room.tell(seat, self.captains[seat].location());
        room.announce(Event::Turn(room.name(seat), actions));
        if let Some(clock) = clock {
            room.announce(Shared::Clock(clock.as_secs() as u32));
        }
        self.mark_unsaved(room);
    }

    /// After a restart everyone is away, so the turn waits a moment for its captain.
    pub(super) fn resume_turns(&mut self, room: &Room) {
        self.turns.due = self.turns.current().map(|_| room.now + seconds(10));
    }
}
