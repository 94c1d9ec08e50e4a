//! Coming and going: passwords, taking a seat, being away, and giving it up.

use super::protocol::{CloseReason, Event, JoinRefusal, Token};
use super::referee::Progress;
use super::request::{Code, Refusal, refuse};
use super::room::{Origin, Role, Seat, SeatId};
use super::{ConnId, Host};
use crate::base::limits;
use crate::base::name::{Name, NameError};

pub struct Door {
    password: Option<String>,
    tokens: Box<dyn FnMut() -> Token>,
}

impl Door {
    pub fn new(password: Option<String>, tokens: Box<dyn FnMut() -> Token>) -> Self {
        Self { password, tokens }
    }

    pub fn lock_for(&self, origin: Origin) -> Lock {
        Lock { shut: origin == Origin::Remote && self.password.is_some(), ..Lock::default() }
    }
}

/// How far one connection has come with the password.
#[derive(Debug, Default)]
pub struct Lock {
    shut: bool,
    wrong_tries: u8,
    /// The `pw` being answered was wrong, and its answer is being delayed.
    penalised: bool,
}

impl Lock {
    pub fn is_out_of_tries(&self) -> bool {
        self.wrong_tries >= limits::PASSWORD_TRIES
    }
}

/// A seat that a connection may take.
pub struct Claim {
    seat: SeatId,
    returning: bool,
}

impl Host {
    pub fn has_password(&self) -> bool {
        self.door.password.is_some()
    }

    pub(super) fn try_password(&mut self, conn: ConnId, word: &str) -> Result<Progress, Refusal> {
        let (door, lock, now) = (&self.door, &mut self.conns[conn].lock, self.room.now);
        if std::mem::take(&mut lock.penalised) {
            lock.wrong_tries += 1;
            return refuse(Code::Arg, "wrong password");
        }
        if lock.shut && door.password.as_deref().map(str::trim) != Some(word) {
            lock.penalised = true;
            return Ok(Progress::WaitUntil(now + limits::PASSWORD_PENALTY));
        }
        lock.shut = false;
        Ok(Progress::Done)
    }

    /// Seats the connection where `claim` says, or tells it why not.
    pub(super) fn admit(
        &mut self,
        conn: ConnId,
        claim: impl FnOnce(&mut Self) -> Result<Claim, JoinRefusal>,
    ) {
        let claimed =
            if self.conns[conn].lock.shut { Err(JoinRefusal::PasswordNeeded) } else { claim(self) };
        match claimed {
            Ok(claim) => self.seat(conn, claim),
            Err(why) => self.room.outbox.line(conn, Event::NotConnected(why)),
        }
    }

    pub(super) fn new_seat(
        &mut self,
        conn: ConnId,
        name: &str,
        role: Role,
    ) -> Result<Claim, JoinRefusal> {
        let name: Name = name.parse().map_err(JoinRefusal::BadName)?;
        let origin = self.conns[conn].origin;
        if name.is_bot() != matches!(origin, Origin::Bot(_)) {
            return Err(JoinRefusal::BadName(NameError::OnlyForBots));
        }
        if self.room.find(name.as_str()).is_some() {
            return Err(JoinRefusal::NameTaken(name));
        }
        if self.room.seat_count() >= limits::CONNECTIONS {
            return Err(JoinRefusal::HostFull);
        }
        let token = self.conns[conn].greeted.then(&mut self.door.tokens);
        let seat = self.room.add(Seat { name, role, origin, token, party: None, conn: None });
        Ok(Claim { seat, returning: false })
    }

    pub(super) fn old_seat(&mut self, token: &str) -> Result<Claim, JoinRefusal> {
        let seat = token.parse().ok().and_then(|token| self.room.find_token(token));
        let seat = seat.ok_or(JoinRefusal::NoSeatKept)?;
        if let Some(holder) = self.room.seat(seat).conn {
            self.dismiss(holder, CloseReason::Replaced);
            self.referee.away(seat, &mut self.room);
        }
        Ok(Claim { seat, returning: true })
    }

    fn seat(&mut self, conn: ConnId, Claim { seat, returning }: Claim) {
        let place = self.referee.sit(seat, &mut self.room);
        let greeted = self.conns[conn].greeted;
        self.conns[conn].seat = Some(seat);
        self.unseated.cancel(conn);
        self.room.attach(seat, conn, greeted || !self.referee.has_classic_clients());
        self.room.tell(seat, format_args!("{}{place}", Event::Connected));
        if let Some(token) = self.room.seat(seat).token.filter(|_| greeted) {
            self.room.tell(seat, Event::Token(token));
        }
        if !returning {
            self.record_seat(seat);
        }
        self.introduce_spectators(seat);
        let how = match (returning, self.room.seat(seat).role) {
            (true, _) => "is back",
            (false, Role::Player) => "joined",
            (false, Role::Spectator) => "is watching",
        };
        self.room.log(format!("{} {how}", self.room.name(seat)));
        self.referee.welcome(seat, &mut self.room);
    }

    fn introduce_spectators(&mut self, newcomer: SeatId) {
        if self.room.is_in_audience(newcomer) {
            for spectator in self.room.spectators() {
                if spectator != newcomer {
                    self.room.tell(newcomer, Event::Spectator(self.room.name(spectator), true));
                }
            }
        }
        if self.room.seat(newcomer).role == Role::Spectator {
            self.room.announce(Event::Spectator(self.room.name(newcomer), true));
        }
    }

    pub(super) fn join_party(&mut self, seat: SeatId, token: Token) -> Result<(), Refusal> {
        let Some(mate) = self.room.find_token(token) else {
            return refuse(Code::Arg, "no seat has that token");
        };
        let party = self.room.seat(mate).party.or(Some(token));
        for member in [mate, seat] {
            self.room.set_party(member, party);
            self.record_seat(member);
        }
        Ok(())
    }

    /// The connection ended without `quit`: a seat with a token is kept, any other given up.
    pub(super) fn break_link(&mut self, conn: ConnId) {
        let Some(seat) = self.close(conn) else { return };
        if self.room.seat(seat).token.is_none() {
            return self.give_up(seat, "left");
        }
        self.room.kept.set(seat, self.room.now + limits::SEAT_KEPT);
        self.room.log(format!("{} is away", self.room.name(seat)));
        self.referee.away(seat, &mut self.room);
    }

    pub(super) fn give_up(&mut self, seat: SeatId, how: &str) {
        self.room.log(format!("{} {how}", self.room.name(seat)));
        self.referee.leave(seat, &mut self.room);
        self.record_gone(seat);
        if let Some(Seat { name, role: Role::Spectator, .. }) = self.room.remove(seat) {
            self.room.announce(Event::Spectator(name, false));
        }
    }
}
