//! Whether an order can be carried out now, and by which rule.

use super::{combat, flight, rounds};
use crate::base::Pace;
use crate::host::{Handled, Progress};
use crate::wars::protocol::{Cause, Order};
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::state::{Phase, PlayerId, Task};
use crate::wars::tuning;
use crate::wire::{Code, Refusal, refuse};

pub fn execute(game: &mut Game, id: PlayerId, order: Order) -> Handled {
    if let Some(Task::Moving { cells_left }) = game.world.players[id].task {
        return Ok(flight::fly(game, id, cells_left));
    }
    if let Some(until) = game.throttled_until(id) {
        return Ok(Progress::Throttled(until));
    }
    let start = match game.world.round.phase {
        Phase::Over { next: None, .. } => return refuse(Code::State, "the last round is over"),
        _ if game.world.paused_at.is_some() => return refuse(Code::State, "the game is paused"),
        Phase::Waiting => return refuse(Code::State, "the round is waiting for more captains"),
        Phase::Ready => {
            rounds::open(game);
            return execute(game, id, order);
        }
        Phase::Countdown { until } => until,
        Phase::Playing { .. } => game.now,
        // At pace `free` a script expects the next round at once, so it is not refused.
        Phase::Over { next: Some(next), .. } if game.pace() == Pace::Free => {
            return Ok(Progress::Throttled(next));
        }
        Phase::JustWon { .. } | Phase::Over { .. } => {
            return refuse(Code::State, "the round is over; a new one is about to begin");
        }
    };
    let ready_at = game.world.flying(id)?.ready_at.max(start);
    check_turn(game, id, order)?;
    if ready_at > game.now && !matches!(order, Order::Turn(_)) {
        return Ok(Progress::WaitUntil(ready_at));
    }
    game.emit(Change::Acting(id));
    game.world.keep_beating(game.now);
    match order {
        Order::Turn(heading) => flight::turn(game, id, heading),
        Order::Move(cells) => return flight::start_move(game, id, cells),
        Order::Hyperspace => return flight::hyperspace(game, id),
        Order::Fire(weapon) => combat::fire(game, id, weapon)?,
        Order::Shields(up) => combat::set_shields(game, id, up)?,
        Order::Scuttle => combat::destroy(game, id, Cause::Scuttled),
        Order::EndTurn => game.world.turns.end_turn_of(id, game.now),
    }
    Ok(Progress::Done)
}

fn check_turn(game: &Game, id: PlayerId, order: Order) -> Result<(), Refusal> {
    if game.pace() != Pace::Turns {
        return match order {
            Order::EndTurn => refuse(Code::State, "there are no turns at this pace"),
            _ => Ok(()),
        };
    }
    if game.world.turns.current() != Some(id) {
        return refuse(Code::Turn, "it is not your turn");
    }
    if order == Order::Hyperspace && game.world.turns.actions() < tuning::ACTIONS {
        return refuse(Code::Rule, "hyperspace must be a turn's first action");
    }
    Ok(())
}
