//! Coming and going: taking a seat, being away, and giving it up.

use std::collections::BTreeSet;
use std::time::Duration;

use super::referee::Progress;
use super::room::{Origin, Role, Seat, SeatId};
use super::roster::Listing;
use super::serving::advice;
use super::{Conn, ConnId, Host};
use crate::base::choices::GameKind;
use crate::base::name::{Name, NameError};
use crate::base::time::Time;
use crate::base::{limits, text};
use crate::wire::protocol::{CloseReason, Event, JoinRefusal, Token};
use crate::wire::request::{Code, Refusal, refuse};
use crate::wire::series::{Activity, Event as SeriesEvent};

/// How one connection has come to its seat.
#[derive(Debug, Default)]
pub struct Admission {
    /// The token that it has asked for with `key`.
    pub key: Option<Token>,
    /// The last token that it has tried with `back`.
    pub old_token: Option<Token>,
    /// The game that the answer to its `hi` named. The host may have changed game since.
    pub game_named: Option<GameKind>,
    /// It has served the wait for joining from an address that is out of brief visits.
    has_waited: bool,
    pub seated_at: Time,
}

/// A seat that a connection may take.
pub struct Claim {
    seat: SeatId,
    returning: bool,
}

fn check_for_strays(argument: &str) -> Result<(), JoinRefusal> {
    match argument.chars().find(|&c| text::is_control(c)) {
        Some(stray) => Err(JoinRefusal::Other(advice::on_stray(stray))),
        None => Ok(()),
    }
}

impl Host {
    /// Seats the connection where `claim` says, or tells it why not.
    pub(super) fn admit(
        &mut self,
        conn: ConnId,
        claim: impl FnOnce(&mut Self) -> Result<Claim, JoinRefusal>,
    ) -> Progress {
        let now = self.room.now;
        let joining = &mut self.conns[conn];
        let is_slowed = joining
            .address
            .is_some_and(|address| self.room.addresses.is_out_of_visits(address, now));
        let claimed = if joining.lock.bars_everything() {
            Err(JoinRefusal::PasswordNeeded)
        } else if is_slowed && !joining.admission.has_waited {
            joining.admission.has_waited = true;
            return Progress::WaitUntil(now + limits::BRIEF_VISITS.interval);
        } else if is_slowed && joining.finished {
            // A peer that does not stay for its answer is not slowed by a wait.
            Err(JoinRefusal::Other("your address is joining and leaving too fast".into()))
        } else {
            claim(self)
        };
        match claimed {
            Ok(claim) => self.seat(conn, claim),
            Err(why) => {
                self.room.outbox.line(conn, Event::NotConnected(why.clone()));
                if self.conns[conn].is_greeted() {
                    self.room.outbox.line(conn, Event::Denied(why));
                }
            }
        }
        Progress::Done
    }

    pub(super) fn new_seat(
        &mut self,
        conn: ConnId,
        asked: &str,
        role: Role,
    ) -> Result<Claim, JoinRefusal> {
        check_for_strays(asked)?;
        let checked = self.check_roster(conn, asked, role).and_then(|(name, listing)| {
            self.check_removals(conn, &name, listing).map(|()| (name, listing))
        });
        let (name, listing) = checked.inspect_err(|why| self.log_refusal(conn, asked, why))?;
        name.check_appearance().map_err(JoinRefusal::BadName)?;
        let origin = self.conns[conn].origin;
        let address = self.conns[conn].address;
        if name.is_bot() != matches!(origin, Origin::Bot(_)) {
            return Err(JoinRefusal::BadName(NameError::OnlyForBots));
        }
        if let Some(seat) = self.room.find(name.as_str()) {
            let taken = self.room.seat(seat);
            let key = self.conns[conn].admission.key;
            if key.is_some() && taken.token == key && taken.role == role {
                return Ok(self.take_back(seat));
            }
            let is_own = (taken.origin, taken.role, taken.name.key()) == (origin, role, name.key());
            if listing != Listing::Unbound && is_own {
                return self.take_back_by_name(conn, seat, name, listing);
            }
            return Err(JoinRefusal::NameTaken(name));
        }
        if self.room.seat_count() >= limits::CONNECTIONS {
            let abandoned = self.room.most_abandoned().ok_or(JoinRefusal::HostFull)?;
            self.give_up(abandoned, "was away, and made room for someone else");
        }
        let is_greeted = self.conns[conn].is_greeted();
        // Only a seat with a token is kept and saved, so one on the roster has a token even if its
        // client is never told of it.
        let has_token = is_greeted || listing != Listing::Unbound;
        let mut seat = Seat::new(name, role, origin, has_token.then(|| self.token_for(conn)));
        if listing != Listing::Unbound {
            // At a full host, a seat on the roster is the last to give way to a newcomer.
            seat.time_held = Duration::MAX;
        }
        if let Some(address) = address {
            seat.buckets = self.room.addresses.for_new_seat(address, self.room.now);
        }
        Ok(Claim { seat: self.room.add(seat), returning: false })
    }

    fn log_refusal(&mut self, conn: ConnId, asked: &str, why: &JoinRefusal) {
        if !matches!(why, JoinRefusal::BadName(_))
            && self.refusals_logged.spend(limits::REFUSALS_LOGGED, self.room.now).is_ok()
        {
            let name = Name::lenient(asked);
            let from = self.conns[conn].address.map(|address| format!(" at {address}"));
            self.room.log(format!("{name}{} was refused: {why}", from.unwrap_or_default()));
        }
    }

