//! StahrWars at the host: one set of rules for all three paces.

mod bulletin;
mod combat;
mod flight;
mod rounds;
mod save;
mod sensors;
#[cfg(test)]
mod tests;
mod turns;
mod universe;

use std::collections::VecDeque;
use std::time::Duration;

use super::protocol::{self, Cause, Event, Order, Request, Sighting};
use super::ship::Vitals;
use super::space::{Heading, Place, Sector};
use super::tuning;
use crate::base::choices::Pace;
use crate::base::dice::Dice;
use crate::base::slab::IdMap;
use crate::base::time::{Time, earliest};
use crate::base::timers::Timers;
use crate::host::outbox::Priority;
use crate::host::protocol::{Event as Shared, UserState};
use crate::host::referee::{Progress, Referee};
use crate::host::request::{Code, RawRequest, Refusal, Syntax, refuse};
use crate::host::room::{Role, Room, SeatId};
use crate::wars::options::WarsOptions;
use universe::Universe;

/// A captain with no life gets a new ship on coming to the board.
const NO_SHIP: Vitals = Vitals { life: 0, ..Vitals::FULL };

/// A captain's place in the order of joining. Unlike a seat, it is never used again.
type Seniority = u64;

#[derive(Clone, Debug)]
struct Captain {
    seniority: Seniority,
    /// Where the ship is, or last was.
    place: Place,
    heading: Heading,
    vitals: Vitals,
    kills: u32,
    /// False while destroyed or away.
    on_board: bool,
    /// No action starts before this.
    ready: Time,
    task: Option<Task>,
}

/// An order that has begun, and whose request is waiting for the rest of it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    Moving { cells_left: u32 },
    Charging,
}

impl Captain {
    fn sighting(&self) -> Sighting {
        let charging = self.task == Some(Task::Charging);
        Sighting {
            place: self.place,
            heading: self.heading,
            shields_up: self.vitals.shields_up,
            charging,
        }
    }

    fn location(&self) -> Event {
        Event::Location(self.place, self.heading)
    }
}

pub struct Arena {
    options: WarsOptions,
    dice: Dice,
    universe: Universe,
    captains: IdMap<SeatId, Captain>,
    enlisted: Seniority,
    /// In the order in which they are due.
    torpedoes: VecDeque<combat::Torpedo>,
    new_ships: Timers<SeatId>,
    round: rounds::Round,
    turns: turns::Turns,
    sensors: sensors::Sensors,
    bulletin: bulletin::Bulletin,
    /// When the save is next brought up to date, if it is behind.
    save_due: Option<Time>,
}

impl Arena {
    pub fn new(options: WarsOptions, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        Self::in_universe(Universe::scattered(&mut dice), options, dice)
    }

    fn in_universe(universe: Universe, options: WarsOptions, dice: Dice) -> Self {
        let (captains, enlisted, torpedoes, new_ships, turns, sensors, bulletin, save_due) =
            Default::default();
        let round = rounds::Round::new(1, &universe);
        Self {
            options,
            dice,
            universe,
            captains,
            enlisted,
            torpedoes,
            new_ships,
            round,
            turns,
            sensors,
            bulletin,
            save_due,
        }
    }

    /// Adds a captain who has no ship yet.
    fn enlist(&mut self, seat: SeatId) -> &mut Captain {
        self.enlisted += 1;
        let captain = Captain {
            seniority: self.enlisted,
            place: Place::default(),
            heading: Heading::North,
            vitals: NO_SHIP,
            kills: 0,
            on_board: false,
            ready: Time::START,
            task: None,
        };
        self.captains.insert(seat, captain);
        &mut self.captains[seat]
    }

    fn is_small(&self) -> bool {
        self.captains.len() <= tuning::SMALL_GAME
    }

    /// Keeps a ship busy, at the one pace where time counts.
    fn occupy(&mut self, seat: SeatId, time: Duration, room: &Room) {
        if self.options.pace == Pace::Live {
            self.captains[seat].ready = room.now + time;
        }
    }

    fn flying(&self, seat: SeatId) -> Result<&Captain, Refusal> {
        match self.captain(seat)? {
            captain if captain.on_board => Ok(captain),
            _ => refuse(Code::State, "your ship is destroyed; a new one is on its way"),
        }
    }

    fn captain(&self, seat: SeatId) -> Result<&Captain, Refusal> {
        self.captains.get(seat).ok_or(Refusal::new(Code::State, "a spectator has no ship"))
    }

    fn obey(&mut self, seat: SeatId, order: Order, room: &mut Room) -> Result<Progress, Refusal> {
        if let Some(Task::Moving { cells_left }) = self.captain(seat)?.task {
            return Ok(self.fly(seat, cells_left, room));
        }
        let ready = self.flying(seat)?.ready;
        if self.round.is_over() {
            return refuse(Code::State, "the round is over; a new one is about to begin");
        }
        self.check_turn(seat, order)?;
        if ready > room.now && !matches!(order, Order::Turn(_)) {
            return Ok(Progress::WaitUntil(ready));
        }
        match order {
            Order::Turn(heading) => self.turn_ship(seat, heading, room),
            Order::Move(cells) => return self.start_move(seat, cells, room),
            Order::Hyperspace => return self.hyperspace(seat, room),
            Order::Fire(weapon) => self.fire(seat, weapon, room)?,
            Order::Shields(up) => self.set_shields(seat, up, room)?,
            Order::Scuttle => self.destroy(seat, Cause::Scuttled, room),
            Order::EndTurn => self.end_turn(seat, room),
        }
        Ok(Progress::Done)
    }

