//! The rules of the chase.
//!
//! Callers name players by their order of entering the match, which never changes. The position
//! numbers them by their place in this round's ring.

use super::round::{GuessResult, MOST_PLAYERS, Round};
use crate::base::{Fields, GameRng, Mode, Name, joined};
use crate::pictures::PictureSet;
use crate::sense::moves::{Illegal, Move};
use crate::sense::position::{ModeState, PlayerId, Position};
use crate::sense::protocol::{Event, Fate};
use crate::sense::rules::game::{Outcome, Player, Rules, random_attack, refusal};
use crate::wire::{Code, GameResult, Refusal, Standing, refuse, result};

/// `chase:ID:NAMES:ROUNDS` begins a match in a save.
const RECORD: &str = "chase";
/// About one ring in three gives everyone a new quarry, so this many draws all but surely find one.
const DRAWS_OF_A_RING: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// The next round has yet to be dealt.
    BetweenRounds,
    Picking,
    Hunting,
    Won,
    CalledOff,
}

#[derive(Clone, Debug)]
pub struct Chase {
    /// Everyone who has been in the match, with this round's pictures.
    players: Vec<Player>,
    /// How many of them began it.
    starters: usize,
    /// For each of `players`, as the last whole round left them.
    points: Vec<u32>,
    /// The players of this round. Each hunts the next.
    ring: Vec<PlayerId>,
    /// For each place in the ring. They are secret until all have moved.
    moves: Vec<Option<Outcome>>,
    position: Position,
    state: State,
}

impl Chase {
    /// A match whose first round has yet to be dealt.
    pub fn new(names: Vec<Name>, rounds: u32) -> Self {
        let points = vec![0; names.len()];
        Self {
            starters: names.len(),
            ring: (0..names.len()).map(PlayerId).collect(),
            moves: vec![None; names.len()],
            position: Round::new(0, rounds, 0, &points).into_position(),
            players: names.into_iter().map(|name| Player::new(name, 0)).collect(),
            points,
            state: State::BetweenRounds,
        }
    }

    pub fn restore(kind: &str, fields: &mut Fields) -> Option<Self> {
        let (names, rounds): (Vec<Name>, u32) = (fields.list()?, fields.parse()?);
        let fits = kind == RECORD && (2..=MOST_PLAYERS).contains(&names.len());
        fits.then(|| Self::new(names, rounds))
    }

    fn round(&self) -> &Round {
        Round::of(&self.position)
    }

    fn round_mut(&mut self) -> &mut Round {
        Round::of_mut(&mut self.position)
    }

    fn is_between_rounds(&self) -> bool {
        self.state == State::BetweenRounds
    }

    fn player_id(&self, name: &Name) -> Option<PlayerId> {
        let key = name.key();
        self.players.iter().position(|player| player.name.key() == key).map(PlayerId)
    }

    fn place_of(&self, player: PlayerId) -> Option<PlayerId> {
        self.ring.iter().position(|&other| other == player).map(PlayerId)
    }

    fn player_at(&self, place: PlayerId) -> &Player {
        &self.players[self.ring[place.0].0]
    }

    fn name_at(&self, place: PlayerId) -> Name {
        self.player_at(place).name.clone()
    }

    fn repeated_quarries(&self, ring: &[Name]) -> usize {
        let round = self.round();
        let is_repeated = |&(hunter, quarry): &(&Name, &Name)| {
            let mut places = round.players();
            let place = places.find(|&place| self.player_at(place).name == *hunter);
            place.is_some_and(|place| self.player_at(round.quarry(place)).name == *quarry)
        };
        let hunts = ring.iter().zip(ring.iter().cycle().skip(1));
        if round.number == 0 { 0 } else { hunts.filter(is_repeated).count() }
    }

    /// A latecomer gets the lowest score. Someone who comes back gains nothing by having left.
    fn admit(&mut self, name: &Name, lowest: u32) -> PlayerId {
        let Some(player) = self.player_id(name) else {
            self.players.push(Player::new(name.clone(), 0));
            self.points.push(lowest);
            return PlayerId(self.players.len() - 1);
        };
        if !self.is_in(player) {
            self.players[player.0].name = name.clone();
            self.points[player.0] = self.points[player.0].min(lowest);
        }
        player
    }

