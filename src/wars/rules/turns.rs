//! Pace `turns`: whose turn it is, and what is left of it.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::time::Duration;

use super::Arena;
use super::players::{PlayerId, Seniority};
use crate::base::choices::Pace;
use crate::base::time::{Time, seconds};
use crate::host::protocol::Event as HostEvent;
use crate::host::request::{Code, Refusal, refuse};
use crate::host::room::{Room, SeatId};
use crate::wars::protocol::{Event, Order};
use crate::wars::tuning;

/// A restarted host begins with everyone away, so a saved turn waits this long for its player.
const SAVED_TURN_KEPT: Duration = seconds(10);

#[derive(Debug, Default)]
pub struct Turns {
    /// The players who are not away. It is empty at the other paces.
    order: BTreeMap<Seniority, PlayerId>,
    /// Whose turn it is. Once no actions are left, it is whose turn has just ended.
    pub holder: Option<(Seniority, PlayerId)>,
    pub actions: u8,
    /// When the turn passes on. A turn never passes during a request, since the next player's
    /// `loc` could be mistaken for one of that request's results.
    pub due: Option<Time>,
}

impl Turns {
    /// The player who may act now.
    fn current(&self) -> Option<PlayerId> {
        let (_, holder) = self.holder?;
        (self.actions > 0).then_some(holder)
    }

    fn next(&self) -> Option<PlayerId> {
        let (last, _) = self.holder.unzip();
        let later = self.order.range((Bound::Excluded(last.unwrap_or_default()), Bound::Unbounded));
        later.chain(&self.order).map(|(_, &id)| id).next()
    }
}

impl Arena {
    pub(super) fn check_turn(&self, id: PlayerId, order: Order) -> Result<(), Refusal> {
        if self.pace != Pace::Turns {
            return match order {
                Order::EndTurn => refuse(Code::State, "there are no turns at this pace"),
                _ => Ok(()),
            };
        }
        if self.turns.current() != Some(id) {
            return refuse(Code::Turn, "it is not your turn");
        }
        if order == Order::Hyperspace && self.turns.actions < tuning::ACTIONS {
            return refuse(Code::Rule, "hyperspace must be a turn's first action");
        }
        Ok(())
    }

    /// Does nothing at the other paces.
    pub(super) fn spend_action(&mut self, room: &mut Room) {
        let Some(id) = self.turns.current() else { return };
        self.turns.actions -= 1;
        if self.turns.actions == 0 {
            self.turns.due = Some(room.now);
            return;
        }
        let player = &self.players[id];
        let news = Event::Turn(player.name.clone(), self.turns.actions);
        if self.is_small() {
            room.announce(news);
        } else if room.is_in_audience(player.seat) {
            // In a crowd, the others hear only whose turn it is.
            player.tell(news, room);
        }
    }

    /// Ends the turn if it is this player's.
    pub(super) fn end_turn_of(&mut self, id: PlayerId, room: &Room) {
        if self.turns.current() == Some(id) {
            self.turns.actions = 0;
            self.turns.due = Some(room.now);
        }
    }

    /// Ends the turn without passing it on.
    pub(super) fn suspend_turns(&mut self) {
        self.turns.actions = 0;
        self.turns.due = None;
    }

    /// Tells a seat that has just sat down whose turn it is, and lets a player take turns.
    pub(super) fn join_turns(&mut self, seat: SeatId, room: &mut Room) {
        if self.pace != Pace::Turns {
            return;
        }
        let newcomer = self.players.in_seat(seat);
        if let Some(id) = newcomer {
            self.turns.order.insert(self.players[id].seniority, id);
        }
        let Some(current) = self.turns.current() else {
            self.turns.due = Some(room.now);
            return;
        };
        if newcomer == Some(current) {
            // The host was restarted in the middle of this player's turn.
            self.begin_turn(current, self.turns.actions, room);
        } else if room.is_in_audience(seat) {
            room.tell(seat, Event::Turn(self.players[current].name.clone(), self.turns.actions));
            if let Some(due) = self.turns.due {
                room.tell(seat, HostEvent::Clock(due.seconds_from(room.now) as u32));
            }
        }
    }

    pub(super) fn leave_turns(&mut self, id: PlayerId, room: &Room) {
        self.turns.order.remove(&self.players[id].seniority);
        self.end_turn_of(id, room);
    }

    pub(super) fn advance_turns(&mut self, room: &mut Room) {
        if self.turns.due.is_none_or(|due| due > room.now) {
            return;
        }
        self.suspend_turns();
        if !self.round.is_over()
            && let Some(next) = self.turns.next()
        {
            self.begin_turn(next, tuning::ACTIONS, room);
        }
    }

    fn begin_turn(&mut self, id: PlayerId, actions: u8, room: &mut Room) {
        if !self.players[id].is_on_board {
            self.put_on_board(id, room);
        }
        let player = &self.players[id];
        // A bot's turn has no clock: bots rest while no person is here, and so should the host.
        let clock = if player.name.is_bot() { None } else { self.clock };
        self.turns.holder = Some((player.seniority, id));
        self.turns.actions = actions;
        self.turns.due = clock.map(|clock| room.now + clock);
        player.tell(player.location(), room);
        room.announce(Event::Turn(player.name.clone(), actions));
        if let Some(clock) = clock {
            room.announce(HostEvent::Clock(clock.as_secs() as u32));
        }
        self.mark_unsaved(room);
    }

    pub(super) fn resume_turns(&mut self, room: &Room) {
        self.turns.due = self.turns.current().map(|_| room.now + SAVED_TURN_KEPT);
    }
}
