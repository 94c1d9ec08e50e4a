//! What the host of a tournament does: starting, pausing and resuming.

use super::{rounds, ships};
use crate::base::time::Time;
use crate::host::referee::Direction;
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::state::round::Phase;
use crate::wars::tuning;

pub fn direct(game: &mut Game, direction: Direction) -> Result<(), &'static str> {
    if game.world.paused_at.is_none() {
        // A torpedo may just have won the round.
        rounds::advance(game);
    }
    match (direction, &game.world.round.phase, game.world.paused_at) {
        (_, Phase::Over { next: None, .. }, _) => return Err("the last round is over"),
        (Direction::Start | Direction::Pause, _, Some(_)) => {
            return Err("the game is paused; /resume goes on");
        }
        (Direction::Start, Phase::Waiting, None) => {
            game.world.round.phase = Phase::Ready;
            rounds::open_if_ready(game);
        }
        (Direction::Start, ..) => return Err("the game is not waiting for captains"),
        (Direction::Pause, _, None) => {
            game.world.paused_at = Some(game.now);
            ships::interrupt_all(game);
        }
        (Direction::Resume, _, Some(since)) => resume(game, since),
        (Direction::Resume, _, None) => return Err("the game is not paused"),
    }
    game.emit(Change::Stage);
    game.save();
    Ok(())
}

/// Every clock goes on from where the pause stopped it.
fn resume(game: &mut Game, paused_at: Time) {
    let (world, delay) = (&mut *game.world, game.now - paused_at);
    world.paused_at = None;
    world.round.postpone(delay);
    world.beats.postpone(delay);
    world.turns.postpone(delay);
    for torpedo in &mut world.torpedoes {
        torpedo.due = torpedo.due + delay;
    }
    for id in [world.players.ids(), world.players.derelicts().to_vec()].concat() {
        let world = &mut *game.world;
        world.players[id].postpone(delay);
        if let Some(due) = world.new_ships.due(id) {
            world.new_ships.set(id, due + delay);
        }
        if let Some(due) = world.departures.due(id) {
            world.departures.set(id, (due + delay).min(game.now + tuning::LINGER_TIME));
        }
        game.emit(Change::Hull(id));
    }
    game.emit(Change::Resumed);
    rounds::open_if_ready(game);
    game.emit(Change::Scores);
}
