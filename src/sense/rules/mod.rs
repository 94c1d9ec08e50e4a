//! A game as the host knows it, with every secret. `classic` and `chase` decide who moves when and
//! who wins. What an attack shows and whether a guess is right is the same in both.

mod chase;
mod classic;

pub use chase::Chase;
pub use classic::Classic;

use super::legal::Illegal;
use super::position::{PlayerId, Position};
use super::protocol::{Event, Shade};
use crate::base::name::Name;
use crate::base::rng::GameRng;
use crate::base::square::Square;
use crate::pictures::picture::{PictureId, PictureSet};
use crate::wire::request::{Code, Refusal, refuse};
use crate::wire::result::GameResult;

/// What a player's request comes to. A wrong guess holds neither its picture nor its target, so
/// no event, log or save that is made from it can disclose them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Pick(PictureId),
    Attack(Square),
    Found(PlayerId),
    Wrong,
    EndTurn,
    Leave,
}

#[derive(Clone, Debug)]
pub struct Player {
    pub name: Name,
    /// In earlier games of this run of rematches.
    pub wins: u32,
    picture: Option<PictureId>,
}

/// A game of either mode.
#[derive(Clone, Debug)]
pub enum HostedGame {
    Classic(Classic),
    Chase(Chase),
}

impl HostedGame {
    pub fn chase(&self) -> Option<&Chase> {
        match self {
            Self::Chase(chase) => Some(chase),
            Self::Classic(_) => None,
        }
    }

    pub fn players(&self) -> &[Player] {
        match self {
            Self::Classic(game) => game.players(),
            Self::Chase(chase) => chase.players(),
        }
    }

    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players().len()).map(PlayerId)
    }

    pub fn name(&self, player: PlayerId) -> Name {
        self.players()[player.0].name.clone()
    }

    pub fn picture(&self, player: PlayerId) -> Option<PictureId> {
        self.players()[player.0].picture
    }

    /// The player's wins, with this game counted. A chase keeps no such score.
    pub fn wins(&self, player: PlayerId) -> u32 {
        match self {
            Self::Classic(game) => game.wins(player),
            Self::Chase(_) => 0,
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Classic(game) => game.is_over(),
            Self::Chase(chase) => chase.is_over(),
        }
    }

    /// Whether the first picks have all been made. To leave before that is to decline.
    pub fn has_begun(&self) -> bool {
        match self {
            Self::Classic(game) => game.has_begun(),
            Self::Chase(chase) => chase.has_begun(),
        }
    }

    /// Whether the player is neither out nor has left.
    pub fn is_in(&self, player: PlayerId) -> bool {
        match self {
            Self::Classic(game) => game.position().is_in(player),
            Self::Chase(chase) => chase.is_in(player),
        }
    }

    /// Those whose pick or move is awaited.
    pub fn due(&self) -> Vec<PlayerId> {
        match self {
            Self::Classic(game) => game.due(),
            Self::Chase(chase) => chase.due(),
        }
    }

    /// None until the game is over, and for one that was called off.
    pub fn result(&self) -> Option<GameResult> {
        match self {
            Self::Classic(game) => game.result(),
            Self::Chase(chase) => chase.result(),
        }
    }

    /// Judges a guess, without playing it.
    pub fn guess(
        &self,
        by: PlayerId,
        name: &Name,
        picture: PictureId,
        set: &PictureSet,
    ) -> Result<Outcome, Refusal> {
        check_picture(picture, set)?;
        let key = name.key();
        let is_named = |player: &Player| player.name.key() == key;
        let Some(target) = self.players().iter().position(is_named).map(PlayerId) else {
            return refuse(Code::Arg, format!("{name} is not in this game"));
        };
        let right = Outcome::Found(target);
        match self {
            Self::Classic(game) => game.check(by, right, set)?,
            Self::Chase(chase) => chase.check(by, right, set)?,
        }
        Ok(if self.picture(target) == Some(picture) { right } else { Outcome::Wrong })
    }

    /// What the host plays for someone whose clock has run out.
    pub fn forced_move(&self, player: PlayerId, set: &PictureSet, rng: &mut GameRng) -> Outcome {
        let forced = match self {
            _ if self.picture(player).is_none() => rng.choose(&set.ids()).map(Outcome::Pick),
            Self::Classic(game) => game.forced_move(player, rng),
            Self::Chase(chase) => chase.forced_move(player, rng),
        };
        forced.unwrap_or(Outcome::Leave)
    }

    /// Makes a move and gives the events that tell of it, or refuses it and changes nothing.
    pub fn play(
        &mut self,
        by: PlayerId,
        outcome: Outcome,
        set: &PictureSet,
    ) -> Result<Vec<Event>, Refusal> {
        match self {
            Self::Classic(game) => game.play(by, outcome, set),
            Self::Chase(chase) => chase.play(by, outcome, set),
        }
    }
}

impl Player {
    fn new(name: Name, wins: u32) -> Self {
        Self { name, wins, picture: None }
    }

    fn check_pick(&self, picture: PictureId, set: &PictureSet) -> Result<(), Refusal> {
        check_picture(picture, set)?;
        match self.picture {
            Some(_) => refuse(Code::State, "you have picked already"),
            None => Ok(()),
        }
    }

    /// What an attack on this square shows of the player's picture.
    fn shade(&self, square: Square, set: &PictureSet) -> Option<Shade> {
        let is_black = set[self.picture?].black.contains(square);
        Some(if is_black { Shade::Black } else { Shade::White })
    }
}

fn random_attack(position: &Position, player: PlayerId, rng: &mut GameRng) -> Option<Outcome> {
    rng.choose(&position.legal_attacks(player)).map(Outcome::Attack)
}

fn refusal(illegal: Illegal) -> Refusal {
    let code = match illegal {
        Illegal::NotYourTurn => Code::Turn,
        Illegal::TargetIsYou => Code::Arg,
        Illegal::AttackAfterGuess
        | Illegal::SquareIsKnown(_)
        | Illegal::TargetIsOut
        | Illegal::NotYourQuarry
        | Illegal::EndBeforeGuess => Code::Rule,
    };
    Refusal::new(code, illegal.to_string())
}

fn check_picture(picture: PictureId, set: &PictureSet) -> Result<(), Refusal> {
    match set.get(picture) {
        Some(_) => Ok(()),
        None => refuse(Code::Arg, format!("the pictures are numbered 1 to {}", set.len())),
    }
}
