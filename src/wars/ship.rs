//! A ship and its supplies. The numbers written here are the designer's, and never change.

use std::fmt;
use std::time::Duration;

use super::tuning;
use crate::base::{Fields, words};

pub const HYPERSPACE_FUEL: u32 = 5;
pub const LONGEST_MOVE: u32 = 3;

words!(Weapon { Phasor = "p", Torpedo = "t" });

impl Weapon {
    pub const fn damage(self) -> u32 {
        match self {
            Self::Phasor => 5,
            Self::Torpedo => 15,
        }
    }

    pub const fn range(self) -> u32 {
        match self {
            Self::Phasor => tuning::PHASOR_RANGE,
            Self::Torpedo => tuning::TORPEDO_RANGE,
        }
    }

    /// How long a shot keeps the ship busy, at pace `live`.
    pub const fn reload_time(self) -> Duration {
        match self {
            Self::Phasor => tuning::PHASOR_TIME,
            Self::Torpedo => tuning::TORPEDO_TIME,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Phasor => "phasor",
            Self::Torpedo => "torpedo",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vitals {
    pub life: u32,
    pub shields: u32,
    pub fuel: u32,
    pub phasors: u32,
    pub torpedoes: u32,
    pub treasure: u32,
    pub shields_up: bool,
}

impl Vitals {
    pub const FULL: Self = Self {
        life: 100,
        shields: 15,
        fuel: 50,
        phasors: 50,
        torpedoes: 10,
        treasure: 0,
        shields_up: false,
    };

    pub const fn restocked(self) -> Self {
        Self { treasure: self.treasure, shields_up: self.shields_up, ..Self::FULL }
    }

    pub const fn shots(self, weapon: Weapon) -> u32 {
        match weapon {
            Weapon::Phasor => self.phasors,
            Weapon::Torpedo => self.torpedoes,
        }
    }

    /// Loses life, or a shield if they are up. Gives the life that was lost.
    pub fn take_hit(&mut self, weapon: Weapon) -> u32 {
        if self.shields_up {
            self.shields -= 1;
            self.shields_up = self.shields > 0;
            return 0;
        }
        let damage = weapon.damage().min(self.life);
        self.life -= damage;
        damage
    }

    /// Refuses what no ship can have: a supply above its full value, or shields up with none left.
    pub fn from_fields(fields: &mut Fields) -> Option<Self> {
        let mut supply = |full| fields.parse().filter(|&amount: &u32| amount <= full);
        let vitals = Self {
            life: supply(Self::FULL.life)?,
            shields: supply(Self::FULL.shields)?,
            fuel: supply(Self::FULL.fuel)?,
            phasors: supply(Self::FULL.phasors)?,
            torpedoes: supply(Self::FULL.torpedoes)?,
            treasure: fields.parse()?,
            shields_up: fields.flag()?,
        };
        (vitals.shields > 0 || !vitals.shields_up).then_some(vitals)
    }
}

/// As on the wire.
impl fmt::Display for Vitals {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { life, shields, fuel, phasors, torpedoes, treasure, shields_up } = self;
        let shields_up = u8::from(*shields_up);
        write!(f, "{life}:{shields}:{fuel}:{phasors}:{torpedoes}:{treasure}:{shields_up}")
    }
}
