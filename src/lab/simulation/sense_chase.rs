//! The chase in bad weather, also while the host changes game: every match ends, all agree on it,
//! each counts once for the evening, and nothing is told before its time.

use std::collections::BTreeSet;

use super::Storm;
use crate::base::{Mode, Name, Pace, Skill, seconds};
use crate::games::Setup;
use crate::games::bot::Bot;
use crate::host::Clock;
use crate::host::options::{CLOCK, MODE, ROUNDS};
use crate::pictures::Builtin;
use crate::sense::Model;
use crate::sense::protocol::{Event, Request};
use crate::tests::setups;

const MATCHES_A_SEED: u64 = 4;

/// Follows what one player is told, with no help from a model, and objects to anything early.
struct Censor {
    me: Name,
    players: usize,
    /// How many have picked in this round.
    picked: usize,
    /// Those who have not guessed in this round.
    hunting: BTreeSet<Name>,
    /// Those who have yet to move in this turn.
    due: BTreeSet<Name>,
    /// Somebody else's picture has been told in this round.
    is_revealed: bool,
    is_in_chase: bool,
    /// How many moves it has seen shown.
    shown: usize,
}

impl Censor {
    fn new(me: Name) -> Self {
        Self {
            me,
            players: 0,
            picked: 0,
            hunting: BTreeSet::new(),
            due: BTreeSet::new(),
            is_revealed: false,
            is_in_chase: false,
            shown: 0,
        }
    }

    /// Says whether the event may be told now.
    fn passes(&mut self, line: &str) -> bool {
        match Event::parse(line) {
            Some(Event::Chase { ring, .. }) => {
                *self = Self {
                    players: ring.len(),
                    hunting: ring.into_iter().collect(),
                    is_in_chase: true,
                    shown: self.shown,
                    ..Self::new(self.me.clone())
                };
            }
            Some(Event::Game(_)) => self.is_in_chase = false,
            _ if !self.is_in_chase => {}
            Some(Event::Picked(_)) => self.picked += 1,
            Some(Event::Step(_)) => {
                self.due = self.hunting.clone();
                return !self.is_revealed;
            }
            Some(Event::Moved(name)) => {
                return self.due.remove(&name) && line == format!("moved:{name}");
            }
            Some(Event::Probe { .. }) => {
                self.shown += 1;
                return self.due.is_empty();
            }
            Some(Event::Caught { by, .. }) => {
                return self.hunting.remove(&by) && self.due.is_empty();
            }
            Some(Event::Missed(by)) => {
                let is_bare = line == format!("missed:{by}");
                return self.hunting.remove(&by) && self.due.is_empty() && is_bare;
            }
            Some(Event::Has(name, _)) if name != self.me => {
                self.is_revealed = true;
                return self.picked == self.players && self.due.is_empty();
            }
            _ => {}
        }
        true
    }
}

struct Party {
    storm: Storm,
    censors: Vec<Censor>,
}

impl Party {
    fn new(seed: u64) -> Self {
        let mut storm = Storm::new(chase(seed), 60, seed);
        storm.calm_down(seconds(1));
        let names = storm.players.iter().map(|player| player.get_mut().client().name.clone());
        Self { censors: names.map(Censor::new).collect(), storm }
    }

    /// False if nothing will ever happen again.
    fn step(&mut self) -> bool {
        let goes_on = self.storm.step();
        for (player, censor) in self.storm.players.iter().zip(&mut self.censors) {
            for event in player.get_mut().client().take_transcript() {
                assert!(censor.passes(&event), "seed {}: {event}", self.storm.seed);
            }
        }
        goes_on
    }

    /// Every player asks, or for a new game only the first.
    fn begin(&mut self, request: Request) {
        let askers = if request == Request::Again { self.storm.players.len() } else { 1 };
        for index in 0..askers {
            self.storm.send(index, &request);
        }
        while !self.storm.is_under_way() {
            assert!(self.storm.calm_step(), "seed {}: no game begins", self.storm.seed);
        }
    }

