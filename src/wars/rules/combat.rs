//! Weapons, shields, and what a ship's end is worth.

use super::{Arena, Seniority};
use crate::base::choices::Pace;
use crate::base::time::Time;
use crate::host::request::{Code, Refusal, refuse};
use crate::host::room::{Room, SeatId};
use crate::wars::protocol::{Cause, Event, Shot};
use crate::wars::ship::Weapon;
use crate::wars::space::{Heading, Place};
use crate::wars::tuning;

/// In flight, at pace `live`.
#[derive(Clone, Copy, Debug)]
pub struct Torpedo {
    owner: SeatId,
    /// Tells the owner from a later captain in the same seat.
    seniority: Seniority,
    pub due: Time,
    place: Place,
    heading: Heading,
    cells_left: u32,
}

impl Arena {
    pub(super) fn set_shields(
        &mut self,
        seat: SeatId,
        up: bool,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let vitals = &mut self.captains[seat].vitals;
        if up && vitals.shields == 0 {
            return refuse(Code::Rule, "no shields are left; a planet restores them");
        }
        if std::mem::replace(&mut vitals.shields_up, up) != up {
            self.show_ship(seat, room);
            self.show_gauges(seat, room);
            self.spend_action(room);
        }
        Ok(())
    }

    pub(super) fn fire(
        &mut self,
        seat: SeatId,
        weapon: Weapon,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        let captain = &mut self.captains[seat];
        if captain.vitals.shields_up {
            return refuse(Code::Rule, "shields are up; lower them to fire");
        }
        let (shots, reload, none_left) = match weapon {
            Weapon::Phasor => {
                (&mut captain.vitals.phasors, tuning::PHASOR_TIME, "no phasor shots are left")
            }
            Weapon::Torpedo => {
                (&mut captain.vitals.torpedoes, tuning::TORPEDO_TIME, "no torpedoes are left")
            }
        };
        *shots = shots.checked_sub(1).ok_or(Refusal::new(Code::Rule, none_left))?;
        let (seniority, place, heading) = (captain.seniority, captain.place, captain.heading);
        self.occupy(seat, reload, room);
        self.show_gauges(seat, room);
        if weapon == Weapon::Torpedo && self.options.pace == Pace::Live {
            let torpedo = Torpedo {
                owner: seat,
                seniority,
                due: room.now,
                place,
                heading,
                cells_left: weapon.range(),
            };
            self.fly_torpedo(torpedo, room);
        } else {
            self.shoot(seat, Shot { weapon, from: place, heading, cells: weapon.range() }, room);
        }
        self.spend_action(room);
        Ok(())
    }

    /// Sends a shot across its cells, and says whether something stopped it.
    fn shoot(&mut self, owner: SeatId, shot: Shot, room: &mut Room) -> bool {
        let stops = |&place: &Place| {
            self.universe.ship_at(place).is_some() || self.universe.chart.is_solid(place)
        };
        let stop = shot.from.ahead(shot.heading, shot.cells).find(stops);
        let cells = stop.map_or(shot.cells, |stop| shot.from.distance(stop));
        self.show_near(shot.from, room, |_| Event::Fire(Shot { cells, ..shot }));
        if let Some(victim) = stop.and_then(|stop| self.universe.ship_at(stop)) {
            self.hit(victim, owner, shot.weapon, room);
        }
        stop.is_some()
    }

    pub(super) fn advance_torpedoes(&mut self, room: &mut Room) {
        while let Some(&torpedo) = self.torpedoes.front().filter(|torpedo| torpedo.due <= room.now)
        {
            self.torpedoes.pop_front();
            // It ends with its ship. Else the first of two to die would loot the other's bounty.
            let owner = self
                .captains
                .get(torpedo.owner)
                .filter(|owner| owner.seniority == torpedo.seniority);
            if owner.is_none_or(|owner| owner.vitals.life == 0) {
                continue;
            }
            // A ship that flies into a torpedo does not slip past it.
            match self.universe.ship_at(torpedo.place) {
                Some(victim) => self.hit(victim, torpedo.owner, Weapon::Torpedo, room),
                None => self.fly_torpedo(torpedo, room),
            }
            self.mark_unsaved(room);
        }
    }

