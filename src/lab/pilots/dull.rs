//! Ways to play that take no skill. None of them should win often.

use super::flying::{HERE, is_in_view, length, line_of_fire, nearest, turn};
use super::{COLLECT, HUNT, HYPERSPACE, PHASOR, REFUEL, SHIELDS, Stroke, TORPEDO};
use crate::base::{millis, seconds};
use crate::lab::eye::Sight;
use crate::wars::Weapon;

fn has_enemy_within(sight: &Sight, cells: u32) -> bool {
    sight.nearest_enemy.is_some_and(|enemy| length(enemy) <= cells)
}

fn is_spent(sight: &Sight) -> bool {
    sight.gauges.phasors == 0
}

fn heaviest_shot(sight: &Sight) -> Vec<Stroke> {
    if sight.gauges.torpedoes > 0 { vec![TORPEDO, Stroke::Wait(millis(350))] } else { vec![PHASOR] }
}

/// Reads the screen, and touches nothing.
pub fn reader(_: &Sight) -> Vec<Stroke> {
    vec![Stroke::Wait(seconds(5))]
}

/// Taps the key that collects, twice a second.
pub fn tapper(_: &Sight) -> Vec<Stroke> {
    vec![COLLECT, Stroke::Wait(millis(250))]
}

/// A tapper who jumps away behind shields when hurt, and lands.
pub fn runner(sight: &Sight) -> Vec<Stroke> {
    match sight.gauges.life {
        50.. => tapper(sight),
        _ if has_enemy_within(sight, 8) && sight.gauges.fuel >= 20 => {
            vec![SHIELDS, HYPERSPACE, Stroke::Wait(seconds(2)), REFUEL]
        }
        _ => vec![REFUEL, Stroke::Wait(millis(250))],
    }
}

/// Clicks on treasure that no opponent is near, and on the far side of the screen if there is none.
pub fn gleaner(sight: &Sight) -> Vec<Stroke> {
    let is_safe = |&(east, south): &_| {
        sight.enemies.iter().all(|enemy| length((enemy.at.0 - east, enemy.at.1 - south)) > 8)
    };
    let treasure = nearest(sight.treasures.iter().copied().filter(is_safe));
    let (east, south) = sight.nearest_enemy.unwrap_or(HERE);
    let away = (if east > 0 { -14 } else { 14 }, if south > 0 { -6 } else { 6 });
    vec![Stroke::Click(treasure.unwrap_or(away)), Stroke::Wait(millis(750))]
}

/// Hunts, and fires a phasor when the banner says so.
pub fn hunter(sight: &Sight) -> Vec<Stroke> {
    match sight {
        _ if is_spent(sight) => vec![REFUEL],
        _ if sight.is_told_to_fire => vec![PHASOR],
        _ => vec![HUNT],
    }
}

/// A hunter who uses up the torpedoes first.
pub fn bomber(sight: &Sight) -> Vec<Stroke> {
    if sight.is_told_to_fire && !is_spent(sight) { heaviest_shot(sight) } else { hunter(sight) }
}

/// Collects, and fires when the banner says so.
pub fn poacher(sight: &Sight) -> Vec<Stroke> {
    if sight.is_told_to_fire && !is_spent(sight) { heaviest_shot(sight) } else { vec![COLLECT] }
}

/// Drums on the keys that hunt, fire and collect, without looking.
pub fn masher(_: &Sight) -> Vec<Stroke> {
    let collect = [COLLECT, Stroke::Wait(millis(400))];
    [&collect[..], &collect, &collect, &[HUNT, TORPEDO, PHASOR, Stroke::Wait(millis(500))]].concat()
}

/// A bomber while an opponent is near, and otherwise a tapper. It lands when it is hurt.
pub fn brawler(sight: &Sight) -> Vec<Stroke> {
    match sight {
        _ if sight.gauges.life <= 25 => vec![REFUEL],
        _ if has_enemy_within(sight, 6) => bomber(sight),
        _ => vec![COLLECT],
    }
}

/// Clicks on any opponent who is in line, and otherwise collects.
pub fn clicker(sight: &Sight) -> Vec<Stroke> {
    let is_in_line = |&at: &_| line_of_fire(sight, HERE, at, Weapon::Phasor).is_some();
    match nearest(sight.enemies.iter().map(|enemy| enemy.at).filter(is_in_line)) {
        _ if is_spent(sight) => vec![REFUEL],
        Some(enemy) => vec![Stroke::Click(enemy)],
        None => vec![COLLECT],
    }
}

/// Sits on a planet and shoots at what comes by. When hurt, it steps off and on again.
pub fn squatter(sight: &Sight) -> Vec<Stroke> {
    let (me, Some(HERE)) = (sight.me, sight.nearest_planet) else { return vec![REFUEL] };
    if sight.gauges.life <= 60 || is_spent(sight) {
        let beside = Stroke::Click((0, 1));
        return vec![beside, Stroke::Wait(millis(150)), REFUEL, Stroke::Wait(millis(250))];
    }
    let mut enemies = sight.enemies.iter().filter(|enemy| is_in_view(enemy.at));
    match enemies.find_map(|enemy| line_of_fire(sight, HERE, enemy.at, Weapon::Torpedo)) {
        Some(heading) => {
            turn(me.heading, heading).into_iter().chain(heaviest_shot(sight)).collect()
        }
        None => vec![Stroke::Wait(millis(250))],
    }
}
