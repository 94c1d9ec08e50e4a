//! Who hears of each change, in which events, and when.

mod bulletin;
mod sensors;
mod viewers;

use std::fmt::Display;

use bulletin::Bulletin;
use sensors::{Sensors, tell};

use super::change::Change;
use super::mode::ModeRules;
use super::state::players::PlayerId;
use super::state::round::{Phase, Winner};
use super::state::world::World;
use super::throttle::Throttle;
use crate::base::{Time, earliest};
use crate::host::room::{Room, SeatId};
use crate::wars::protocol::{Cause, Event};
use crate::wars::report::Report;
use crate::wire::UserState;
use crate::wire::protocol::Event as HostEvent;

#[derive(Default)]
pub struct Broadcaster {
    pub sensors: Sensors,
    pub bulletin: Bulletin,
    pub throttle: Throttle,
}

impl Broadcaster {
    pub fn send(&mut self, change: Change, world: &World, mode: &dyn ModeRules, room: &mut Room) {
        self.charge(change, world, room.now);
        let Self { sensors, bulletin, .. } = self;
        let name = |id: PlayerId| world.players[id].name.clone();
        match change {
            Change::Acting(_) | Change::Caused(..) => {}
            Change::Ship(id) => sensors.show_ship(id, world, room),
            Change::Hull(id) => sensors.show_hull(id, world, room),
            Change::Gauges(id) => sensors.show_gauges(id, world, room),
            Change::Location(id) => tell_location(id, world, room),
            Change::Scores => bulletin.schedule(room),
            Change::Warp(id, at) => sensors.show_flash(id, at, Event::Warp(at), world, room),
            Change::Shot(id, it) => sensors.show_flash(id, it.from, Event::Fire(it), world, room),
            Change::Hit { by, victim, weapon, damage, was_shielded } => {
                let (place, vitals) = (world.players[victim].place, world.players[victim].vitals);
                let outcome = match (vitals.life, was_shielded) {
                    (0, _) => "destroyed by",
                    (_, true) => "shields stopped",
                    (_, false) => "hit by",
                };
                let why = format!("{outcome} {}'s {}", name(by), weapon.name());
                tell_player(victim, Event::Damage(damage, why), world, room);
                let hit = Event::Hit { place, damage, name: name(victim), by: name(by) };
                sensors.show_near(place, hit, room);
                if was_shielded && !vitals.shields_up {
                    sensors.show_ship(victim, world, room);
                }
                if damage > 0 && vitals.life > 0 {
                    sensors.show_hull(victim, world, room);
                }
            }
            Change::Wreck { victim, cause, killer, life } => {
                if cause != Cause::Shot {
                    let why = if cause == Cause::Star { "a star" } else { "scuttling" };
                    let damage = Event::Damage(life, format!("destroyed by {why}"));
                    tell_player(victim, damage, world, room);
                }
                let (place, killer) = (world.players[victim].place, killer.map(name));
                let wreck = Event::Wreck { place, name: name(victim), cause, killer };
                if cause != Cause::Shot && sensors.are_flashes_hidden(victim, world) {
                    sensors.show_flash(victim, place, wreck, world, room);
                } else if world.is_small() {
                    room.announce(wreck);
                } else {
                    sensors.show_near(place, wreck, room);
                }
            }
            Change::Treasure(at, there) => sensors.show_near(at, Event::Gold(at, there), room),
            Change::Gained(id, amount) => tell_player(id, Event::Treasure(amount), world, room),
            Change::Lost { victim, treasure, killer } => {
                let lost = Report::Lost { treasure, killer: killer.map(name) };
                if killer.is_none() && sensors.are_flashes_hidden(victim, world) {
                    tell(sensors.own_viewer(victim, world), lost, room);
                } else {
                    sensors.show_to_followers(victim, lost, room);
                }
            }
            Change::Joined(id) => sensors.add_player(id, None),
            Change::Away(id) => sensors.show_user(id, world, room),
            Change::Leaving(id) => sensors.held.cancel(id),
            Change::Left(id) => sensors.remove_player(id, world, room),
            Change::Roster => {
                sensors.assign_idle_spectators(world, room);
                bulletin.schedule(room);
            }
            Change::Turn(id) => {
                self.publish_if_in_turn(world, mode, room);
                tell_location(id, world, room);
                room.announce(Event::Turn(name(id), world.turns.actions()));
                announce_clock(world, room);
            }
            Change::Action(id) => {
                let turn = Event::Turn(name(id), world.turns.actions());
                if world.is_small() {
                    room.announce(turn);
                } else if let Some(own) = sensors.own_viewer(id, world) {
                    // In a crowd, the others hear only whose turn it is.
                    room.tell(own, turn);
                }
            }
            // Whoever is to act must know how the last turn ended.
            Change::TurnEnded(id) if sensors.is_held(id) => {
                sensors.held.cancel(id);
                sensors.catch_up(id, world, room);
            }
            Change::TurnEnded(_) => {}
            Change::Stage => self.show_stage(world, room),
            // The pause has hidden the turn's clock.
            Change::Resumed => announce_clock(world, room),
            Change::RoundOver => {
                bulletin.publish(world, mode, sensors, room);
                self.show_stage(world, room);
                if let Some(ending) = ending(world) {
                    room.announce(ending);
                }
            }
            Change::NewRound => {
                room.announce(&world.round.opening);
                sensors.show_new_universe(world, room);
                for (id, _) in world.players.iter() {
                    sensors.show_gauges(id, world, room);
                    tell_location(id, world, room);
                }
                bulletin.schedule(room);
            }
        }
    }

