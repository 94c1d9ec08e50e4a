//! Giving a connection a seat, new or old.

use std::collections::BTreeSet;
use std::time::Duration;

use super::access::{Access, MenuRequest};
use super::connections::Connections;
use super::game::HostedGame;
use super::ids::{ConnId, SeatId};
use super::referee::Progress;
use super::room::{Origin, Role, Room, Seat};
use super::roster::Listing;
use super::{advice, save};
use crate::base::{Name, NameError, limits, text};
use crate::wire::protocol::Event;
use crate::wire::series::Event as SeriesEvent;
use crate::wire::{Activity, CloseReason, Code, JoinRefusal, Refusal, Token, refuse};

/// The seat that a connection asks for.
pub enum Wanted<'a> {
    New { name: &'a str, role: Role },
    Old { token: &'a str },
}

/// A seat that a connection may take.
struct Claim {
    seat: SeatId,
    returning: bool,
}

/// One connection's request for a seat.
pub struct Admission<'a> {
    pub conn: ConnId,
    pub conns: &'a mut Connections,
    pub access: &'a mut Access,
    pub game: &'a mut HostedGame,
    pub room: &'a mut Room,
}

impl Admission<'_> {
    /// Seats the connection, or tells it why not.
    pub fn admit(mut self, wanted: Wanted) -> Progress {
        let now = self.room.now;
        let conn = &mut self.conns[self.conn];
        let is_slowed =
            conn.address.is_some_and(|it| self.room.addresses.is_out_of_visits(it, now));
        let (Wanted::New { name: argument, .. } | Wanted::Old { token: argument }) = wanted;
        let claimed = if conn.lacks_password && conn.own_password.is_none() {
            Err(JoinRefusal::PasswordNeeded)
        } else if is_slowed && !conn.has_waited {
            conn.has_waited = true;
            return Progress::WaitUntil(now + limits::BRIEF_VISITS.interval);
        } else if is_slowed && conn.finished {
            // A peer that does not stay for its answer is not slowed by a wait.
            Err(JoinRefusal::Other("your address is joining and leaving too fast".into()))
        } else if let Some(stray) = argument.chars().find(|&c| text::is_control(c)) {
            Err(JoinRefusal::Other(advice::on_stray(stray)))
        } else if let (Wanted::New { name, role: Role::Player }, Some(address)) =
            (&wanted, conn.address)
            && let Some(key) = conn.menu.take_if(|_| self.access.gate.is_some())
        {
            self.access.menu_requests.push(MenuRequest {
                conn: self.conn,
                address,
                name: name.to_string(),
                key,
            });
            self.room.outbox.line(self.conn, Event::Server);
            return Progress::Done;
        } else {
            match wanted {
                Wanted::New { name, role } => self.new_seat(name, role),
                Wanted::Old { token } => self.old_seat(token),
            }
        };
        match claimed {
            Ok(claim) => self.seat(claim),
            Err(why) => {
                self.room.outbox.line(self.conn, Event::NotConnected(why.to_string()));
                if self.conns[self.conn].is_greeted() {
                    self.room.outbox.line(self.conn, Event::Denied(why));
                }
            }
        }
        Progress::Done
    }

    fn new_seat(&mut self, asked: &str, role: Role) -> Result<Claim, JoinRefusal> {
        let conn = &self.conns[self.conn];
        let (name, listing) = self.access.check(conn, asked, role, self.room)?;
        name.check_appearance().map_err(JoinRefusal::BadName)?;
        if name.is_bot() != matches!(conn.origin, Origin::Bot(_)) {
            return Err(JoinRefusal::BadName(NameError::OnlyForBots));
        }
        if let Some(seat) = self.room.find(name.as_str()) {
            return self.taken_seat(seat, name, role, listing);
        }
        if self.room.seat_count() >= limits::CONNECTIONS {
            let abandoned = self.room.most_abandoned().ok_or(JoinRefusal::HostFull)?;
            self.game.give_up(abandoned, "was away, and made room for someone else", self.room);
        }
        let mut seat = Seat::new(name, role, conn.origin, None);
        if let Some(address) = conn.address {
            seat.buckets = self.room.addresses.for_new_seat(address, self.room.now);
        }
        // Only a seat with a token is kept and saved, so one on the roster has a token even if its
        // client is never told of it.
        if conn.is_greeted() || listing != Listing::Unbound {
            seat.token = Some(self.new_token());
        }
        if listing != Listing::Unbound {
            // At a full host, a seat on the roster is the last to give way to a newcomer.
            seat.time_held = Duration::MAX;
        }
        Ok(Claim { seat: self.room.add(seat), returning: false })
    }

    /// A seat that has this name already goes to its `key`, or to its student on the roster.
    fn taken_seat(
        &mut self,
        seat: SeatId,
        name: Name,
        role: Role,
        listing: Listing,
    ) -> Result<Claim, JoinRefusal> {
        let (conn, taken) = (&self.conns[self.conn], self.room.seat(seat));
        if conn.key.is_some() && taken.token == conn.key && taken.role == role {
            return Ok(self.take_back(seat));
        }
        let is_own = listing != Listing::Unbound
            && (taken.origin, taken.role, taken.name.key()) == (conn.origin, role, name.key());
        // Only a password takes a seat from a connection that is using it. With a name alone,
        // anyone could cut a classmate off.
        let is_in_use = taken.conn.is_some_and(|holder| !self.conns[holder].finished);
        if !is_own || (is_in_use && listing != Listing::ByPassword) {
            return Err(JoinRefusal::NameTaken(name));
        }
        // Only a joiner sends a key.
        if taken.name != name && conn.key.is_some() {
            return Err(JoinRefusal::seat_is_under(&taken.name));
        }
        // Whoever had the old token must not be able to take the seat away again.
        let token = self.new_token();
        self.room.set_token(seat, token);
        save::record_seat(seat, self.room);
        Ok(self.take_back(seat))
    }

    fn new_token(&mut self) -> Token {
        let key = self.conns[self.conn].key.filter(|&key| self.room.find_token(key).is_none());
        key.unwrap_or_else(|| self.access.new_token())
    }

    fn old_seat(&mut self, token: &str) -> Result<Claim, JoinRefusal> {
        let token = token.parse().ok();
        self.conns[self.conn].old_token = token;
        let seat = token.and_then(|token| self.room.find_token(token));
        Ok(self.take_back(seat.ok_or(JoinRefusal::NoSeatKept)?))
    }

    fn take_back(&mut self, seat: SeatId) -> Claim {
        if self.conns.dismiss(seat, CloseReason::Replaced, self.room) {
            self.game.referee.away(seat, self.room);
        }
        Claim { seat, returning: true }
    }

    fn seat(self, Claim { seat: id, returning }: Claim) {
        let Self { conn: conn_id, conns, access, game, room } = self;
        conns.give_seat(conn_id, id, room);
        let conn = &conns[conn_id];
        let seat = room.seat_mut(id);
        let is_changed =
            (seat.client, seat.address, seat.ssh_key) != (conn.client, conn.address, conn.ssh_key);
        (seat.client, seat.address, seat.ssh_key) = (conn.client, conn.address, conn.ssh_key);
        let place = game.referee.sit(id, room);
        access.note_seated(id, room);
        room.attach(id, conn_id, conn.is_greeted() || !game.referee.has_classic_clients());
        room.tell(id, format_args!("{}{place}", Event::Connected));
        if conn.is_greeted() {
            if let Some(token) = room.seat(id).token {
                room.tell(id, Event::Token(token));
            }
            if let Some(invitation) = &access.invitation {
                room.tell(id, Event::Invite(invitation.clone()));
            }
            // The link may have broken before the answer to `name` arrived.
            if let Some(former) = room.seat(id).former_name.clone() {
                room.tell(id, SeriesEvent::Renamed(former, room.name(id)));
            }
            // `host` can name only a game, so anything else is told as a change from that game.
            if game.activity == Activity::Drawing || conn.game_named != Some(game.activity.kind()) {
                room.tell(id, SeriesEvent::Play(game.activity));
            }
        }
        if !returning || is_changed {
            save::record_seat(id, room);
        }
        let how = match (returning, room.seat(id).role) {
            (true, _) => "is back",
            (false, Role::Player) => "joined",
            (false, Role::Spectator) => "is watching",
        };
        room.log(format!("{} {how}", room.name(id)));
        game.welcome(id, room);
    }
}

/// Answers `with`.
pub fn join_party(seat: SeatId, token: Token, room: &mut Room) -> Result<(), Refusal> {
    let Some(mate) = room.find_token(token) else {
        return refuse(Code::Arg, "no seat has that token");
    };
    let party = room.seat(mate).party.unwrap_or(token);
    let newcomers: BTreeSet<_> =
        [mate, seat].into_iter().filter(|&member| room.seat(member).party != Some(party)).collect();
    let most = limits::PEOPLE_AT_A_TERMINAL;
    if !newcomers.is_empty() && room.party_size(party) + newcomers.len() > most {
        return refuse(Code::Limit, format!("at most {most} people can share a terminal"));
    }
    for member in newcomers {
        room.set_party(member, Some(party));
        save::record_seat(member, room);
    }
    Ok(())
}
