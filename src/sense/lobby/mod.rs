//! Shoddy Sense at the host: users, and the many games among them.

mod clock;
mod save;
mod seating;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::picture::PictureSet;
use super::position::PlayerId;
use super::protocol::{self, Event, Request};
use super::rules::{Move, Phase, Table};
use crate::base::dice::Dice;
use crate::base::name::Name;
use crate::base::slab::{IdMap, Slab, id};
use crate::base::time::Time;
use crate::base::timers::Timers;
use crate::host::log::GameResult;
use crate::host::outbox::Priority;
use crate::host::protocol::{Event as Shared, UserState};
use crate::host::referee::{Progress, Referee};
use crate::host::request::{Code, RawRequest, Refusal, Syntax, refuse};
use crate::host::room::{Role, Room, SeatId};
use crate::sense::options::SenseOptions;

id!(MatchId);

/// A table and the users round it. It outlasts its game for as long as a rematch is possible.
struct Match {
    table: Table,
    /// By chair. Empty once the user has declined, gone, or moved on to another game.
    sitters: Vec<Option<Sitter>>,
    lookers: Vec<SeatId>,
    moves: Vec<(PlayerId, Move)>,
    /// The events so far, as first sent.
    history: Vec<u8>,
    /// When the host stops waiting for the move that is due.
    patience: Option<Time>,
}

#[derive(Clone, Copy, Debug)]
struct Sitter {
    seat: SeatId,
    /// Has not gone back to the lobby.
    present: bool,
    wants_again: bool,
}

impl Match {
    fn sitters(&self) -> impl Iterator<Item = (PlayerId, Sitter)> {
        self.table
            .position()
            .player_ids()
            .zip(&self.sitters)
            .filter_map(|(chair, &it)| Some((chair, it?)))
    }

    fn present(&self) -> impl Iterator<Item = SeatId> {
        self.sitters().filter(|(_, sitter)| sitter.present).map(|(_, sitter)| sitter.seat)
    }

    fn tell(&self, lines: &[u8], room: &mut Room) {
        for seat in self.present().chain(self.lookers.iter().copied()) {
            room.tell_bytes(seat, lines, Priority::Now);
        }
    }

    /// Tells, and remembers for those who come later.
    fn publish(&mut self, events: &[Event], room: &mut Room) {
        use std::io::Write;
        let start = self.history.len();
        for event in events {
            // Writing to a Vec cannot fail.
            let _ = writeln!(self.history, "{event}");
        }
        self.tell(&self.history[start..], room);
    }
}

pub struct Lobby {
    options: SenseOptions,
    pictures: PictureSet,
    dice: Dice,
    matches: Slab<MatchId, Match>,
    /// Each user's current or last game.
    chairs: IdMap<SeatId, (MatchId, PlayerId)>,
    looking: IdMap<SeatId, MatchId>,
    clocks: Timers<MatchId>,
    /// When each user who has declined a game may start the next.
    next_start: IdMap<SeatId, Time>,
    /// While a save is read: the match that each of its numbers stands for.
    restored: HashMap<usize, MatchId>,
}

impl Lobby {
    pub fn new(options: SenseOptions, pictures: PictureSet, seed: u64) -> Self {
        let (matches, chairs, looking, clocks, next_start, restored) = Default::default();
        Self {
            options,
            pictures,
            dice: Dice::new(seed),
            matches,
            chairs,
            looking,
            clocks,
            next_start,
            restored,
        }
    }

    /// Where the user is playing, or watching after going out.
    fn playing(&self, seat: SeatId) -> Option<(MatchId, PlayerId)> {
        self.chairs.get(seat).copied().filter(|&(id, chair)| {
            let game = &self.matches[id];
            !game.table.is_over() && game.sitters[chair.0].is_some_and(|sitter| sitter.present)
        })
    }

    fn state(&self, seat: SeatId, room: &Room) -> UserState {
        match self.playing(seat) {
            _ if room.seat(seat).is_away() => UserState::Away,
            Some(_) => UserState::Busy,
            None => UserState::Free,
        }
    }

    fn announce_state(&self, seat: SeatId, room: &mut Room) {
        if room.seat(seat).role == Role::Player {
            room.announce(Shared::User(room.name(seat), self.state(seat, room)));
        }
    }

    fn play(
        &mut self,
        id: MatchId,
        by: PlayerId,
        played: Move,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let game = &mut self.matches[id];
        let events = game.table.play(by, played, &self.pictures)?;
        game.moves.push((by, played));
        game.publish(&events, room);
        save::record_move(id, by, played, room);
        if game.table.is_over() {
            self.finish(id, room);
        } else if matches!(events.last(), Some(Event::Turn(_))) {
            self.wind_clock(id, room);
        }
        Ok(())
    }

    fn finish(&mut self, id: MatchId, room: &mut Room) {
        self.clocks.cancel(id);
        let game = &mut self.matches[id];
        game.patience = None;
        for looker in game.lookers.drain(..) {
            self.looking.remove(looker);
        }
        room.report(match game.table.phase() {
            Phase::Won(winner) => GameResult::Won { winner: game.table.name(winner), round: None },
            _ => GameResult::CalledOff,
        });
        // Whoever has no connection is known to be away already, or is about to be gone.
        for seat in self.matches[id].present() {
            if !room.seat(seat).is_away() {
                self.announce_state(seat, room);
            }
        }
    }

    fn look(&mut self, seat: SeatId, name: &Name, room: &mut Room) -> Result<(), Refusal> {
        if self.playing(seat).is_some() {
            return refuse(Code::State, "leave your own game first");
        }
        let Some((id, _)) = self.playing(seating::find_user(name, room)?) else {
            return refuse(Code::State, format!("{name} is not in a game"));
        };
        self.stop_looking(seat);
        self.looking.insert(seat, id);
        self.matches[id].lookers.push(seat);
        self.catch_up(seat, id, None, room);
        Ok(())
    }