    fn fly_torpedo(&mut self, torpedo: Torpedo, room: &mut Room) {
        let Torpedo { owner, place, heading, cells_left, .. } = torpedo;
        let is_stopped = self.shoot(
            owner,
            Shot { weapon: Weapon::Torpedo, from: place, heading, cells: 1 },
            room,
        );
        if !is_stopped && cells_left > 1 {
            let due = room.now + tuning::TORPEDO_CELL_TIME;
            self.torpedoes.push_back(Torpedo {
                place: place.step(heading),
                cells_left: cells_left - 1,
                due,
                ..torpedo
            });
        }
    }

    fn hit(&mut self, victim: SeatId, by: SeatId, weapon: Weapon, room: &mut Room) {
        if victim == by {
            return;
        }
        let captain = &mut self.captains[victim];
        let (vitals, place) = (&mut captain.vitals, captain.place);
        let damage = if vitals.shields_up { 0 } else { weapon.damage().min(vitals.life) };
        let loot = vitals.treasure.min(damage * tuning::LOOT_PER_DAMAGE);
        vitals.life -= damage;
        vitals.treasure -= loot;
        let mut shields_fell = false;
        if vitals.shields_up {
            vitals.shields -= 1;
            shields_fell = vitals.shields == 0;
            vitals.shields_up = !shields_fell;
        }
        let is_fatal = vitals.life == 0;
        let outcome = match damage {
            _ if is_fatal => "destroyed by",
            0 => "shields stopped",
            _ => "hit by",
        };
        room.tell(
            victim,
            Event::Damage(damage, format!("{outcome} {}'s {}", room.name(by), weapon.name())),
        );
        self.show_near(place, room, |room| Event::Hit {
            place,
            damage,
            name: room.name(victim),
            by: room.name(by),
        });
        if shields_fell {
            self.show_ship(victim, room);
        }
        let spoils = if is_fatal {
            self.wreck(victim, Cause::Shot, Some(by), room).saturating_add(tuning::BOUNTY)
        } else {
            0
        };
        self.show_gauges(victim, room);
        self.captains[by].kills = self.captains[by].kills.saturating_add(is_fatal.into());
        self.gain(by, loot.saturating_add(spoils), room);
    }

    /// An end with no killer.
    pub(super) fn destroy(&mut self, seat: SeatId, cause: Cause, room: &mut Room) {
        let why =
            if cause == Cause::Star { "destroyed by a star" } else { "destroyed by scuttling" };
        room.tell(seat, Event::Damage(self.captains[seat].vitals.life, why.into()));
        self.wreck(seat, cause, None, room);
        self.show_gauges(seat, room);
    }

    /// Takes a destroyed ship off the board, and gives the treasure that it loses.
    fn wreck(
        &mut self,
        seat: SeatId,
        cause: Cause,
        killer: Option<SeatId>,
        room: &mut Room,
    ) -> u32 {
        let captain = &mut self.captains[seat];
        let (lost, place) = (captain.vitals.treasure / 2, captain.place);
        captain.vitals.treasure -= lost;
        captain.vitals.life = 0;
        captain.vitals.shields_up = false;
        let news = |room: &Room| Event::Wreck {
            place,
            name: room.name(seat),
            cause,
            killer: killer.map(|it| room.name(it)),
        };
        if self.is_small() {
            room.announce(news(room));
        } else {
            self.show_near(place, room, news);
        }
        self.lift(seat, room);
        self.interrupt(seat, room);
        self.end_turn(seat, room);
        let wait = if self.options.pace == Pace::Free {
            Default::default()
        } else {
            tuning::NEW_SHIP_TIME
        };
        self.new_ships.set(seat, room.now + wait);
        // Coming `back` brings the new ship early, and must not buy time.
        self.occupy(seat, wait, room);
        self.scores_changed(room);
        lost
    }
}