    fn show_move(&mut self, place: PlayerId, set: &PictureSet) -> Option<Event> {
        let (by, quarry) = (self.name_at(place), self.round().quarry(place));
        match self.moves[place.0].take()? {
            Outcome::Attack(square) => {
                let shade = self.player_at(quarry).shade(square, set)?;
                self.position.record(place, &self.round().attack(place, square, shade));
                Some(Event::Probe { by, square, shade })
            }
            Outcome::Found(_) => {
                let picture = self.player_at(quarry).picture?;
                let points = self.round().worth(place);
                self.round_mut().record_catch(place, points);
                Some(Event::Caught { by, quarry: self.name_at(quarry), picture, points })
            }
            _ => {
                self.round_mut().hunt_mut(place).guess = Some(GuessResult::Missed);
                Some(Event::Missed(by))
            }
        }
    }

    /// Opens the next turn, or ends the round.
    fn next_turn(&mut self) -> Vec<Event> {
        let round = self.round();
        if round.is_last_turn() || !round.players().any(|place| round.hunt(place).is_on()) {
            return self.end_round();
        }
        let turn = round.turn + 1;
        self.round_mut().open_turn(turn);
        self.state = State::Hunting;
        vec![Event::Step(turn)]
    }

    fn end_round(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        for place in self.round().players() {
            let picture = self.player_at(place).picture;
            events.extend(picture.map(|picture| Event::Has(self.name_at(place), picture)));
        }
        for place in self.round().players() {
            let points = self.round().hunt(place).points;
            self.points[self.ring[place.0].0] = points;
            events.push(Event::Points(self.name_at(place), points));
        }
        self.state = State::BetweenRounds;
        if self.round().number >= self.round().rounds {
            events.push(self.end_match());
        }
        events
    }

    fn end_match(&mut self) -> Event {
        self.state = State::Won;
        let leaders = self.round().leaders().into_iter();
        let mut winners: Vec<_> = leaders.map(|place| self.name_at(place)).collect();
        if winners.len() == 1 { Event::Won(winners.remove(0)) } else { Event::Tied(winners) }
    }
}

impl Rules for Chase {
    fn players(&self) -> &[Player] {
        &self.players
    }

    fn is_over(&self) -> bool {
        matches!(self.state, State::Won | State::CalledOff)
    }

    fn has_begun(&self) -> bool {
        self.round().number > 1 || self.round().turn > 0
    }

    fn is_in(&self, player: PlayerId) -> bool {
        self.place_of(player).is_some_and(|place| !self.round().hunt(place).has_left)
    }

    /// Someone who left without a picture is due too, since their hunter needs one to find.
    fn due(&self) -> Vec<PlayerId> {
        let is_due = |&place: &PlayerId| match self.state {
            State::Picking => self.player_at(place).picture.is_none(),
            State::Hunting => self.position.state.is_due(place),
            State::BetweenRounds | State::Won | State::CalledOff => false,
        };
        self.round().players().filter(is_due).map(|place| self.ring[place.0]).collect()
    }

    fn default_move(&self, player: PlayerId, rng: &mut GameRng) -> Option<Outcome> {
        random_attack(&self.position, self.place_of(player)?, rng)
    }

    /// Those who stayed to the end come first, whatever the points of those who left.
    fn result(&self, mode: Mode) -> Option<GameResult> {
        if self.state != State::Won {
            return None;
        }
        let standing = |(index, (player, &points)): (usize, (&Player, &u32))| {
            ((self.is_in(PlayerId(index)), points), Standing::new(player.name.clone(), points))
        };
        let standings = self.players.iter().zip(&self.points).enumerate().map(standing).collect();
        let stayers = self.ring.iter().filter(|&&player| self.is_in(player));
        let stayers = stayers.map(|player| &self.players[player.0].name);
        Some(GameResult::new(mode, result::ranked(standings)).ended_with(stayers))
    }

    /// The next ring: those who are still in and the latecomers, with as few as can be hunting
    /// whom they have just hunted.
    fn next_deal(&self, latecomers: &[Name], rng: &mut GameRng) -> Option<Vec<Name>> {
        if !self.is_between_rounds() {
            return None;
        }
        let staying = self.round().players().filter(|&place| !self.round().hunt(place).has_left);
        let mut ring: Vec<_> = staying.map(|place| self.name_at(place)).collect();
        ring.extend_from_slice(latecomers);
        ring.truncate(MOST_PLAYERS);
        let mut best = (usize::MAX, Vec::new());
        for _ in 0..DRAWS_OF_A_RING {
            rng.shuffle(&mut ring);
            let repeats = self.repeated_quarries(&ring);
            if repeats < best.0 {
                best = (repeats, ring.clone());
            }
            if repeats == 0 {
                break;
            }
        }
        Some(best.1)
    }

