//! Talk, and the limits on it.

use super::buckets::Limit;
use super::room::{Room, SeatId};
use crate::base::{limits, text};
use crate::wire::protocol::Event;
use crate::wire::{Code, Refusal, refuse};

pub fn say(seat: SeatId, said: &str, room: &mut Room) -> Result<(), Refusal> {
    let said = text::clean(said);
    if said.trim().is_empty() {
        return refuse(Code::Arg, "there is nothing to say");
    }
    if said.chars().count() > limits::CHAT_CHARS {
        let why = format!("a message is at most {} characters", limits::CHAT_CHARS);
        return refuse(Code::Limit, why);
    }
    if room.spend(seat, Limit::Talk).is_err() {
        return refuse(Code::Limit, "you are talking too fast");
    }
    let name = room.name(seat);
    room.log(format!("<{name}> {said}"));
    room.announce(Event::Chat(name, said));
    Ok(())
}

/// A message from the console to everyone.
pub fn wall(said: &str, room: &mut Room) {
    let said = text::clean_to(said, limits::CHAT_CHARS);
    room.log(format!("<*> {said}"));
    room.announce(Event::Wall(said));
}