    fn stop_looking(&mut self, seat: SeatId) -> bool {
        let Some(id) = self.looking.remove(seat) else { return false };
        self.matches[id].lookers.retain(|&looker| looker != seat);
        true
    }

    /// Tells a game so far to someone who missed it.
    fn catch_up(&self, seat: SeatId, id: MatchId, own: Option<PlayerId>, room: &mut Room) {
        let game = &self.matches[id];
        room.tell_bytes(seat, &game.history, Priority::Now);
        if let Some(picture) =
            own.and_then(|chair| game.table.picture(chair)).filter(|_| !game.table.is_over())
        {
            room.tell(seat, Event::Has(room.name(seat), picture));
        }
        for (chair, sitter) in game.sitters() {
            if sitter.wants_again {
                room.tell(seat, Event::Ready(game.table.name(chair)));
            }
            if let Some(away) = self.away_event(sitter.seat, room) {
                room.tell(seat, away);
            }
        }
        if let Some(clock) = self.clock_event(id, room.now) {
            room.tell(seat, clock);
        }
    }

    fn tell_table_if_away(&self, seat: SeatId, room: &mut Room) {
        if let (Some((id, _)), Some(away)) = (self.playing(seat), self.away_event(seat, room)) {
            self.matches[id].tell(format!("{away}\n").as_bytes(), room);
        }
    }

    fn away_event(&self, seat: SeatId, room: &Room) -> Option<Event> {
        let until = room.kept_until(seat).filter(|_| self.playing(seat).is_some())?;
        Some(Event::Away(room.name(seat), until.seconds_from(room.now) as u32))
    }
}

impl Referee for Lobby {
    fn syntax(&self) -> &'static [Syntax] {
        protocol::SYNTAX
    }

    fn has_classic_clients(&self) -> bool {
        false
    }

    fn sit(&mut self, _: SeatId, _: &mut Room) -> String {
        String::new()
    }

    fn welcome(&mut self, seat: SeatId, room: &mut Room) {
        for (id, picture) in self.pictures.iter() {
            room.tell(seat, Event::Picture(id, picture.clone()));
        }
        if self.options.coach {
            room.tell(seat, Event::Coach);
        }
        let others: Vec<_> = room.players().map(|(id, _)| id).filter(|&id| id != seat).collect();
        for other in others {
            room.tell(seat, Shared::User(room.name(other), self.state(other, room)));
        }
        self.announce_state(seat, room);
        match (self.looking.get(seat), self.chairs.get(seat)) {
            (Some(&id), _) => self.catch_up(seat, id, None, room),
            (None, Some(&(id, chair))) if self.matches[id].present().any(|it| it == seat) => {
                self.catch_up(seat, id, Some(chair), room);
            }
            _ => {}
        }
    }

    fn away(&mut self, seat: SeatId, room: &mut Room) {
        self.announce_state(seat, room);
        self.tell_table_if_away(seat, room);
    }

    fn leave(&mut self, seat: SeatId, room: &mut Room) {
        self.next_start.remove(seat);
        self.stop_looking(seat);
        self.rise(seat, room);
        self.give_up_chair(seat, room);
        if room.seat(seat).role == Role::Player {
            room.announce(Shared::User(room.name(seat), UserState::Gone));
        }
    }

    fn request(
        &mut self,
        seat: SeatId,
        raw: &RawRequest,
        room: &mut Room,
    ) -> Result<Progress, Refusal> {
        let playing = self.playing(seat).ok_or(Refusal::new(Code::State, "you are not in a game"));
        let next_start = self.next_start.get(seat).copied().unwrap_or_default();
        let played = match Request::parse(raw)? {
            Request::Pick(picture) => Move::Pick(picture),
            Request::Attack(square) => Move::Attack(square),
            Request::End => Move::EndTurn,
            Request::Guess(name, picture) => {
                let (id, chair) = playing.clone()?;
                self.matches[id].table.guess(chair, &name, picture, &self.pictures)?
            }
            Request::New(_) | Request::NewWithAll if next_start > room.now => {
                return Ok(Progress::WaitUntil(next_start));
            }
            Request::New(names) => return self.new_game(seat, Some(&names), room).map(done),
            Request::NewWithAll => return self.new_game(seat, None, room).map(done),
            Request::Again => return self.again(seat, room).map(done),
            Request::Look(name) => return self.look(seat, &name, room).map(done),
            Request::Leave if self.stop_looking(seat) => return Ok(Progress::Done),
            Request::Leave => return playing.map(|_| self.return_to_lobby(seat, room)).map(done),
        };
        let (id, chair) = playing?;
        self.play(id, chair, played, room).map(done)
    }

    fn advance(&mut self, room: &mut Room) {
        while let Some(id) = self.clocks.pop_due(room.now) {
            self.clock_rings(id, room);
        }
    }

    fn deadline(&self) -> Option<Time> {
        self.clocks.next()
    }

    fn snapshot(&self, room: &Room) -> Vec<String> {
        self.records(room)
    }

    fn restore(&mut self, record: &str, room: &mut Room) -> Option<()> {
        self.restore_record(record, room)
    }

    fn resume(&mut self, room: &mut Room) -> Option<()> {
        self.resume_matches(room)
    }

    fn is_under_way(&self) -> bool {
        self.matches.iter().any(|(_, game)| !game.table.is_over())
    }
}

fn done((): ()) -> Progress {
    Progress::Done
}
