//! One game: its secrets, which moves are legal, and what each makes known.

use super::picture::{PictureId, PictureSet};
use super::position::{Deed, PlayerId, Position};
use super::protocol::{Event, Shade};
use crate::base::dice::Dice;
use crate::base::name::Name;
use crate::base::square::Square;
use crate::host::request::{Code, Refusal, refuse};

/// A move by its outcome. A wrong guess has lost its picture and target by the time it is one, so
/// nothing further on can disclose them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Picking,
    Playing,
    Won(PlayerId),
    CalledOff,
}

#[derive(Clone, Debug)]
pub struct Table {
    players: Vec<Player>,
    position: Position,
    phase: Phase,
}

impl Table {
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

    pub fn name(&self, chair: PlayerId) -> Name {
        self.players[chair.0].name.clone()
    }

    pub fn picture(&self, chair: PlayerId) -> Option<PictureId> {
        self.players[chair.0].picture
    }

    /// With this game counted.
    pub fn wins(&self, chair: PlayerId) -> u32 {
        self.players[chair.0].wins.saturating_add(u32::from(self.phase == Phase::Won(chair)))
    }

    pub fn yet_to_pick(&self) -> Vec<PlayerId> {
        self.position.still_in().filter(|&chair| self.picture(chair).is_none()).collect()
    }

    /// The move that a guess turns out to be.
    pub fn guess(
        &self,
        by: PlayerId,
        name: &Name,
        picture: PictureId,
        set: &PictureSet,
    ) -> Result<Move, Refusal> {
        check_picture(picture, set)?;
        let key = name.key();
        let Some(target) =
            self.players.iter().position(|player| player.name.key() == key).map(PlayerId)
        else {
            return refuse(Code::Arg, format!("{name} is not in this game"));
        };
        self.check(by, Move::Found(target), set)?;
        Ok(if self.picture(target) == Some(picture) { Move::Found(target) } else { Move::Wrong })
    }

    /// What the host plays for someone whose clock has run out.
    pub fn forced_move(&self, chair: PlayerId, set: &PictureSet, dice: &mut Dice) -> Move {
        let forced = match self.phase {
            Phase::Picking => dice.choose(&set.ids()).map(Move::Pick),
            _ if self.position.guessed => Some(Move::EndTurn),
            _ => dice.choose(&self.position.open_squares(chair)).map(Move::Attack),
        };
        forced.unwrap_or(Move::Leave)
    }

    /// Makes a move and gives the events that tell of it, or refuses it and changes nothing.
    pub fn play(
        &mut self,
        by: PlayerId,
        played: Move,
        set: &PictureSet,
    ) -> Result<Vec<Event>, Refusal> {
        self.check(by, played, set)?;
        let mut events = Vec::from_iter(self.carry_out(by, played, set));
        let next = match (self.phase, played) {
            (Phase::Picking, _) if self.yet_to_pick().is_empty() => self.position.still_in().next(),
            (Phase::Playing, Move::Found(_)) => Some(by),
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

    fn check(&self, by: PlayerId, played: Move, set: &PictureSet) -> Result<(), Refusal> {
        let position = &self.position;
        let is_in = |chair| position.still_in().any(|other| other == chair);
        match played {
            _ if self.is_over() => refuse(Code::State, "the game is over"),
            _ if !is_in(by) => refuse(Code::State, "you are out"),
            Move::Leave => Ok(()),
            Move::Pick(picture) => match self.picture(by) {
                Some(_) => {
                    check_picture(picture, set).and(refuse(Code::State, "you have picked already"))
                }
                None => check_picture(picture, set),
            },
            _ if self.phase == Phase::Picking => refuse(Code::State, "not everyone has picked yet"),
            _ if position.turn != Some(by) => refuse(Code::Turn, "it is not your turn"),
            Move::Attack(_) if position.guessed => {
                refuse(Code::Rule, "after a right guess, guess again or end your turn")
            }
            Move::Attack(square) if !position.is_open(by, square) => {
                refuse(Code::Rule, format!("{square} is known already"))
            }
            Move::Found(target) if target == by => {
                refuse(Code::Arg, "guess an opponent, not yourself")
            }
            Move::Found(target) if !is_in(target) => {
                refuse(Code::Rule, "that player is out already")
            }
            Move::EndTurn if !position.guessed => {
                refuse(Code::Rule, "a turn can be ended only after a right guess")
            }
            Move::Attack(_) | Move::Found(_) | Move::Wrong | Move::EndTurn => Ok(()),
        }
    }

    fn carry_out(&mut self, by: PlayerId, played: Move, set: &PictureSet) -> Option<Event> {
        let name = self.name(by);
        let (deed, event) = match played {
            Move::EndTurn => return None,
            Move::Pick(picture) => {
                self.players[by.0].picture = Some(picture);
                return Some(Event::Picked(name));
            }
            Move::Attack(square) => {
                let shades = self.shades(by, square, set);
                (
                    Deed::Attack { square, shades: shades.clone() },
                    Event::Shot { by: name, square, shades },
                )
            }
            Move::Found(target) => {
                let picture = self.picture(target)?;
                (
                    Deed::Found { target, picture },
                    Event::Found { name: self.name(target), by: name, picture },
                )
            }
            Move::Wrong => (Deed::Wrong, Event::Wrong(name)),
            Move::Leave => (Deed::Left, Event::Left(name)),
        };
        self.position.record(by, &deed);
        Some(event)
    }

    fn shades(&self, attacker: PlayerId, square: Square, set: &PictureSet) -> Vec<Option<Shade>> {
        let shade = |chair| {
            let is_hit = chair != attacker && !self.position.board(chair).is_out;
            let picture = self.picture(chair).filter(|_| is_hit)?;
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
        let picked =
            || self.position.player_ids().filter_map(|chair| Some((chair, self.picture(chair)?)));
        let pictures = picked().map(|(chair, picture)| Event::Has(self.name(chair), picture));
        let scores = picked().map(|(chair, _)| Event::Score(self.name(chair), self.wins(chair)));
        pictures.chain(scores).chain([Event::Won(Some(self.name(winner)))]).collect()
    }
}

fn check_picture(picture: PictureId, set: &PictureSet) -> Result<(), Refusal> {
    match set.get(picture) {
        Some(_) => Ok(()),
        None => refuse(Code::Arg, format!("the pictures are numbered 1 to {}", set.len())),
    }
}
