//! Shoddy Sense at the host: the players, and the tables at which they play.

mod chase;
mod chase_clock;
mod clock;
mod latecomers;
mod pacing;
mod rematch;
mod save;
mod seating;
mod table;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use super::position::PlayerId;
use super::protocol::{self, Event, Request};
use super::rules::Outcome;
use crate::base::name::Name;
use crate::base::rng::GameRng;
use crate::base::slab::{IdMap, Slab};
use crate::base::time::Time;
use crate::base::timers::Timers;
use crate::host::outbox::Priority;
use crate::host::referee::{Progress, Referee};
use crate::host::room::{Role, Room, SeatId};
use crate::pictures::picture::PictureSet;
use crate::sense::options::SenseOptions;
use crate::wire::protocol::{Event as Shared, UserState};
use crate::wire::request::{Code, RawRequest, Refusal, Syntax, refuse};
use rematch::WaitFor;
use table::{Entry, Match, MatchId};

pub struct SenseReferee {
    options: SenseOptions,
    pictures: PictureSet,
    rng: GameRng,
    tables: Slab<MatchId, Match>,
    /// Each player's current or last table, and who they are in its game.
    table_of: IdMap<SeatId, (MatchId, PlayerId)>,
    /// The table that each spectator has turned to.
    watching: IdMap<SeatId, MatchId>,
    /// The table at which each latecomer waits to be dealt in.
    waiting_at: IdMap<SeatId, MatchId>,
    /// The seats that have been here before, and so are no newcomers when they connect.
    known: IdMap<SeatId, ()>,
    /// When each seat that is too old for the chase may next be refused a look at it.
    refused_looks: IdMap<SeatId, Time>,
    clocks: Timers<MatchId>,
    /// Until then, the seats of a save are waited for although they are away.
    returning_until: Time,
    /// While a save is read: the table that each of its numbers stands for.
    restored: HashMap<usize, MatchId>,
}

impl SenseReferee {
    pub fn new(options: SenseOptions, pictures: PictureSet, seed: u64) -> Self {
        Self {
            options,
            pictures,
            rng: GameRng::new(seed),
            tables: Slab::default(),
            table_of: IdMap::default(),
            watching: IdMap::default(),
            waiting_at: IdMap::default(),
            known: IdMap::default(),
            refused_looks: IdMap::default(),
            clocks: Timers::default(),
            returning_until: Time::START,
            restored: HashMap::new(),
        }
    }

    /// The unfinished game that the seat is in, even if its player is out.
    fn playing(&self, seat: SeatId) -> Option<(MatchId, PlayerId)> {
        self.table_of.get(seat).copied().filter(|&(id, player)| {
            let table = &self.tables[id];
            !table.game.is_over() && table.is_present(player)
        })
    }

