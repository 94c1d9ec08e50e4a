//! Running the matches: each move with all that follows from it, up to the start of a rematch.

use std::collections::BTreeSet;
use std::time::Duration;

use super::one_match::Match;
use super::records::MatchId;
use super::rematch::{self, WaitFor};
use super::seating::Seating;
use super::start_limits;
use crate::base::slab::Id;
use crate::base::{GameRng, Name, Time, Timers, joined, seconds};
use crate::host::play_log::PlayEvent;
use crate::host::room::{Room, SeatId};
use crate::pictures::PictureSet;
use crate::sense::mode::SenseMode;
use crate::sense::modes;
use crate::sense::options::SenseOptions;
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::clock::{Clock, Wait};
use crate::sense::rules::{Outcome, Rules, SeatedPlayer};
use crate::wire::{Refusal, UserState};

/// After a restart of the host, those who are away get this long to dial again.
const TIME_TO_RETURN: Duration = seconds(20);

pub struct MatchRunner {
    pub options: SenseOptions,
    pub pictures: PictureSet,
    pub seating: Seating,
    rng: GameRng,
    timers: Timers<MatchId>,
    returning_until: Time,
}

impl MatchRunner {
    pub fn new(options: SenseOptions, pictures: PictureSet, seed: u64) -> Self {
        Self {
            options,
            pictures,
            seating: Seating::default(),
            rng: GameRng::new(seed),
            timers: Timers::default(),
            returning_until: Time::START,
        }
    }