    /// Charges whoever has caused a change for what others get of it. Bots are the host's own, and
    /// are never slowed or hidden.
    fn charge(&mut self, change: Change, world: &World, now: Time) {
        let (id, events) = match change {
            Change::Acting(id) if !self.sensors.is_held(id) => (id, None),
            Change::Caused(id, events) => (id, Some(events)),
            Change::Hit { by: id, .. } => (id, Some(1)),
            // A ship can wreck itself over and over.
            Change::Lost { victim, killer: None, .. }
                if !self.sensors.are_flashes_hidden(victim, world) =>
            {
                (victim, Some(1))
            }
            _ => return,
        };
        // Of a hit, even a classic client is told.
        let is_heard =
            matches!(change, Change::Hit { .. }) || self.sensors.has_onlookers(id, world);
        if !is_heard || world.players[id].name.is_bot() {
            return;
        }
        if let Some(events) = events {
            self.throttle.spend_on_events(id, events, now);
        } else if let Err(until) = self.throttle.spend_on_order(id, now) {
            self.sensors.held.set(id, until);
        }
    }

    fn show_stage(&self, world: &World, room: &mut Room) {
        tell(self.sensors.viewers.all(), Report::Stage(world.stage(room)), room);
    }

    /// At pace `turns` a captain acts on the whole of the news, or else the game would depend on
    /// when the last bulletin happened to leave. The limit on turns bounds how often this sends.
    pub fn publish_if_in_turn(&mut self, world: &World, mode: &dyn ModeRules, room: &mut Room) {
        if world.turns.current().is_some() && self.bulletin.due().is_some() {
            self.bulletin.publish(world, mode, &mut self.sensors, room);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest([self.sensors.held.next(), self.bulletin.due()])
    }

    pub fn advance(&mut self, world: &World, mode: &dyn ModeRules, room: &mut Room) {
        while let Some(id) = self.sensors.held.pop_due(room.now) {
            // It is shown even if hits have emptied the bucket. The hold has bounded how often.
            let _ = self.throttle.spend_on_order(id, room.now);
            self.sensors.catch_up(id, world, room);
        }
        if self.bulletin.due().is_some_and(|due| due <= room.now) {
            self.bulletin.publish(world, mode, &mut self.sensors, room);
        }
    }

    /// Tells a seat how the game stands, and tells the others that it is here.
    pub fn welcome(&mut self, seat: SeatId, world: &World, room: &mut Room) {
        let is_viewer = room.is_in_audience(seat);
        if is_viewer {
            room.tell(seat, Event::Rules { pace: world.options.pace, goal: world.options.goal });
            self.sensors.tell_users(seat, world, room);
            room.tell(seat, &world.round.opening);
            if let Some(ending) = ending(world) {
                room.tell(seat, ending);
            }
            self.sensors.add_viewer(seat, world, room);
            self.bulletin.tell_last(seat, world, room);
            room.tell(seat, Report::Stage(world.stage(room)));
        }
        let own = world.players.in_seat(seat);
        if let Some(id) = own {
            self.sensors.show_user(id, world, room);
            if self.sensors.is_held(id) && is_viewer {
                // The others hear of it a moment later, but the seat itself is owed it now.
                self.sensors.show_ship(id, world, room);
                if world.is_small() {
                    room.tell(seat, HostEvent::User(room.name(seat), UserState::Busy));
                }
            }
        }
        if let Some(id) = world.turns.current().filter(|&id| is_viewer && Some(id) != own) {
            room.tell(seat, Event::Turn(world.players[id].name.clone(), world.turns.actions()));
            if let Some(clock) = clock(world, room.now) {
                room.tell(seat, clock);
            }
        }
    }

    pub fn remove_viewer(&mut self, seat: SeatId) {
        self.sensors.viewers.remove(seat);
        self.bulletin.remove_radar(seat);
    }
}

fn tell_player(id: PlayerId, event: impl Display, world: &World, room: &mut Room) {
    if let Some(seat) = world.players[id].seat {
        room.tell(seat, event);
    }
}

/// Sends `loc`, unless the ship has been destroyed.
fn tell_location(id: PlayerId, world: &World, room: &mut Room) {
    let player = &world.players[id];
    if player.is_on_board {
        tell_player(id, Event::Location(player.place, player.heading), world, room);
    }
}

/// What is left of the turn's clock, if it has one.
fn clock(world: &World, now: Time) -> Option<HostEvent> {
    let end = world.turns.current().and(world.turns.due())?;
    Some(HostEvent::Clock(end.seconds_from(world.play_time(now)) as u32))
}

fn announce_clock(world: &World, room: &mut Room) {
    if let Some(clock) = clock(world, room.now) {
        room.announce(clock);
    }
}

/// The lines that say who has won, once the round is over.
fn ending(world: &World) -> Option<String> {
    let Phase::Over { winner: Winner { name, team, is_tied }, .. } = &world.round.phase else {
        return None;
    };
    let victors = team.map(|team| format!("{}\n", Report::Victors(team)));
    let tied = is_tied.then(|| format!("{}\n", Event::Tied));
    Some(victors.into_iter().chain(tied).chain([Event::Won(name.clone()).to_string()]).collect())
}
