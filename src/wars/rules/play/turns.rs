//! Pace `turns`: passing the turn on.

use std::time::Duration;

use super::{scoring, ships};
use crate::base::{Pace, seconds};
use crate::host::room::{Origin, SeatId};
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::state::{PlayerId, World};
use crate::wars::tuning;

/// The log tells whom everyone is waiting for once a turn has lasted this long.
const SLOW_TURN: Duration = seconds(3);

/// Play begins, so a turn does, unless a save has brought one.
pub fn start(game: &mut Game) {
    let world = &mut *game.world;
    if world.options.pace == Pace::Turns && world.turns.current().is_none() {
        world.turns.pass_at(game.now);
        if world.has_teams() && world.players.iter().all(|(_, player)| !player.has_flown) {
            draw_order_of_teams(world);
        }
    }
}

/// The teams alternate. A place in that order can be worth more than another, so it is drawn.
fn draw_order_of_teams(world: &mut World) {
    let mut teams = world.options.teams.to_vec();
    world.rng.shuffle(&mut teams);
    let mut order: Vec<_> = world.turns.order().collect();
    order.sort_by_cached_key(|&id| {
        let team = world.players[id].team;
        let in_team = team.and_then(|team| world.players.members_of(team).position(|it| it == id));
        (in_team, teams.iter().position(|&it| Some(it) == team))
    });
    world.turns.set_order(order);
}

/// A seat has just sat down. If it is nobody's turn, one begins.
pub fn join(game: &mut Game, seat: SeatId) {
    match game.world.turns.current() {
        _ if game.pace() != Pace::Turns => {}
        None => game.world.turns.pass_at(game.world.play_time(game.now)),
        // The host was restarted in the middle of this player's turn.
        Some(id) if game.world.players[id].seat == Some(seat) => {
            begin(game, id, game.world.turns.actions());
        }
        Some(_) => {}
    }
}

pub fn advance(game: &mut Game) {
    let current = game.world.turns.current();
    let is_late = game.world.turns.take_reminder(game.now) && game.world.players.len() > 1;
    if let Some(id) = current.filter(|_| is_late) {
        game.log(format!("everyone is waiting for {}", game.world.players[id].name));
    }
    if game.world.turns.due().is_none_or(|due| due > game.now) {
        return;
    }
    if let Some(id) = current {
        game.log(format!("{} ran out of time for a turn", game.world.players[id].name));
    }
    game.world.turns.suspend();
    if !game.world.round.is_playing() {
        return;
    }
    let Some(next) = game.world.turns.order().find(|&id| game.takes_part(id)) else { return };
    match game.throttled_until(next) {
        Some(until) => game.world.turns.pass_at(until),
        None => pass_to(game, next),
    }
}

fn pass_to(game: &mut Game, next: PlayerId) {
    if let Some(last) = game.world.turns.retire_holder() {
        game.world.players[last].was_hit = false;
        scoring::count_turn(game, last);
        if last != next {
            game.emit(Change::TurnEnded(last));
        }
    }
    while let Some(away) = game.world.turns.skip_towards(next) {
        ships::miss_turn(game, away);
        scoring::count_turn(game, next);
    }
    ships::advance_departures(game);
    let is_grounded = std::mem::take(&mut game.world.players[next].misses_turn);
    if is_grounded || game.world.round.is_over() {
        game.world.turns.begin(next, 0, Some(game.now), None);
        game.emit(Change::Hull(next));
        return;
    }
    game.emit(Change::Caused(next, 1));
    begin(game, next, tuning::ACTIONS);
}

fn begin(game: &mut Game, id: PlayerId, actions: u8) {
    if !game.world.players[id].is_on_board {
        ships::put_on_board(game, id);
    }
    let (player, now) = (&game.world.players[id], game.world.play_time(game.now));
    // A bot's turn has no clock: bots rest while no person is here, and so should the host.
    let end = game.world.options.clock.filter(|_| !player.name.is_bot()).map(|clock| now + clock);
    let is_remote = player.seat.is_some_and(|seat| game.room().seat(seat).origin == Origin::Remote);
    game.world.turns.begin(id, actions, end, is_remote.then(|| now + SLOW_TURN));
    game.emit(Change::Turn(id));
    game.mark_unsaved();
}
