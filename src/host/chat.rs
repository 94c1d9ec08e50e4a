//! Talk, and the limits on it.

use super::Host;
use super::buckets::Limit;
use super::room::SeatId;
use crate::base::time::Time;
use crate::base::{limits, text};
use crate::wire::protocol::{CONSOLE, Event};
use crate::wire::request::{Code, Refusal, refuse};

impl Host {
    pub(super) fn say(&mut self, seat: SeatId, said: &str) -> Result<(), Refusal> {
        if self.is_stranger(seat) {
            return refuse(Code::Rule, "this host has a roster, so spectators cannot talk");
        }
        let said = text::clean(said);
        if said.trim().is_empty() {
            return refuse(Code::Arg, "there is nothing to say");
        }
        if said.chars().count() > limits::CHAT_CHARS {
            return refuse(
                Code::Limit,
                format!("a message is at most {} characters", limits::CHAT_CHARS),
            );
        }
        if self.room.spend(seat, Limit::Talk).is_err() {
            return refuse(Code::Limit, "you are talking too fast");
        }
        let name = self.room.name(seat);
        self.room.log(format!("<{name}> {said}"));
        self.room.announce(Event::Chat(Some(name), said));
        Ok(())
    }

    /// A message from the console to everyone.
    pub fn wall(&mut self, said: &str, now: Time) {
        self.room.now = now;
        let said = text::clean_to(said, limits::CHAT_CHARS);
        self.room.log(format!("<{CONSOLE}> {said}"));
        self.room.announce(Event::Chat(None, said));
    }
}
