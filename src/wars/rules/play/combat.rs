//! Weapons, shields and wrecks.

use std::time::Duration;

use super::{scoring, ships};
use crate::base::Pace;
use crate::wars::protocol::{Cause, Shot};
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::mode::ScoringEvent;
use crate::wars::rules::state::{Player, PlayerId, Torpedo};
use crate::wars::ship::Weapon;
use crate::wars::tuning;
use crate::wire::{Code, Refusal, refuse};

pub fn set_shields(game: &mut Game, id: PlayerId, up: bool) -> Result<(), Refusal> {
    let vitals = &mut game.world.players[id].vitals;
    if up && vitals.shields == 0 {
        return refuse(Code::Rule, "no shields are left; a planet restores them");
    }
    if vitals.shields_up != up {
        vitals.shields_up = up;
        game.emit(Change::Ship(id));
        game.emit(Change::Gauges(id));
        ships::spend_action(game, id);
    }
    Ok(())
}

pub fn fire(game: &mut Game, id: PlayerId, weapon: Weapon) -> Result<(), Refusal> {
    let vitals = &mut game.world.players[id].vitals;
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
    ships::note_action(game, id);
    game.world.keep_busy(id, weapon.reload_time(), game.now);
    game.emit(Change::Gauges(id));

    let Player { place, heading, .. } = game.world.players[id];
    let cells = weapon.range();
    if weapon == Weapon::Torpedo && game.pace() == Pace::Live {
        fly_torpedo(game, Torpedo { owner: id, due: game.now, place, heading, cells_left: cells });
    } else {
        shoot(game, id, Shot { weapon, from: place, heading, cells });
    }
    if game.world.turns.count_shot() >= tuning::SHOTS_WHEN_HIT && game.world.players[id].was_hit {
        game.world.turns.end_turn_of(id, game.now);
    }
    ships::spend_action(game, id);
    Ok(())
}

/// Sends a shot as far as the first ship or solid thing. Says whether it flies on.
fn shoot(game: &mut Game, owner: PlayerId, shot: Shot) -> bool {
    let mut path = shot.from.ahead(shot.heading, shot.cells);
    let stop = path.find(|&place| game.world.universe.stops_shots(place));
    let cells = stop.map_or(shot.cells, |stop| shot.from.distance(stop));
    game.emit(Change::Shot(owner, Shot { cells, ..shot }));
    let Some(stop) = stop else { return true };
    if let Some(victim) = game.world.universe.ship_at(stop) {
        hit(game, victim, owner, shot.weapon);
    }
    false
}

pub fn advance_torpedoes(game: &mut Game) {
    while let Some(&torpedo) = game.world.torpedoes.front()
        && torpedo.due <= game.now
    {
        game.world.torpedoes.pop_front();
        // A ship may have flown into the torpedo's own cell since it last moved.
        match game.world.universe.ship_at(torpedo.place) {
            Some(victim) => hit(game, victim, torpedo.owner, Weapon::Torpedo),
            None => fly_torpedo(game, torpedo),
        }
        game.mark_unsaved();
    }
}

/// Moves a torpedo on by one cell.
fn fly_torpedo(game: &mut Game, torpedo: Torpedo) {
    let Torpedo { owner, place, heading, cells_left, .. } = torpedo;
    let step = Shot { weapon: Weapon::Torpedo, from: place, heading, cells: 1 };
    if shoot(game, owner, step) && cells_left > 1 {
        let (place, due) = (place.step(heading), game.now + tuning::TORPEDO_CELL_TIME);
        let cells_left = cells_left - 1;
        game.world.torpedoes.push_back(Torpedo { place, due, cells_left, ..torpedo });
    }
}

fn hit(game: &mut Game, victim: PlayerId, by: PlayerId, weapon: Weapon) {
    if !game.world.players.are_enemies(by, victim) {
        return;
    }
    let player = &mut game.world.players[victim];
    let was_shielded = player.vitals.shields_up;
    let damage = player.vitals.take_hit(weapon);
    let is_fatal = player.vitals.life == 0;
    player.was_hit = true;
    game.emit(Change::Hit { by, victim, weapon, damage, was_shielded });
    if is_fatal {
        game.world.players[by].kills = game.world.players[by].kills.saturating_add(1);
        wreck(game, victim, Cause::Shot, Some(by));
    }
    scoring::score(game, ScoringEvent::Hit { by, victim, damage, is_fatal });
}

/// Destroys a ship that nobody has shot.
pub fn destroy(game: &mut Game, victim: PlayerId, cause: Cause) {
    wreck(game, victim, cause, None);
    scoring::score(game, ScoringEvent::Wrecked { victim });
}

/// Takes a destroyed ship off the board, and arranges for a new one.
fn wreck(game: &mut Game, victim: PlayerId, cause: Cause, killer: Option<PlayerId>) {
    let player = &mut game.world.players[victim];
    let life = std::mem::take(&mut player.vitals.life);
    player.vitals.shields_up = false;
    player.deaths = player.deaths.saturating_add(1);
    player.misses_turn = false;
    game.emit(Change::Wreck { victim, cause, killer, life });
    ships::remove(game, victim);

    let wait = if game.pace() == Pace::Free { Duration::ZERO } else { game.mode.respawn_delay() };
    if game.is_away(victim) {
        // No new ship comes, and a derelict is forgotten once this has been scored.
        game.world.departures.set(victim, game.now);
    } else if game.pace() != Pace::Turns {
        // At `turns` it comes with its captain's next turn, however long the others take.
        game.world.new_ships.set(victim, game.now + wait);
    }
    // A player who sends `back` gets the new ship at once, but cannot use it any sooner.
    game.world.keep_busy(victim, wait, game.now);
}
