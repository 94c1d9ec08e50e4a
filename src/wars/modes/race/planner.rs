//! Plans a bot's whole turn in the race. It tries the ways to spend the actions that are left, and
//! weighs each in treasure: what it takes, and what the others could then shoot out of it.

use std::collections::{BTreeMap, BTreeSet};

use super::tuning::{HOARD_REACH, HOARD_WORTH, loss};
use crate::base::{Name, Time};
use crate::wars::model::Model;
use crate::wars::navigation::line_of_fire;
use crate::wars::protocol::{Order, Sighting};
use crate::wars::ship::{LONGEST_MOVE, Vitals, Weapon};
use crate::wars::space::{Heading, Place};
use crate::wars::style::Style;
use crate::wars::tuning::{self, ACTIONS};

/// Only the nearest are thought of, so that a crowd takes no longer.
const RIVALS: usize = 4;
/// The fuel to keep beyond the straight way to a planet.
const SPARE_FUEL: u32 = 4;
/// More counts as this much, so that no sum overflows.
const MOST_TREASURE: u32 = 1_000_000;
// What things are worth to a plan, in treasure.
const WINNING: i32 = 1000;
const BEING_STRANDED: i32 = -200;
/// For each cell to the nearest planet, once stranded, and to the goal.
const CELL_FROM_A_PLANET: i32 = -20;
const CELL_FROM_THE_GOAL: i32 = -4;
const LANDING_AT_THE_GOAL: i32 = 40;
const LANDING_ELSEWHERE: i32 = -20;
/// Lowering them will take an action.
const SHIELDS_UP: i32 = -35;
const SHIELD_STRIPPED: i32 = 4;
const TORPEDO_USED: i32 = -15;
/// Damage is worth half its number, besides its loot.
const DAMAGE_A_COIN: u32 = 2;
/// Loot counts twice when it is taken from a rival who has this much.
const DANGEROUS_TREASURE: u32 = 600;

#[derive(Clone, Copy)]
struct Rival {
    ship: Sighting,
    life: u32,
    treasure: u32,
}

/// Some actions, and where they lead.
#[derive(Clone)]
struct Plan {
    first: Option<(Option<Heading>, Order)>,
    place: Place,
    vitals: Vitals,
    rivals: Vec<Rival>,
    taken: Vec<Place>,
    /// What its shots are worth besides their loot.
    harm: i32,
    has_landed: bool,
}

struct Planner<'a> {
    model: &'a Model,
    /// Where the ship would fly if it did not plan.
    goal: Place,
    /// One for each rival.
    threats: Vec<BTreeMap<Place, u8>>,
    planets: Vec<Place>,
    caution: i32,
}

/// The first order of the best plan.
pub fn next_order(
    style: &Style,
    model: &Model,
    ship: Sighting,
    goal: Place,
    now: Time,
) -> Option<Order> {
    let treasure_of = |name: &Name| {
        model
            .board
            .iter()
            .find(|row| row.name == *name)
            .map_or(0, |row| row.treasure.min(MOST_TREASURE))
    };
    let rival = |(name, ship)| Rival {
        ship,
        life: model.hull(name, now).life,
        treasure: treasure_of(name),
    };
    let mut rivals: Vec<_> = model.targets(now).map(rival).collect();
    rivals.sort_by_key(|rival| rival.ship.place.distance(ship.place));
    rivals.truncate(RIVALS);
    let is_in_reach = |planet: &Place| planet.distance(ship.place) <= model.vitals.fuel;
    let planner = Planner {
        model,
        goal,
        threats: rivals
            .iter()
            .filter(|_| style.caution > 0)
            .map(|rival| threat(model, rival.ship))
            .collect(),
        planets: model.planets.iter().copied().filter(is_in_reach).collect(),
        caution: style.caution as i32,
    };
    let (place, vitals) =
        (ship.place, Vitals { treasure: model.vitals.treasure.min(MOST_TREASURE), ..model.vitals });
    let start =
        Plan { first: None, place, vitals, rivals, taken: Vec::new(), harm: 0, has_landed: false };
    let mut best = (planner.worth(&start), None);
    let mut plans = vec![start];
    for _ in 0..model.actions()?.min(style.foresight) {
        // Of the plans that end alike, only the best is taken further.
        let mut longer = BTreeMap::new();
        for plan in plans.iter().filter(|plan| !plan.has_landed) {
            for plan in planner.extend(plan, style) {
                let (worth, end) = (planner.worth(&plan), (plan.place, plan.vitals.shields_up));
                if worth > best.0 {
                    best = (worth, plan.first);
                }
                if longer.get(&end).is_none_or(|&(other, _)| worth > other) {
                    longer.insert(end, (worth, plan));
                }
            }
        }
        plans = longer.into_values().map(|(_, plan)| plan).collect();
    }
    let (heading, order) = best.1?;
    Some(heading.filter(|&it| it != ship.heading).map_or(order, Order::Turn))
}

/// The cells that the rival could hit in its next turn, and how often.
fn threat(model: &Model, rival: Sighting) -> BTreeMap<Place, u8> {
    let open = |from: Place, heading, cells| {
        from.ahead(heading, cells).take_while(|&it| !model.chart.is_solid(it))
    };
    let (mut threat, mut reached) = (BTreeMap::new(), BTreeSet::from([rival.place]));
    let mut places = vec![rival.place];
    // A rival with only one shot left has better things to do.
    for shots in (2..=ACTIONS - u8::from(rival.shields_up)).rev() {
        let lines = |cells| {
            places.iter().flat_map(move |&from| {
                Heading::ALL.iter().flat_map(move |&it| open(from, it, cells))
            })
        };
        for cell in lines(tuning::TORPEDO_RANGE) {
            threat.entry(cell).or_insert(shots);
        }
        places = lines(LONGEST_MOVE).filter(|&cell| reached.insert(cell)).collect();
    }
    threat
}