    /// Begins the next round with this ring, or ends the match if it has fewer than two players.
    /// Gives `None` if no round is due, or the ring is impossible.
    fn deal(&mut self, ring: &[Name], set: &PictureSet) -> Option<Vec<Event>> {
        let is_twice = |index: usize| ring[..index].iter().any(|it| it.key() == ring[index].key());
        if !self.is_between_rounds() || ring.len() > MOST_PLAYERS || (0..ring.len()).any(is_twice) {
            return None;
        }
        if ring.len() < 2 {
            return Some(vec![self.end_match()]);
        }
        let staying = self.ring.iter().filter(|&&player| self.is_in(player));
        let lowest = staying.map(|player| self.points[player.0]).min().unwrap_or(0);
        let has_latecomers =
            ring.iter().any(|name| self.player_id(name).is_none_or(|player| !self.is_in(player)));
        self.ring = ring.iter().map(|name| self.admit(name, lowest)).collect();
        for player in &mut self.players {
            player.picture = None;
        }
        let (number, rounds) = (self.round().number + 1, self.round().rounds);
        let points: Vec<_> = self.ring.iter().map(|player| self.points[player.0]).collect();
        self.position = Round::new(number, rounds, set.len(), &points).into_position();
        self.moves = vec![None; ring.len()];
        self.state = State::Picking;

        let mut events = vec![Event::Chase { round: number, rounds, ring: ring.to_vec() }];
        if has_latecomers {
            events.extend(self.recap());
        }
        Some(events)
    }

    /// Everyone's points, for those who have not heard the earlier rounds.
    fn recap(&self) -> Vec<Event> {
        let total = |place| Event::Total(self.name_at(place), self.round().hunt(place).points);
        self.round().players().map(total).collect()
    }

    fn check(&self, by: PlayerId, outcome: Outcome, set: &PictureSet) -> Result<(), Refusal> {
        if self.is_over() || self.is_between_rounds() {
            return refuse(Code::State, "the round is over");
        }
        let Some(place) = self.place_of(by) else {
            return refuse(Code::State, "you are not in this round");
        };
        let wanted = match outcome {
            Outcome::Leave => return Ok(()),
            Outcome::Pick(picture) => return self.players[by.0].check_pick(picture, set),
            Outcome::Attack(square) => Move::Attack(square),
            Outcome::Found(target) => {
                Move::Guess(self.place_of(target).ok_or(refusal(Illegal::NotYourQuarry))?)
            }
            Outcome::Wrong => Move::Guess(self.round().quarry(place)),
            Outcome::EndTurn => return refuse(Code::Rule, "in a chase, a turn is one move"),
        };
        if self.state == State::Picking {
            return refuse(Code::State, "not everyone has picked yet");
        }
        if !self.round().hunt(place).is_on() {
            return refuse(Code::State, "your hunt is over for this round");
        }
        self.position.check(place, wanted).map_err(|illegal| match illegal {
            Illegal::NotYourTurn => Refusal::new(Code::Turn, "you have moved in this turn"),
            other => refusal(other),
        })
    }

    fn play(
        &mut self,
        by: PlayerId,
        outcome: Outcome,
        set: &PictureSet,
    ) -> Result<Vec<Event>, Refusal> {
        self.check(by, outcome, set)?;
        let Some(place) = self.place_of(by) else { return Ok(Vec::new()) };
        let name = self.name_at(place);
        let mut events = vec![match outcome {
            Outcome::Pick(picture) => {
                self.players[by.0].picture = Some(picture);
                Event::Picked(name)
            }
            Outcome::Leave => {
                self.moves[place.0] = None;
                self.round_mut().record_leaving(place);
                Event::Out(name, Fate::Left)
            }
            _ => {
                self.moves[place.0] = Some(outcome);
                self.round_mut().hunt_mut(place).is_due = false;
                Event::Moved(name)
            }
        }];
        let staying = self.ring.iter().filter(|&&player| self.is_in(player)).count();
        if staying == 0 || (staying == 1 && !self.has_begun()) {
            self.state = State::CalledOff;
            events.push(Event::CalledOff);
        } else if self.due().is_empty() {
            for place in self.round().players() {
                events.extend(self.show_move(place, set));
            }
            events.extend(self.next_turn());
        }
        Ok(events)
    }

    fn position(&self) -> &Position {
        &self.position
    }

    fn record(&self) -> (&'static str, String) {
        let names = joined(self.players[..self.starters].iter().map(|player| &player.name), ",");
        (RECORD, format!("{names}:{}", self.round().rounds))
    }

    fn opening(&self) -> Vec<Event> {
        Vec::new()
    }

    fn keeps_leavers(&self) -> bool {
        false
    }

    fn takes_newcomers(&self) -> bool {
        true
    }
}
