//! Live events: telling each client that sent `hi` what changes round the ship it follows.
//!
//! Viewers are filed by sector, so an event costs only those in range of it, and nothing at all
//! among classic clients.

use std::collections::BTreeSet;

use super::Arena;
use crate::base::name::Name;
use crate::base::slab::IdMap;
use crate::host::outbox::Priority;
use crate::host::request::{Code, Refusal, refuse};
use crate::host::room::{Room, SeatId};
use crate::wars::chart::Thing;
use crate::wars::protocol::Event;
use crate::wars::space::{Place, Sector, is_sensed, sensed_from};
use crate::wars::tuning;

#[derive(Clone, Copy, Debug, Default)]
struct Viewer {
    /// A captain follows their own ship.
    subject: Option<SeatId>,
    centre: Option<Sector>,
}

#[derive(Debug)]
pub struct Sensors {
    viewers: IdMap<SeatId, Viewer>,
    by_centre: Vec<Vec<SeatId>>,
    by_subject: IdMap<SeatId, Vec<SeatId>>,
    /// Spectators with no ship to follow.
    idle: BTreeSet<SeatId>,
}

impl Default for Sensors {
    fn default() -> Self {
        let (viewers, by_subject, idle) = Default::default();
        Self { viewers, by_centre: vec![Vec::new(); Sector::COUNT], by_subject, idle }
    }
}

impl Sensors {
    fn followers(&self, subject: SeatId) -> &[SeatId] {
        self.by_subject.get(subject).map_or(&[], Vec::as_slice)
    }

    fn set_centre(&mut self, viewer: SeatId, centre: Option<Sector>) -> Option<Sector> {
        let old = std::mem::replace(&mut self.viewers[viewer].centre, centre);
        old.inspect(|old| self.by_centre[old.index()].retain(|&it| it != viewer));
        centre.inspect(|centre| self.by_centre[centre.index()].push(viewer));
        old
    }

    fn set_subject(&mut self, viewer: SeatId, subject: Option<SeatId>) {
        let old = std::mem::replace(&mut self.viewers[viewer].subject, subject);
        if let Some(followers) = old.and_then(|old| self.by_subject.get_mut(old)) {
            followers.retain(|&it| it != viewer);
        }
        if let Some(subject) = subject {
            let mut followers = self.by_subject.remove(subject).unwrap_or_default();
            followers.push(viewer);
            self.by_subject.insert(subject, followers);
        }
        self.idle.remove(&viewer);
    }

    /// Tells the viewers centred in any of `centres`.
    fn tell(
        &self,
        centres: impl Iterator<Item = Sector>,
        room: &mut Room,
        event: impl FnOnce(&Room) -> Event,
    ) {
        if self.viewers.len() == 0 {
            return;
        }
        let line = format!("{}\n", event(room));
        for centre in centres {
            for &viewer in &self.by_centre[centre.index()] {
                room.tell_bytes(viewer, line.as_bytes(), Priority::Soon);
            }
        }
    }
}

impl Arena {
    pub(super) fn show_near(
        &self,
        place: Place,
        room: &mut Room,
        event: impl FnOnce(&Room) -> Event,
    ) {
        self.sensors.tell(sensed_from(place.sector()), room, event);
    }

    pub(super) fn show_ship(&self, seat: SeatId, room: &mut Room) {
        let sighting = self.captains[seat].sighting();
        self.show_near(sighting.place, room, |room| Event::Ship(room.name(seat), sighting));
    }

    pub(super) fn show_move(&mut self, seat: SeatId, from: Place, room: &mut Room) {
        let (from, to) = (from.sector(), self.captains[seat].place.sector());
        self.centre_followers(seat, room);
        if from != to {
            let left_behind = sensed_from(from).filter(|&centre| !is_sensed(centre, to));
            self.sensors.tell(left_behind, room, |room| Event::Gone(room.name(seat)));
            self.ships_moved(room);
        }
        self.show_ship(seat, room);
    }