    /// Only a password takes a seat from a connection that is using it. With a name alone, anyone
    /// could cut a classmate off.
    fn take_back_by_name(
        &mut self,
        conn: ConnId,
        seat: SeatId,
        name: Name,
        listing: Listing,
    ) -> Result<Claim, JoinRefusal> {
        let taken = self.room.seat(seat);
        let is_in_use = taken.conn.is_some_and(|holder| !self.conns[holder].finished);
        if is_in_use && listing != Listing::ByPassword {
            return Err(JoinRefusal::NameTaken(name));
        }
        // Only a joiner sends a key.
        if taken.name != name && self.conns[conn].admission.key.is_some() {
            return Err(JoinRefusal::seat_is_under(&taken.name));
        }
        // Whoever had the old token must not be able to take the seat away again.
        let token = self.token_for(conn);
        self.room.set_token(seat, token);
        self.record_seat(seat);
        Ok(self.take_back(seat))
    }

    fn token_for(&mut self, conn: ConnId) -> Token {
        let key = self.conns[conn].admission.key;
        key.filter(|&key| self.room.find_token(key).is_none()).unwrap_or_else(&mut self.tokens)
    }

    pub(super) fn old_seat(&mut self, conn: ConnId, token: &str) -> Result<Claim, JoinRefusal> {
        check_for_strays(token)?;
        let token = token.parse().ok();
        self.conns[conn].admission.old_token = token;
        let seat = token.and_then(|token| self.room.find_token(token));
        Ok(self.take_back(seat.ok_or(JoinRefusal::NoSeatKept)?))
    }

    fn take_back(&mut self, seat: SeatId) -> Claim {
        if let Some(holder) = self.room.seat(seat).conn {
            self.dismiss(holder, CloseReason::Replaced);
            self.referee.away(seat, &mut self.room);
        }
        Claim { seat, returning: true }
    }

    fn seat(&mut self, conn: ConnId, Claim { seat, returning }: Claim) {
        let (client, greeted) = (self.conns[conn].client, self.conns[conn].is_greeted());
        let last_client = std::mem::replace(&mut self.room.seat_mut(seat).client, client);
        let place = self.referee.sit(seat, &mut self.room);
        self.conns[conn].seat = Some(seat);
        self.conns[conn].admission.seated_at = self.room.now;
        let has_moved = self.note_identity(conn, seat);
        self.unseated.cancel(conn);
        self.name_in_trace(conn, seat);
        self.room.attach(seat, conn, greeted || !self.referee.has_classic_clients());
        self.room.tell(seat, format_args!("{}{place}", Event::Connected));
        if let Some(token) = self.room.seat(seat).token.filter(|_| greeted) {
            self.room.tell(seat, Event::Token(token));
        }
        if greeted {
            self.open_welcome(seat, self.conns[conn].admission.game_named);
        }
        if !returning || client != last_client || has_moved {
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
        self.tell_series(seat);
    }

    /// Notes who has the seat now, and says whether that has changed.
    fn note_identity(&mut self, conn: ConnId, id: SeatId) -> bool {
        let Conn { address, ssh_key, .. } = self.conns[conn];
        let is_here =
            address.is_some_and(|it| it.is_loopback() || self.own_addresses.contains(&it));
        let gets_gauges = is_here || !self.is_stranger(id);
        let seat = self.room.seat_mut(id);
        let has_moved = (seat.address, seat.ssh_key) != (address, ssh_key);
        (seat.address, seat.ssh_key, seat.gets_gauges) = (address, ssh_key, gets_gauges);
        if (seat.origin, seat.role) == (Origin::Remote, Role::Player) {
            self.note_owner(id);
        }
        has_moved
    }

    fn open_welcome(&mut self, seat: SeatId, game_named: Option<GameKind>) {
        if let Some(invitation) = &self.invitation {
            self.room.tell(seat, Event::Invite(invitation.clone()));
        }
        // The link may have broken before the answer to `name` arrived.
        if let Some(former) = self.room.seat(seat).former_name.clone() {
            self.room.tell(seat, SeriesEvent::Renamed(former, self.room.name(seat)));
        }
        // `host` can name only a game, so anything else is told as a change from that game.
        if self.activity == Activity::Drawing || game_named != Some(self.activity.kind()) {
            self.room.tell(seat, SeriesEvent::Play(self.activity));
        }
    }

    pub(super) fn introduce_spectators(&mut self, newcomer: SeatId) {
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
        let party = self.room.seat(mate).party.unwrap_or(token);
        let newcomers: BTreeSet<_> = [mate, seat]
            .into_iter()
            .filter(|&member| self.room.seat(member).party != Some(party))
            .collect();
        if newcomers.is_empty() {
            return Ok(());
        }
        let most = limits::PEOPLE_AT_A_TERMINAL;
        if self.room.party_size(party) + newcomers.len() > most {
            return refuse(Code::Limit, format!("at most {most} people can share a terminal"));
        }
        for member in newcomers {
            self.room.set_party(member, Some(party));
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
        self.keep_seat(seat);
    }

    pub(super) fn keep_seat(&mut self, seat: SeatId) {
        self.room.kept.set(seat, self.room.now + limits::SEAT_KEPT);
        self.room.log(format!("{} is away", self.room.name(seat)));
        self.referee.away(seat, &mut self.room);
    }

    pub(super) fn give_up(&mut self, seat: SeatId, how: &str) {
        self.room.log(format!("{} {how}", self.room.name(seat)));
        self.withdraw_readiness(seat);
        self.referee.leave(seat, &mut self.room);
        self.record_gone(seat);
        if let Some(Seat { name, role: Role::Spectator, .. }) = self.room.remove(seat) {
            self.room.announce(Event::Spectator(name, false));
        }
    }
}