    /// Plays to the end, and gives each player's model.
    fn finish(&mut self) -> Vec<Model> {
        let (seed, limit) = (self.storm.seed, self.storm.world.now + seconds(3600));
        while self.step() {
            assert!(self.storm.world.now < limit, "seed {seed}: the game does not end");
        }
        assert!(!self.storm.is_under_way(), "seed {seed}: the game has stuck");
        let players = self.storm.players.iter();
        players.map(|player| player.get().model().unwrap().sense().unwrap().clone()).collect()
    }

    fn play_on(&mut self, steps: usize) {
        for _ in 0..steps {
            self.step();
        }
    }

    /// The host changes game, whatever is going on. Those who are away follow when they are back.
    fn go_on_to(&mut self, setup: &Setup) {
        let storm = &mut self.storm;
        storm.host.get_mut().server.table_mut().go_on_to(setup, storm.world.now);
        for player in &storm.players {
            let skill = storm.rng.choose(Skill::ALL).unwrap();
            player.get_mut().bot = Some(Bot::new(&setup.config(), skill, storm.rng.seed()));
        }
        storm.world.wake(storm.host.pid);
    }

    /// Goes on to a game of Shoddy Sense, and starts it once everyone is there.
    fn begin_next(&mut self, setup: &Setup) {
        self.go_on_to(setup);
        self.storm.calm_down(seconds(60));
        self.begin(Request::NewWithAll);
    }
}

fn chase(seed: u64) -> Setup {
    let clock = if seed.is_multiple_of(3) { Clock::Seconds(2) } else { Clock::None };
    let pictures = Some(Builtin::ALL[seed as usize % 7 % 3].pictures());
    let setup = Setup { pictures, ..setups::sense("") };
    setup.with(&MODE, Mode::Chase).with(&ROUNDS, 3).with(&CLOCK, clock)
}

/// All have seen the same last round, and its attacks agree with the pictures that are now shown.
fn check_match(models: &[Model], games_played: u32, seed: u64) {
    let first = models[0].game.as_ref().unwrap();
    for model in models {
        let game = model.game.as_ref().unwrap();
        assert_eq!(game.position.state.round(), Some(3), "seed {seed}");
        assert!(game.is_over() && game.players.len() == models.len(), "seed {seed}");
        assert_eq!((&game.moves, &game.position), (&first.moves, &first.position), "seed {seed}");
        for player in game.position.player_ids() {
            let picture = &model.pictures[game.player(player).picture.unwrap()];
            assert!(game.position.board(player).allows(picture.black), "seed {seed}");
        }
        let table = &model.room.series;
        assert_eq!(table.games_played, games_played, "seed {seed}");
        assert_eq!(table.totals, models[0].room.series.totals, "seed {seed}");
    }
}

fn simulate_matches(matches: u64) {
    for seed in 0..matches / MATCHES_A_SEED {
        let mut party = Party::new(seed);
        for played in 1..=MATCHES_A_SEED as u32 {
            party.begin(if played == 1 { Request::NewWithAll } else { Request::Again });
            check_match(&party.finish(), played, seed);
        }
        assert!(party.censors.iter().all(|censor| censor.shown > 0), "seed {seed}");
    }
}

/// A chase that is broken off, StahrWars, a classic game and a whole chase.
fn simulate_evenings(seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let mut party = Party::new(seed);
        party.begin(Request::NewWithAll);
        let steps = party.storm.rng.below(40);
        party.play_on(steps);
        party.go_on_to(&setups::wars("", Pace::Live));
        party.play_on(200);
        party.begin_next(&setups::sense(""));
        for model in party.finish() {
            assert!(model.game.is_some_and(|game| game.is_over()), "seed {seed}");
            assert_eq!(model.room.series.games_played, 1, "seed {seed}");
        }
        party.begin_next(&chase(seed));
        check_match(&party.finish(), 2, seed);
    }
}

#[test]
fn the_chase_comes_through_bad_weather() {
    simulate_matches(40);
}

#[test]
fn everyone_follows_from_game_to_game_in_bad_weather() {
    // With the last seed, the game changes between a player's `hi` and their `back`.
    simulate_evenings((0..10).chain([199]));
}

#[test]
#[ignore = "takes minutes"]
fn thousands_of_chases_and_evenings() {
    simulate_matches(4000);
    simulate_evenings(0..1000);
}
