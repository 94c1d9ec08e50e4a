//! How a seat follows a chase. Each round is a [`Game`] of its own.

use std::time::Duration;

use super::round::{GuessResult, MOST_PLAYERS, Round};
use crate::base::{GameRng, Time, millis};
use crate::pictures::PictureSet;
use crate::sense::game::Game;
use crate::sense::mode::{ModeModel, Opening};
use crate::sense::position::{LoggedMove, Phase, PlayerId};
use crate::sense::protocol::{Event, Fate};
use crate::wire::RoomView;

/// Bots move at moments of their own up to this long into a turn.
const LONGEST_PAUSE: Duration = millis(1200);

pub struct ChaseModel;

impl ModeModel for ChaseModel {
    fn open(&self, event: &Event, last: Option<&Game>, pictures: usize) -> Option<Opening> {
        let Event::Chase { round: number, rounds, ref ring } = *event else { return None };
        if !(2..=MOST_PLAYERS).contains(&ring.len()) {
            return None;
        }
        let last =
            last.filter(|it| !it.is_over() && it.position.state.round() == number.checked_sub(1));
        let points_so_far =
            |name| Some(Round::of(&last?.position).hunt(last?.player_id(name)?).points);
        let points: Vec<_> = ring.iter().map(|name| points_so_far(name).unwrap_or(0)).collect();
        let position = Round::new(number, rounds, pictures, &points).into_position();
        Some(Opening { names: ring.clone(), position, continues: last.is_some() })
    }

    fn apply(
        &self,
        game: &mut Game,
        event: &Event,
        pictures: &PictureSet,
        room: &mut RoomView,
        _: Time,
    ) -> Option<()> {
        let round = Round::of(&game.position);
        match *event {
            _ if game.is_over() => return None,
            Event::Step(turn) if turn <= round.last_turn => {
                Round::of_mut(&mut game.position).open_turn(turn);
                game.phase = Phase::Playing;
                game.pending_move = None;
                room.clock = None;
            }
            Event::Moved(ref name) => {
                let player = game.player_id(name)?;
                Round::of_mut(&mut game.position).hunt_mut(player).is_due = false;
            }
            Event::Forced(turn) if turn <= round.last_turn => {
                game.forced_turns.insert(turn);
            }
            Event::Probe { ref by, square, shade } => {
                let by = game.player_id(by)?;
                let attack = round.attack(by, square, shade);
                record_move(game, by, attack)?;
            }
            Event::Caught { ref by, picture, points, .. } => {
                pictures.get(picture)?;
                let by = game.player_id(by)?;
                let target = round.quarry(by);
                record_move(game, by, LoggedMove::Found { target, picture })?;
                game.players[target.0].picture = Some(picture);
                Round::of_mut(&mut game.position).record_catch(by, points);
            }
            Event::Missed(ref name) => {
                let by = game.player_id(name)?;
                record_move(game, by, LoggedMove::Wrong)?;
                Round::of_mut(&mut game.position).hunt_mut(by).guess = Some(GuessResult::Missed);
            }
            Event::Out(ref name, Fate::Left) => {
                let player = game.player_id(name).filter(|&player| game.is_in(player))?;
                Round::of_mut(&mut game.position).record_leaving(player);
                game.moves.push((player, LoggedMove::Left));
            }
            Event::Total(ref name, points) | Event::Points(ref name, points) => {
                let player = game.player_id(name)?;
                Round::of_mut(&mut game.position).hunt_mut(player).points = points;
            }
            _ => return None,
        }
        Some(())
    }

    fn bot_pause(&self, _: &Game, rng: &mut GameRng) -> Duration {
        LONGEST_PAUSE * (50 + rng.below(51) as u32) / 100
    }
}

/// Adds a move to the turn that is being shown. A player has at most one in each turn.
fn record_move(game: &mut Game, by: PlayerId, logged: LoggedMove) -> Option<()> {
    let round = Round::of(&game.position);
    let is_move = |(_, logged): &&(PlayerId, LoggedMove)| *logged != LoggedMove::Left;
    let moves = || game.moves.iter().filter(is_move);
    let has_moved =
        |player| moves().filter(|(mover, _)| *mover == player).count() >= round.turn as usize;
    if !round.hunt(by).is_on() || has_moved(by) {
        return None;
    }
    let is_first_of_turn = moves().next_back().is_none_or(|&(last, _)| !has_moved(last));
    if is_first_of_turn {
        game.last_shown = game.moves.len();
    }
    game.position.record(by, &logged);
    game.moves.push((by, logged));
    Some(())
}
