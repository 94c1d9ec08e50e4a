//! Shoddy Sense at the host: a lobby of players, and the matches that they play.

mod one_match;
mod records;
mod rematch;
mod requests;
mod restore;
mod runner;
mod seating;
mod start_limits;
#[cfg(test)]
mod tests;

use rematch::WaitFor;
use restore::SaveReader;
use runner::MatchRunner;

use super::options::SenseOptions;
use super::protocol::{self, Event};
use crate::base::{IdMap, Name, Time};
use crate::host::referee::{Direction, Referee};
use crate::host::room::{Role, Room, SeatId};
use crate::host::{Handled, Progress};
use crate::pictures::PictureSet;
use crate::wire::protocol::Event as Shared;
use crate::wire::{RawRequest, Syntax, UserState};

pub struct SenseReferee {
    runner: MatchRunner,
    /// The seats that have been here before, and so are no newcomers when they connect.
    known: IdMap<SeatId, ()>,
    save_reader: SaveReader,
}

impl SenseReferee {
    pub fn new(options: SenseOptions, pictures: PictureSet, seed: u64) -> Self {
        let runner = MatchRunner::new(options, pictures, seed);
        Self { runner, known: IdMap::default(), save_reader: SaveReader::default() }
    }

    fn pictures(&self) -> impl Iterator<Item = Event> {
        self.runner.pictures.iter().map(|(id, picture)| Event::Picture(id, picture.clone()))
    }
}

impl Referee for SenseReferee {
    fn syntax(&self) -> &'static [Syntax] {
        protocol::SYNTAX
    }

    fn sit(&mut self, _: SeatId, _: &mut Room) -> String {
        String::new()
    }

    fn welcome(&mut self, seat: SeatId, room: &mut Room) {
        let SenseOptions { by_eye, coach, .. } = self.runner.options;
        let options =
            by_eye.then_some(Event::ByEye).into_iter().chain(coach.then_some(Event::Coach));
        for event in self.pictures().chain(options) {
            room.tell(seat, event);
        }
        let seating = &self.runner.seating;
        let others: Vec<_> = room.players().map(|(id, _)| id).filter(|&id| id != seat).collect();
        for other in others {
            room.tell(seat, Shared::User(room.name(other), seating.state(other, room)));
        }
        seating.announce_state(seat, room);
        seating.catch_up(seat, room);
        if let Some((id, _)) = seating.playing(seat) {
            self.runner.note_players(id, room);
            self.runner.with_clock(id, room, |clock, wait| clock.returned(wait));
        }
        if self.known.get(seat).is_none() && room.seat(seat).role == Role::Player {
            self.known.insert(seat, ());
            let seating = &mut self.runner.seating;
            let open =
                seating.fullest(|_, it| it.rules().takes_newcomers() && !it.rules().is_over());
            if let Some(id) = open {
                seating.wait_for(id, seat, room);
            }
        }
    }

    fn away(&mut self, seat: SeatId, room: &mut Room) {
        self.runner.seating.announce_state(seat, room);
        if let Some((id, player)) = self.runner.seating.place(seat) {
            self.runner.seating[id].send_if_away(player, room);
            self.runner.with_clock(id, room, |clock, wait| clock.update(wait));
            self.runner.try_rematch(id, WaitFor::ThoseWhoAreHere, room);
        }
    }

    fn leave(&mut self, seat: SeatId, room: &mut Room) {
        self.known.remove(seat);
        self.runner.seating.stop_waiting(seat, room);
        self.runner.seating.stop_watching(seat);
        self.runner.withdraw(seat, room);
        if room.seat(seat).role == Role::Player {
            room.announce(Shared::User(room.name(seat), UserState::Gone));
        }
    }

    fn request(&mut self, seat: SeatId, raw: &RawRequest, room: &mut Room) -> Handled {
        let request = raw.read()?;
        if let Some(then) = start_limits::wait_to_start(seat, &request, room)? {
            return Ok(Progress::Throttled(then));
        }
        if let Some((id, player)) = self.runner.seating.playing(seat) {
            self.runner.with_clock(id, room, |clock, wait| clock.heard_from(player, wait));
        }
        requests::execute(request, seat, &mut self.runner, room).map(|()| Progress::Done)
    }

    fn advance(&mut self, room: &mut Room) {
        self.runner.advance(room);
    }

    fn deadline(&self) -> Option<Time> {
        self.runner.deadline()
    }

    fn snapshot(&self, room: &Room) -> Vec<String> {
        let matches =
            self.runner.seating.matches().iter().flat_map(|(id, it)| it.snapshot(id, room));
        self.pictures().map(|event| event.to_string()).chain(matches).collect()
    }

    fn restore(&mut self, record: &str, room: &mut Room) -> Option<()> {
        self.save_reader.read(record, &mut self.runner, room)
    }

    fn resume(&mut self, room: &mut Room) -> Option<()> {
        self.save_reader = SaveReader::default();
        for (seat, _) in room.seats() {
            self.known.insert(seat, ());
        }
        (self.runner.pictures.len() >= 2).then(|| self.runner.resume(room))
    }

    fn skip_result(&mut self, _: u32, players: &[Name], room: &mut Room) {
        let seats: Vec<_> = players.iter().filter_map(|name| room.find(name.as_str())).collect();
        for seat in seats {
            self.runner.withdraw(seat, room);
        }
    }

    fn is_idle(&self, seat: SeatId) -> bool {
        self.runner.seating.playing(seat).is_none()
    }

    fn is_due(&self, seat: SeatId) -> bool {
        let seating = &self.runner.seating;
        seating.playing(seat).is_some_and(|(id, it)| seating[id].rules().due().contains(&it))
    }

    fn direct(&mut self, direction: Direction, room: &mut Room) -> Result<(), &'static str> {
        match direction {
            Direction::Start => self.runner.begin_with_all(room),
            Direction::Pause | Direction::Resume => Err("only StahrWars can be paused and resumed"),
        }
    }

    fn is_under_way(&self) -> bool {
        self.runner.seating.matches().iter().any(|(_, it)| !it.rules().is_over())
    }
}
