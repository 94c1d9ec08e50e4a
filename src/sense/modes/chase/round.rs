//! What everyone knows of one round of a chase, and what a guess scores.
//!
//! The players of a round form a ring: each hunts the next, and the last hunts the first.

use std::any::Any;
use std::cmp::Reverse;

use crate::base::Square;
use crate::sense::position::{LoggedMove, ModeState, PlayerId, Position};
use crate::sense::protocol::Shade;

pub const MOST_PLAYERS: usize = 50;
/// The turns of a round beyond those that it takes to halve the pictures down to one.
const SPARE_TURNS: u32 = 4;
/// For a right guess by someone who had not been found in an earlier turn.
pub const BONUS: u32 = 3;

/// The guess that ended a hunt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GuessResult {
    Caught { turn: u32, points: u32 },
    Missed,
}

/// One player's part in a round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hunt {
    /// In the match so far, with this round counted.
    pub points: u32,
    /// The turn is open, and this player has yet to move in it.
    pub is_due: bool,
    pub guess: Option<GuessResult>,
    pub has_left: bool,
}

impl Hunt {
    pub fn is_on(&self) -> bool {
        self.guess.is_none() && !self.has_left
    }

    /// The points won in this round.
    pub fn gain(&self) -> u32 {
        match self.guess {
            Some(GuessResult::Caught { points, .. }) => points,
            Some(GuessResult::Missed) | None => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// From 1 to `rounds`.
    pub number: u32,
    pub rounds: u32,
    /// From 1 to `last_turn`, or 0 while the players pick.
    pub turn: u32,
    pub last_turn: u32,
    hunts: Vec<Hunt>,
}

impl Round {
    /// Takes each player's points so far, in the order of the ring.
    pub fn new(number: u32, rounds: u32, pictures: usize, points: &[u32]) -> Self {
        Self {
            number,
            rounds,
            turn: 0,
            last_turn: pictures.next_power_of_two().ilog2() + SPARE_TURNS,
            hunts: points.iter().map(|&points| Hunt { points, ..Hunt::default() }).collect(),
        }
    }

    pub fn into_position(self) -> Position {
        Position::new(self.hunts.len(), self)
    }

    /// Only the chase's own files ask, and they are given only the positions that they have made.
    pub fn of(position: &Position) -> &Self {
        (&*position.state as &dyn Any).downcast_ref().expect("a chase's position holds a round")
    }

    pub fn of_mut(position: &mut Position) -> &mut Self {
        (&mut *position.state as &mut dyn Any)
            .downcast_mut()
            .expect("a chase's position holds a round")
    }

    /// An attack, which shows only the quarry's picture.
    pub fn attack(&self, by: PlayerId, square: Square, shade: Shade) -> LoggedMove {
        let shades = self.players().map(|player| (player == self.quarry(by)).then_some(shade));
        LoggedMove::Attack { square, shades: shades.collect() }
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.hunts.len()).map(PlayerId)
    }

    pub fn hunt(&self, player: PlayerId) -> &Hunt {
        &self.hunts[player.0]
    }

    pub fn hunt_mut(&mut self, player: PlayerId) -> &mut Hunt {
        &mut self.hunts[player.0]
    }

    pub fn quarry(&self, player: PlayerId) -> PlayerId {
        PlayerId((player.0 + 1) % self.hunts.len())
    }

    pub fn hunter(&self, player: PlayerId) -> PlayerId {
        PlayerId((player.0 + self.hunts.len() - 1) % self.hunts.len())
    }

    /// Whether anyone has yet to move. Once play has begun, that is so until the round is over.
    pub fn is_turn_open(&self) -> bool {
        self.hunts.iter().any(|hunt| hunt.is_due)
    }

    pub fn open_turn(&mut self, turn: u32) {
        self.turn = turn;
        for hunt in &mut self.hunts {
            hunt.is_due = hunt.is_on();
        }
    }

    /// The turn in which the player's picture was guessed.
    pub fn found_in(&self, player: PlayerId) -> Option<u32> {
        match self.hunt(self.hunter(player)).guess {
            Some(GuessResult::Caught { turn, .. }) => Some(turn),
            Some(GuessResult::Missed) | None => None,
        }
    }

    /// What a right guess scores in this turn, without the bonus.
    pub fn prize(&self) -> u32 {
        (self.last_turn + 1).saturating_sub(self.turn)
    }

    /// The bonus that the player's right guess would get in this turn.
    pub fn bonus(&self, player: PlayerId) -> u32 {
        if self.found_in(player).is_some_and(|turn| turn < self.turn) { 0 } else { BONUS }
    }

    /// All that the player's right guess would score in this turn.
    pub fn worth(&self, player: PlayerId) -> u32 {
        self.prize() + self.bonus(player)
    }

    pub fn record_catch(&mut self, player: PlayerId, points: u32) {
        let turn = self.turn;
        let hunt = self.hunt_mut(player);
        hunt.guess = Some(GuessResult::Caught { turn, points });
        hunt.points = hunt.points.saturating_add(points);
    }

    pub fn record_leaving(&mut self, player: PlayerId) {
        let hunt = self.hunt_mut(player);
        hunt.has_left = true;
        hunt.is_due = false;
    }

    /// The most points first, and those who have left last.
    pub fn standings(&self) -> Vec<PlayerId> {
        let mut players: Vec<_> = self.players().collect();
        players.sort_by_key(|&player| Reverse(self.merit(player)));
        players
    }

    /// One more than the number of players who are ahead.
    pub fn place(&self, player: PlayerId) -> usize {
        1 + self.players().filter(|&other| self.merit(other) > self.merit(player)).count()
    }

    /// Those in first place.
    pub fn leaders(&self) -> Vec<PlayerId> {
        self.players().filter(|&player| self.place(player) == 1).collect()
    }

    /// Whether first place is shared by players who have no points.
    pub fn is_scoreless(&self) -> bool {
        let leaders = self.leaders();
        leaders.len() > 1 && leaders.iter().all(|&leader| self.hunt(leader).points == 0)
    }

    fn merit(&self, player: PlayerId) -> (bool, u32) {
        let hunt = self.hunt(player);
        (!hunt.has_left, hunt.points)
    }
}

impl ModeState for Round {
    fn is_due(&self, player: PlayerId) -> bool {
        self.hunt(player).is_due
    }

