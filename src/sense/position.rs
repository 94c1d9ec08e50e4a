//! What everyone at a table knows.

use super::chase::Round;
use super::protocol::Shade;
use crate::base::square::Square;
use crate::pictures::picture::{PictureId, PictureSet, Squares};

/// One of the players of a game, in turn order or in the order of a chase's ring.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlayerId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Picking,
    Playing,
    Won(PlayerId),
    /// Too few were left to begin. A model drops such a game at once.
    CalledOff,
}

/// What attacks have shown of one player's picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Board {
    known: Squares,
    black: Squares,
    pub is_out: bool,
}

impl Board {
    pub fn shade(&self, square: Square) -> Option<Shade> {
        let shade = if self.black.contains(square) { Shade::Black } else { Shade::White };
        self.known.contains(square).then_some(shade)
    }

    pub fn allows(&self, picture: Squares) -> bool {
        picture.common(self.known) == self.black
    }

    /// The pictures that this player could still have.
    pub fn candidates(&self, set: &PictureSet) -> Vec<PictureId> {
        set.iter().filter(|(_, picture)| self.allows(picture.black)).map(|(id, _)| id).collect()
    }
}

/// Something that a player did in the open.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    Attack { square: Square, shades: Vec<Option<Shade>> },
    Found { target: PlayerId, picture: PictureId },
    Wrong,
    Left,
}

impl Deed {
    /// An attack in a chase, which shows only the quarry's picture.
    pub fn probe(round: &Round, by: PlayerId, square: Square, shade: Shade) -> Self {
        let shades = round.players().map(|player| (player == round.quarry(by)).then_some(shade));
        Self::Attack { square, shades: shades.collect() }
    }

    /// The player who is out of a classic game once `by` has done this.
    pub fn puts_out(&self, by: PlayerId) -> Option<PlayerId> {
        match self {
            Self::Attack { .. } => None,
            Self::Found { target, .. } => Some(*target),
            Self::Wrong | Self::Left => Some(by),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    boards: Vec<Board>,
    /// Nobody's while players pick, after the end, and in a chase.
    pub turn: Option<PlayerId>,
    guessed: bool,
    chase: Option<Round>,
}

impl Position {
    pub fn new(players: usize) -> Self {
        Self { boards: vec![Board::default(); players], turn: None, guessed: false, chase: None }
    }

    pub fn of_chase(round: Round) -> Self {
        let players = round.players().count();
        Self { chase: Some(round), ..Self::new(players) }
    }

    pub fn chase(&self) -> Option<&Round> {
        self.chase.as_ref()
    }

    pub fn chase_mut(&mut self) -> Option<&mut Round> {
        self.chase.as_mut()
    }

    /// Whether the player may move now.
    pub fn is_due(&self, player: PlayerId) -> bool {
        match &self.chase {
            Some(round) => round.hunt(player).is_due,
            None => self.turn == Some(player),
        }
    }

    pub fn board(&self, player: PlayerId) -> &Board {
        &self.boards[player.0]
    }

    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.boards.len()).map(PlayerId)
    }

    pub fn is_in(&self, player: PlayerId) -> bool {
        self.boards.get(player.0).is_some_and(|board| !board.is_out)
    }

    pub fn still_in(&self) -> impl Iterator<Item = PlayerId> {
        self.player_ids().filter(|&player| self.is_in(player))
    }

    /// The others who are still in, in the order in which they move after `player`. In a chase,
    /// only the quarry.
    pub fn opponents(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> {
        let count = self.boards.len();
        let others = (1..count).map(move |step| PlayerId((player.0 + step) % count));
        others.filter(|&other| self.is_in(other)).take(if self.chase.is_some() { 1 } else { count })
    }

    /// Whether the player whose turn it is has guessed right in this turn.
    pub fn has_guessed(&self) -> bool {
        self.guessed
    }

    /// The same position with `player` to move.
    pub fn with_turn(&self, player: PlayerId) -> Self {
        let mut position = self.clone();
        match &mut position.chase {
            Some(round) => round.hunt_mut(player).is_due = true,
            None => position.give_turn(player),
        }
        position
    }

    pub fn give_turn(&mut self, player: PlayerId) {
        if self.turn != Some(player) {
            self.guessed = false;
        }
        self.turn = Some(player);
    }

    pub fn record(&mut self, by: PlayerId, deed: &Deed) {
        match deed {
            Deed::Attack { square, shades } => {
                for (board, shade) in self.boards.iter_mut().zip(shades) {
                    if shade.is_some() {
                        board.known.insert(*square);
                    }
                    if *shade == Some(Shade::Black) {
                        board.black.insert(*square);
                    }
                }
            }
            // Nobody is put out of a chase.
            _ if self.chase.is_some() => {}
            Deed::Found { target, .. } => {
                self.boards[target.0].is_out = true;
                self.guessed = true;
            }
            Deed::Wrong | Deed::Left => self.boards[by.0].is_out = true,
        }
    }
}
