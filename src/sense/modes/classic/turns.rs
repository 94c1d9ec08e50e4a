//! Whose turn it is in a classic game, and who goes out.

use std::time::Duration;

use crate::base::seconds;
use crate::sense::game::Game;
use crate::sense::position::{LoggedMove, ModeState, PlayerId, Position};

#[derive(Clone, Debug, Default, PartialEq)]
struct Turns {
    /// Nobody while players pick, and after the end.
    mover: Option<PlayerId>,
    has_guessed: bool,
}

impl ModeState for Turns {
    fn is_due(&self, player: PlayerId) -> bool {
        self.mover == Some(player)
    }

    fn give_turn(&mut self, player: PlayerId) {
        self.has_guessed &= self.is_due(player);
        self.mover = Some(player);
    }

    fn reach(&self) -> usize {
        usize::MAX
    }

    fn record(&mut self, by: PlayerId, logged: &LoggedMove) -> Option<PlayerId> {
        self.has_guessed |= matches!(logged, LoggedMove::Found { .. });
        put_out(by, logged)
    }

    fn stop(&mut self) {
        self.mover = None;
    }

    fn mover(&self) -> Option<PlayerId> {
        self.mover
    }

    fn has_guessed(&self) -> bool {
        self.has_guessed
    }
}

/// The position in which a game begins.
pub fn position(players: usize) -> Position {
    Position::new(players, Turns::default())
}

/// The player who is out once `by` has done this.
pub fn put_out(by: PlayerId, logged: &LoggedMove) -> Option<PlayerId> {
    match logged {
        LoggedMove::Attack { .. } => None,
        LoggedMove::Found { target, .. } => Some(*target),
        LoggedMove::Wrong | LoggedMove::Left => Some(by),
    }
}

/// The index of the move that put a player out.
pub fn went_out_at(game: &Game, player: PlayerId) -> Option<usize> {
    game.moves.iter().position(|(by, logged)| put_out(*by, logged) == Some(player))
}

/// How the boards stood just before a move, and whose turn it was.
pub fn position_before(game: &Game, logged: usize) -> Position {
    let mut position = position(game.players.len());
    for (index, (by, done)) in game.moves.iter().enumerate().take(logged + 1) {
        if *done != LoggedMove::Left {
            position.state.give_turn(*by);
        }
        if index < logged {
            position.record(*by, done);
        }
    }
    position
}

/// In a game that others can join, whoever has not picked by then has declined.
pub const TIME_TO_PICK: Duration = seconds(90);
