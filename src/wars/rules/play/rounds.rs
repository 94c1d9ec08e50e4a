//! A round from its opening to its end, and the new universe that follows it.

use crate::host::room::SeatId;
use std::time::Duration;

use super::{scoring, ships, turns};
use crate::base::{Name, Pace, Time, limits};
use crate::host::referee::Direction;
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::state::beats::Beats;
use crate::wars::rules::state::{Phase, Round, Winner};
use crate::wars::tuning;
use crate::wire::GameResult;

/// Opens the round, if it has been waiting for those who are now here.
pub fn open_if_ready(game: &mut Game) {
    let (world, room) = (&*game.world, game.room());
    let is_ready = match world.round.phase {
        Phase::Waiting => world.captains_here(room) >= world.options.wait,
        // Bots rest while no person is here, but a timed round has to end all the same.
        Phase::Ready => {
            (room.has_people() || world.options.time.is_some()) && world.captains_here(room) > 0
        }
        _ => false,
    };
    if is_ready && world.paused_at.is_none() {
        open(game);
    }
}

/// People at screens get time to find their ships. After a restart of a tournament, the first captain
/// to come back must not have the round to themselves.
fn countdown(game: &Game) -> Duration {
    let world = &*game.world;
    let is_anyone_away = || world.players.ids().into_iter().any(|id| game.is_away(id));
    if world.round.is_from_save && world.is_tournament() && is_anyone_away() {
        world.options.countdown.max(tuning::TIME_TO_COME_BACK)
    } else if game.pace() == Pace::Live && world.round.has_countdown && game.has_captain_at_screen()
    {
        world.options.countdown
    } else {
        Duration::ZERO
    }
}

/// Holds the countdown for someone who is reading the rules, or lets it go on. Says whether the
/// readers have changed.
pub fn hold(game: &mut Game, seat: SeatId, is_reading: bool) -> bool {
    let (soonest, is_tournament) = (game.now + countdown(game), game.room().is_tournament);
    let round = &mut game.world.round;
    let Phase::Countdown { until } = round.phase else { return false };
    if is_tournament || game.world.paused_at.is_some() {
        return false;
    }
    let latest = *round.latest_start.get_or_insert(until + limits::TIME_TO_READ);
    let has_changed =
        if is_reading { round.readers.insert(seat) } else { round.readers.remove(&seat) };
    match (has_changed, is_reading, round.readers.len()) {
        (true, true, 1) => start_at(game, until.max(latest)),
        (true, false, 0) => start_at(game, until.min(soonest)),
        _ => {}
    }
    has_changed
}

pub fn open(game: &mut Game) {
    start_at(game, game.now + countdown(game));
}

fn start_at(game: &mut Game, start: Time) {
    for id in game.world.players.ids() {
        if let Some(until) = &mut game.world.players[id].protected_until {
            *until = start + tuning::PROTECTION_TIME;
            game.emit(Change::Hull(id));
        }
    }
    if start > game.now {
        game.world.round.phase = Phase::Countdown { until: start };
        game.emit(Change::Stage);
    } else {
        start_play(game);
    }
}

fn start_play(game: &mut Game) {
    let until = game.world.round.time_allowed.map(|time| game.now + time);
    game.world.round.phase = Phase::Playing { until };
    if game.world.is_tournament() || game.world.options.wait > 0 {
        let verb = if game.world.round.is_from_save { "goes on" } else { "has started" };
        game.log(format!("round {} {verb}", game.world.round.number));
    }
    if game.mode.scores_on_beats() {
        game.world.keep_beating(game.now);
    }
    for id in game.world.players.ids() {
        game.world.players[id].seat.into_iter().for_each(|seat| game.note_playing(seat));
    }
    turns::start(game);
    game.emit(Change::Stage);
    game.mark_unsaved();
}

pub fn advance(game: &mut Game) {
    while game.world.round.due().is_some_and(|due| due <= game.now) {
        match &game.world.round.phase {
            Phase::Waiting | Phase::Ready => return,
            Phase::Countdown { .. } => start_play(game),
            Phase::Playing { .. } => scoring::end_round(game),
            Phase::JustWon { winner, result, .. } => {
                let (winner, result) = (winner.clone(), result.clone());
                close(game, winner, result);
            }
            Phase::Over { .. } => next_round(game),
        }
    }
}

