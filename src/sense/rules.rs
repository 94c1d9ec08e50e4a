//! One game: its secrets, and what each move makes known.

use super::legal::{Illegal, Move};
use super::picture::{PictureId, PictureSet};
use super::position::{Deed, Phase, PlayerId, Position};
use super::protocol::{Event, Shade};
use crate::base::dice::Dice;
use crate::base::name::Name;
use crate::base::square::Square;
use crate::host::request::{Code, Refusal, refuse};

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

/// A game as the host knows it, with every secret.
#[derive(Clone, Debug)]
pub struct HostedGame {
    players: Vec<Player>,
    position: Position,
    phase: Phase,
}

impl HostedGame {
    /// Names and wins so far, in turn order.
    pub fn new(players: Vec<(Name, u32)>) -> Self {
        let position = Position::new(players.len());
        let players = players.into_iter().map(|(name, wins)| Player { name, wins, picture: None });
        Self { players: players.collect(), position, phase: Phase::Picking }
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won(_) | Phase::CalledOff)
    }

    pub fn name(&self, player: PlayerId) -> Name {
        self.players[player.0].name.clone()
    }

    pub fn picture(&self, player: PlayerId) -> Option<PictureId> {
        self.players[player.0].picture
    }

    /// The player's wins, with this game counted.
    pub fn wins(&self, player: PlayerId) -> u32 {
        self.players[player.0].wins.saturating_add(u32::from(self.phase == Phase::Won(player)))
    }

    pub fn yet_to_pick(&self) -> Vec<PlayerId> {
        self.position.still_in().filter(|&player| self.picture(player).is_none()).collect()
    }

    fn have_all_picked(&self) -> bool {
        self.position.still_in().all(|player| self.picture(player).is_some())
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
        let Some(target) =
            self.players.iter().position(|player| player.name.key() == key).map(PlayerId)
        else {
            return refuse(Code::Arg, format!("{name} is not in this game"));
        };
        self.check(by, Outcome::Found(target), set)?;
        Ok(if self.picture(target) == Some(picture) {
            Outcome::Found(target)
        } else {
            Outcome::Wrong
        })
    }

    /// What the host plays for someone whose clock has run out.
    pub fn forced_move(&self, player: PlayerId, set: &PictureSet, dice: &mut Dice) -> Outcome {
        let forced = match self.phase {
            Phase::Picking => dice.choose(&set.ids()).map(Outcome::Pick),
            _ if self.position.is_legal(player, Move::EndTurn) => Some(Outcome::EndTurn),
            _ => dice.choose(&self.position.legal_attacks(player)).map(Outcome::Attack),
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
        self.check(by, outcome, set)?;
        let mut events = Vec::from_iter(self.carry_out(by, outcome, set));
        let next = match (self.phase, outcome) {
            (Phase::Picking, _) if self.have_all_picked() => self.position.still_in().next(),
            (Phase::Playing, Outcome::Found(_)) => Some(by),
            (Phase::Playing, _) if self.position.turn == Some(by) => {
                self.position.opponents(by).next()
            }
            _ => None,
        };
        if self.position.still_in().nth(1).is_none() {
            events.extend(self.end());
        } else if let Some(next) = next {
            self.phase = Phase::Playing;
            self.position.give_turn(next);
            events.push(Event::Turn(self.name(next)));
        }
        Ok(events)
    }

    fn check(&self, by: PlayerId, outcome: Outcome, set: &PictureSet) -> Result<(), Refusal> {
        if self.is_over() {
            return refuse(Code::State, "the game is over");
        }
        if !self.position.is_in(by) {
            return refuse(Code::State, "you are out");
        }
        let wanted = match outcome {
            Outcome::Leave => return Ok(()),
            Outcome::Pick(picture) => return self.check_pick(by, picture, set),
            Outcome::Attack(square) => Move::Attack(square),
            Outcome::Found(target) => Move::Guess(target),
            // Its target is forgotten, and any opponent could have been guessed.
            Outcome::Wrong => Move::Guess(self.position.opponents(by).next().unwrap_or(by)),
            Outcome::EndTurn => Move::EndTurn,
        };
        if self.phase == Phase::Picking {
            return refuse(Code::State, "not everyone has picked yet");
        }
        self.position.check(by, wanted).map_err(refusal)
    }

    fn check_pick(
        &self,
        by: PlayerId,
        picture: PictureId,
        set: &PictureSet,
    ) -> Result<(), Refusal> {
        check_picture(picture, set)?;
        match self.picture(by) {
            Some(_) => refuse(Code::State, "you have picked already"),
            None => Ok(()),
        }
    }

    fn carry_out(&mut self, by: PlayerId, outcome: Outcome, set: &PictureSet) -> Option<Event> {
        let name = self.name(by);
        let (deed, event) = match outcome {
            Outcome::EndTurn => return None,
            Outcome::Pick(picture) => {
                self.players[by.0].picture = Some(picture);
                return Some(Event::Picked(name));
            }
            Outcome::Attack(square) => {
                let shades = self.shades(by, square, set);
                (
                    Deed::Attack { square, shades: shades.clone() },
                    Event::Shot { by: name, square, shades },
                )
            }
            Outcome::Found(target) => {
                let picture = self.picture(target)?;
                (
                    Deed::Found { target, picture },
                    Event::Found { name: self.name(target), by: name, picture },
                )
            }
            Outcome::Wrong => (Deed::Wrong, Event::Wrong(name)),
            Outcome::Leave => (Deed::Left, Event::Left(name)),
        };
        self.position.record(by, &deed);
        Some(event)
    }

    fn shades(&self, attacker: PlayerId, square: Square, set: &PictureSet) -> Vec<Option<Shade>> {
        let shade = |player| {
            let is_hit = player != attacker && !self.position.board(player).is_out;
            let picture = self.picture(player).filter(|_| is_hit)?;
            Some(if set[picture].black.contains(square) { Shade::Black } else { Shade::White })
        };
        self.position.player_ids().map(shade).collect()
    }

    fn end(&mut self) -> Vec<Event> {
        self.position.turn = None;
        let Some(winner) = self.position.still_in().next().filter(|_| self.phase == Phase::Playing)
        else {
            self.phase = Phase::CalledOff;
            return vec![Event::Won(None)];
        };
        self.phase = Phase::Won(winner);
        let picked = || {
            self.position.player_ids().filter_map(|player| Some((player, self.picture(player)?)))
        };
        let pictures = picked().map(|(player, picture)| Event::Has(self.name(player), picture));
        let scores = picked().map(|(player, _)| Event::Score(self.name(player), self.wins(player)));
        pictures.chain(scores).chain([Event::Won(Some(self.name(winner)))]).collect()
    }
}

fn refusal(illegal: Illegal) -> Refusal {
    let code = match illegal {
        Illegal::NotYourTurn => Code::Turn,
        Illegal::TargetIsYou => Code::Arg,
        Illegal::AttackAfterGuess
        | Illegal::SquareIsKnown(_)
        | Illegal::TargetIsOut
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
