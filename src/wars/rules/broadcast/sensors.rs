//! Telling each viewer what changes round the ship that it follows.
//!
//! The news of a ship that does too much is *held*. Its own player is still answered at once, and
//! the others are told only how the ship stands, many times a second.

use std::fmt::{Display, Write};

use super::viewers::Viewers;
use crate::base::{IdMap, Pace, Time, Timers};
use crate::host::Priority;
use crate::host::room::{Room, SeatId};
use crate::wars::chart::Thing;
use crate::wars::protocol::Event;
use crate::wars::report::{Hull, Report};
use crate::wars::rules::state::{PlayerId, World};
use crate::wars::space::{Place, Sector, is_sensed, sensed_from};
use crate::wars::tuning;
use crate::wire::UserState;
use crate::wire::protocol::Event as HostEvent;

/// What the others were last told of a player.
#[derive(Clone, Copy, Default)]
struct Shown {
    /// Where the ship is, if they believe that it is on the board.
    sector: Option<Sector>,
    /// `None` if they have not heard of the player at all.
    state: Option<UserState>,
    /// The rank, and the number of captains, in a game that is too large for the board.
    rank: Option<(u32, u32)>,
}

#[derive(Default)]
pub struct Sensors {
    pub viewers: Viewers,
    shown: IdMap<PlayerId, Shown>,
    /// When the others are next told of each ship whose news is held.
    pub held: Timers<PlayerId>,
}

fn add_line(lines: &mut String, event: impl Display) {
    // Writing to a String cannot fail.
    let _ = writeln!(lines, "{event}");
}

/// The event is not even written out unless someone is to hear it.
pub fn tell(seats: impl IntoIterator<Item = SeatId>, event: impl Display, room: &mut Room) {
    let mut seats = seats.into_iter().peekable();
    if seats.peek().is_some() {
        room.tell_many(seats, format!("{event}\n").as_bytes(), Priority::Soon);
    }
}

impl Sensors {
    /// `state` is what the others already know of the player.
    pub fn add_player(&mut self, id: PlayerId, state: Option<UserState>) {
        self.shown.insert(id, Shown { state, ..Shown::default() });
    }

    pub fn remove_player(&mut self, id: PlayerId, world: &World, room: &mut Room) {
        if self.shown[id].state.is_some() {
            announce_user(id, UserState::Gone, world, room);
        }
        self.viewers.release_followers(id);
    }

    pub fn add_viewer(&mut self, seat: SeatId, world: &World, room: &mut Room) {
        self.viewers.add(seat);
        if let Some(id) = world.players.in_seat(seat) {
            self.follow(seat, id, world, room);
        }
    }

    pub fn has_shown(&self, id: PlayerId) -> bool {
        self.shown[id].sector.is_some()
    }

    /// The player's seat, if it gets live events.
    pub fn own_viewer(&self, id: PlayerId, world: &World) -> Option<SeatId> {
        world.players[id].seat.filter(|&seat| self.viewers.contains(seat))
    }

    /// Whether anyone but this player gets live events.
    pub fn has_onlookers(&self, id: PlayerId, world: &World) -> bool {
        self.viewers.len() > usize::from(self.own_viewer(id, world).is_some())
    }

    pub fn is_held(&self, id: PlayerId) -> bool {
        self.held.due(id).is_some()
    }

    /// Tells the others how a ship stands whose news is no longer held.
    pub fn catch_up(&mut self, id: PlayerId, world: &World, room: &mut Room) {
        self.show_ship(id, world, room);
        self.show_hull(id, world, room);
        self.show_gauges(id, world, room);
        self.show_user(id, world, room);
        self.assign_idle_spectators(world, room);
    }

    /// Tells every viewer that senses `place`.
    pub fn show_near(&self, place: Place, event: impl Display, room: &mut Room) {
        if self.viewers.len() > 0 {
            tell(self.viewers.sensing(place.sector()), event, room);
        }
    }

    pub fn show_to_followers(&self, id: PlayerId, event: impl Display, room: &mut Room) {
        tell(self.viewers.followers(id).iter().copied(), event, room);
    }

    /// Whether the others are spared this ship's missed shots, jumps and mishaps. At the paces
    /// where those take time or actions they are few, and a flood must not hide them.
    pub fn are_flashes_hidden(&self, id: PlayerId, world: &World) -> bool {
        world.options.pace == Pace::Free && self.is_held(id)
    }

    /// Shows something that a ship did at a place, and that leaves no trace for others to know of.
    pub fn show_flash(&self, by: PlayerId, at: Place, what: Event, world: &World, room: &mut Room) {
        if !self.are_flashes_hidden(by, world) {
            self.show_near(at, what, room);
        } else if let Some(own) = self.own_viewer(by, world) {
            room.tell(own, what);
        }
    }

