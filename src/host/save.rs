//! The seats' part of a save, and handing the rest to the game.
//!
//! `seat:NAME:ROLE:ORIGIN:TOKEN:PARTY:CLIENT:IDENTITY` adds or updates a seat, and `gone:NAME`
//! gives it up. Only seats with a token are kept, since no other can be taken back.

use std::time::Duration;

use super::access::Access;
use super::identity::Identity;
use super::referee::Referee;
use super::room::{Origin, Room, Seat, SeatId};
use super::seat::ClientKind;
use crate::base::{Fallible, Fields, Name, limits, or_empty};

fn seat_record(seat: &Seat) -> Option<String> {
    let Seat { name, role, origin, token, party, client, .. } = seat;
    let token = token.filter(|_| *origin != Origin::Recorder)?;
    let party = or_empty(*party);
    let identity = Identity { token: None, ..seat.identity() };
    Some(format!("seat:{name}:{role}:{origin}:{token}:{party}:{client}:{identity}"))
}

pub fn snapshot(access: &Access, referee: &dyn Referee, room: &Room) -> Vec<String> {
    let seats = room.seats().filter_map(|(_, seat)| seat_record(seat));
    let seats = seats.chain(access.owners.records()).chain(access.removals.records());
    let series = room.series.scoreboard.records();
    seats.chain(series).chain(referee.snapshot(room)).collect()
}

pub fn restore(
    records: &[&str],
    access: &mut Access,
    referee: &mut dyn Referee,
    room: &mut Room,
) -> Fallible {
    room.is_restoring = true;
    for record in records {
        restore_record(record, access, referee, room).ok_or_else(|| {
            let kind = crate::base::text::clean_to(Fields::of(record).0, 20);
            format!("is damaged: a `{kind}` record does not fit")
        })?;
    }
    for seat in room.seat_ids() {
        room.kept.set(seat, room.now + limits::SEAT_KEPT);
    }
    referee.resume(room).ok_or("is damaged: its game is incomplete")?;
    room.is_restoring = false;
    room.log.clear();
    Ok(())
}

fn restore_record(
    record: &str,
    access: &mut Access,
    referee: &mut dyn Referee,
    room: &mut Room,
) -> Option<()> {
    match Fields::of(record) {
        ("seat", mut fields) => {
            let name: Name = fields.parse()?;
            let (role, origin, token) = (fields.parse()?, fields.parse()?, fields.parse()?);
            let party = fields.optional()?;
            let known = room.find_as_spelled(name.as_str());
            let seat = match (known, room.find_token(token)) {
                (None, None) if room.seat_count() < limits::CONNECTIONS => {
                    let seat = Seat::new(name, role, origin, Some(token));
                    // A saved seat is the last to give way to a newcomer.
                    room.add(Seat { time_held: Duration::MAX, ..seat })
                }
                (Some(seat), Some(same)) if seat == same => seat,
                // A player on the roster has joined again by name.
                (Some(seat), None) => {
                    room.set_token(seat, token);
                    seat
                }
                _ => return None,
            };
            room.set_party(seat, party);
            let seat = room.seat_mut(seat);
            // Older saves hold the number of its `hi`, or nothing.
            seat.client = match fields.word().unwrap_or_default() {
                "" => ClientKind::Classic,
                "1" | "2" => ClientKind::Program,
                word => word.parse().ok()?,
            };
            Identity { ssh_key: seat.ssh_key, address: seat.address, .. } =
                Identity::parse(fields)?;
        }
        ("owner", fields) => access.owners.restore(fields)?,
        ("removed", mut fields) => {
            access.removals.set_removed(fields.parse()?, Identity::parse(fields)?);
        }
        ("spared", mut fields) => {
            access.removals.set_spared(fields.parse()?, Identity::parse(fields)?);
        }
        ("gone", mut fields) => {
            let seat = room.find(fields.word()?)?;
            referee.leave(seat, room);
            room.remove(seat);
        }
        ("evening", fields) => room.series.scoreboard.restore(fields)?,
        _ => referee.restore(record, room)?,
    }
    Some(())
}

pub fn record_seat(seat: SeatId, room: &mut Room) {
    room.record(|room| seat_record(room.seat(seat)));
}

pub fn record_gone(seat: SeatId, room: &mut Room) {
    room.record(|room| seat_record(room.seat(seat)).map(|_| format!("gone:{}", room.name(seat))));
}