    fn give_turn(&mut self, player: PlayerId) {
        self.hunt_mut(player).is_due = true;
    }

    fn reach(&self) -> usize {
        1
    }

    fn record(&mut self, _: PlayerId, _: &LoggedMove) -> Option<PlayerId> {
        None
    }

    fn round(&self) -> Option<u32> {
        Some(self.number)
    }

    fn is_last_round(&self) -> bool {
        self.number >= self.rounds
    }

    fn has_left(&self, player: PlayerId) -> bool {
        self.hunt(player).has_left
    }

    fn has_finished(&self, player: PlayerId) -> bool {
        !self.hunt(player).is_on()
    }

    fn is_hunted(&self, player: PlayerId) -> bool {
        self.hunt(self.hunter(player)).is_on()
    }

    fn awaits_others(&self, player: PlayerId) -> bool {
        let hunt = self.hunt(player);
        self.is_turn_open() && hunt.is_on() && !hunt.is_due
    }

    fn is_last_turn(&self) -> bool {
        self.turn >= self.last_turn
    }

    /// When sure, when the turns have run out, and between two pictures when waiting would lose
    /// the bonus. A gamble costs little on average, and only the top score wins.
    fn should_guess(&self, mover: PlayerId, theirs: usize, mine: usize) -> Option<bool> {
        let is_about_to_be_found = self.is_hunted(mover) && mine == 1;
        let points = |player| self.hunt(player).points;
        let is_ahead = self.players().all(|other| other == mover || points(other) < points(mover));
        Some(
            theirs == 1
                || self.is_last_turn()
                || (theirs == 2 && is_about_to_be_found && !is_ahead),
        )
    }

    /// A hunch ends the hunt early, and a wrong one leaves its maker idle for the round.
    fn invites_hunches(&self) -> bool {
        false
    }
}
