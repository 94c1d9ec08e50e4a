//! A game as the host knows it, with every secret. Its mode decides who moves when and who wins.
//! What an attack shows and whether a guess is right is the same in all modes.

use crate::base::encoding::lines;
use crate::base::{GameRng, Mode, Name, Square};
use crate::pictures::{PictureId, PictureSet};
use crate::sense::moves::Illegal;
use crate::sense::position::{PlayerId, Position};
use crate::sense::protocol::{Event, Shade};
use crate::wire::{Code, GameResult, Refusal, refuse};

lines!(
    /// What a player's request comes to. A wrong guess holds neither its picture nor its target, so
    /// no event, log or save that is made from it can disclose them.
    #[derive(Copy)]
    Outcome {
        "pick" => Pick(picture: PictureId),
        "attack" => Attack(square: Square),
        "found" => Found(target: PlayerId),
        "wrong" => Wrong,
        "end" => EndTurn,
        "leave" => Leave,
    }
);

#[derive(Clone, Debug)]
pub struct Player {
    pub name: Name,
    /// In earlier games of this run of rematches.
    pub wins: u32,
    pub picture: Option<PictureId>,
}

pub trait Rules {
    /// Everyone who has been in the game.
    fn players(&self) -> &[Player];

    fn position(&self) -> &Position;

    /// The kind and the fields of the record that begins the game in a save.
    fn record(&self) -> (&'static str, String);

    /// The events that begin the game, unless a deal does.
    fn opening(&self) -> Vec<Event>;

    fn is_over(&self) -> bool;

    /// Whether the first picks have all been made. To leave before that is to decline.
    fn has_begun(&self) -> bool;

    /// Whether the player is neither out nor has left.
    fn is_in(&self, player: PlayerId) -> bool;

    /// Those whose pick or move is awaited.
    fn due(&self) -> Vec<PlayerId>;

    fn check(&self, by: PlayerId, outcome: Outcome, set: &PictureSet) -> Result<(), Refusal>;

    /// Makes a move and gives the events that tell of it, or refuses it and changes nothing.
    fn play(
        &mut self,
        by: PlayerId,
        outcome: Outcome,
        set: &PictureSet,
    ) -> Result<Vec<Event>, Refusal>;

    /// A move for someone who has picked, and whose clock has run out.
    fn default_move(&self, player: PlayerId, rng: &mut GameRng) -> Option<Outcome>;

    /// None until the game is over, and for one that was called off.
    fn result(&self, mode: Mode) -> Option<GameResult>;

    /// The wins that the player takes into a rematch.
    fn wins(&self, _: PlayerId) -> u32 {
        0
    }

    /// Whether someone who resigns stays on for the rematch.
    fn keeps_leavers(&self) -> bool;

    /// Whether someone who joins the host during the game waits for its next round unasked.
    fn takes_newcomers(&self) -> bool {
        false
    }

    /// The players of the next round, if one is due: those who stay, and latecomers.
    fn next_deal(&self, _latecomers: &[Name], _: &mut GameRng) -> Option<Vec<Name>> {
        None
    }

    /// Begins the next round with these players, or ends the game if they are too few. Gives `None`
    /// if no round is due, or they are impossible.
    fn deal(&mut self, _: &[Name], _: &PictureSet) -> Option<Vec<Event>> {
        None
    }

    /// What follows a round's first event for those who have not heard the earlier rounds.
    fn recap(&self) -> Vec<Event> {
        Vec::new()
    }
}

impl dyn Rules + '_ {
    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players().len()).map(PlayerId)
    }

    pub fn name(&self, player: PlayerId) -> Name {
        self.players()[player.0].name.clone()
    }

    pub fn picture(&self, player: PlayerId) -> Option<PictureId> {
        self.players()[player.0].picture
    }

    pub fn player_id(&self, name: &Name) -> Option<PlayerId> {
        let key = name.key();
        self.players().iter().position(|player| player.name.key() == key).map(PlayerId)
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
        let Some(target) = self.player_id(name) else {
            return refuse(Code::Arg, format!("{name} is not in this game"));
        };
        let right = Outcome::Found(target);
        self.check(by, right, set)?;
        Ok(if self.picture(target) == Some(picture) { right } else { Outcome::Wrong })
    }

    /// What the host plays for someone whose clock has run out.
    pub fn forced_move(&self, player: PlayerId, set: &PictureSet, rng: &mut GameRng) -> Outcome {
        let forced = match self.picture(player) {
            None => rng.choose(&set.ids()).map(Outcome::Pick),
            Some(_) => self.default_move(player, rng),
        };
        forced.unwrap_or(Outcome::Leave)
    }
}

impl Player {
    pub fn new(name: Name, wins: u32) -> Self {
        Self { name, wins, picture: None }
    }

    pub fn check_pick(&self, picture: PictureId, set: &PictureSet) -> Result<(), Refusal> {
        check_picture(picture, set)?;
        match self.picture {
            Some(_) => refuse(Code::State, "you have picked already"),
            None => Ok(()),
        }
    }

    /// What an attack on this square shows of the player's picture.
    pub fn shade(&self, square: Square, set: &PictureSet) -> Option<Shade> {
        let is_black = set[self.picture?].black.contains(square);
        Some(if is_black { Shade::Black } else { Shade::White })
    }
}

pub fn random_attack(position: &Position, player: PlayerId, rng: &mut GameRng) -> Option<Outcome> {
    rng.choose(&position.legal_attacks(player)).map(Outcome::Attack)
}

pub fn refusal(illegal: Illegal) -> Refusal {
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
