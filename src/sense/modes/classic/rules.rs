//! The rules of the classic game.

use super::turns;
use crate::base::{Fields, GameRng, Mode, Name, Square, joined};
use crate::pictures::{PictureId, PictureSet};
use crate::sense::moves::Move;
use crate::sense::position::{LoggedMove, Phase, PlayerId, Position};
use crate::sense::protocol::{Event, Fate, Shade};
use crate::sense::rules::game::{Outcome, Player, Rules, random_attack, refusal};
use crate::wire::{Code, GameResult, Refusal, Standing, refuse, result};

/// `table:ID:NAMES:WINS` begins a game in a save.
const RECORD: &str = "table";

#[derive(Clone, Debug)]
pub struct Classic {
    players: Vec<Player>,
    position: Position,
    phase: Phase,
    /// Those who have gone out since play began, the first first.
    gone_out: Vec<PlayerId>,
    /// Those who have declined or resigned.
    leavers: Vec<PlayerId>,
}

impl Classic {
    /// Names and wins so far, in turn order.
    pub fn new(players: Vec<(Name, u32)>) -> Self {
        Self {
            position: turns::position(players.len()),
            players: players.into_iter().map(|(name, wins)| Player::new(name, wins)).collect(),
            phase: Phase::Picking,
            gone_out: Vec::new(),
            leavers: Vec::new(),
        }
    }

    pub fn restore(kind: &str, fields: &mut Fields) -> Option<Self> {
        let (names, wins): (Vec<Name>, Vec<u32>) = (fields.list()?, fields.list()?);
        let fits = kind == RECORD && names.len() >= 2 && names.len() == wins.len();
        fits.then(|| Self::new(names.into_iter().zip(wins).collect()))
    }

    fn name(&self, player: PlayerId) -> Name {
        self.players[player.0].name.clone()
    }

    fn picture(&self, player: PlayerId) -> Option<PictureId> {
        self.players[player.0].picture
    }

    fn have_all_picked(&self) -> bool {
        self.position.still_in().all(|player| self.picture(player).is_some())
    }

    fn carry_out(&mut self, by: PlayerId, outcome: Outcome, set: &PictureSet) -> Option<Event> {
        let name = self.name(by);
        let (logged, event) = match outcome {
            Outcome::EndTurn => return None,
            Outcome::Pick(picture) => {
                self.players[by.0].picture = Some(picture);
                return Some(Event::Picked(name));
            }
            Outcome::Attack(square) => {
                let shades = self.shades(by, square, set);
                let logged = LoggedMove::Attack { square, shades: shades.clone() };
                (logged, Event::Shot { by: name, square, shades })
            }
            Outcome::Found(target) => {
                let picture = self.picture(target)?;
                let event = Event::Out(self.name(target), Fate::Found { by: name, picture });
                (LoggedMove::Found { target, picture }, event)
            }
            Outcome::Wrong => (LoggedMove::Wrong, Event::Out(name, Fate::Wrong)),
            Outcome::Leave => {
                self.leavers.push(by);
                (LoggedMove::Left, Event::Out(name, Fate::Left))
            }
        };
        self.position.record(by, &logged);
        if self.has_begun() {
            self.gone_out.extend(turns::put_out(by, &logged));
        }
        Some(event)
    }

    fn shades(&self, attacker: PlayerId, square: Square, set: &PictureSet) -> Vec<Option<Shade>> {
        let shade = |player| {
            let is_hit = player != attacker && !self.position.board(player).is_out;
            self.players[player.0].shade(square, set).filter(|_| is_hit)
        };
        self.position.player_ids().map(shade).collect()
    }

    fn end(&mut self) -> Vec<Event> {
        self.position.state.stop();
        let Some(winner) = self.position.still_in().next().filter(|_| self.phase == Phase::Playing)
        else {
            self.phase = Phase::CalledOff;
            return vec![Event::CalledOff];
        };
        self.phase = Phase::Won(winner);
        let picked = || {
            self.position.player_ids().filter_map(|player| Some((player, self.picture(player)?)))
        };
        let pictures = picked().map(|(player, picture)| Event::Has(self.name(player), picture));
        let scores = picked().map(|(player, _)| Event::Score(self.name(player), self.wins(player)));
        pictures.chain(scores).chain([Event::Won(self.name(winner))]).collect()
    }
}

impl Rules for Classic {
    fn players(&self) -> &[Player] {
        &self.players
    }

    fn position(&self) -> &Position {
        &self.position
    }

    fn has_begun(&self) -> bool {
        matches!(self.phase, Phase::Playing | Phase::Won(_))
    }

    fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won(_) | Phase::CalledOff)
    }

    /// The player's wins, with this game counted.
    fn wins(&self, player: PlayerId) -> u32 {
        self.players[player.0].wins.saturating_add(u32::from(self.phase == Phase::Won(player)))
    }

    fn due(&self) -> Vec<PlayerId> {
        match self.position.state.mover() {
            Some(player) => vec![player],
            None => self.position.still_in().filter(|&it| self.picture(it).is_none()).collect(),
        }
    }

    /// The winner, and then the others by how long each lasted. Those who declined have no place.
    fn result(&self, mode: Mode) -> Option<GameResult> {
        let Phase::Won(winner) = self.phase else { return None };
        let players = self.gone_out.iter().copied().chain([winner]);
        let standings = players.map(|player| Standing::new(self.name(player), 0)).enumerate();
        let standings = result::ranked(standings.collect());
        let stayers = self.position.player_ids().filter(|player| !self.leavers.contains(player));
        let stayers = stayers.map(|player| &self.players[player.0].name);
        Some(GameResult::new(mode, standings).ended_with(stayers))
    }

    fn default_move(&self, player: PlayerId, rng: &mut GameRng) -> Option<Outcome> {
        if self.position.is_legal(player, Move::EndTurn) {
            Some(Outcome::EndTurn)
        } else {
            random_attack(&self.position, player, rng)
        }
    }

    fn play(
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
            (Phase::Playing, _) if self.position.state.mover() == Some(by) => {
                self.position.opponents(by).next()
            }
            _ => None,
        };
        if self.position.still_in().nth(1).is_none() {
            events.extend(self.end());
        } else if let Some(next) = next {
            self.phase = Phase::Playing;
            self.position.state.give_turn(next);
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
            Outcome::Pick(picture) => return self.players[by.0].check_pick(picture, set),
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

    fn record(&self) -> (&'static str, String) {
        let names = joined(self.players.iter().map(|player| &player.name), ",");
        let wins = joined(self.players.iter().map(|player| player.wins), ",");
        (RECORD, format!("{names}:{wins}"))
    }

    fn opening(&self) -> Vec<Event> {
        vec![Event::Game(self.players.iter().map(|player| player.name.clone()).collect())]
    }

    fn is_in(&self, player: PlayerId) -> bool {
        self.position.is_in(player)
    }

    fn keeps_leavers(&self) -> bool {
        true
    }
}