    pub(super) fn show_gauges(&self, seat: SeatId, room: &mut Room) {
        for &viewer in self.sensors.followers(seat) {
            room.tell(viewer, Event::Gauges(self.captains[seat].vitals));
        }
    }

    pub(super) fn centre_followers(&mut self, subject: SeatId, room: &mut Room) {
        for viewer in self.sensors.followers(subject).to_vec() {
            self.centre_sensors(viewer, self.captains[subject].place.sector(), room);
        }
    }

    /// Tells what has come into range.
    fn centre_sensors(&mut self, viewer: SeatId, centre: Sector, room: &mut Room) {
        if self.sensors.viewers[viewer].centre == Some(centre) {
            return;
        }
        let old = self.sensors.set_centre(viewer, Some(centre));
        room.tell(viewer, Event::Near(centre));
        let fresh =
            sensed_from(centre).filter(|&sector| !old.is_some_and(|old| is_sensed(old, sector)));
        for place in fresh.flat_map(Place::all_in) {
            if self.universe.chart.at(place) == Some(Thing::Treasure) {
                room.tell(viewer, Event::Gold(place, true));
            }
            if let Some(ship) = self.universe.ship_at(place) {
                room.tell(viewer, Event::Ship(room.name(ship), self.captains[ship].sighting()));
            }
        }
    }

    fn follow(&mut self, viewer: SeatId, subject: SeatId, room: &mut Room) {
        self.sensors.set_subject(viewer, Some(subject));
        if viewer != subject {
            room.tell(viewer, Event::Follow(room.name(subject)));
        }
        self.centre_sensors(viewer, self.captains[subject].place.sector(), room);
        room.tell(viewer, Event::Gauges(self.captains[subject].vitals));
    }

    pub(super) fn look(
        &mut self,
        viewer: SeatId,
        name: &Name,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        if self.captains.get(viewer).is_some() || self.sensors.viewers.get(viewer).is_none() {
            return refuse(Code::State, "only a spectator who sent hi can follow a ship");
        }
        match room.find(name.as_str()).filter(|&seat| self.captains.get(seat).is_some()) {
            Some(subject) => self.follow(viewer, subject, room),
            None => return refuse(Code::Arg, format!("no captain is called {name}")),
        }
        Ok(())
    }

    pub(super) fn switch_on_sensors(&mut self, seat: SeatId, room: &mut Room) {
        self.sensors.viewers.insert(seat, Viewer::default());
        match self.captains.get(seat) {
            Some(_) => self.follow(seat, seat, room),
            None => drop(self.sensors.idle.insert(seat)),
        }
    }

    pub(super) fn switch_off_sensors(&mut self, seat: SeatId) {
        if self.sensors.viewers.get(seat).is_some() {
            self.sensors.set_centre(seat, None);
            self.sensors.set_subject(seat, None);
            self.sensors.viewers.remove(seat);
            self.bulletin.radars.remove(&seat);
        }
    }

    /// For a new universe, of which nobody has been told anything.
    pub(super) fn blank_sensors(&mut self) {
        for viewer in self.sensors.viewers.ids() {
            self.sensors.set_centre(viewer, None);
        }
    }

    pub(super) fn release_followers(&mut self, subject: SeatId, room: &mut Room) {
        for viewer in self.sensors.by_subject.remove(subject).unwrap_or_default() {
            self.sensors.set_subject(viewer, None);
            self.sensors.idle.insert(viewer);
        }
        self.assign_idle_spectators(room);
    }

    /// A person is more fun to watch than a bot, but not worth a search through a crowd.
    pub(super) fn assign_idle_spectators(&mut self, room: &mut Room) {
        let dullness = |&seat: &SeatId| (room.seat(seat).is_away(), room.seat(seat).name.is_bot());
        let candidates = self.captains.iter().map(|(seat, _)| seat).take(tuning::SMALL_GAME);
        if let Some(subject) = candidates.min_by_key(dullness) {
            for viewer in std::mem::take(&mut self.sensors.idle) {
                self.follow(viewer, subject, room);
            }
        }
    }
}