    /// The viewers whose sensors go where the ship goes, and who are to be told of it now.
    fn followers_to_tell(&self, id: PlayerId, world: &World) -> impl Iterator<Item = SeatId> {
        let (is_held, own) = (self.is_held(id), world.players[id].seat);
        let followers = if is_held { &[] } else { self.viewers.followers(id) };
        let followers = followers.iter().copied().filter(|&it| !self.viewers.hears_field(it));
        followers.chain(own.filter(|&seat| is_held && self.viewers.contains(seat)))
    }

    /// Shows how a ship stands to those who sense it, and tells those who have lost sight of it.
    pub fn show_ship(&mut self, id: PlayerId, world: &World, room: &mut Room) {
        let player = &world.players[id];
        let centre = player.place.sector();
        let followers = self.followers_to_tell(id, world);
        let behind = followers.filter(|&it| self.viewers.centre(it) != Some(centre)).collect();
        self.move_sensors(behind, centre, world, room);
        let gone = || Event::Gone(player.name.clone());
        let ship = || Event::Ship(player.name.clone(), player.sighting());
        if self.is_held(id) {
            if let Some(own) = self.own_viewer(id, world) {
                room.tell(own, if player.is_on_board { ship() } else { gone() });
            }
            return;
        }
        let sector = player.sector_on_board();
        let last_seen = std::mem::replace(&mut self.shown[id].sector, sector);
        if let Some(last_seen) = last_seen.filter(|&it| Some(it) != sector) {
            let still_senses = |centre| sector.is_some_and(|sector| is_sensed(centre, sector));
            let left_behind = sensed_from(last_seen).filter(|&centre| !still_senses(centre));
            let of_the_field = self.viewers.of_the_field().filter(|_| sector.is_none());
            let viewers = self.viewers.centred_in(left_behind).chain(of_the_field);
            tell(viewers, gone(), room);
        }
        if player.is_on_board {
            self.show_near(player.place, ship(), room);
        }
        // Those who have only just come to sense the ship take it to be whole.
        if last_seen != sector && world.hull(id, room.now) != Hull::WHOLE {
            self.show_hull(id, world, room);
        }
    }

    pub fn show_hull(&self, id: PlayerId, world: &World, room: &mut Room) {
        let player = &world.players[id];
        if !player.is_on_board {
            return;
        }
        let report = Report::Hull(player.name.clone(), world.hull(id, room.now));
        if self.is_held(id) {
            tell(self.own_viewer(id, world), report, room);
        } else {
            self.show_near(player.place, report, room);
        }
    }

    pub fn show_gauges(&self, id: PlayerId, world: &World, room: &mut Room) {
        let player = &world.players[id];
        let followers = self.followers_to_tell(id, world);
        let followers: Vec<_> = followers.filter(|&it| room.seat(it).gets_gauges).collect();
        if !followers.is_empty() {
            let line = format!("{}\n", Event::Gauges(player.vitals));
            room.tell_many(followers, line.as_bytes(), Priority::Now);
        }
        for viewer in self.viewers.of_the_field().filter(|_| !self.is_held(id)) {
            if room.seat(viewer).gets_gauges {
                room.tell(viewer, Report::Supplies(player.name.clone(), player.vitals));
            }
        }
    }

    /// The board tells a small game its ranks. One that has just become small is told that it has.
    pub fn show_rank(&mut self, id: PlayerId, rank: u32, of: u32, room: &mut Room) {
        let news = (of as usize > tuning::SMALL_GAME).then_some((rank, of));
        if std::mem::replace(&mut self.shown[id].rank, news) != news {
            self.show_to_followers(id, Report::Rank { rank, of }, room);
        }
    }

    /// Tells everyone whether the player is here or away, if that has changed.
    pub fn show_user(&mut self, id: PlayerId, world: &World, room: &mut Room) {
        let state = if world.players[id].is_away(room) { UserState::Away } else { UserState::Busy };
        if !self.is_held(id) && self.shown[id].state.replace(state) != Some(state) {
            announce_user(id, state, world, room);
        }
    }

    pub fn tell_users(&self, seat: SeatId, world: &World, room: &mut Room) {
        let others = world.players.iter().filter(|(_, other)| other.seat != Some(seat));
        for (id, other) in others.take(tuning::SMALL_GAME) {
            if let Some(state) = self.shown[id].state {
                room.tell(seat, HostEvent::User(other.name.clone(), state));
            }
        }
    }

