//! One game, as one seat knows it.

use std::collections::BTreeSet;

use super::moves::Move;
use super::position::{Board, LoggedMove, Phase, PlayerId, Position};
use crate::base::{Mode, Name, Square, Time};
use crate::pictures::PictureId;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub name: Name,
    pub has_picked: bool,
    /// One's own, one that was guessed, or any after the end.
    pub picture: Option<PictureId>,
    pub wins: u32,
    pub wants_rematch: bool,
    /// When the seat is given up, should the player still be away.
    pub kept_until: Option<Time>,
}

/// A move that the host has taken, and will show once everyone has moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PendingMove {
    Attack(Square),
    Guess(PictureId),
}

/// A whole game, or one round of a match that has several.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// The first mode in the list that is told by such events as this game's.
    pub mode: Mode,
    /// Tells this game from the last one that the seat was told of.
    pub number: u32,
    /// The game was under way when this seat joined, so it may be one that the seat has seen.
    pub is_resumed: bool,
    pub players: Vec<Player>,
    /// None for someone who is only watching.
    pub me: Option<PlayerId>,
    pub phase: Phase,
    pub position: Position,
    pub moves: Vec<(PlayerId, LoggedMove)>,
    /// Where all move at once: the index of the first move of the last turn that was shown.
    pub last_shown: usize,
    pub pending_move: Option<PendingMove>,
    /// The turns in which the host has moved for me. Turn 0 is the pick.
    pub forced_turns: BTreeSet<u32>,
}

impl Game {
    pub fn player(&self, player: PlayerId) -> &Player {
        &self.players[player.0]
    }

    pub fn name(&self, player: PlayerId) -> &Name {
        &self.player(player).name
    }

    pub fn player_id(&self, name: &Name) -> Option<PlayerId> {
        self.players.iter().position(|player| player.name == *name).map(PlayerId)
    }

    /// For a round, whether the whole match is.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won(_))
    }

    /// Who I am in the game, while I am still in.
    pub fn me_playing(&self) -> Option<PlayerId> {
        self.me.filter(|&me| !self.is_over() && self.is_in(me))
    }

    /// Whether the player is neither out nor has left.
    pub fn is_in(&self, player: PlayerId) -> bool {
        self.position.is_in(player) && !self.position.state.has_left(player)
    }

    /// Whether the first picks have all been made. To leave before that is to decline.
    pub fn has_begun(&self) -> bool {
        self.phase != Phase::Picking || self.position.state.round() > Some(1)
    }

    /// Whether the game is waiting for this player's pick or move.
    pub fn awaits(&self, player: PlayerId) -> bool {
        match self.phase {
            Phase::Picking => self.is_in(player) && !self.player(player).has_picked,
            _ => self.position.state.is_due(player),
        }
    }

    pub fn must_pick(&self) -> bool {
        self.me_playing().is_some_and(|me| !self.player(me).has_picked)
    }

    pub fn is_my_turn(&self) -> bool {
        self.me.is_some_and(|me| self.position.state.is_due(me))
    }

    /// Whether I may make this move.
    pub fn allows(&self, wanted: Move) -> bool {
        self.me.is_some_and(|me| self.position.is_legal(me, wanted))
    }

    /// A player's picture, if a right guess has made it known to all.
    pub fn found_picture(&self, player: PlayerId) -> Option<PictureId> {
        self.moves.iter().find_map(|(_, logged)| match *logged {
            LoggedMove::Found { target, picture } if target == player => Some(picture),
            _ => None,
        })
    }

    /// The moves of the last turn that was shown, and of those who have left since.
    pub fn last_turn(&self) -> &[(PlayerId, LoggedMove)] {
        &self.moves[self.last_shown..]
    }

    /// Whether the host made this move for me.
    pub fn was_forced(&self, by: PlayerId, logged: &LoggedMove) -> bool {
        let own_moves = self.moves.iter().filter(|(doer, _)| *doer == by && self.me == Some(by));
        (1..)
            .zip(own_moves)
            .any(|(turn, (_, own))| own == logged && self.forced_turns.contains(&turn))
    }

    /// How a player's board stood just before a move.
    pub fn board_before(&self, logged: usize, player: PlayerId) -> Board {
        let mut board = Board::default();
        for (_, done) in &self.moves[..logged] {
            if let LoggedMove::Attack { square, shades } = done
                && let Some(&Some(shade)) = shades.get(player.0)
            {
                board.record(*square, shade);
            }
        }
        board
    }

    /// Whether I only watch, or have no more moves although I am not out.
    pub fn is_onlooker(&self) -> bool {
        self.me.is_none_or(|me| self.position.state.has_finished(me))
    }

    /// The echo of a move comes after all that the move brings about, so its turn may be over.
    pub fn keep_until_shown(&mut self, given: PendingMove) {
        if self.me.is_some_and(|me| self.position.state.awaits_others(me)) {
            self.pending_move = Some(given);
        }
    }

    pub fn player_mut(&mut self, name: &Name) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.name == *name)
    }
}