fn close(game: &mut Game, winner: Winner, result: GameResult) {
    let next = match game.pace() {
        _ if game.world.is_last_round() => None,
        Pace::Free => Some(game.earliest_next_round()),
        _ if game.has_captain_at_screen() => Some(game.now + tuning::INTERMISSION_AT_SCREENS),
        // In a tournament of scripts, nobody needs the time to read.
        _ if game.world.options.rounds > 0 => Some(game.earliest_next_round()),
        Pace::Live | Pace::Turns => Some(game.now + tuning::INTERMISSION),
    };
    game.world.round.phase = Phase::Over { winner, next };
    ships::interrupt_all(game);
    game.world.turns.suspend();
    game.world.beats = Beats::default();
    game.emit(Change::RoundOver);
    game.report(result);
}

/// Goes on after a round that `first` has won, and that the save lacks.
pub fn skip(game: &mut Game, number: u32, first: Name) {
    game.world.round.number = number;
    let winner = Winner { name: first, team: None, is_tied: false };
    let next = (!game.world.is_last_round()).then_some(game.now);
    game.world.round.phase = Phase::Over { winner, next };
}

/// Goes on from a save. A round that had been won, but not yet announced, is won again.
pub fn resume(game: &mut Game) {
    game.world.turns.resume(game.now);
    for id in game.world.players.ids() {
        game.mode.review_player(id, game.world);
        scoring::check_victory(game, id);
    }
}

fn next_round(game: &mut Game) {
    game.reset_mode();
    let world = &mut *game.world;
    world.universe = game.mode.new_universe(&mut world.rng);
    let number = world.round.number.saturating_add(1);
    world.round = Round::new(number, &world.universe, world.options.time);
    for derelict in world.players.derelicts().to_vec() {
        world.remove_derelict(derelict);
    }
    for id in world.players.ids() {
        world.players[id].start_round(game.now);
    }
    for id in world.players.ids() {
        if game.takes_part(id) {
            ships::place(game, id);
        }
    }
    game.emit(Change::NewRound);
    open_if_ready(game);
    if matches!(game.world.round.phase, Phase::Ready) {
        game.emit(Change::Stage);
    }
    game.mark_unsaved();
}

/// What the host of a tournament does: starting, pausing and resuming.
pub fn direct(game: &mut Game, direction: Direction) -> Result<(), &'static str> {
    if game.world.paused_at.is_none() {
        // A torpedo may just have won the round.
        advance(game);
    }
    match (direction, &game.world.round.phase, game.world.paused_at) {
        (_, Phase::Over { next: None, .. }, _) => return Err("the last round is over"),
        (Direction::Start | Direction::Pause, _, Some(_)) => {
            return Err("the game is paused; /resume goes on");
        }
        (Direction::Start, Phase::Waiting, None) => {
            game.world.round.phase = Phase::Ready;
            open_if_ready(game);
        }
        (Direction::Start, ..) => return Err("the game is not waiting for captains"),
        (Direction::Pause, _, None) => {
            game.world.paused_at = Some(game.now);
            ships::interrupt_all(game);
        }
        (Direction::Resume, _, Some(since)) => unpause(game, since),
        (Direction::Resume, _, None) => return Err("the game is not paused"),
    }
    game.emit(Change::Stage);
    game.save();
    Ok(())
}

/// Every clock goes on from where the pause stopped it.
fn unpause(game: &mut Game, paused_at: Time) {
    let (world, delay) = (&mut *game.world, game.now - paused_at);
    world.paused_at = None;
    world.round.postpone(delay);
    world.beats.postpone(delay);
    world.turns.postpone(delay);
    for torpedo in &mut world.torpedoes {
        torpedo.due = torpedo.due + delay;
    }
    for id in [world.players.ids(), world.players.derelicts().to_vec()].concat() {
        let world = &mut *game.world;
        world.players[id].postpone(delay);
        if let Some(due) = world.new_ships.due(id) {
            world.new_ships.set(id, due + delay);
        }
        if let Some(due) = world.departures.due(id) {
            world.departures.set(id, (due + delay).min(game.now + tuning::LINGER_TIME));
        }
        game.emit(Change::Hull(id));
    }
    game.emit(Change::Resumed);
    open_if_ready(game);
    game.emit(Change::Scores);
}