    fn view_universe(&self, seat: SeatId, room: &mut Room) {
        let own = self.flying(seat).ok().map(|captain| captain.place.sector());
        let opponents = Sector::all()
            .zip(self.universe.census)
            .map(|(it, ships)| (it, ships - u8::from(own == Some(it))));
        room.tell_bytes(seat, &protocol::encode_universe(opponents), Priority::Now);
    }

    /// In a crowd, comings and goings would drown everything else.
    fn announce_user(&self, seat: SeatId, state: UserState, room: &mut Room) {
        if self.is_small() && self.captains.get(seat).is_some() {
            room.announce(Shared::User(room.name(seat), state));
        }
    }

    /// Takes a captain who is away or gone off the board.
    fn withdraw(&mut self, seat: SeatId, room: &mut Room) {
        self.switch_off_sensors(seat);
        if let Some(captain) = self.captains.get_mut(seat) {
            captain.task = None;
            self.new_ships.cancel(seat);
            self.lift(seat, room);
            self.leave_turns(seat, room);
            self.scores_changed(room);
        }
    }
}

impl Referee for Arena {
    fn syntax(&self) -> &'static [Syntax] {
        protocol::SYNTAX
    }

    fn has_classic_clients(&self) -> bool {
        true
    }

    fn sit(&mut self, seat: SeatId, room: &mut Room) -> String {
        if room.seat(seat).role == Role::Spectator {
            return String::new();
        }
        if self.captains.get(seat).is_none() {
            self.enlist(seat);
        }
        self.put_on_board(seat, room);
        self.mark_unsaved(room);
        format!(":{}", self.captains[seat].place)
    }

    fn welcome(&mut self, seat: SeatId, room: &mut Room) {
        if room.is_in_audience(seat) {
            room.tell(seat, Event::Rules { pace: self.options.pace, goal: self.options.goal });
            for (other, _) in
                self.captains.iter().filter(|&(other, _)| other != seat).take(tuning::SMALL_GAME)
            {
                let state =
                    if room.seat(other).is_away() { UserState::Away } else { UserState::Busy };
                room.tell(seat, Shared::User(room.name(other), state));
            }
            self.tell_round(seat, room);
            self.switch_on_sensors(seat, room);
            self.tell_board(seat, room);
        }
        self.announce_user(seat, UserState::Busy, room);
        self.join_turns(seat, room);
        self.assign_idle_spectators(room);
        self.scores_changed(room);
    }

    fn away(&mut self, seat: SeatId, room: &mut Room) {
        self.withdraw(seat, room);
        self.announce_user(seat, UserState::Away, room);
    }

    fn leave(&mut self, seat: SeatId, room: &mut Room) {
        self.withdraw(seat, room);
        self.announce_user(seat, UserState::Gone, room);
        self.captains.remove(seat);
        self.release_followers(seat, room);
    }

    fn request(
        &mut self,
        seat: SeatId,
        raw: &RawRequest,
        room: &mut Room,
    ) -> Result<Progress, Refusal> {
        // What the last request set off, such as a new ship, must not wait for the rest of a packet.
        self.advance(room);
        match Request::parse(raw)? {
            Request::Order(order) => {
                let progress = self.obey(seat, order, room)?;
                self.mark_unsaved(room);
                return Ok(progress);
            }
            Request::Location => room.tell(seat, self.flying(seat)?.location()),
            Request::Vitals => room.tell(seat, Event::Vitals(self.captain(seat)?.vitals)),
            Request::ViewSector(sector) => {
                room.tell_bytes(seat, &self.universe.view(sector).encode(), Priority::Now)
            }
            Request::ViewUniverse => self.view_universe(seat, room),
            Request::Radar => self.switch_on_radar(seat, room)?,
            Request::Look(name) => self.look(seat, &name, room)?,
        }
        Ok(Progress::Done)
    }

    fn advance(&mut self, room: &mut Room) {
        if self.deadline().is_none_or(|due| due > room.now) {
            return;
        }
        self.advance_round(room);
        self.advance_torpedoes(room);
        while let Some(seat) = self.new_ships.pop_due(room.now) {
            self.send_new_ship(seat, room);
        }
        self.advance_turns(room);
        self.advance_bulletin(room);
        self.advance_save(room);
    }

    fn deadline(&self) -> Option<Time> {
        let torpedo = self.torpedoes.front().map(|torpedo| torpedo.due);
        earliest([
            self.round.due(),
            torpedo,
            self.new_ships.next(),
            self.turns.due,
            self.bulletin.due,
            self.save_due,
        ])
    }

    fn snapshot(&self, room: &Room) -> Vec<String> {
        self.records(room)
    }

    fn restore(&mut self, record: &str, room: &mut Room) -> Option<()> {
        self.restore_record(record, room)
    }

    fn resume(&mut self, room: &mut Room) -> Option<()> {
        self.resume_round(room);
        Some(())
    }

    fn is_under_way(&self) -> bool {
        self.captains.len() > 0
    }
}
