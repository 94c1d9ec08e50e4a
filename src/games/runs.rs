//! What the match runner has to know of each game.

use super::config::GameConfig;
use crate::base::{Fallible, GameKind, Name, Pace};
use crate::host::Clock;
use crate::host::options::{CLOCK, PACE, ROUNDS, WAIT};
use crate::wars::modes::conquest::options::{TEAMS, usual_team_size};
use crate::wars::options::{COUNTDOWN, TIME};
use crate::{sense, wars};

/// Every game of a run has to end, also if no program plays. These are seconds of game time.
const ROUND_SECONDS: u32 = 600;
const WARS_TURN_SECONDS: u32 = 2;
const SENSE_TURN_SECONDS: u32 = 20;

/// A program for people to start from.
pub fn starter(kind: GameKind, language: &str) -> Fallible<&'static str> {
    match (kind, language.to_lowercase().as_str()) {
        (GameKind::Wars, "python") => Ok(include_str!("../../starters/ship.py")),
        (GameKind::Wars, "java") => Ok(include_str!("../../starters/Ship.java")),
        (GameKind::Wars, _) => Err("StahrWars has a starter in python and one in java".into()),
        (GameKind::Sense, "python") => Ok(include_str!("../../starters/sense.py")),
        (GameKind::Sense, _) => Err("Shoddy Sense has a starter in python".into()),
    }
}

/// How many teams play, and their usual size. None in a mode without teams.
pub fn teams(config: &GameConfig) -> Option<(usize, usize)> {
    let count = config.options.get(&TEAMS).teams().len();
    config.info().has_teams.then(|| (count, usual_team_size(count)))
}

/// Whether orders take game time, so that a program which spends none is only polling.
pub fn has_waits(config: &GameConfig) -> bool {
    config.kind == GameKind::Sense || config.options.get(&PACE) != Pace::Free
}

/// One game of a run, for so many seats.
pub fn single_game(config: &GameConfig, seats: usize) -> GameConfig {
    let mut options = config.options.clone();
    let turn = if config.kind == GameKind::Wars { WARS_TURN_SECONDS } else { SENSE_TURN_SECONDS };
    if options.get(&CLOCK) == Clock::None {
        options.set(&CLOCK, Clock::Seconds(turn));
    }
    if config.kind == GameKind::Wars {
        if options.get(&TIME) == 0 {
            options.set(&TIME, ROUND_SECONDS);
        }
        options = options.with(&ROUNDS, 1).with(&WAIT, seats as u32).with(&COUNTDOWN, 0);
    }
    GameConfig { kind: config.kind, options }
}

/// What a spectator sends to hear all of a game that has begun, from the side of `player`.
pub fn requests_to_follow(kind: GameKind, player: &Name) -> Vec<String> {
    use wars::protocol::Request::{Field, Look, Radar};
    match kind {
        GameKind::Sense => vec![sense::protocol::Request::Look(player.clone()).to_string()],
        GameKind::Wars => [Radar, Field, Look(player.clone())].map(|it| it.to_string()).into(),
    }
}
