//! Live events: telling each client that sent `hi` what changes round the ship that it follows.
//!
//! Such a client is a viewer. A player follows their own ship, and a spectator any ship. Viewers
//! are filed by sector, so an event costs work only for those in range of it.

use std::collections::BTreeSet;

use super::Arena;
use super::players::PlayerId;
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
    /// Whose ship it follows.
    subject: Option<PlayerId>,
    /// The middle of the sectors that it has been told about.
    centre: Option<Sector>,
}

#[derive(Debug)]
pub struct Sensors {
    viewers: IdMap<SeatId, Viewer>,
    by_centre: Vec<Vec<SeatId>>,
    by_subject: IdMap<PlayerId, Vec<SeatId>>,
    /// The spectators who have no ship to follow.
    idle: BTreeSet<SeatId>,
}

impl Default for Sensors {
    fn default() -> Self {
        Self {
            viewers: IdMap::default(),
            by_centre: vec![Vec::new(); Sector::COUNT],
            by_subject: IdMap::default(),
            idle: BTreeSet::new(),
        }
    }
}

impl Sensors {
    fn followers(&self, subject: PlayerId) -> &[SeatId] {
        self.by_subject.get(subject).map_or(&[], Vec::as_slice)
    }

    fn set_centre(&mut self, viewer: SeatId, centre: Option<Sector>) {
        if let Some(old) = self.viewers[viewer].centre {
            self.by_centre[old.index()].retain(|&other| other != viewer);
        }
        if let Some(new) = centre {
            self.by_centre[new.index()].push(viewer);
        }
        self.viewers[viewer].centre = centre;
    }

    fn set_subject(&mut self, viewer: SeatId, subject: Option<PlayerId>) {
        if let Some(old) = self.viewers[viewer].subject
            && let Some(followers) = self.by_subject.get_mut(old)
        {
            followers.retain(|&other| other != viewer);
        }
        if let Some(new) = subject {
            match self.by_subject.get_mut(new) {
                Some(followers) => followers.push(viewer),
                None => self.by_subject.insert(new, vec![viewer]),
            }
        }
        self.viewers[viewer].subject = subject;
        self.idle.remove(&viewer);
    }

    /// Tells the viewers that are centred in any of `centres`.
    fn tell(&self, centres: impl Iterator<Item = Sector>, event: Event, room: &mut Room) {
        if self.viewers.len() == 0 {
            return;
        }
        let line = format!("{event}\n");
        for centre in centres {
            for &viewer in &self.by_centre[centre.index()] {
                room.tell_bytes(viewer, line.as_bytes(), Priority::Soon);
            }
        }
    }
}

impl Arena {
    /// Tells every viewer that senses `place`.
    pub(super) fn show_near(&self, place: Place, event: Event, room: &mut Room) {
        self.sensors.tell(sensed_from(place.sector()), event, room);
    }

    pub(super) fn show_ship(&self, id: PlayerId, room: &mut Room) {
        let player = &self.players[id];
        self.show_near(player.place, Event::Ship(player.name.clone(), player.sighting()), room);
    }

    /// Shows a ship that has moved, and tells those whose range it has left that it is gone.
    pub(super) fn show_move(&mut self, id: PlayerId, from: Place, room: &mut Room) {
        let (from, to) = (from.sector(), self.players[id].place.sector());
        self.centre_followers(id, room);
        if from != to {
            let left_behind = sensed_from(from).filter(|&centre| !is_sensed(centre, to));
            self.sensors.tell(left_behind, Event::Gone(self.players[id].name.clone()), room);
            self.ships_moved(room);
        }
        self.show_ship(id, room);
    }

    pub(super) fn show_gauges(&self, id: PlayerId, room: &mut Room) {
        for &viewer in self.sensors.followers(id) {
            room.tell(viewer, Event::Gauges(self.players[id].vitals));
        }
    }

    pub(super) fn centre_followers(&mut self, subject: PlayerId, room: &mut Room) {
        for viewer in self.sensors.followers(subject).to_vec() {
            self.centre_sensors(viewer, self.players[subject].place.sector(), room);
        }
    }

    /// Moves a viewer's sensors, and tells it what has come into range.
    fn centre_sensors(&mut self, viewer: SeatId, centre: Sector, room: &mut Room) {
        let old_centre = self.sensors.viewers[viewer].centre;
        if old_centre == Some(centre) {
            return;
        }
        self.sensors.set_centre(viewer, Some(centre));
        room.tell(viewer, Event::Near(centre));
        let is_new = |&sector: &Sector| old_centre.is_none_or(|old| !is_sensed(old, sector));
        for place in sensed_from(centre).filter(is_new).flat_map(Place::all_in) {
            if self.universe.chart.at(place) == Some(Thing::Treasure) {
                room.tell(viewer, Event::Gold(place, true));
            }
            if let Some(id) = self.universe.ship_at(place) {
                let player = &self.players[id];
                room.tell(viewer, Event::Ship(player.name.clone(), player.sighting()));
            }
        }
    }

    fn follow(&mut self, viewer: SeatId, subject: PlayerId, room: &mut Room) {
        self.sensors.set_subject(viewer, Some(subject));
        if self.players.in_seat(viewer) != Some(subject) {
            room.tell(viewer, Event::Follow(self.players[subject].name.clone()));
        }
        self.centre_sensors(viewer, self.players[subject].place.sector(), room);
        room.tell(viewer, Event::Gauges(self.players[subject].vitals));
    }

    pub(super) fn look(
        &mut self,
        viewer: SeatId,
        name: &Name,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        if self.players.in_seat(viewer).is_some() || self.sensors.viewers.get(viewer).is_none() {
            return refuse(Code::State, "only a spectator who sent hi can follow a ship");
        }
        let seat = room.find(name.as_str());
        let Some(subject) = seat.and_then(|seat| self.players.in_seat(seat)) else {
            return refuse(Code::Arg, format!("no captain is called {name}"));
        };
        self.follow(viewer, subject, room);
        Ok(())
    }

    pub(super) fn switch_on_sensors(&mut self, seat: SeatId, room: &mut Room) {
        self.sensors.viewers.insert(seat, Viewer::default());
        if let Some(id) = self.players.in_seat(seat) {
            self.follow(seat, id, room);
        } else {
            self.sensors.idle.insert(seat);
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

    /// Forgets what each viewer has been told, since the universe is new.
    pub(super) fn blank_sensors(&mut self) {
        for viewer in self.sensors.viewers.ids() {
            self.sensors.set_centre(viewer, None);
        }
    }

    /// Finds another ship for the spectators of a player who has left.
    pub(super) fn release_followers(&mut self, subject: PlayerId, room: &mut Room) {
        for viewer in self.sensors.by_subject.remove(subject).unwrap_or_default() {
            self.sensors.set_subject(viewer, None);
            self.sensors.idle.insert(viewer);
        }
        self.assign_idle_spectators(room);
    }

    /// Prefers a player who is here, and a person to a bot. In a crowd it tries only the first few.
    pub(super) fn assign_idle_spectators(&mut self, room: &mut Room) {
        let candidates = self.players.iter().take(tuning::SMALL_GAME);
        let best =
            candidates.min_by_key(|(_, player)| (player.is_away(room), player.name.is_bot()));
        if let Some((subject, _)) = best {
            for viewer in std::mem::take(&mut self.sensors.idle) {
                self.follow(viewer, subject, room);
            }
        }
    }
}