    pub fn mode(&self) -> &'static SenseMode {
        modes::of(self.options.mode)
    }

    /// Adds a match in which nobody is seated yet.
    pub fn add(&mut self, rules: Box<dyn Rules>, room: &mut Room) -> MatchId {
        self.seating.add(Match::new(rules, (self.mode().new_clock)(), self.options), room)
    }

    /// Starts a game that one of these seats has asked for, in an order drawn by lot.
    pub fn invite(&mut self, by: SeatId, seats: BTreeSet<SeatId>, room: &mut Room) {
        let mut seats: Vec<_> = seats.into_iter().map(|seat| (seat, 0)).collect();
        self.rng.shuffle(&mut seats);
        let id = self.begin(&seats, room);
        self.seating[id].inviter = Some(room.name(by));
        start_limits::count_start(by, seats.len(), room);
    }

    /// Starts a game of all who are free. They sit as they joined, moved on by one with each game.
    pub fn begin_with_all(&mut self, room: &mut Room) -> Result<(), &'static str> {
        let is_free =
            |&(seat, _): &(SeatId, u32)| self.seating.state(seat, room) == UserState::Free;
        let mut seats: Vec<_> = room.players().map(|(seat, _)| (seat, 0)).filter(is_free).collect();
        if seats.len() < 2 {
            return Err("a game needs two players who are free");
        }
        let first = room.games_played() as usize % seats.len();
        seats.rotate_left(first);
        seats.truncate(self.mode().most_players);
        self.begin(&seats, room);
        Ok(())
    }

    /// Starts a game. Takes each seat and its wins so far, in turn order.
    fn begin(&mut self, seats: &[(SeatId, u32)], room: &mut Room) -> MatchId {
        let players = seats.iter().map(|&(seat, wins)| (room.name(seat), wins)).collect();
        let id = self.add((self.mode().new_rules)(players, &self.options), room);
        let mut vacated = BTreeSet::new();
        for (index, &(seat, _)) in seats.iter().enumerate() {
            self.seating.stop_watching(seat);
            self.seating.stop_waiting(seat, room);
            vacated.extend(self.seating.unseat(seat, room));
            self.seating.seat(id, PlayerId(index), SeatedPlayer::new(seat), room);
        }
        // Otherwise its first deal opens it, and starts the clock.
        let has_opened = self.seating[id].open(room);
        self.move_on(id, room);
        for (index, &(seat, _)) in seats.iter().enumerate() {
            self.seating.announce_state(seat, room);
            self.seating[id].send_if_away(PlayerId(index), room);
        }
        let names = seats.iter().map(|&(seat, _)| room.name(seat));
        room.log(format!("a game begins: {}", joined(names, ", ")));
        if has_opened {
            self.start_clock(id, room);
        }
        for old in vacated {
            self.try_rematch(old, WaitFor::ThoseWhoAreHere, room);
        }
        id
    }

    pub fn play(
        &mut self,
        id: MatchId,
        by: PlayerId,
        outcome: Outcome,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        self.apply(id, by, outcome, room)?;
        self.move_on(id, room);
        Ok(())
    }

    /// Makes one move, without the steps that follow from it.
    pub fn apply(
        &mut self,
        id: MatchId,
        by: PlayerId,
        outcome: Outcome,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let had_begun = self.seating[id].rules().has_begun();
        let has_opened_turn = self.seating[id].play(id, by, outcome, &self.pictures, room)?;
        if !had_begun {
            self.note_players(id, room);
        }
        if self.seating[id].rules().is_over() {
            self.finish(id, room);
        } else if has_opened_turn {
            self.start_clock(id, room);
        } else if let Outcome::Pick(_) = outcome {
            self.with_clock(id, room, |clock, wait| clock.picked(by, wait));
        }
        Ok(())
    }

    pub fn note_players(&self, id: MatchId, room: &mut Room) {
        if self.seating[id].rules().has_begun() {
            self.seating[id].seats.present().for_each(|seat| room.note_playing(seat, id.index()));
        }
    }

    /// Does what follows by itself from the last move. A save holds these steps too, so this is
    /// not called while one is read.
    fn move_on(&mut self, id: MatchId, room: &mut Room) {
        let rules = self.seating[id].rules();
        let leavers: Vec<_> = rules.due().into_iter().filter(|&it| !rules.is_in(it)).collect();
        for leaver in leavers {
            let forced =
                self.seating[id].rules().forced_move(leaver, &self.pictures, &mut self.rng);
            // The rules have said that it is due.
            let _ = self.apply(id, leaver, forced, room);
        }
        let latecomers = self.seating[id].seats.latecomers_here(room);
        let names: Vec<_> = latecomers.iter().map(|&seat| room.name(seat)).collect();
        if let Some(players) = self.seating[id].rules().next_deal(&names, &mut self.rng) {
            self.deal(id, players, &latecomers, room);
        }
        self.with_clock(id, room, |clock, wait| clock.update(wait));
    }

    /// Begins a round with these players, and seats those of `latecomers` who are among them.
    pub fn deal(
        &mut self,
        id: MatchId,
        players: Vec<Name>,
        latecomers: &[SeatId],
        room: &mut Room,
    ) -> Option<()> {
        let events = self.seating[id].deal(id, players, &self.pictures, room)?;
        let rules = self.seating[id].rules();
        let place = |&seat: &SeatId| {
            let player = rules.player_id(&room.name(seat))?;
            rules.is_in(player).then_some((seat, player))
        };
        let dealt_in: Vec<_> = latecomers.iter().filter_map(place).collect();
        for &(seat, player) in &dealt_in {
            self.seating.stop_waiting(seat, room);
            self.seating.stop_watching(seat);
            self.give_up_match(seat, room);
            self.seating.seat(id, player, SeatedPlayer::new(seat), room);
        }
        self.seating[id].publish(&events, room);
        self.note_players(id, room);
        for (seat, _) in dealt_in {
            self.seating.announce_state(seat, room);
        }
        if self.seating[id].rules().is_over() {
            self.finish(id, room);
            return Some(());
        }
        // A model forgets who waits whenever a round begins.
        let seats = &self.seating[id].seats;
        for &seat in &seats.latecomers {
            seats.send_to_all(Event::Late(room.name(seat), true), room);
        }
        self.start_clock(id, room);
        Some(())
    }

    fn finish(&mut self, id: MatchId, room: &mut Room) {
        self.with_clock(id, room, |_, wait| wait.set(None));
        self.seating.release_spectators(id);
        match self.seating[id].rules().result(self.options.mode) {
            Some(result) => room.report(id.index(), result),
            None => {
                room.log("a game was called off".into());
                room.note(PlayEvent::Dropped(Some(id.index())));
            }
        }
        // A player with no link has been announced as away, or is about to be announced as gone.
        for seat in self.seating[id].seats.present() {
            if !room.seat(seat).is_away() {
                self.seating.announce_state(seat, room);
            }
        }
    }

    /// Starts the rematch if nobody holds it up, and says whether it did. It forgets a match that
    /// all have left.
    pub fn try_rematch(&mut self, id: MatchId, wait: WaitFor, room: &mut Room) -> bool {
        let last = self.seating.matches().get(id).filter(|it| it.rules().is_over());
        let Some(last) = last else { return false };
        if last.seats.players().next().is_none() {
            self.seating.remove(id, room);
            return false;
        }
        let Some(mut seats) = rematch::players(last, wait, room) else { return false };
        seats.truncate(self.mode().most_players);
        self.begin(&seats, room);
        true
    }

    /// Leaves the game that the seat is in, if any, and its rematch too.
    pub fn withdraw(&mut self, seat: SeatId, room: &mut Room) {
        self.leave_game(seat, room);
        self.give_up_match(seat, room);
    }

    fn give_up_match(&mut self, seat: SeatId, room: &mut Room) {
        if let Some(id) = self.seating.unseat(seat, room) {
            self.try_rematch(id, WaitFor::ThoseWhoAreHere, room);
        }
    }

    fn leave_game(&mut self, seat: SeatId, room: &mut Room) {
        let Some((id, player)) = self.seating.playing(seat) else { return };
        if self.seating[id].rules().has_begun() {
            room.note(PlayEvent::Left(room.name(seat)));
        } else {
            start_limits::count_decline(seat, &mut self.seating[id], room);
        }
        // Refused only for someone who is out already, and then there is nothing to send.
        let _ = self.apply(id, player, Outcome::Leave, room);
        let absent = SeatedPlayer { is_present: false, ..SeatedPlayer::new(seat) };
        self.seating.seat(id, player, absent, room);
        self.move_on(id, room);
    }

    pub fn return_to_lobby(&mut self, seat: SeatId, room: &mut Room) {
        let Some((id, player)) = self.seating.playing(seat) else { return };
        self.leave_game(seat, room);
        let rules = self.seating[id].rules();
        // The end of a game has announced those whom it keeps.
        if !rules.is_over() || !rules.keeps_leavers() {
            self.seating.announce_state(seat, room);
        }
        if rules.picture(player).is_none() || !rules.keeps_leavers() {
            self.give_up_match(seat, room);
        }
    }

    /// Lets a match's clock act, and sets its timer accordingly.
    pub fn with_clock<T>(
        &mut self,
        id: MatchId,
        room: &mut Room,
        act: impl FnOnce(&mut dyn Clock, &mut Wait) -> T,
    ) -> T {
        let (answer, wake) = self.seating[id].with_clock(self.returning_until, room, act);
        match wake {
            Some(wake) => self.timers.set(id, wake),
            None => self.timers.cancel(id),
        }
        answer
    }

    fn start_clock(&mut self, id: MatchId, room: &mut Room) {
        self.with_clock(id, room, |clock, wait| clock.start(wait));
    }

    pub fn deadline(&self) -> Option<Time> {
        self.timers.next()
    }

    /// Wakes the clocks that are due, and acts for whoever is late.
    pub fn advance(&mut self, room: &mut Room) {
        while let Some(id) = self.timers.pop_due(room.now) {
            let overdue = self.with_clock(id, room, |clock, wait| {
                wait.countdown.wake = None;
                clock.wake(wait)
            });
            let late = overdue.players.iter().filter_map(|&it| self.seating[id].seats.get(it));
            for seat in late.map(|seated| seated.seat).collect::<Vec<_>>() {
                if overdue.have_declined {
                    self.return_to_lobby(seat, room);
                } else {
                    self.play_for(seat, room);
                }
            }
        }
    }

    /// Makes a move for someone who is late, and tells them if it was a pick.
    fn play_for(&mut self, seat: SeatId, room: &mut Room) {
        // An earlier player's move may have ended the game.
        let Some((id, player)) = self.seating.playing(seat) else { return };
        let forced = self.seating[id].rules().forced_move(player, &self.pictures, &mut self.rng);
        self.with_clock(id, room, |clock, wait| clock.forcing(player, forced, wait));
        if let (Ok(()), Outcome::Pick(picture)) = (self.play(id, player, forced, room), forced) {
            room.tell(seat, Event::Has(room.name(seat), picture));
        }
    }

    /// Goes on after the last record of a save, with every seat away.
    pub fn resume(&mut self, room: &mut Room) {
        self.returning_until = room.now + TIME_TO_RETURN;
        for id in self.seating.matches().ids() {
            if self.seating.matches().get(id).is_none() {
                continue;
            }
            self.move_on(id, room);
            let (rules, seats) = (self.seating[id].rules(), &self.seating[id].seats);
            let absent = rules.player_ids().filter(|&it| rules.is_in(it) && !seats.is_present(it));
            for player in absent.collect::<Vec<_>>() {
                // Refused only once the game is over, when it no longer matters.
                let _ = self.play(id, player, Outcome::Leave, room);
            }
            if self.seating[id].rules().is_over() {
                self.try_rematch(id, WaitFor::ThoseWhoAreHere, room);
            } else {
                self.start_clock(id, room);
            }
        }
    }
}