impl Planner<'_> {
    /// The plan with each action that could follow it.
    fn extend(&self, plan: &Plan, style: &Style) -> Vec<Plan> {
        let then =
            |heading, order| Plan { first: plan.first.or(Some((heading, order))), ..plan.clone() };
        let Vitals { shields, shields_up, fuel, .. } = plan.vitals;
        let mut plans = Vec::new();
        if shields_up || (shields > 0 && style.uses_shields) {
            let mut plan = then(None, Order::Shields(!shields_up));
            plan.vitals.shields_up = !shields_up;
            plans.push(plan);
        }
        if shields_up {
            return plans;
        }
        for (index, rival) in plan.rivals.iter().enumerate().filter(|(_, it)| it.life > 0) {
            for weapon in [Weapon::Phasor, Weapon::Torpedo]
                .into_iter()
                .filter(|&it| plan.vitals.shots(it) > 0)
            {
                if let Some(heading) =
                    line_of_fire(self.model, plan.place, rival.ship.place, weapon)
                {
                    plans.push(shoot(then(Some(heading), Order::Fire(weapon)), index, weapon));
                }
            }
        }
        for &heading in Heading::ALL {
            let mut plan = plan.clone();
            let first = plan.first;
            for (cells, cell) in (1..).zip(plan.place.ahead(heading, LONGEST_MOVE.min(fuel))) {
                plan.has_landed = self.planets.contains(&cell);
                if self.model.has_ship_at(cell)
                    || (self.model.chart.is_solid(cell) && !plan.has_landed)
                {
                    break;
                }
                plan.first = first.or(Some((Some(heading), Order::Move(cells))));
                self.enter(&mut plan, cell);
                plans.push(plan.clone());
                if plan.has_landed {
                    break;
                }
            }
        }
        plans
    }

    fn enter(&self, plan: &mut Plan, cell: Place) {
        plan.place = cell;
        plan.vitals.fuel -= 1;
        if self.model.treasures.contains(&cell) && !plan.taken.contains(&cell) {
            let is_hoarded =
                self.model.hoard.is_some_and(|it| it.place.distance(cell) <= HOARD_REACH);
            let worth = if is_hoarded { HOARD_WORTH } else { tuning::stray_worth(self.model.pace) };
            plan.vitals.treasure += worth.start().midpoint(*worth.end()).unsigned_abs();
            plan.taken.push(cell);
        }
    }

    /// In treasure.
    fn worth(&self, plan: &Plan) -> i32 {
        let Vitals { treasure, life, shields, shields_up, .. } = plan.vitals;
        if self.model.goal > 0 && treasure >= self.model.goal {
            return treasure as i32 + WINNING;
        }
        let threats = self.threats.iter().zip(&plan.rivals).filter(|(_, rival)| rival.life > 0);
        let shots: u32 = threats
            .filter_map(|(threat, _)| threat.get(&plan.place))
            .map(|&it| u32::from(it))
            .sum();
        let hits = if shields_up { shots.saturating_sub(shields) } else { shots };
        let damage = hits * Weapon::Torpedo.damage();
        let life = if plan.has_landed { Vitals::FULL.life } else { life };
        let damage = damage.min(life);
        let risk = (loss(treasure, damage, damage == life) + damage / DAMAGE_A_COIN) as i32
            * self.caution
            / 100;
        let way = plan.place.distance(self.goal) as i32 * CELL_FROM_THE_GOAL;
        treasure as i32
            + plan.harm
            + self.worth_of_supplies(plan)
            + i32::from(shields_up) * SHIELDS_UP
            + way
            - risk
    }

    fn worth_of_supplies(&self, plan: &Plan) -> i32 {
        let fuel = plan.vitals.fuel;
        let to_planet = self.planets.iter().map(|it| it.distance(plan.place)).min().unwrap_or(fuel);
        if plan.has_landed {
            let landing =
                if plan.place == self.goal { LANDING_AT_THE_GOAL } else { LANDING_ELSEWHERE };
            (Vitals::FULL.fuel - fuel) as i32 + landing
        } else if to_planet + SPARE_FUEL > fuel {
            BEING_STRANDED + to_planet as i32 * CELL_FROM_A_PLANET
        } else {
            0
        }
    }
}

fn shoot(mut plan: Plan, rival: usize, weapon: Weapon) -> Plan {
    let rival = &mut plan.rivals[rival];
    match weapon {
        Weapon::Phasor => plan.vitals.phasors -= 1,
        Weapon::Torpedo => {
            (plan.vitals.torpedoes, plan.harm) =
                (plan.vitals.torpedoes - 1, plan.harm + TORPEDO_USED)
        }
    }
    if rival.ship.shields_up {
        plan.harm += SHIELD_STRIPPED;
        return plan;
    }
    let damage = weapon.damage().min(rival.life);
    let loot = loss(rival.treasure, damage, damage == rival.life);
    plan.harm += (loot * rival.treasure.min(DANGEROUS_TREASURE) / DANGEROUS_TREASURE
        + damage / DAMAGE_A_COIN) as i32;
    plan.vitals.treasure += loot;
    (rival.treasure, rival.life) = (rival.treasure - loot, rival.life - damage);
    plan
}
