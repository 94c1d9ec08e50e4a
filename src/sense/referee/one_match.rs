//! One match at the host: its game, its seats, its clock, and all that has been played.

use std::io::Write;

use super::records::{self, MatchId, Step};
use crate::base::{Name, Time};
use crate::host::Priority;
use crate::host::room::{Room, SeatId};
use crate::pictures::PictureSet;
use crate::sense::options::SenseOptions;
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::clock::{Clock, Countdown, Wait};
use crate::sense::rules::{Outcome, Rules, Seats};
use crate::wire::Refusal;

/// Earlier rounds are dropped from a history longer than this, so that it can always be sent.
const HISTORY_BYTES: usize = 1 << 20;

/// It outlasts its game for as long as a rematch is possible.
pub struct Match {
    pub seats: Seats,
    /// Who sent the `new` that began it. A name and not a seat, since a seat's id is used again.
    pub inviter: Option<Name>,
    /// Someone has left it before play began.
    pub was_declined: bool,
    rules: Box<dyn Rules>,
    options: SenseOptions,
    clock: Box<dyn Clock>,
    countdown: Countdown,
    /// Everything played so far, from which a save rebuilds the game.
    steps: Vec<Step>,
    /// The events so far, as first sent.
    history: Vec<u8>,
}

impl Match {
    /// Nobody is seated yet.
    pub fn new(rules: Box<dyn Rules>, clock: Box<dyn Clock>, options: SenseOptions) -> Self {
        let history =
            rules.opening().iter().flat_map(|it| format!("{it}\n").into_bytes()).collect();
        Self {
            seats: Seats::default(),
            inviter: None,
            was_declined: false,
            rules,
            options,
            clock,
            countdown: Countdown::default(),
            steps: Vec::new(),
            history,
        }
    }

    pub fn rules(&self) -> &dyn Rules {
        &*self.rules
    }

    /// Sends the events that begin the game, and says whether it has any.
    pub fn open(&self, room: &mut Room) -> bool {
        if !self.history.is_empty() {
            self.seats.send(&self.history, room);
        }
        !self.history.is_empty()
    }

    /// Makes a move, sends it and saves it. Says whether it has opened a turn.
    pub fn play(
        &mut self,
        id: MatchId,
        by: PlayerId,
        outcome: Outcome,
        set: &PictureSet,
        room: &mut Room,
    ) -> Result<bool, Refusal> {
        let events = self.rules.play(by, outcome, set)?;
        self.publish(&events, room);
        self.keep(id, Step::Move(by, outcome), room);
        Ok(events.last().is_some_and(Event::opens_turn))
    }

    /// Begins a round and saves that. Its events are to be published once its players are seated.
    pub fn deal(
        &mut self,
        id: MatchId,
        names: Vec<Name>,
        set: &PictureSet,
        room: &mut Room,
    ) -> Option<Vec<Event>> {
        let mut events = self.rules.deal(&names, set)?;
        if self.history.len() > HISTORY_BYTES && !self.rules.is_over() {
            self.history.clear();
            events.truncate(1);
            events.extend(self.rules.recap());
        }
        self.keep(id, Step::Deal(names), room);
        Some(events)
    }

    fn keep(&mut self, id: MatchId, step: Step, room: &mut Room) {
        room.record(|_| Some(records::step(id, &step)));
        self.steps.push(step);
    }

    /// Sends the events, and keeps them for those who come later.
    pub fn publish(&mut self, events: &[Event], room: &mut Room) {
        let start = self.history.len();
        for event in events {
            // Writing to a Vec cannot fail.
            let _ = writeln!(self.history, "{event}");
        }
        self.seats.send(&self.history[start..], room);
    }

    /// Lets the clock act. Gives its answer, and when it is next to be woken.
    pub fn with_clock<T>(
        &mut self,
        returning_until: Time,
        room: &mut Room,
        act: impl FnOnce(&mut dyn Clock, &mut Wait) -> T,
    ) -> (T, Option<Time>) {
        let Self { countdown, seats, rules, .. } = self;
        let options = self.options;
        let mut wait = Wait { countdown, rules: &**rules, seats, options, returning_until, room };
        (act(&mut *self.clock, &mut wait), self.countdown.wake)
    }

    /// Sends the game so far to someone who missed it. `own` is who they are in it, if they play.
    pub fn catch_up(&self, seat: SeatId, own: Option<PlayerId>, room: &mut Room) {
        room.tell_bytes(seat, &self.history, Priority::Now);
        if let Some(own) = own {
            let picture = self.rules.picture(own).filter(|_| !self.rules.is_over());
            let has = picture.map(|picture| Event::Has(room.name(seat), picture));
            for event in has.into_iter().chain(self.clock.reminders(own, self.rules())) {
                room.tell(seat, event);
            }
        }
        for (player, seated) in self.seats.players() {
            if seated.wants_rematch {
                room.tell(seat, Event::Ready(self.rules.name(player)));
            }
            if let Some(away) = self.away_event(player, room) {
                room.tell(seat, away);
            }
        }
        for &latecomer in &self.seats.latecomers {
            room.tell(seat, Event::Late(room.name(latecomer), true));
        }
        if let Some(clock) = self.countdown.event(&self.options, room.now) {
            room.tell(seat, clock);
        }
    }

    pub fn send_if_away(&self, player: PlayerId, room: &mut Room) {
        if let Some(away) = self.away_event(player, room) {
            self.seats.send(format!("{away}\n").as_bytes(), room);
        }
    }

    fn away_event(&self, player: PlayerId, room: &Room) -> Option<Event> {
        let seat = self.seats.get(player).filter(|it| it.is_present && !self.rules.is_over())?.seat;
        Some(Event::Away(room.name(seat), room.kept_until(seat)?.seconds_from(room.now) as u32))
    }

    /// The records from which it is rebuilt.
    pub fn snapshot(&self, id: MatchId, room: &Room) -> Vec<String> {
        let mut all = vec![records::opening(id, self.rules())];
        all.extend(self.steps.iter().map(|step| records::step(id, step)));
        let Self { seats, .. } = self;
        all.extend(
            seats.latecomers.iter().filter_map(|&it| records::latecomer(Some(id), it, room)),
        );
        all.extend(
            seats.players().filter_map(|(player, it)| records::seated(id, player, it, room)),
        );
        all
    }
}
