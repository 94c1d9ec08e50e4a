//! Ships on the move, and what they run into.

use super::WarsReferee;
use super::mode::ScoringEvent;
use super::players::{PlayerId, Task};
use crate::host::referee::Progress;
use crate::host::room::Room;
use crate::wars::chart::Thing;
use crate::wars::protocol::{Cause, Event};
use crate::wars::ship::HYPERSPACE_FUEL;
use crate::wars::space::{Heading, Place};
use crate::wars::tuning;
use crate::wire::request::{Code, Refusal, refuse};

impl WarsReferee {
    pub(super) fn turn_ship(&mut self, id: PlayerId, heading: Heading, room: &mut Room) {
        if self.players[id].heading != heading {
            self.players[id].heading = heading;
            self.show_ship(id, room);
        }
        self.report_location(id, room);
    }

    pub(super) fn start_move(
        &mut self,
        id: PlayerId,
        cells: u32,
        room: &mut Room,
    ) -> Result<Progress, Refusal> {
        let vitals = self.players[id].vitals;
        if vitals.shields_up {
            return refuse(Code::Rule, "shields are up; lower them to move");
        }
        if vitals.fuel == 0 {
            return refuse(Code::Rule, "no fuel is left");
        }
        self.note_action(id, room);
        self.spend_action(room);
        Ok(self.fly(id, cells, room))
    }

    /// Moves a cell at a time, until the move is over or the ship has to wait for its next cell.
    pub(super) fn fly(&mut self, id: PlayerId, mut cells_left: u32, room: &mut Room) -> Progress {
        self.players[id].task = None;
        while cells_left > 0 && !self.round.is_over() {
            let player = &mut self.players[id];
            if player.ready_at > room.now {
                player.task = Some(Task::Moving { cells_left });
                return Progress::WaitUntil(player.ready_at);
            }
            let next = player.place.step(player.heading);
            if self.universe.ship_at(next).is_some() {
                break;
            }
            player.vitals.fuel -= 1;
            let ends_the_move = player.vitals.fuel == 0 || self.universe.chart.is_solid(next);
            cells_left = if ends_the_move { 0 } else { cells_left - 1 };
            let leads = self.leader() == Some(id);
            let time = if leads { tuning::LEADERS_CELL_TIME } else { tuning::CELL_TIME };
            self.keep_busy(id, time, room);
            self.arrive(id, next, room);
        }
        self.report_location(id, room);
        Progress::Done
    }

    /// At pace `live` this is called twice: to begin charging, and then to jump.
    pub(super) fn hyperspace(
        &mut self,
        id: PlayerId,
        room: &mut Room,
    ) -> Result<Progress, Refusal> {
        if self.players[id].vitals.fuel < HYPERSPACE_FUEL {
            return refuse(Code::Rule, format!("hyperspace takes {HYPERSPACE_FUEL} fuel pods"));
        }
        if !self.players[id].is_charging() {
            self.note_action(id, room);
            self.keep_busy(id, tuning::HYPERSPACE_TIME, room);
        }
        let player = &mut self.players[id];
        if player.ready_at > room.now {
            player.task = Some(Task::ChargingForHyperspace);
            self.show_ship(id, room);
            return Ok(Progress::WaitUntil(self.players[id].ready_at));
        }
        player.task = None;
        player.vitals.fuel -= HYPERSPACE_FUEL;
        let has_no_ship = |place| self.universe.ship_at(place).is_none();
        let destination = self.universe.random_where(&mut self.rng, has_no_ship);
        self.warp(id, destination, room);
        self.end_turn_of(id, room);
        self.report_location(id, room);
        Ok(Progress::Done)
    }

    /// Sends `loc`, unless the ship has been destroyed.
    pub(super) fn report_location(&self, id: PlayerId, room: &mut Room) {
        if let Ok(player) = self.flying(id) {
            player.tell(player.location(), room);
        }
    }

