//! Ships on the move, and what they run into.

use super::{Arena, Task};
use crate::host::referee::Progress;
use crate::host::request::{Code, Refusal, refuse};
use crate::host::room::{Room, SeatId};
use crate::wars::chart::Thing;
use crate::wars::protocol::{Cause, Event};
use crate::wars::ship::{HYPERSPACE_FUEL, Vitals};
use crate::wars::space::{Heading, Place};
use crate::wars::tuning;

impl Arena {
    pub(super) fn turn_ship(&mut self, seat: SeatId, heading: Heading, room: &mut Room) {
        if std::mem::replace(&mut self.captains[seat].heading, heading) != heading {
            self.show_ship(seat, room);
        }
        room.tell(seat, self.captains[seat].location());
    }

    pub(super) fn start_move(
        &mut self,
        seat: SeatId,
        cells: u32,
        room: &mut Room,
    ) -> Result<Progress, Refusal> {
        match self.captains[seat].vitals {
            Vitals { shields_up: true, .. } => {
                refuse(Code::Rule, "shields are up; lower them to move")
            }
            Vitals { fuel: 0, .. } => refuse(Code::Rule, "no fuel is left"),
            _ => {
                self.spend_action(room);
                Ok(self.fly(seat, cells, room))
            }
        }
    }

    /// Goes on with a move for as long as the ship is ready.
    pub(super) fn fly(&mut self, seat: SeatId, mut cells_left: u32, room: &mut Room) -> Progress {
        self.captains[seat].task = None;
        while cells_left > 0 && !self.round.is_over() {
            let captain = &mut self.captains[seat];
            if captain.ready > room.now {
                captain.task = Some(Task::Moving { cells_left });
                return Progress::WaitUntil(captain.ready);
            }
            let next = captain.place.step(captain.heading);
            if self.universe.ship_at(next).is_some() {
                break;
            }
            captain.vitals.fuel -= 1;
            let is_last = captain.vitals.fuel == 0 || self.universe.chart.is_solid(next);
            cells_left = if is_last { 0 } else { cells_left - 1 };
            self.occupy(seat, tuning::CELL_TIME, room);
            self.arrive(seat, next, room);
        }
        self.report_location(seat, room)
    }

    pub(super) fn hyperspace(
        &mut self,
        seat: SeatId,
        room: &mut Room,
    ) -> Result<Progress, Refusal> {
        if self.captains[seat].vitals.fuel < HYPERSPACE_FUEL {
            return refuse(Code::Rule, "hyperspace takes 5 fuel pods");
        }
        if self.captains[seat].task.take().is_none() {
            self.occupy(seat, tuning::HYPERSPACE_TIME, room);
        }
        let captain = &mut self.captains[seat];
        if captain.ready > room.now {
            captain.task = Some(Task::Charging);
            self.show_ship(seat, room);
            return Ok(Progress::WaitUntil(self.captains[seat].ready));
        }
        captain.vitals.fuel -= HYPERSPACE_FUEL;
        let landing = self
            .universe
            .random_where(&mut self.dice, |place| self.universe.ship_at(place).is_none());
        self.warp(seat, landing, room);
        self.end_turn(seat, room);
        Ok(self.report_location(seat, room))
    }

    fn report_location(&self, seat: SeatId, room: &mut Room) -> Progress {
        if let Ok(captain) = self.flying(seat) {
            room.tell(seat, captain.location());
        }
        Progress::Done
    }

    fn warp(&mut self, seat: SeatId, to: Place, room: &mut Room) {
        let from = self.captains[seat].place;
        self.show_near(from, room, |_| Event::Warp(from));
        self.arrive(seat, to, room);
        self.show_near(to, room, |_| Event::Warp(to));
    }

