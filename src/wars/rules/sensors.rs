//! Live events: telling each viewer what changes round the ship that it follows.

use std::fmt::Write;

use super::WarsReferee;
use super::players::PlayerId;
use crate::base::name::Name;
use crate::host::outbox::Priority;
use crate::host::room::{Room, SeatId};
use crate::wars::chart::Thing;
use crate::wars::protocol::Event;
use crate::wars::report::{Hull, Report};
use crate::wars::space::{Place, Sector, is_sensed, sensed_from};
use crate::wars::tuning;
use crate::wire::request::{Code, Refusal, refuse};

/// The lines that tell what is in some sectors.
#[derive(Default)]
struct Survey {
    events: String,
    reports: String,
}

// Writing to a String cannot fail.
impl Survey {
    fn add(&mut self, event: Event) {
        let _ = writeln!(self.events, "{event}");
    }

    fn add_report(&mut self, report: Report) {
        let _ = writeln!(self.reports, "{report}");
    }
}

impl WarsReferee {
    fn tell_viewers(&self, viewers: impl Iterator<Item = SeatId>, event: Event, room: &mut Room) {
        if self.viewers.len() > 0 {
            room.tell_many(viewers, format!("{event}\n").as_bytes(), Priority::Soon);
        }
    }

    /// Tells every viewer that senses `place`.
    pub(super) fn show_near(&self, place: Place, event: Event, room: &mut Room) {
        let near = self.viewers.centred_in(sensed_from(place.sector()));
        self.tell_viewers(near.chain(self.viewers.of_the_field()), event, room);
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
            self.near_followers(id)
        }
    }

    /// The followers whose sensors go where the ship goes.
    fn near_followers(&self, id: PlayerId) -> Vec<SeatId> {
        let followers = self.viewers.followers(id).iter().copied();
        followers.filter(|&viewer| !self.viewers.hears_field(viewer)).collect()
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
            let of_the_field = self.viewers.of_the_field().filter(|_| sector.is_none());
            let viewers = self.viewers.centred_in(left_behind).chain(of_the_field);
            self.tell_viewers(viewers, gone(), room);
        }
        if player.is_on_board {
            self.show_near(player.place, ship(), room);
        }
        // Those who have only just come to sense the ship take it to be whole.
        if player.seen_in != sector && self.hull_of(id, room) != Hull::WHOLE {
            self.show_hull(id, room);
        }
        self.players[id].seen_in = sector;
    }

    pub(super) fn show_gauges(&self, id: PlayerId, room: &mut Room) {
        let mut followers = self.followers_to_tell(id);
        followers.retain(|&viewer| room.seat(viewer).gets_gauges);
        if !followers.is_empty() {
            let line = format!("{}\n", Event::Gauges(self.players[id].vitals));
            room.tell_many(followers, line.as_bytes(), Priority::Now);
        }
        if !self.pacing.is_held(id) {
            let player = &self.players[id];
            for viewer in self.viewers.of_the_field() {
                if room.seat(viewer).gets_gauges {
                    room.tell(viewer, Report::Supplies(player.name.clone(), player.vitals));
                }
            }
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
            let mut survey = Survey::default();
            survey.add(Event::Near(centre));
            for sector in sensed_from(centre) {
                if old_centre.is_none_or(|old| !is_sensed(old, sector)) {
                    self.survey(sector, &mut survey, room);
                }
            }
            let viewers: Vec<_> = group.iter().map(|&(_, viewer)| viewer).collect();
            for &viewer in &viewers {
                self.viewers.set_centre(viewer, Some(centre));
            }
            self.tell_survey(&viewers, &survey, Priority::Now, room);
        }
    }

    /// Adds each treasure and ship in the sector.
    fn survey(&self, sector: Sector, survey: &mut Survey, room: &Room) {
        for place in Place::all_in(sector) {
            if self.universe.chart.at(place) == Some(Thing::Treasure) {
                survey.add(Event::Gold(place, true));
            }
            let Some(id) = self.universe.ship_at(place) else { continue };
            let player = &self.players[id];
            // A ship whose news is held may move on again, and only those who sense where it was
            // last seen would hear of that.
            if !self.pacing.is_held(id) || player.seen_in == Some(sector) {
                survey.add(Event::Ship(player.name.clone(), player.sighting()));
                let hull = self.hull_of(id, room);
                if hull != Hull::WHOLE && self.viewers.any_gets_reports() {
                    survey.add_report(Report::Hull(player.name.clone(), hull));
                }
            }
        }
    }

    fn tell_survey(
        &self,
        viewers: &[SeatId],
        survey: &Survey,
        priority: Priority,
        room: &mut Room,
    ) {
        room.tell_many(viewers.iter().copied(), survey.events.as_bytes(), priority);
        if !survey.reports.is_empty() {
            let readers = viewers.iter().copied().filter(|&it| self.viewers.gets_reports(it));
            room.tell_many(readers, survey.reports.as_bytes(), priority);
        }
    }

    /// From here on, the spectator is told of the whole universe.
    pub(super) fn show_field(&mut self, viewer: SeatId, room: &mut Room) -> Result<(), Refusal> {
        if self.players.in_seat(viewer).is_some() || !self.viewers.gets_reports(viewer) {
            return refuse(Code::State, "only a spectator who sent hi:2 can hear the whole field");
        }
        if self.viewers.hears_field(viewer) {
            return Ok(());
        }
        self.viewers.open_field_to(viewer);
        room.tell(viewer, Report::Whole);
        let mut survey = Survey::default();
        for sector in Sector::all() {
            self.survey(sector, &mut survey, room);
        }
        for (_, player) in self.players.iter().filter(|_| room.seat(viewer).gets_gauges) {
            survey.add_report(Report::Supplies(player.name.clone(), player.vitals));
        }
        self.tell_survey(&[viewer], &survey, Priority::Now, room);
        Ok(())
    }

    /// Tells every viewer its surroundings in a new universe, once all the ships are in place. Each
    /// sector is surveyed once for all who sense it, which is far less work in a crowd.
    pub(super) fn show_new_universe(&mut self, room: &mut Room) {
        self.viewers.forget_centres();
        for id in self.players.ids() {
            let player = &mut self.players[id];
            player.seen_in = player.sector_on_board();
            let centre = player.place.sector();
            for viewer in self.near_followers(id) {
                self.viewers.set_centre(viewer, Some(centre));
                room.tell(viewer, Event::Near(centre));
            }
        }
        for sector in Sector::all() {
            let near = self.viewers.centred_in(sensed_from(sector));
            let viewers: Vec<_> = near.chain(self.viewers.of_the_field()).collect();
            if !viewers.is_empty() {
                let mut survey = Survey::default();
                self.survey(sector, &mut survey, room);
                self.tell_survey(&viewers, &survey, Priority::Soon, room);
            }
        }
        self.ships_moved(room);
    }

    fn follow(&mut self, viewer: SeatId, subject: PlayerId, room: &mut Room) {
        self.viewers.follow(viewer, subject);
        if self.players.in_seat(viewer) != Some(subject) {
            room.tell(viewer, Event::Follow(self.players[subject].name.clone()));
        }
        if !self.viewers.hears_field(viewer) {
            self.move_sensors(&[viewer], self.players[subject].place.sector(), room);
            if room.seat(viewer).gets_gauges {
                room.tell(viewer, Event::Gauges(self.players[subject].vitals));
            }
        }
        if let Some((rank, of)) = self.players[subject].told_rank
            && self.viewers.gets_reports(viewer)
        {
            room.tell(viewer, Report::Rank { rank, of });
        }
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
        self.viewers.add(seat, room.seat(seat).is_greeted());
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
            .min_by_key(|&(id, player)| (!self.takes_part(id, room), player.name.is_bot()));
        if let Some((subject, _)) = best {
            for viewer in self.viewers.idle() {
                self.follow(viewer, subject, room);
            }
        }
    }
}
