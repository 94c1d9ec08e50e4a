//! What a player can do between games: say that they are ready, and take another name.

use crate::base::limits;
use crate::base::name::Name;
use crate::host::Host;
use crate::host::buckets::Limit;
use crate::host::referee::Progress;
use crate::host::room::{Role, SeatId};
use crate::wire::protocol::JoinRefusal;
use crate::wire::request::{Code, Refusal, refuse};
use crate::wire::series::Event;

impl Host {
    fn check_between_games(&self, seat: SeatId) -> Result<(), Refusal> {
        if !self.room.seat(seat).is_greeted() {
            refuse(Code::State, "this is for a client that began with hi:2")
        } else if self.room.seat(seat).role != Role::Player || !self.referee.is_idle(seat) {
            refuse(Code::State, "that is for a player in the lobby")
        } else {
            Ok(())
        }
    }

    pub(in crate::host) fn set_ready(
        &mut self,
        seat: SeatId,
        is_ready: bool,
    ) -> Result<Progress, Refusal> {
        self.check_between_games(seat)?;
        let ready = &self.room.series.ready;
        if ready.contains(&seat) == is_ready {
            return Ok(Progress::Done);
        }
        if is_ready && ready.len() >= limits::READY {
            return refuse(Code::Limit, format!("at most {} can be ready", limits::READY));
        }
        if let Err(then) = self.room.spend(seat, Limit::Talk) {
            return Ok(Progress::Throttled(then));
        }
        if is_ready {
            self.room.series.ready.insert(seat);
            self.room.tell_followers(Event::Eager(self.room.name(seat), true));
        } else {
            self.withdraw_readiness(seat);
        }
        Ok(Progress::Done)
    }

    pub(in crate::host) fn withdraw_readiness(&mut self, seat: SeatId) {
        if self.room.series.ready.remove(&seat) {
            self.room.tell_followers(Event::Eager(self.room.name(seat), false));
        }
    }

    /// Whoever has been dealt into a game, or has lost their link, has to say so again.
    pub(super) fn forget_stale_readiness(&mut self) {
        let is_stale =
            |&seat: &SeatId| self.room.seat(seat).is_away() || !self.referee.is_idle(seat);
        let stale: Vec<_> = self.room.series.ready.iter().copied().filter(is_stale).collect();
        for seat in stale {
            self.withdraw_readiness(seat);
        }
    }

    /// To the game, one player leaves and another comes. The token and the points stay.
    pub(in crate::host) fn rename(&mut self, seat: SeatId, new: &str) -> Result<Progress, Refusal> {
        self.check_between_games(seat)?;
        let old = self.room.name(seat);
        let new = Name::of_person(new).map_err(|why| Refusal::new(Code::Arg, why.to_string()))?;
        let scoreboard = &self.room.series.scoreboard;
        let would_merge_rows =
            new.key() != old.key() && scoreboard.has_row(&new) && scoreboard.has_row(&old);
        if would_merge_rows || self.room.find(new.as_str()).is_some_and(|other| other != seat) {
            return refuse(Code::Arg, JoinRefusal::NameTaken(new).to_string());
        }
        if let Err(then) = self.room.spend(seat, Limit::Talk) {
            return Ok(Progress::Throttled(then));
        }
        self.withdraw_readiness(seat);
        self.room.log(format!("{old} is called {new} from here on"));
        self.room.tell_followers(Event::Renamed(old.clone(), new.clone()));
        self.referee.leave(seat, &mut self.room);
        self.record_gone(seat);
        self.room.rename(seat, new.clone());
        self.record_seat(seat);
        self.rename_spared(&old, &new);
        for record in self.room.series.scoreboard.rename(&old, &new) {
            self.room.record(|_| Some(record));
        }
        if self.current_game().host.as_ref() == Some(&old) {
            self.room.series.current_game.host = Some(new);
        }
        let place = self.referee.sit(seat, &mut self.room);
        self.welcome_again(seat, &place);
        Ok(Progress::Done)
    }
}