    /// Brings a ship to a cell that has none, where whatever is there takes effect.
    fn arrive(&mut self, seat: SeatId, place: Place, room: &mut Room) {
        let from = std::mem::replace(&mut self.captains[seat].place, place);
        self.universe.lift_ship(from);
        self.universe.put_ship(seat, place);
        self.show_move(seat, from, room);
        match self.universe.chart.at(place) {
            None => {}
            Some(Thing::Star) => self.destroy(seat, Cause::Star, room),
            Some(Thing::Treasure) => self.collect(seat, place, room),
            Some(Thing::BlackHole) => {
                let elsewhere = self.universe.random_empty(&mut self.dice);
                self.warp(seat, elsewhere, room);
            }
            Some(Thing::Planet) => {
                self.captains[seat].vitals = self.captains[seat].vitals.restocked();
                self.occupy(seat, tuning::LANDING_TIME, room);
                self.end_turn(seat, room);
            }
        }
        self.show_gauges(seat, room);
    }

    fn collect(&mut self, seat: SeatId, place: Place, room: &mut Room) {
        let elsewhere = self.universe.random_empty(&mut self.dice);
        for (place, thing) in [(place, None), (elsewhere, Some(Thing::Treasure))] {
            self.universe.chart.set(place, thing);
            self.show_near(place, room, |_| Event::Gold(place, thing.is_some()));
        }
        let worth = self.dice.between(tuning::LEAST_TREASURE, tuning::MOST_TREASURE);
        self.gain(seat, worth.unsigned_abs(), room);
    }

    /// Puts a returning captain's ship back where it was, if it can be, or else a new one.
    pub(super) fn put_on_board(&mut self, seat: SeatId, room: &mut Room) {
        if self.captains[seat].vitals.life == 0 {
            let place = self.starting_place();
            let captain = &mut self.captains[seat];
            captain.place = place;
            captain.heading = self.dice.choose(Heading::ALL).unwrap_or(Heading::North);
            captain.vitals = Vitals { treasure: captain.vitals.treasure, ..Vitals::FULL };
        }
        let captain = &mut self.captains[seat];
        let universe = &self.universe;
        let is_free = |place| {
            universe.ship_at(place).is_none()
                && matches!(universe.chart.at(place), None | Some(Thing::Planet))
        };
        if !is_free(captain.place) {
            let mut beside = Heading::ALL.iter().map(|&heading| captain.place.step(heading));
            captain.place = beside
                .find(|&place| universe.is_empty(place))
                .unwrap_or_else(|| universe.random_empty(&mut self.dice));
        }
        captain.on_board = true;
        let place = captain.place;
        self.universe.put_ship(seat, place);
        self.new_ships.cancel(seat);
        self.show_move(seat, place, room);
        self.show_gauges(seat, room);
        self.ships_moved(room);
    }

    pub(super) fn send_new_ship(&mut self, seat: SeatId, room: &mut Room) {
        self.put_on_board(seat, room);
        self.report_location(seat, room);
        self.mark_unsaved(room);
    }

    pub(super) fn lift(&mut self, seat: SeatId, room: &mut Room) {
        let captain = &mut self.captains[seat];
        if std::mem::take(&mut captain.on_board) {
            let place = captain.place;
            self.universe.lift_ship(place);
            self.show_near(place, room, |room| Event::Gone(room.name(seat)));
            self.ships_moved(room);
        }
    }

    /// In a small game, near enough to another ship to meet it, but out of everyone's range.
    fn starting_place(&mut self) -> Place {
        const TRIES: usize = 100;
        let ships = self
            .captains
            .iter()
            .filter(|(_, captain)| captain.on_board)
            .map(|(_, captain)| captain.place);
        let others: Vec<Place> = if self.is_small() { ships.collect() } else { Vec::new() };
        for _ in 0..TRIES {
            let Some(other) = self.dice.choose(&others) else { break };
            let mut offset = || self.dice.between(-tuning::START_WITHIN, tuning::START_WITHIN);
            let place = other.shifted(offset(), offset());
            if self.universe.is_empty(place)
                && others.iter().all(|it| it.distance(place) > tuning::TORPEDO_RANGE)
            {
                return place;
            }
        }
        self.universe.random_empty(&mut self.dice)
    }

    /// Cuts short the order under way, and has its request answered.
    pub(super) fn interrupt(&mut self, seat: SeatId, room: &mut Room) {
        let captain = &mut self.captains[seat];
        captain.task = match captain.task {
            Some(Task::Moving { .. }) => Some(Task::Moving { cells_left: 0 }),
            Some(Task::Charging) | None => None,
        };
        room.wake(seat);
    }
}
