//! The seats' part of a save, and handing the rest to the game.
//!
//! `seat:NAME:ROLE:ORIGIN:TOKEN:PARTY:CLIENT:IDENTITY` adds or updates a seat, and `gone:NAME`
//! gives it up. Only seats with a token are kept, since no other can be taken back.

use std::time::Duration;

use super::Host;
use super::identity::Identity;
use super::room::{Origin, Seat, SeatId};
use super::seat::ClientKind;
use crate::base::fields::{Fields, or_empty};
use crate::base::limits;
use crate::base::name::Name;
use crate::base::time::Time;

fn seat_record(seat: &Seat) -> Option<String> {
    let Seat { name, role, origin, token, party, client, .. } = seat;
    let token = token.filter(|_| *origin != Origin::Recorder)?;
    let party = or_empty(*party);
    let identity = Identity { token: None, ..Identity::of(seat) };
    Some(format!("seat:{name}:{role}:{origin}:{token}:{party}:{client}:{identity}"))
}

impl Host {
    /// The records of the whole game. [`Self::take_records`] gives the changes made after this.
    pub fn snapshot(&mut self) -> Vec<String> {
        self.room.records = Some(Vec::new());
        let seats = self.room.seats().filter_map(|(_, seat)| seat_record(seat));
        let seats = seats.chain(self.owners.records()).chain(self.removals.records());
        let series = self.room.series.records();
        seats.chain(series).chain(self.referee.snapshot(&self.room)).collect()
    }

    pub fn take_records(&mut self) -> Vec<String> {
        self.room.records.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Loads a save into a new host. An error completes the sentence "The file …".
    pub fn restore(&mut self, records: &[&str], now: Time) -> Result<(), String> {
        self.room.now = now;
        self.room.is_restoring = true;
        for record in records {
            self.restore_record(record).ok_or_else(|| {
                let kind = crate::base::text::clean_to(Fields::of(record).0, 20);
                format!("is damaged: a `{kind}` record does not fit")
            })?;
        }
        for seat in self.room.seats().map(|(seat, _)| seat).collect::<Vec<_>>() {
            self.room.kept.set(seat, now + limits::SEAT_KEPT);
        }
        self.referee.resume(&mut self.room).ok_or("is damaged: its game is incomplete")?;
        self.room.is_restoring = false;
        self.room.log.clear();
        Ok(())
    }

    fn restore_record(&mut self, record: &str) -> Option<()> {
        match Fields::of(record) {
            ("seat", mut fields) => {
                let name: Name = fields.parse()?;
                let (role, origin, token) = (fields.parse()?, fields.parse()?, fields.parse()?);
                let party = fields.optional()?;
                let known = self.room.find_as_spelled(name.as_str());
                let seat = match (known, self.room.find_token(token)) {
                    (None, None) if self.room.seat_count() < limits::CONNECTIONS => {
                        let seat = Seat::new(name, role, origin, Some(token));
                        // A saved seat is the last to give way to a newcomer.
                        self.room.add(Seat { time_held: Duration::MAX, ..seat })
                    }
                    (Some(seat), Some(same)) if seat == same => seat,
                    // A player on the roster has joined again by name.
                    (Some(seat), None) => {
                        self.room.set_token(seat, token);
                        seat
                    }
                    _ => return None,
                };
                self.room.set_party(seat, party);
                let seat = self.room.seat_mut(seat);
                // Older saves hold the number of its `hi`, or nothing.
                seat.client = match fields.word().unwrap_or_default() {
                    "" => ClientKind::Classic,
                    "1" | "2" => ClientKind::Program,
                    word => word.parse().ok()?,
                };
                Identity { ssh_key: seat.ssh_key, address: seat.address, .. } =
                    Identity::parse(fields)?;
            }
            ("owner", fields) => self.owners.restore(fields)?,
            ("removed", mut fields) => {
                self.removals.set_removed(fields.parse()?, Identity::parse(fields)?);
            }
            ("spared", mut fields) => {
                self.removals.set_spared(fields.parse()?, Identity::parse(fields)?);
            }
            ("gone", mut fields) => {
                let seat = self.room.find(fields.word()?)?;
                self.referee.leave(seat, &mut self.room);
                self.room.remove(seat);
            }
            ("evening", fields) => self.room.series.restore(fields)?,
            _ => self.referee.restore(record, &mut self.room)?,
        }
        Some(())
    }

    pub(super) fn record_seat(&mut self, seat: SeatId) {
        self.room.record(|room| seat_record(room.seat(seat)));
    }

    pub(super) fn record_gone(&mut self, seat: SeatId) {
        self.room.record(|room| {
            seat_record(room.seat(seat)).map(|_| format!("gone:{}", room.name(seat)))
        });
    }
}