    fn warp(&mut self, id: PlayerId, to: Place, room: &mut Room) {
        let from = self.players[id].place;
        self.show_flash(id, from, Event::Warp(from), room);
        self.arrive(id, to, room);
        self.show_flash(id, to, Event::Warp(to), room);
    }

    /// Moves a ship to a cell that has no ship, and applies whatever else is there.
    fn arrive(&mut self, id: PlayerId, place: Place, room: &mut Room) {
        let from = self.players[id].place;
        self.players[id].place = place;
        self.universe.remove_ship(from);
        self.universe.put_ship(id, place);
        self.show_ship(id, room);
        if from.sector() != place.sector() {
            self.ships_moved(room);
        }
        match self.universe.chart.at(place) {
            None => {}
            Some(Thing::Star) => self.destroy(id, Cause::Star, room),
            Some(Thing::Treasure) => self.collect(id, place, room),
            Some(Thing::BlackHole) => {
                let elsewhere = self.universe.random_empty(&mut self.rng);
                self.warp(id, elsewhere, room);
            }
            Some(Thing::Planet) => self.land(id, room),
        }
        self.show_gauges(id, room);
    }

    /// Takes the treasure at `place`. Unless it is in a hoard, a new one appears somewhere else.
    fn collect(&mut self, id: PlayerId, place: Place, room: &mut Room) {
        self.set_treasure(place, false, room);
        let worth = if self.take_from_hoard(id, room) {
            self.keep_busy(id, tuning::LOADING_TIME, room);
            tuning::HOARD_WORTH
        } else {
            let elsewhere = self.universe.random_empty(&mut self.rng);
            self.set_treasure(elsewhere, true, room);
            tuning::stray_worth(self.pace)
        };
        self.count_live_event(id, room);
        let worth = self.rng.between(*worth.start(), *worth.end()).unsigned_abs();
        self.score(ScoringEvent::Collected { by: id, worth }, room);
    }

    /// Puts a player's ship on the board, and shows it.
    pub(super) fn put_on_board(&mut self, id: PlayerId, room: &mut Room) {
        self.place_ship(id, room);
        self.show_ship(id, room);
        self.show_gauges(id, room);
        self.ships_moved(room);
    }

    /// Puts a ship back where it was, or as near as can be. A destroyed one is replaced.
    pub(super) fn place_ship(&mut self, id: PlayerId, room: &Room) {
        if self.players[id].vitals.life == 0 {
            self.launch(id, room);
        }
        let player = &mut self.players[id];
        player.place = self.universe.resting_place_near(player.place, &mut self.rng);
        player.is_on_board = true;
        self.universe.put_ship(id, player.place);
        self.new_ships.cancel(id);
    }

    pub(super) fn send_new_ship(&mut self, id: PlayerId, room: &mut Room) {
        self.put_on_board(id, room);
        self.report_location(id, room);
        self.mark_unsaved(room);
    }

    pub(super) fn take_off_board(&mut self, id: PlayerId, room: &mut Room) {
        let player = &mut self.players[id];
        if player.is_on_board {
            player.is_on_board = false;
            self.universe.remove_ship(player.place);
            self.ships_moved(room);
        }
        self.show_ship(id, room);
    }

    pub(super) fn interrupt_all(&mut self, room: &mut Room) {
        for id in self.players.ids() {
            let was_charging = self.players[id].is_charging();
            self.interrupt(id, room);
            if was_charging {
                self.show_ship(id, room);
            }
        }
    }

    /// Cuts short the order that is under way, so that its request is answered at once.
    pub(super) fn interrupt(&mut self, id: PlayerId, room: &mut Room) {
        let player = &mut self.players[id];
        player.task = match player.task {
            Some(Task::Moving { .. }) => Some(Task::Moving { cells_left: 0 }),
            Some(Task::ChargingForHyperspace) | None => None,
        };
        if let Some(seat) = player.seat {
            room.wake(seat);
        }
    }
}