    fn playing_or_refuse(&self, seat: SeatId) -> Result<(MatchId, PlayerId), Refusal> {
        self.playing(seat).ok_or_else(|| Refusal::new(Code::State, "you are not in a game"))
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

    fn play_as(&mut self, seat: SeatId, outcome: Outcome, room: &mut Room) -> Result<(), Refusal> {
        let (id, player) = self.playing_or_refuse(seat)?;
        self.play(id, player, outcome, room)
    }

    fn play(
        &mut self,
        id: MatchId,
        by: PlayerId,
        outcome: Outcome,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        self.apply(id, by, outcome, room)?;
        self.move_chase_on(id, room);
        Ok(())
    }

    /// Makes one move, without the steps of a chase that follow from it.
    fn apply(
        &mut self,
        id: MatchId,
        by: PlayerId,
        outcome: Outcome,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let table = &mut self.tables[id];
        let events = table.game.play(by, outcome, &self.pictures)?;
        table.publish(&events, room);
        table.keep(id, Entry::Move(by, outcome), room);
        if table.game.is_over() {
            self.finish(id, room);
        } else if matches!(events.last(), Some(Event::Turn(_) | Event::Step(_))) {
            self.start_clock(id, room);
        } else if matches!(outcome, Outcome::Pick(_)) && table.game.chase().is_none() {
            self.restart_clock_for_party(id, by, room);
        }
        Ok(())
    }

    fn finish(&mut self, id: MatchId, room: &mut Room) {
        self.clocks.cancel(id);
        let table = &mut self.tables[id];
        table.deadline = None;
        for spectator in table.spectators.drain(..) {
            self.watching.remove(spectator);
        }
        match table.game.result() {
            Some(result) => room.report(result),
            None => room.log("a game was called off".into()),
        }
        // A player with no link has been announced as away, or is about to be announced as gone.
        for seat in self.tables[id].present_seats() {
            if !room.seat(seat).is_away() {
                self.announce_state(seat, room);
            }
        }
    }

    fn look(&mut self, seat: SeatId, name: &Name, room: &mut Room) -> Result<(), Refusal> {
        if self.playing(seat).is_some() {
            return refuse(Code::State, "leave your own game first");
        }
        let Some((id, _)) = self.playing(seating::find_player(name, room)?) else {
            return refuse(Code::State, format!("{name} is not in a game"));
        };
        self.stop_watching(seat);
        self.watching.insert(seat, id);
        self.tables[id].spectators.push(seat);
        self.catch_up(seat, id, None, room);
        Ok(())
    }

    /// Says whether the seat was watching a game.
    fn stop_watching(&mut self, seat: SeatId) -> bool {
        let Some(id) = self.watching.remove(seat) else { return false };
        self.tables[id].spectators.retain(|&spectator| spectator != seat);
        true
    }

    /// Tells a game so far to someone who missed it. `own` is who they are in it, if they play.
    fn catch_up(&self, seat: SeatId, id: MatchId, own: Option<PlayerId>, room: &mut Room) {
        let table = &self.tables[id];
        room.tell_bytes(seat, &table.history, Priority::Now);
        let own_picture = own.and_then(|player| table.game.picture(player));
        if let Some(picture) = own_picture
            && !table.game.is_over()
        {
            room.tell(seat, Event::Has(room.name(seat), picture));
        }
        for &(_, turn) in table.forced_turns.iter().filter(|&&(player, _)| own == Some(player)) {
            room.tell(seat, Event::Forced(turn));
        }
        for (player, seated) in table.seated_players() {
            if seated.wants_rematch {
                room.tell(seat, Event::Ready(table.game.name(player)));
            }
            if let Some(away) = self.away_event(seated.seat, room) {
                room.tell(seat, away);
            }
        }
        for &latecomer in &table.latecomers {
            room.tell(seat, Event::Late(room.name(latecomer), true));
        }
        if let Some(clock) = self.clock_event(id, room.now) {
            room.tell(seat, clock);
        }
    }

    fn tell_table_if_away(&self, seat: SeatId, room: &mut Room) {
        if let (Some((id, _)), Some(away)) = (self.playing(seat), self.away_event(seat, room)) {
            self.tables[id].tell(format!("{away}\n").as_bytes(), room);
        }
    }

    fn away_event(&self, seat: SeatId, room: &Room) -> Option<Event> {
        let until = room.kept_until(seat).filter(|_| self.playing(seat).is_some())?;
        Some(Event::Away(room.name(seat), until.seconds_from(room.now) as u32))
    }
}

impl Referee for SenseReferee {
    fn syntax(&self) -> &'static [Syntax] {
        protocol::SYNTAX
    }

    fn has_classic_clients(&self) -> bool {
        false
    }

    fn sit(&mut self, seat: SeatId, room: &mut Room) -> String {
        // A seat may be taken back by an older client than the one that left it.
        if self.is_too_old(seat, room) {
            self.stop_waiting(seat, room);
            self.stop_watching(seat);
            self.leave_game(seat, room);
            self.give_up_table(seat, room);
        }
        String::new()
    }

