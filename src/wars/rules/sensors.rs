//! Live events: telling each viewer what changes round the ship that it follows.

use std::fmt::Write;

use super::Arena;
use super::players::PlayerId;
use crate::base::name::Name;
use crate::host::outbox::Priority;
use crate::host::request::{Code, Refusal, refuse};
use crate::host::room::{Room, SeatId};
use crate::wars::chart::Thing;
use crate::wars::protocol::Event;
use crate::wars::space::{Place, Sector, is_sensed, sensed_from};
use crate::wars::tuning;

impl Arena {
    fn tell_centred_in(
        &self,
        centres: impl Iterator<Item = Sector>,
        event: Event,
        room: &mut Room,
    ) {
        if self.viewers.len() > 0 {
            let line = format!("{event}\n");
            room.tell_many(self.viewers.centred_in(centres), line.as_bytes(), Priority::Soon);
        }
    }

    /// Tells every viewer that senses `place`.
    pub(super) fn show_near(&self, place: Place, event: Event, room: &mut Room) {
        self.tell_centred_in(sensed_from(place.sector()), event, room);
    }

    /// Shows something that a ship did at `place`, and that leaves no trace for others to know of.
    pub(super) fn show_flash(&self, by: PlayerId, place: Place, event: Event, room: &mut Room) {
        if !self.are_flashes_hidden(by) {
            self.show_near(place, event, room);
        } else if let Some(own) = self.own_viewer(by) {
            room.tell(own, event);
        }
    }

    /// The player's seat, if it gets live events.
    pub(super) fn own_viewer(&self, id: PlayerId) -> Option<SeatId> {
        self.players[id].seat.filter(|&seat| self.viewers.contains(seat))
    }

    /// The viewers that follow this ship and are to be told of it now.
    fn followers_to_tell(&self, id: PlayerId) -> Vec<SeatId> {
        if self.pacing.is_held(id) {
            self.own_viewer(id).into_iter().collect()
        } else {
            self.viewers.followers(id).to_vec()
        }
    }

    /// Shows how a ship stands to those who sense it, and tells those who have lost sight of it.
    pub(super) fn show_ship(&mut self, id: PlayerId, room: &mut Room) {
        let followers = self.followers_to_tell(id);
        self.move_sensors(&followers, self.players[id].place.sector(), room);
        let player = &self.players[id];
        let gone = || Event::Gone(player.name.clone());
        let ship = || Event::Ship(player.name.clone(), player.sighting());
        if self.pacing.is_held(id) {
            for own in followers {
                room.tell(own, if player.is_on_board { ship() } else { gone() });
            }
            return;
        }
        let sector = player.sector_on_board();
        if let Some(last_seen) = player.seen_in
            && sector != Some(last_seen)
        {
            let still_senses = |centre| sector.is_some_and(|sector| is_sensed(centre, sector));
            let left_behind = sensed_from(last_seen).filter(|&centre| !still_senses(centre));
            self.tell_centred_in(left_behind, gone(), room);
        }
        if player.is_on_board {
            self.show_near(player.place, ship(), room);
        }
        self.players[id].seen_in = sector;
    }

    pub(super) fn show_gauges(&self, id: PlayerId, room: &mut Room) {
        let followers = self.followers_to_tell(id);
        if !followers.is_empty() {
            let line = format!("{}\n", Event::Gauges(self.players[id].vitals));
            room.tell_many(followers, line.as_bytes(), Priority::Now);
        }
    }

