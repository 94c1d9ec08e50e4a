//! Shoddy Sense in bad weather: every game ends, all agree on it, and no secret leaks.

use super::Storm;
use crate::app::tests::setups;
use crate::base::time::seconds;
use crate::games::plan::Setup;
use crate::host::options::{CLOCK, Clock};
use crate::sense::builtin::Builtin;
use crate::sense::model::Model;
use crate::sense::position::Phase;
use crate::sense::protocol::Request;

const GAMES_A_SEED: u64 = 20;

impl Storm {
    /// Nobody hears another's picture while the game is on, nor which picture a wrong guess named.
    fn check_secrets(&mut self) {
        let is_under_way = self.is_under_way();
        for player in &self.players {
            let mut player = player.get_mut();
            let own_picture = format!("has:{}:", player.client().name);
            for event in player.client().take_transcript() {
                let is_of_another = event.starts_with("has:") && !event.starts_with(&own_picture);
                let leaks = (is_under_way && is_of_another) || event.contains(":wrong:");
                assert!(!leaks, "seed {}: {event}", self.seed);
            }
        }
    }

    fn play_game(&mut self) {
        let seed = self.seed;
        while !self.is_under_way() {
            assert!(self.calm_step(), "seed {seed}: no game begins");
        }
        let limit = self.world.now + seconds(3600);
        while self.step() {
            self.check_secrets();
            assert!(self.world.now < limit, "seed {seed}: the game does not end");
        }
        assert!(!self.is_under_way(), "seed {seed}: the game has stuck");
        let players: Vec<_> = self.players.iter().map(|player| player.get()).collect();
        let models: Vec<_> =
            players.iter().map(|it| it.model().unwrap().sense().unwrap()).collect();
        for model in &models {
            check_ending(model, models[0], seed);
        }
    }
}

/// The one who is still in has won, and every attack agrees with the pictures that are now shown.
fn check_ending(model: &Model, other: &Model, seed: u64) {
    let (game, other_game) = (model.game.as_ref().unwrap(), other.game.as_ref().unwrap());
    let winners: Vec<_> = game.position.still_in().map(Phase::Won).collect();
    assert_eq!(winners, [game.phase], "seed {seed}");
    assert_eq!(game.deeds, other_game.deeds, "seed {seed}");
    assert_eq!(game.position, other_game.position, "seed {seed}");
    for player in game.position.player_ids() {
        let picture = &model.pictures[game.player(player).picture.unwrap()];
        assert!(game.position.board(player).allows(picture.black), "seed {seed}");
    }
}

fn simulate(games: u64) {
    for seed in 0..games / GAMES_A_SEED {
        let clock = if seed % 3 == 0 { Clock::Seconds(2) } else { Clock::None };
        let pictures = Some(Builtin::ALL[seed as usize % 7 % 3].pictures());
        let setup = Setup { pictures, ..setups::sense("") }.with(&CLOCK, clock);
        let mut storm = Storm::new(setup, 40, seed);
        storm.calm_down();
        storm.send(0, Request::NewWithAll);
        storm.play_game();
        for _ in 1..GAMES_A_SEED {
            for index in 0..storm.players.len() {
                storm.send(index, Request::Again);
            }
            storm.play_game();
        }
    }
}

#[test]
fn shoddy_sense_comes_through_bad_weather() {
    simulate(300);
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_games_of_shoddy_sense() {
    simulate(100_000);
}
