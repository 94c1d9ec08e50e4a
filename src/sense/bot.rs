//! A computer player of Shoddy Sense. It sees only its seat's model.

use std::time::Duration;

use super::coach::{self, Advice, Suspect};
use super::game::Game;
use super::model::Model;
use super::modes;
use super::moves::Move;
use super::position::{PlayerId, Position};
use super::protocol::Request;
use crate::base::{GameRng, Pace, Skill, Time, millis};
use crate::pictures::PictureSet;

/// Long enough for spectators to see how the last round ended.
const PAUSE_BETWEEN_ROUNDS: Duration = millis(3000);

/// Chooses a move, for the given player.
pub type Strategy = fn(&Position, PlayerId, &PictureSet, &mut GameRng) -> Option<Move>;

pub fn strategy(skill: Skill) -> Strategy {
    match skill {
        Skill::Easy => easy,
        Skill::Normal => normal,
        Skill::Hard => |position, me, set, rng| rng.choose(&Advice::new(position, me, set).best()),
    }
}

#[derive(Clone)]
pub struct Bot {
    strategy: Strategy,
    pace: Pace,
    rng: GameRng,
    /// When the pause before this move ends.
    due: Option<Time>,
}

impl Bot {
    pub fn new(strategy: Strategy, pace: Pace, seed: u64) -> Self {
        Self { strategy, pace, rng: GameRng::new(seed), due: None }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.due
    }

    pub fn act(&mut self, model: &Model, now: Time) -> Option<Request> {
        let due = self.due.take();
        let game = model.game.as_ref().filter(|_| !model.room.is_waiting())?;
        let me = game.me.filter(|_| game.must_pick() || game.is_my_turn())?;
        let is_first_pick = game.must_pick() && model.last_round.is_none();
        if !is_first_pick && due.is_none_or(|due| due > now) {
            self.due = due.or_else(|| Some(now + self.pause(game)));
            return None;
        }
        if game.must_pick() {
            // The pick is random, since people could exploit any preference.
            return self.rng.choose(&model.pictures.ids()).map(Request::Pick);
        }
        let position = &game.position;
        let choice = if position.state.is_last_turn() {
            // No turn follows in which to use what an attack would show.
            position.opponents(me).next().map(Move::Guess)
        } else {
            (self.strategy)(position, me, &model.pictures, &mut self.rng)
        };
        // A strategy gives no move when nothing is left to attack, and then a guess is legal.
        let choice = choice.or_else(|| position.legal_moves(me).first().copied())?;
        Some(match choice {
            Move::Attack(square) => Request::Attack(square),
            Move::EndTurn => Request::End,
            Move::Guess(target) => {
                let picture =
                    self.rng.choose(&position.board(target).candidates(&model.pictures))?;
                Request::Guess(game.name(target).clone(), picture)
            }
        })
    }

    fn pause(&mut self, game: &Game) -> Duration {
        match self.pace {
            Pace::Free => Duration::ZERO,
            _ if game.must_pick() => PAUSE_BETWEEN_ROUNDS,
            _ => modes::of(game.mode).model.bot_pause(game, &mut self.rng),
        }
    }
}

pub fn suspects(position: &Position, me: PlayerId, set: &PictureSet) -> Vec<Suspect> {
    position.opponents(me).map(|player| Suspect::new(position, player, set)).collect()
}

/// For a lesson: it attacks for as long as it can, and so leaves the guess to the pupil.
pub fn sparring(
    position: &Position,
    me: PlayerId,
    _: &PictureSet,
    rng: &mut GameRng,
) -> Option<Move> {
    rng.choose(&position.legal_attacks(me)).map(Move::Attack)
}

/// A casual player: pokes about, is slow to notice that it knows, and now and then has a hunch.
fn easy(position: &Position, me: PlayerId, set: &PictureSet, rng: &mut GameRng) -> Option<Move> {
    let suspects = suspects(position, me, set);
    let nearest = suspects.iter().min_by_key(|suspect| suspect.count())?;
    let eagerness = match nearest.count() {
        1 => 60,
        2 | 3 if position.state.invites_hunches() => 15,
        _ => 0,
    };
    if rng.percent(eagerness) {
        return Some(Move::Guess(nearest.player));
    }
    let glances = if rng.percent(30) { 2 } else { 1 };
    attack_best_of(glances, position, me, &suspects, rng)
}

/// A careful player: finds a fair split, guesses when sure, and gambles only on the brink.
fn normal(position: &Position, me: PlayerId, set: &PictureSet, rng: &mut GameRng) -> Option<Move> {
    let suspects = suspects(position, me, set);
    let nearest = suspects.iter().min_by_key(|suspect| suspect.count())?;
    let is_found_out = position.board(me).candidates(set).len() == 1;
    if nearest.count() == 1 || (is_found_out && nearest.count() == 2 && rng.percent(30)) {
        return Some(Move::Guess(nearest.player));
    }
    attack_best_of(4, position, me, &suspects, rng)
}

/// Looks at `glances` squares at random and attacks the one that splits most evenly.
fn attack_best_of(
    glances: usize,
    position: &Position,
    me: PlayerId,
    suspects: &[Suspect],
    rng: &mut GameRng,
) -> Option<Move> {
    if position.is_legal(me, Move::EndTurn) {
        return Some(Move::EndTurn);
    }
    let mut squares = position.legal_attacks(me);
    rng.shuffle(&mut squares);
    let seen =
        squares.iter().take(glances).map(|&square| (square, coach::evenness(suspects, square)));
    coach::highest(seen).first().copied().map(Move::Attack)
}
