//! The game that is being hosted: its referee, and what happens in it as seats come and go.

use super::buckets::Limit;
use super::connections::Connections;
use super::ids::SeatId;
use super::play_log::PlayEvent;
use super::referee::{Handled, Progress, Referee};
use super::room::{Origin, Role, Room, Seat};
use super::save;
use crate::base::{Name, limits};
use crate::wire::protocol::Event;
use crate::wire::series::Event as SeriesEvent;
use crate::wire::{Activity, CloseReason, Code, CurrentGame, JoinRefusal, Refusal, Syntax, refuse};

pub struct HostedGame {
    pub activity: Activity,
    pub referee: Box<dyn Referee>,
    /// The requests of earlier games, some of which may still be on their way.
    pub former_syntax: Vec<&'static [Syntax]>,
}

impl HostedGame {
    /// Tells a seat that has just sat down how things stand.
    pub fn welcome(&mut self, seat: SeatId, room: &mut Room) {
        if room.is_in_audience(seat) {
            for spectator in room.spectators().into_iter().filter(|&other| other != seat) {
                room.tell(seat, Event::Spectator(room.name(spectator), true));
            }
        }
        if room.seat(seat).role == Role::Spectator {
            room.announce(Event::Spectator(room.name(seat), true));
            if room.is_tournament && room.is_in_audience(seat) {
                room.tell(seat, Event::Tournament);
            }
        }
        self.referee.welcome(seat, room);
        room.series.welcome(seat, &mut room.outbox, room.now);
    }

    /// Starts a connected seat afresh, as if it had just joined.
    fn welcome_again(&mut self, seat: SeatId, place: &str, room: &mut Room) {
        if room.seat(seat).is_greeted() {
            room.tell(seat, SeriesEvent::Play(self.activity));
        } else {
            room.tell(seat, format_args!("{}{place}", Event::Connected));
        }
        self.welcome(seat, room);
        room.wake(seat);
    }

    /// The seat's connection has ended without `quit`. It is kept if it has a token.
    pub fn lose_link(&mut self, seat: SeatId, room: &mut Room) {
        if room.seat(seat).token.is_none() {
            return self.give_up(seat, "left", room);
        }
        room.kept.set(seat, room.now + limits::SEAT_KEPT);
        room.log(format!("{} is away", room.name(seat)));
        self.referee.away(seat, room);
    }

    pub fn give_up(&mut self, seat: SeatId, how: &str, room: &mut Room) {
        room.log(format!("{} {how}", room.name(seat)));
        self.leave(seat, room);
        if let Some(Seat { name, role: Role::Spectator, .. }) = room.remove(seat) {
            room.announce(Event::Spectator(name, false));
        }
    }

    fn leave(&mut self, seat: SeatId, room: &mut Room) {
        room.series.set_unready(seat, &mut room.outbox, room.now);
        self.referee.leave(seat, room);
        save::record_gone(seat, room);
    }

    /// Everyone keeps their seat but the bots, and any client that was written for another game.
    pub fn change(
        &mut self,
        activity: Activity,
        referee: Box<dyn Referee>,
        current_game: CurrentGame,
        conns: &mut Connections,
        room: &mut Room,
    ) {
        room.log(format!("the game changes to {}", current_game.words));
        room.note(PlayEvent::Dropped(None));
        let former = std::mem::replace(&mut self.referee, referee).syntax();
        if !self.former_syntax.iter().any(|&known| std::ptr::eq(known, former)) {
            self.former_syntax.push(former);
        }
        let is_same_game = std::mem::replace(&mut self.activity, activity) == activity;
        for id in room.seat_ids() {
            let seat = room.seat(id);
            if !matches!(seat.origin, Origin::Bot(_)) {
                if is_same_game || seat.is_greeted() || seat.is_away() {
                    continue;
                }
                let why = format!("the host has changed to {}", current_game.words);
                room.tell(id, Refusal::new(Code::State, why));
                room.log(format!("{} left", room.name(id)));
            }
            conns.dismiss(id, CloseReason::Removed, room);
            room.remove(id);
        }
        room.series.current_game = current_game;
        room.series.ready.clear();
        room.is_tournament = false;
        // All sit before any is welcomed, since a welcome tells of the others.
        let seats = room.seat_ids();
        let places: Vec<_> = seats.iter().map(|&seat| self.referee.sit(seat, room)).collect();
        for (seat, place) in seats.into_iter().zip(places) {
            if room.seat(seat).is_away() {
                self.referee.away(seat, room);
            } else {
                self.welcome_again(seat, &place, room);
            }
        }
    }

    fn check_between_games(&self, seat: SeatId, room: &Room) -> Result<(), Refusal> {
        if !room.seat(seat).is_greeted() {
            refuse(Code::State, "this is for a client that began with hi:2")
        } else if room.seat(seat).role != Role::Player || !self.referee.is_idle(seat) {
            refuse(Code::State, "that is for a player in the lobby")
        } else {
            Ok(())
        }
    }

    pub fn set_ready(&self, seat: SeatId, is_ready: bool, room: &mut Room) -> Handled {
        self.check_between_games(seat, room)?;
        if room.series.ready.contains_key(&seat) == is_ready {
            return Ok(Progress::Done);
        }
        if is_ready && room.series.ready.len() >= limits::READY {
            return refuse(Code::Limit, format!("at most {} can be ready", limits::READY));
        }
        if let Err(then) = room.spend(seat, Limit::Talk) {
            return Ok(Progress::Throttled(then));
        }
        if is_ready {
            room.series.set_ready(seat, room.name(seat), &mut room.outbox, room.now);
        } else {
            room.series.set_unready(seat, &mut room.outbox, room.now);
        }
        Ok(Progress::Done)
    }

    /// Whoever has been dealt into a game, or has lost their link, has to say so again.
    pub fn forget_stale_readiness(&self, room: &mut Room) {
        let is_stale = |&seat: &SeatId| room.seat(seat).is_away() || !self.referee.is_idle(seat);
        let stale: Vec<_> = room.series.ready.keys().copied().filter(is_stale).collect();
        for seat in stale {
            room.series.set_unready(seat, &mut room.outbox, room.now);
        }
    }

    /// To the referee, one player leaves and another comes. The token and the points stay.
    pub fn rename(&mut self, seat: SeatId, new: &str, room: &mut Room) -> Handled {
        self.check_between_games(seat, room)?;
        let old = room.name(seat);
        let new = Name::of_person(new).map_err(|why| Refusal::new(Code::Arg, why.to_string()))?;
        let scoreboard = &room.series.scoreboard;
        let would_merge_rows =
            new.key() != old.key() && scoreboard.has_row(&new) && scoreboard.has_row(&old);
        if would_merge_rows || room.find(new.as_str()).is_some_and(|other| other != seat) {
            return refuse(Code::Arg, JoinRefusal::NameTaken(new).to_string());
        }
        if let Err(then) = room.spend(seat, Limit::Talk) {
            return Ok(Progress::Throttled(then));
        }
        room.log(format!("{old} is called {new} from here on"));
        room.series.set_unready(seat, &mut room.outbox, room.now);
        let records = room.series.rename(&old, &new, &mut room.outbox, room.now);
        room.record_all(records);
        self.leave(seat, room);
        room.rename(seat, new);
        save::record_seat(seat, room);
        let place = self.referee.sit(seat, room);
        self.welcome_again(seat, &place, room);
        Ok(Progress::Done)
    }
}
