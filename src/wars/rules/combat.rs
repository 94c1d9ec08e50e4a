//! Weapons, shields and wrecks.

use std::time::Duration;

use super::WarsReferee;
use super::mode::ScoringEvent;
use super::players::PlayerId;
use crate::base::choices::Pace;
use crate::base::time::Time;
use crate::host::room::Room;
use crate::wars::protocol::{Cause, Event, Shot};
use crate::wars::ship::Weapon;
use crate::wars::space::{Heading, Place};
use crate::wars::tuning;
use crate::wire::request::{Code, Refusal, refuse};

/// A torpedo in flight. Only at pace `live` do they take time to arrive.
#[derive(Clone, Copy, Debug)]
pub struct Torpedo {
    owner: PlayerId,
    /// When it moves on to its next cell.
    pub due: Time,
    place: Place,
    heading: Heading,
    cells_left: u32,
}

/// What became of a shot in the cells that it was sent across.
#[derive(Clone, Copy, PartialEq)]
enum Passage {
    Clear,
    Stopped,
}

impl WarsReferee {
    pub(super) fn set_shields(
        &mut self,
        id: PlayerId,
        up: bool,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let vitals = &mut self.players[id].vitals;
        if up && vitals.shields == 0 {
            return refuse(Code::Rule, "no shields are left; a planet restores them");
        }
        if vitals.shields_up != up {
            vitals.shields_up = up;
            self.show_ship(id, room);
            self.show_gauges(id, room);
            self.spend_action(room);
        }
        Ok(())
    }

    pub(super) fn fire(
        &mut self,
        id: PlayerId,
        weapon: Weapon,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let vitals = &mut self.players[id].vitals;
        if vitals.shields_up {
            return refuse(Code::Rule, "shields are up; lower them to fire");
        }
        let (shots, none_left) = match weapon {
            Weapon::Phasor => (&mut vitals.phasors, "no phasor shots are left"),
            Weapon::Torpedo => (&mut vitals.torpedoes, "no torpedoes are left"),
        };
        if *shots == 0 {
            return refuse(Code::Rule, none_left);
        }
        *shots -= 1;
        self.note_action(id, room);
        self.keep_busy(id, weapon.reload_time(), room);
        self.show_gauges(id, room);

        let player = &self.players[id];
        if weapon == Weapon::Torpedo && self.pace == Pace::Live {
            let torpedo = Torpedo {
                owner: id,
                due: room.now,
                place: player.place,
                heading: player.heading,
                cells_left: weapon.range(),
            };
            self.fly_torpedo(torpedo, room);
        } else {
            let shot =
                Shot { weapon, from: player.place, heading: player.heading, cells: weapon.range() };
            self.shoot(id, shot, room);
        }
        self.spend_shot(id, room);
        Ok(())
    }

    /// Sends a shot across its cells, as far as the first ship or solid thing.
    fn shoot(&mut self, owner: PlayerId, shot: Shot, room: &mut Room) -> Passage {
        let mut path = shot.from.ahead(shot.heading, shot.cells);
        let stop = path.find(|&place| self.universe.stops_shots(place));
        let cells = stop.map_or(shot.cells, |stop| shot.from.distance(stop));
        self.show_flash(owner, shot.from, Event::Fire(Shot { cells, ..shot }), room);
        let Some(stop) = stop else { return Passage::Clear };
        if let Some(victim) = self.universe.ship_at(stop) {
            self.hit(victim, owner, shot.weapon, room);
        }
        Passage::Stopped
    }

    pub(super) fn advance_torpedoes(&mut self, room: &mut Room) {
        while let Some(&torpedo) = self.torpedoes.front()
            && torpedo.due <= room.now
        {
            self.torpedoes.pop_front();
            // A ship may have flown into the torpedo's own cell since it last moved.
            match self.universe.ship_at(torpedo.place) {
                Some(victim) => self.hit(victim, torpedo.owner, Weapon::Torpedo, room),
                None => self.fly_torpedo(torpedo, room),
            }
            self.mark_unsaved(room);
        }
    }

    /// A torpedo ends with the ship that fired it. Otherwise, of two ships that destroy each other,
    /// the first to die would take back a part of what it has just lost.
    pub(super) fn end_torpedoes_of(&mut self, id: PlayerId) {
        self.torpedoes.retain(|torpedo| torpedo.owner != id);
    }