    /// Centres these viewers' sensors anew, and tells them what has come into range.
    fn move_sensors(&mut self, mut seats: Vec<SeatId>, to: Sector, world: &World, room: &mut Room) {
        // Those who come from the same sector are told the same, so a crowd shares one survey.
        seats.sort_by_key(|&seat| self.viewers.centre(seat).map(Sector::index));
        for group in seats.chunk_by(|&a, &b| self.viewers.centre(a) == self.viewers.centre(b)) {
            let old = self.viewers.centre(group[0]);
            let new = sensed_from(to).filter(|&it| old.is_none_or(|old| !is_sensed(old, it)));
            let lines = format!("{}\n{}", Event::Near(to), self.survey(new, world, room.now));
            room.tell_many(group.iter().copied(), lines.as_bytes(), Priority::Now);
        }
        for seat in seats {
            self.viewers.set_centre(seat, Some(to));
        }
    }

    /// A line for each treasure and ship in the sectors, and then the hulls of those ships.
    fn survey(&self, sectors: impl Iterator<Item = Sector>, world: &World, now: Time) -> String {
        let mut lines = String::new();
        let mut hulls = String::new();
        for sector in sectors {
            for place in Place::all_in(sector) {
                if world.universe.chart.at(place) == Some(Thing::Treasure) {
                    add_line(&mut lines, Event::Gold(place, true));
                }
                let Some(id) = world.universe.ship_at(place) else { continue };
                let player = &world.players[id];
                // A ship whose news is held may move on again, and only those who sense where it
                // was last seen would hear of that.
                if !self.is_held(id) || self.shown[id].sector == Some(sector) {
                    add_line(&mut lines, Event::Ship(player.name.clone(), player.sighting()));
                    let hull = world.hull(id, now);
                    if hull != Hull::WHOLE {
                        add_line(&mut hulls, Report::Hull(player.name.clone(), hull));
                    }
                }
            }
        }
        lines + &hulls
    }

    /// From here on, the spectator is told of the whole universe.
    pub fn show_field(&mut self, seat: SeatId, world: &World, room: &mut Room) {
        if self.viewers.hears_field(seat) {
            return;
        }
        self.viewers.open_field_to(seat);
        let mut lines = format!("{}\n", Report::Whole);
        lines += &self.survey(Sector::all(), world, room.now);
        for (_, player) in world.players.iter().filter(|_| room.seat(seat).gets_gauges) {
            add_line(&mut lines, Report::Supplies(player.name.clone(), player.vitals));
        }
        room.tell_bytes(seat, lines.as_bytes(), Priority::Now);
    }

    /// Tells every viewer its surroundings in a new universe, once all the ships are in place. Each
    /// sector is surveyed once for all who sense it, which is far less work in a crowd.
    pub fn show_new_universe(&mut self, world: &World, room: &mut Room) {
        self.viewers.forget_centres();
        for (id, player) in world.players.iter() {
            self.shown[id].sector = player.sector_on_board();
            for viewer in self.viewers.followers(id).to_vec() {
                if !self.viewers.hears_field(viewer) {
                    self.viewers.set_centre(viewer, Some(player.place.sector()));
                    room.tell(viewer, Event::Near(player.place.sector()));
                }
            }
        }
        for sector in Sector::all().filter(|&it| self.viewers.sensing(it).next().is_some()) {
            let lines = self.survey([sector].into_iter(), world, room.now);
            room.tell_many(self.viewers.sensing(sector), lines.as_bytes(), Priority::Soon);
        }
    }

    pub fn follow(&mut self, viewer: SeatId, subject: PlayerId, world: &World, room: &mut Room) {
        let player = &world.players[subject];
        self.viewers.follow(viewer, subject);
        if player.seat != Some(viewer) {
            room.tell(viewer, Event::Follow(player.name.clone()));
        }
        if !self.viewers.hears_field(viewer) {
            if self.viewers.centre(viewer) != Some(player.place.sector()) {
                self.move_sensors(vec![viewer], player.place.sector(), world, room);
            }
            if room.seat(viewer).gets_gauges {
                room.tell(viewer, Event::Gauges(player.vitals));
            }
        }
        if let Some((rank, of)) = self.shown[subject].rank {
            room.tell(viewer, Report::Rank { rank, of });
        }
    }

    /// Prefers a player who is here, and a person to a bot. In a crowd it tries only the first few.
    pub fn assign_idle_spectators(&mut self, world: &World, room: &mut Room) {
        for viewer in self.viewers.idle() {
            let announced = world.players.iter().filter(|&(id, _)| self.shown[id].state.is_some());
            let best = announced
                .take(tuning::SMALL_GAME)
                .min_by_key(|&(id, player)| (!world.takes_part(id, room), player.name.is_bot()));
            let Some((subject, _)) = best else { return };
            self.follow(viewer, subject, world, room);
        }
    }
}

/// Only in a small game, since in a crowd these events would outnumber all others.
fn announce_user(id: PlayerId, state: UserState, world: &World, room: &mut Room) {
    if world.is_small() {
        room.announce(HostEvent::User(world.players[id].name.clone(), state));
    }
}
