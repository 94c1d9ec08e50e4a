//! What can be said of a game once it is over.

use super::turns;
use crate::pictures::PictureSet;
use crate::sense::coach::Advice;
use crate::sense::game::Game;
use crate::sense::position::{LoggedMove, Phase, PlayerId, Position};

/// The move that did most for the winner, whoever made it and whether by skill or luck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TurningPoint {
    /// An index into the game's moves.
    pub logged: usize,
    /// The winner's chance before and after. It is known only with two players left.
    pub chances: Option<[f64; 2]>,
}

pub fn turning_point(game: &Game, set: &PictureSet) -> Option<TurningPoint> {
    let Phase::Won(winner) = game.phase else { return None };
    let mut turning_point = None;
    let mut largest_gain = f64::MIN;
    let mut position = turns::position(game.players.len());
    for (logged, (by, done)) in game.moves.iter().enumerate() {
        let next = position.opponents(*by).next()?;
        let is_duel = position.still_in().count() == 2;
        // A guess with one picture left only collects what earlier moves have won.
        let is_choice = match *done {
            LoggedMove::Found { target, .. } => count(&position, target, set) > 1,
            LoggedMove::Attack { .. } | LoggedMove::Wrong => true,
            LoggedMove::Left => false,
        };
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
        if is_choice && after - before > largest_gain {
            largest_gain = after - before;
            turning_point =
                Some(TurningPoint { logged, chances: is_duel.then_some([before, after]) });
        }
    }
    turning_point
}

fn count(position: &Position, player: PlayerId, set: &PictureSet) -> usize {
    position.board(player).candidates(set).len().max(1)
}

fn duel_chance(position: &Position, mover: PlayerId, winner: PlayerId, set: &PictureSet) -> f64 {
    if position.still_in().count() < 2 {
        return 1.0;
    }
    let movers_chance = Advice::new(position, mover, set).best_chance().unwrap_or(0.0);
    if mover == winner { movers_chance } else { 1.0 - movers_chance }
}

/// A rough stand-in for a chance: the winner's share of all the pictures that are left.
fn share(position: &Position, winner: PlayerId, set: &PictureSet) -> f64 {
    let all: usize = position.still_in().map(|player| count(position, player, set)).sum();
    count(position, winner, set) as f64 / all.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Square, Time};
    use crate::pictures::Picture;
    use crate::sense::model::Model;
    use crate::sense::protocol::Event;
    use crate::wire::RoomView;

    /// Picture N of the eight is black in the first N squares of row 1.
    fn turning_point_of(events: &str) -> Option<TurningPoint> {
        let mut model = Model::new(RoomView::new("sam".parse().unwrap()));
        let bar = |length| Picture::new("bar", Square::all().take(length).collect());
        let set: PictureSet = (1..=8).map(bar).collect();
        let pictures = set.iter().map(|(id, bar)| Event::Picture(id, bar.clone()).to_string());
        for event in pictures.chain(events.split(' ').map(String::from)) {
            model.apply(event.as_bytes(), Time::START);
        }
        turning_point(model.game.as_ref()?, &set)
    }

    #[test]
    fn a_lucky_attack_is_the_turning_point_and_not_the_sure_guess_after_it() {
        let events = "game:a,b shot:a:A2:-0 shot:b:E1:1- shot:a:H1:-1 shot:b:G1:0- \
            out:b:found:a:8 won:a";
        let point = turning_point_of(events).unwrap();
        let [before, after] = point.chances.unwrap();
        assert_eq!((point.logged, after), (2, 0.75));
        assert!(before < 0.5, "{before}");
    }

    #[test]
    fn at_a_larger_table_no_chance_is_claimed() {
        let events = "game:a,b,c shot:a:H1:-10 out:b:found:c:8 out:a:left won:c";
        assert_eq!(turning_point_of(events), Some(TurningPoint { logged: 0, chances: None }));
    }
}
