//! Shoddy Sense in bad weather: every game ends, all agree on it, and no secret leaks.

use super::Storm;
use super::pest::Trick;
use crate::base::{joined, millis, seconds};
use crate::games::Setup;
use crate::host::Clock;
use crate::host::options::CLOCK;
use crate::pictures::Builtin;
use crate::sense::protocol::Request;
use crate::sense::{Game, Model, Phase};
use crate::tests::setups;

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

    /// Whether the second player, whom no pest invites, is in a game that passes `test`.
    fn has_own_game(&self, test: impl Fn(&Game) -> bool) -> bool {
        let second = self.players[1].get();
        second.model().and_then(|model| model.sense()?.game.as_ref()).is_some_and(test)
    }

    /// The first player starts a game, trying as often as a person might, and it is played out.
    fn play_own_game(&mut self, trick: Trick) {
        let names = self.players.iter().map(|player| player.get_mut().client().name.clone());
        let request = format!("new:{}", joined(names, ","));
        let start = self.world.now;
        // She picks nothing meanwhile, so that leaving a pest's game declines it.
        let bot = self.players[0].get_mut().bot.take();
        self.play_for(seconds(5));
        while !self.has_own_game(|_| true) {
            assert!(self.world.now < start + seconds(30), "{trick:?}: no game begins");
            self.send(0, Request::Leave);
            self.send(0, &request);
            self.play_for(seconds(1));
        }
        self.players[0].get_mut().bot = bot;
        while !self.has_own_game(Game::is_over) {
            assert!(self.world.now < start + seconds(600), "{trick:?}: the game does not end");
            self.play_for(millis(100));
        }
    }
}

/// The one who is still in has won, and every attack agrees with the pictures that are now shown.
fn check_ending(model: &Model, other: &Model, seed: u64) {
    let (game, other_game) = (model.game.as_ref().unwrap(), other.game.as_ref().unwrap());
    let winners: Vec<_> = game.position.still_in().map(Phase::Won).collect();
    assert_eq!(winners, [game.phase], "seed {seed}");
    assert_eq!(game.moves, other_game.moves, "seed {seed}");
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
        storm.calm_down(seconds(1));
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
fn no_pest_floods_the_lobby_or_keeps_others_from_a_game() {
    let tricks = [
        Trick::RevolvingDoor,
        Trick::Squatter,
        Trick::Flooder("new:pest,player 0\n"),
        Trick::Flooder("new:pest,player 0\nleave\n"),
        Trick::Flooder("say:hello\nlook:player 0\nleave\n"),
    ];
    for (seed, trick) in (0..).zip(tricks) {
        let mut storm = Storm::new(setups::sense(""), 5000, seed);
        storm.with_pest(trick, |storm| storm.play_own_game(trick));
    }
}

#[test]
fn a_guesser_who_waits_only_for_quick_answers_learns_nothing_and_keeps_nobody_out() {
    let mut storm = Storm::new(setups::sense(""), 500, 0);
    let heard = storm.with_pest(Trick::Guesser, |storm| storm.play_own_game(Trick::Guesser));
    assert!(!heard.contains("connected:true"), "{heard}");
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_games_of_shoddy_sense() {
    simulate(100_000);
}