    /// Centres these viewers' sensors, and tells them what has come into range.
    fn move_sensors(&mut self, viewers: &[SeatId], centre: Sector, room: &mut Room) {
        let moving = viewers.iter().map(|&viewer| (self.viewers.centre(viewer), viewer));
        let mut moving: Vec<_> = moving.filter(|&(old, _)| old != Some(centre)).collect();
        // Those who come from the same sector are told the same, so a crowd shares one survey.
        moving.sort_by_key(|&(old, _)| old.map(Sector::index));
        for group in moving.chunk_by(|one, other| one.0 == other.0) {
            let (old_centre, _) = group[0];
            let mut lines = format!("{}\n", Event::Near(centre));
            for sector in sensed_from(centre) {
                if old_centre.is_none_or(|old| !is_sensed(old, sector)) {
                    self.survey(sector, &mut lines);
                }
            }
            for &(_, viewer) in group {
                self.viewers.set_centre(viewer, Some(centre));
            }
            room.tell_many(
                group.iter().map(|&(_, viewer)| viewer),
                lines.as_bytes(),
                Priority::Now,
            );
        }
    }

    /// Adds an event to `lines` for each treasure and ship in the sector.
    fn survey(&self, sector: Sector, lines: &mut String) {
        for place in Place::all_in(sector) {
            // Writing to a String cannot fail.
            if self.universe.chart.at(place) == Some(Thing::Treasure) {
                let _ = writeln!(lines, "{}", Event::Gold(place, true));
            }
            let Some(id) = self.universe.ship_at(place) else { continue };
            let player = &self.players[id];
            // A ship whose news is held may move on again, and only those who sense where it was
            // last seen would hear of that.
            if !self.pacing.is_held(id) || player.seen_in == Some(sector) {
                let _ = writeln!(lines, "{}", Event::Ship(player.name.clone(), player.sighting()));
            }
        }
    }

    /// Tells every viewer its surroundings in a new universe, once all the ships are in place. Each
    /// sector is surveyed once for all who sense it, which is far less work in a crowd.
    pub(super) fn show_new_universe(&mut self, room: &mut Room) {
        self.viewers.forget_centres();
        for id in self.players.ids() {
            let player = &mut self.players[id];
            player.seen_in = player.sector_on_board();
            let centre = player.place.sector();
            for viewer in self.viewers.followers(id).to_vec() {
                self.viewers.set_centre(viewer, Some(centre));
                room.tell(viewer, Event::Near(centre));
            }
        }
        for sector in Sector::all() {
            let viewers: Vec<_> = self.viewers.centred_in(sensed_from(sector)).collect();
            if !viewers.is_empty() {
                let mut lines = String::new();
                self.survey(sector, &mut lines);
                room.tell_many(viewers, lines.as_bytes(), Priority::Soon);
            }
        }
        self.ships_moved(room);
    }

    fn follow(&mut self, viewer: SeatId, subject: PlayerId, room: &mut Room) {
        self.viewers.follow(viewer, subject);
        if self.players.in_seat(viewer) != Some(subject) {
            room.tell(viewer, Event::Follow(self.players[subject].name.clone()));
        }
        self.move_sensors(&[viewer], self.players[subject].place.sector(), room);
        room.tell(viewer, Event::Gauges(self.players[subject].vitals));
    }

    pub(super) fn look(
        &mut self,
        viewer: SeatId,
        name: &Name,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        if self.players.in_seat(viewer).is_some() || !self.viewers.contains(viewer) {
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
        self.viewers.add(seat);
        if let Some(id) = self.players.in_seat(seat) {
            self.follow(seat, id, room);
        }
    }

    pub(super) fn switch_off_sensors(&mut self, seat: SeatId) {
        self.viewers.remove(seat);
        self.bulletin.radars.remove(&seat);
    }

    /// Prefers a player who is here, and a person to a bot. In a crowd it tries only the first few.
    pub(super) fn assign_idle_spectators(&mut self, room: &mut Room) {
        let announced = self.players.iter().filter(|(_, player)| player.announced_as.is_some());
        let best = announced
            .take(tuning::SMALL_GAME)
            .min_by_key(|(_, player)| (player.is_away(room), player.name.is_bot()));
        if let Some((subject, _)) = best {
            for viewer in self.viewers.idle() {
                self.follow(viewer, subject, room);
            }
        }
    }
}
