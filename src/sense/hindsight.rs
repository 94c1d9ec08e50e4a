//! What can be said of a game once it is over.

use super::model::{Game, Stage};
use super::odds;
use super::picture::PictureSet;
use super::position::{Deed, PlayerId, Position};

/// The move that did most for the winner, whoever made it and whether by skill or luck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningPoint {
    /// An index into the game's deeds.
    pub deed: usize,
    /// The winner's chance before and after. Only a game of two is solved well enough to say.
    pub chances: Option<[f64; 2]>,
}

pub fn turning_point(game: &Game, set: &PictureSet) -> Option<TurningPoint> {
    let Stage::Won(winner) = game.stage else { return None };
    let is_duel = game.players.len() == 2;
    let mut turning_point = None;
    let mut largest_gain = f64::MIN;
    let mut position = Position::new(game.players.len());
    for (deed, (by, done)) in game.deeds.iter().enumerate() {
        let next = position.opponents(*by).next()?;
        let standing = |position: &Position, mover| {
            if is_duel {
                duel_chance(position, mover, winner, set)
            } else {
                share(position, winner, set)
            }
        };
        let before = standing(&position, *by);
        position.record(*by, done);
        let after = standing(&position, next);
        if *done != Deed::Left && after - before > largest_gain {
            largest_gain = after - before;
            turning_point =
                Some(TurningPoint { deed, chances: is_duel.then_some([before, after]) });
        }
    }
    turning_point
}

fn count(position: &Position, player: PlayerId, set: &PictureSet) -> usize {
    position.board(player).candidates(set).len().max(1)
}

fn duel_chance(position: &Position, mover: PlayerId, winner: PlayerId, set: &PictureSet) -> f64 {
    let Some(loser) = position.opponents(winner).next() else { return 1.0 };
    let (winners, losers) = (count(position, winner, set), count(position, loser, set));
    if mover == winner { odds::duel(losers, winners) } else { 1.0 - odds::duel(winners, losers) }
}

/// A rough stand-in for a chance: the winner's share of all the pictures that are left.
fn share(position: &Position, winner: PlayerId, set: &PictureSet) -> f64 {
    let all: usize = position.still_in().map(|player| count(position, player, set)).sum();
    count(position, winner, set) as f64 / all.max(1) as f64
}
