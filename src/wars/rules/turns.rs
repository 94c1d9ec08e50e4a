//! Pace `turns`: whose turn it is, and what is left of it.

use std::collections::VecDeque;
use std::time::Duration;

use super::WarsReferee;
use super::players::PlayerId;
use crate::base::choices::Pace;
use crate::base::time::{Time, seconds};
use crate::host::room::{Origin, Room, SeatId};
use crate::wars::protocol::{Event, Order};
use crate::wars::tuning;
use crate::wire::protocol::Event as HostEvent;
use crate::wire::request::{Code, Refusal, refuse};

/// A restarted host begins with everyone away, so a saved turn waits this long for its player.
const SAVED_TURN_KEPT: Duration = seconds(10);

/// The log tells whom everyone is waiting for once a turn has lasted this long.
const SLOW_TURN: Duration = seconds(3);

#[derive(Debug, Default)]
pub struct Turns {
    /// Everyone but the holder, the next first. A newcomer goes to the back, and so does whoever
    /// has had a turn or missed one. It is empty at the other paces.
    queue: VecDeque<PlayerId>,
    /// Whose turn it is. Once no actions are left, it is whose turn has just ended.
    pub holder: Option<PlayerId>,
    pub actions: u8,
    /// When the turn passes on. A turn never passes during a request, since the next player's
    /// `loc` could be mistaken for one of that request's results.
    pub due: Option<Time>,
    /// When the log says that the holder is keeping the others waiting.
    pub reminder: Option<Time>,
    /// The shots that the holder has fired in this turn.
    shots: u8,
}

impl Turns {
    /// The player who may act now.
    pub fn current(&self) -> Option<PlayerId> {
        if self.actions > 0 { self.holder } else { None }
    }

    pub fn add(&mut self, id: PlayerId) {
        self.queue.push_back(id);
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.queue.retain(|&other| other != id);
        if self.holder == Some(id) {
            self.holder = None;
        }
    }

    /// Everyone, in the order in which their next turns will come.
    pub fn order(&self) -> impl Iterator<Item = PlayerId> {
        self.queue.iter().copied().chain(self.holder)
    }
}

