//! Talk, and the limits on it.

use super::buckets::Limit;
use super::room::{Origin, Role, Room, SeatId};
use crate::base::{limits, text};
use crate::wire::protocol::{Event, Request};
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

/// Only the host's own recorder hears it.
pub fn note(seat: SeatId, text: &str, room: &mut Room) {
    let mut recorders = room.spectators();
    recorders.retain(|&it| room.seat(it).origin == Origin::Recorder);
    if let Some(&recorder) = recorders.first().filter(|_| room.seat(seat).role == Role::Player) {
        let note = Request::Note(&text::clean_to(text, limits::NOTE_CHARS)).to_string();
        room.tell(recorder, Event::Log(room.name(seat), note));
    }
}
