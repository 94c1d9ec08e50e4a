//! Changing game while everyone keeps their seat.

use crate::base::time::Time;
use crate::host::Host;
use crate::host::referee::Referee;
use crate::host::room::{Origin, SeatId};
use crate::wire::protocol::{CloseReason, Event as Shared};
use crate::wire::request::{Code, Refusal};
use crate::wire::series::{Activity, CurrentGame, Event};

impl Host {
    /// Whatever was being played is dropped, with no result. The bots go with it, since each can
    /// play only one game.
    pub fn change_game(
        &mut self,
        activity: Activity,
        referee: Box<dyn Referee>,
        current_game: CurrentGame,
        now: Time,
    ) {
        self.room.now = now;
        self.room.log(format!("the game changes to {}", current_game.words));
        let is_same_game = activity == self.activity;
        let former = std::mem::replace(&mut self.referee, referee).syntax();
        if !self.former_syntax.iter().any(|&known| std::ptr::eq(known, former)) {
            self.former_syntax.push(former);
        }
        self.activity = activity;
        self.room.series.current_game = current_game;
        self.room.series.ready.clear();

        for seat in self.seat_ids() {
            self.part_if_it_cannot_follow(seat, is_same_game);
        }
        // All sit before any is welcomed, since a welcome tells of the others.
        let seats = self.seat_ids();
        let places: Vec<_> =
            seats.iter().map(|&seat| self.referee.sit(seat, &mut self.room)).collect();
        for (seat, place) in seats.into_iter().zip(places) {
            if self.room.seat(seat).is_away() {
                self.referee.away(seat, &mut self.room);
            } else {
                self.welcome_again(seat, &place);
            }
        }
    }

    fn seat_ids(&self) -> Vec<SeatId> {
        self.room.seats().map(|(seat, _)| seat).collect()
    }

    /// Tells a connected seat how things stand, as if it had just joined.
    pub(super) fn welcome_again(&mut self, seat: SeatId, place: &str) {
        if self.room.seat(seat).is_greeted() {
            self.room.tell(seat, Event::Play(self.activity));
        } else {
            self.room.tell(seat, format_args!("{}{place}", Shared::Connected));
        }
        self.introduce_spectators(seat);
        self.referee.welcome(seat, &mut self.room);
        self.tell_series(seat);
        self.room.wake(seat);
    }

    fn part_if_it_cannot_follow(&mut self, id: SeatId, is_same_game: bool) {
        let seat = self.room.seat(id);
        match (seat.origin, seat.is_greeted(), seat.conn) {
            (Origin::Bot(_), _, conn) => {
                if let Some(conn) = conn {
                    self.dismiss(conn, CloseReason::Removed);
                }
                self.room.remove(id);
            }
            // With no `hi`, it was written for one game.
            (_, false, Some(conn)) if !is_same_game => {
                let why = format!("the host has changed to {}", self.current_game().words);
                self.room.outbox.line(conn, Refusal::new(Code::State, why));
                self.dismiss(conn, CloseReason::Removed);
                self.room.log(format!("{} left", self.room.name(id)));
                self.room.remove(id);
            }
            _ => {}
        }
    }
}