impl WarsReferee {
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
        } else if let Some(own) = self.own_viewer(id) {
            // In a crowd, the others hear only whose turn it is.
            room.tell(own, news);
        }
    }

    /// Like [`Self::spend_action`], for a shot.
    pub(super) fn spend_shot(&mut self, id: PlayerId, room: &mut Room) {
        self.turns.shots = self.turns.shots.saturating_add(1);
        if self.players[id].was_hit && self.turns.shots >= tuning::SHOTS_WHEN_HIT {
            self.end_turn_of(id, room);
        }
        self.spend_action(room);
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
        self.turns.reminder = None;
    }

    /// Play begins, so a turn does, unless a save has brought one.
    pub(super) fn start_turns(&mut self, room: &Room) {
        if self.pace == Pace::Turns && self.turns.current().is_none() {
            self.turns.due = Some(room.now);
            let is_fresh = self.players.iter().all(|(_, player)| !player.has_flown);
            if self.contest.conquest().is_some() && is_fresh {
                self.draw_order_of_teams();
            }
        }
    }

    /// The teams alternate. A place in that order can be worth more than another, so it is drawn.
    fn draw_order_of_teams(&mut self) {
        let mut teams = self.options.teams.to_vec();
        self.rng.shuffle(&mut teams);
        let mut order: Vec<_> = self.turns.order().collect();
        order.sort_by_cached_key(|&id| {
            let team = self.players[id].team;
            let in_team = team.and_then(|team| self.members_of(team).position(|it| it == id));
            (in_team, teams.iter().position(|&it| Some(it) == team))
        });
        self.turns.queue = order.into();
        self.turns.holder = None;
    }

    /// A pause has hidden the turn's clock.
    pub(super) fn tell_clock_again(&self, room: &mut Room) {
        if let (Some(_), Some(due)) = (self.turns.current(), self.turns.due) {
            room.announce(HostEvent::Clock(due.seconds_from(room.now) as u32));
        }
    }

    /// Tells a seat that has just sat down whose turn it is. If it is nobody's, one begins.
    pub(super) fn join_turns(&mut self, seat: SeatId, room: &mut Room) {
        if self.pace != Pace::Turns {
            return;
        }
        let Some(current) = self.turns.current() else {
            self.turns.due = Some(self.play_time(room));
            return;
        };
        if self.players.in_seat(seat) == Some(current) {
            // The host was restarted in the middle of this player's turn.
            self.begin_turn(current, self.turns.actions, room);
        } else if room.is_in_audience(seat) {
            room.tell(seat, Event::Turn(self.players[current].name.clone(), self.turns.actions));
            if let Some(due) = self.turns.due {
                room.tell(seat, HostEvent::Clock(due.seconds_from(room.now) as u32));
            }
        }
    }

    pub(super) fn advance_turns(&mut self, room: &mut Room) {
        let is_late = self.turns.reminder.take_if(|due| *due <= room.now).is_some();
        if let Some(id) = self.turns.current().filter(|_| is_late && self.players.len() > 1) {
            room.log(format!("everyone is waiting for {}", self.players[id].name));
        }
        if self.turns.due.is_none_or(|due| due > room.now) {
            return;
        }
        if let Some(id) = self.turns.current() {
            room.log(format!("{} ran out of time for a turn", self.players[id].name));
        }
        self.suspend_turns();
        if !self.round.is_playing() {
            return;
        }
        let Some(next) = self.turns.order().find(|&id| self.takes_part(id, room)) else {
            return;
        };
        match self.must_wait_until(next, room) {
            Some(until) => self.turns.due = Some(until),
            None => self.pass_turn_to(next, room),
        }
    }

    fn pass_turn_to(&mut self, next: PlayerId, room: &mut Room) {
        if let Some(last) = self.turns.holder.take() {
            self.turns.queue.push_back(last);
            self.players[last].was_hit = false;
            self.count_turn(last, room);
            if last != next {
                // Whoever is to act must know how the last turn ended.
                self.release_news(last, room);
            }
        }
        while let Some(away) = self.turns.queue.pop_front()
            && away != next
        {
            self.turns.queue.push_back(away);
            self.miss_turn_away(away, room);
            self.count_turn(next, room);
        }
        self.advance_departures(room);
        let is_grounded = std::mem::take(&mut self.players[next].misses_turn);
        if is_grounded || self.round.is_over() {
            self.turns.holder = Some(next);
            self.turns.due = Some(room.now);
            self.show_hull(next, room);
            return;
        }
        self.players[next].age += tuning::AGE_A_TURN;
        self.turns.shots = 0;
        self.count_live_event(next, room);
        self.begin_turn(next, tuning::ACTIONS, room);
    }

    fn begin_turn(&mut self, id: PlayerId, actions: u8, room: &mut Room) {
        if !self.players[id].is_on_board {
            self.put_on_board(id, room);
        }
        let player = &self.players[id];
        // A bot's turn has no clock: bots rest while no person is here, and so should the host.
        let clock = if player.name.is_bot() { None } else { self.options.clock };
        let is_remote = player.seat.is_some_and(|seat| room.seat(seat).origin == Origin::Remote);
        self.turns.holder = Some(id);
        self.turns.actions = actions;
        self.turns.due = clock.map(|clock| self.play_time(room) + clock);
        self.turns.reminder = is_remote.then(|| self.play_time(room) + SLOW_TURN);
        self.publish_before_next_action(room);
        let player = &self.players[id];
        player.tell(player.location(), room);
        room.announce(Event::Turn(player.name.clone(), actions));
        if let Some(clock) = clock {
            room.announce(HostEvent::Clock(clock.as_secs() as u32));
        }
        self.mark_unsaved(room);
    }

    pub(super) fn resume_turns(&mut self, room: &Room) {
        // A save lists the holder among the others. Those listed after the holder come next.
        let Turns { queue, holder, .. } = &mut self.turns;
        if let Some(position) = queue.iter().position(|&id| Some(id) == *holder) {
            queue.rotate_left(position);
            queue.pop_front();
        }
        self.turns.due = self.turns.current().map(|_| room.now + SAVED_TURN_KEPT);
    }
}