    /// Moves a torpedo on by one cell.
    fn fly_torpedo(&mut self, torpedo: Torpedo, room: &mut Room) {
        let Torpedo { owner, place, heading, cells_left, .. } = torpedo;
        let step = Shot { weapon: Weapon::Torpedo, from: place, heading, cells: 1 };
        if self.shoot(owner, step, room) == Passage::Clear && cells_left > 1 {
            self.torpedoes.push_back(Torpedo {
                place: place.step(heading),
                cells_left: cells_left - 1,
                due: room.now + tuning::TORPEDO_CELL_TIME,
                ..torpedo
            });
        }
    }

    fn hit(&mut self, victim: PlayerId, by: PlayerId, weapon: Weapon, room: &mut Room) {
        if !self.is_enemy(by, victim) {
            return;
        }
        self.count_hit(by, room);
        let attacker = self.players[by].name.clone();
        let player = &mut self.players[victim];
        let had_shields_up = player.vitals.shields_up;
        let damage = player.vitals.take_hit(weapon);
        let shields_fell = had_shields_up && !player.vitals.shields_up;
        let is_fatal = player.vitals.life == 0;
        player.was_hit = true;

        let outcome = if is_fatal {
            "destroyed by"
        } else if had_shields_up {
            "shields stopped"
        } else {
            "hit by"
        };
        let why = format!("{outcome} {attacker}'s {}", weapon.name());
        player.tell(Event::Damage(damage, why), room);
        let place = player.place;
        let hit = Event::Hit { place, damage, name: player.name.clone(), by: attacker };
        self.show_near(place, hit, room);
        if shields_fell {
            self.show_ship(victim, room);
        }
        if damage > 0 && !is_fatal {
            self.show_hull(victim, room);
        }
        if is_fatal {
            self.players[by].kills = self.players[by].kills.saturating_add(1);
            self.wreck(victim, Cause::Shot, Some(by), room);
        }
        self.score(ScoringEvent::Hit { by, victim, damage, is_fatal }, room);
    }

    /// Destroys a ship that nobody has shot.
    pub(super) fn destroy(&mut self, id: PlayerId, cause: Cause, room: &mut Room) {
        let why =
            if cause == Cause::Star { "destroyed by a star" } else { "destroyed by scuttling" };
        let player = &self.players[id];
        player.tell(Event::Damage(player.vitals.life, why.into()), room);
        self.wreck(id, cause, None, room);
        self.score(ScoringEvent::Wrecked { victim: id }, room);
    }

    /// Takes a destroyed ship off the board, and arranges for a new one.
    fn wreck(&mut self, id: PlayerId, cause: Cause, killer: Option<PlayerId>, room: &mut Room) {
        let killer = killer.map(|killer| self.players[killer].name.clone());
        let player = &mut self.players[id];
        player.vitals.life = 0;
        player.vitals.shields_up = false;
        player.deaths = player.deaths.saturating_add(1);
        player.misses_turn = false;
        let place = player.place;
        let news = Event::Wreck { place, name: player.name.clone(), cause, killer };
        if cause != Cause::Shot && self.are_flashes_hidden(id) {
            self.show_flash(id, place, news, room);
        } else if self.is_small() {
            room.announce(news);
        } else {
            self.show_near(place, news, room);
        }
        self.take_off_board(id, room);
        self.end_torpedoes_of(id);
        self.interrupt(id, room);
        self.end_turn_of(id, room);

        let wait = match self.contest.conquest() {
            _ if self.pace == Pace::Free => Duration::ZERO,
            Some(_) => tuning::CONQUEST_NEW_SHIP_TIME,
            None => tuning::NEW_SHIP_TIME,
        };
        if self.players[id].is_away(room) {
            // No new ship comes, and a derelict is forgotten once this deed has been scored.
            self.departures.set(id, room.now);
        } else if self.pace != Pace::Turns {
            // At `turns` it comes with its captain's next turn, however long the others take.
            self.new_ships.set(id, room.now + wait);
        }
        // A player who sends `back` gets the new ship at once, but cannot use it any sooner.
        self.keep_busy(id, wait, room);
        self.scores_changed(room);
    }
}