    fn welcome(&mut self, seat: SeatId, room: &mut Room) {
        for (id, picture) in self.pictures.iter() {
            room.tell(seat, Event::Picture(id, picture.clone()));
        }
        if self.options.by_eye {
            room.tell(seat, Event::ByEye);
        }
        if self.options.coach {
            room.tell(seat, Event::Coach);
        }
        let others: Vec<_> = room.players().map(|(id, _)| id).filter(|&id| id != seat).collect();
        for other in others {
            room.tell(seat, Shared::User(room.name(other), self.state(other, room)));
        }
        self.announce_state(seat, room);
        match (self.watching.get(seat), self.table_of.get(seat)) {
            (Some(&id), _) => self.catch_up(seat, id, None, room),
            (None, Some(&(id, player)))
                if self.tables[id].present_seats().any(|other| other == seat) =>
            {
                self.catch_up(seat, id, Some(player), room);
            }
            _ if self.waiting_at.get(seat).is_some() => {
                room.tell(seat, Event::Late(room.name(seat), true));
            }
            _ => {}
        }
        if let Some((id, _)) = self.playing(seat) {
            self.welcome_back_to_chase(id, room);
        }
        if self.is_too_old(seat, room) {
            self.tell_too_old(seat, room);
        }
        if self.known.get(seat).is_none() {
            self.known.insert(seat, ());
            self.greet_newcomer(seat, room);
        }
    }

    fn away(&mut self, seat: SeatId, room: &mut Room) {
        self.announce_state(seat, room);
        self.tell_table_if_away(seat, room);
        if let Some(&(id, _)) = self.table_of.get(seat) {
            self.watch_chase_clock(id, room);
            self.settle_rematch(id, WaitFor::ThoseWhoAreHere, room);
        }
    }

    fn leave(&mut self, seat: SeatId, room: &mut Room) {
        self.known.remove(seat);
        self.refused_looks.remove(seat);
        self.stop_waiting(seat, room);
        self.stop_watching(seat);
        self.leave_game(seat, room);
        self.give_up_table(seat, room);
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
        let request = Request::parse(raw)?;
        if let Some(then) = self.wait_to_start(seat, &request, room)? {
            return Ok(Progress::Throttled(then));
        }
        self.note_presence(seat, room);
        match request {
            Request::Here => {}
            Request::Pick(picture) => self.play_as(seat, Outcome::Pick(picture), room)?,
            Request::Attack(square) => self.play_as(seat, Outcome::Attack(square), room)?,
            Request::End => self.play_as(seat, Outcome::EndTurn, room)?,
            Request::Guess(name, picture) => {
                let (id, player) = self.playing_or_refuse(seat)?;
                // The name may be spelled in another way that looks the same.
                let name = room.find(name.as_str()).map_or(name, |target| room.name(target));
                let outcome = self.tables[id].game.guess(player, &name, picture, &self.pictures)?;
                self.play(id, player, outcome, room)?;
            }
            Request::New(names) => self.new_game(seat, Some(&names), room)?,
            Request::NewWithAll => self.new_game(seat, None, room)?,
            Request::Again => self.ask_again(seat, room)?,
            Request::Go => self.go_without_others(seat, room)?,
            Request::Look(_) if self.is_too_old(seat, room) => {
                return self.refuse_look(seat, room).map(Progress::Throttled);
            }
            Request::Look(name) => self.look(seat, &name, room)?,
            Request::Leave => {
                let was_watching = self.stop_watching(seat);
                let was_waiting = self.stop_waiting(seat, room);
                if !was_watching && !was_waiting {
                    self.playing_or_refuse(seat)?;
                    self.return_to_lobby(seat, room);
                }
            }
        }
        Ok(Progress::Done)
    }

    fn advance(&mut self, room: &mut Room) {
        while let Some(id) = self.clocks.pop_due(room.now) {
            self.clock_is_due(id, room);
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
        self.resume_tables(room)
    }

    fn skip_result(&mut self, _: u32, players: &[Name], room: &mut Room) {
        let seats: Vec<_> = players.iter().filter_map(|name| room.find(name.as_str())).collect();
        for seat in seats {
            self.leave_game(seat, room);
            self.give_up_table(seat, room);
        }
    }

    fn is_idle(&self, seat: SeatId) -> bool {
        self.playing(seat).is_none()
    }

    fn is_under_way(&self) -> bool {
        self.tables.iter().any(|(_, table)| !table.game.is_over())
    }
}
