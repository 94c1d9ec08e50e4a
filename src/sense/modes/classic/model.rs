//! How a seat follows a classic game.

use std::time::Duration;

use super::turns;
use crate::base::{GameRng, Name, Square, Time, millis};
use crate::pictures::PictureSet;
use crate::sense::game::Game;
use crate::sense::mode::{ModeModel, Opening};
use crate::sense::position::{LoggedMove, Phase};
use crate::sense::protocol::{Event, Fate};
use crate::wire::RoomView;

/// Long enough for people to read the last move.
const PAUSE: Duration = millis(1100);
/// Among bots alone, those who are out should not have to wait long.
const SHORT_PAUSE: Duration = millis(350);
/// Long enough for people to see a guess revealed.
const PAUSE_AFTER_GUESS: Duration = millis(2400);

pub struct ClassicModel;

impl ModeModel for ClassicModel {
    fn open(&self, event: &Event, _: Option<&Game>, _: usize) -> Option<Opening> {
        let Event::Game(names) = event else { return None };
        let position = turns::position(names.len());
        (names.len() >= 2).then(|| Opening { names: names.clone(), position, continues: false })
    }

    fn apply(
        &self,
        game: &mut Game,
        event: &Event,
        pictures: &PictureSet,
        room: &mut RoomView,
        now: Time,
    ) -> Option<()> {
        match *event {
            Event::Turn(ref name) => {
                let player = game.player_id(name)?;
                game.position.state.give_turn(player);
                game.phase = Phase::Playing;
                room.clock = None;
                Some(())
            }
            Event::Shot { ref by, square, ref shades } => {
                let shades = (0..game.players.len()).map(|it| shades.get(it).copied().flatten());
                record(game, by, LoggedMove::Attack { square, shades: shades.collect() })
            }
            Event::Out(ref name, Fate::Found { ref by, picture }) => {
                pictures.get(picture)?;
                game.player_mut(name)?.picture = Some(picture);
                record(game, by, LoggedMove::Found { target: game.player_id(name)?, picture })
            }
            Event::Out(ref name, Fate::Wrong) => record(game, name, LoggedMove::Wrong),
            Event::Out(ref name, Fate::Left) => {
                // Had this seat asked to leave, the echo of that would still be awaited.
                if *name == room.me && game.must_pick() && !room.is_waiting() {
                    room.news("You did not pick in time, and so sit this game out.".into(), now);
                }
                record(game, name, LoggedMove::Left)
            }
            _ => None,
        }
    }

    fn bot_pause(&self, game: &Game, _: &mut GameRng) -> Duration {
        match game.moves.last() {
            Some((_, LoggedMove::Found { .. } | LoggedMove::Wrong)) => PAUSE_AFTER_GUESS,
            _ if game.position.still_in().all(|player| game.name(player).is_bot()) => SHORT_PAUSE,
            _ => PAUSE,
        }
    }
}

fn record(game: &mut Game, by: &Name, logged: LoggedMove) -> Option<()> {
    let by = game.player_id(by)?;
    // A square is attacked at most twice, and a player goes out once.
    // Attacks are limited apart, since each holds a shade for every player.
    let is_attack = |logged: &LoggedMove| matches!(logged, LoggedMove::Attack { .. });
    let attacks = || game.moves.iter().filter(|(_, earlier)| is_attack(earlier)).count();
    if is_attack(&logged) && attacks() >= 2 * Square::COUNT {
        return None;
    }
    if game.moves.len() < 2 * Square::COUNT + game.players.len() {
        game.position.record(by, &logged);
        game.moves.push((by, logged));
    }
    Some(())
}
