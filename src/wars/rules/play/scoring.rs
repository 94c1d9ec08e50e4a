//! The standings, the beats on which a mode scores, and who wins.

use std::cmp::Reverse;

use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::mode::{ModeRules, ScoringEvent};
use crate::wars::rules::state::{Phase, Player, PlayerId, Winner, World};
use crate::wire::{Finish, GameResult, Standing, result};

pub fn standing(player: &Player, mode: &dyn ModeRules) -> Standing {
    let standing = Standing::new(player.name.clone(), mode.score_of(player));
    Standing { kills: player.kills, deaths: player.deaths, ..standing }
}

/// Equal scores share a place, and among them more kills are listed first.
pub fn result(world: &World, mode: &dyn ModeRules) -> GameResult {
    let captains = world.players.iter().filter(|&(id, _)| !world.is_in_reserve(id));
    let mut standings: Vec<_> = captains.map(|(_, player)| standing(player, mode)).collect();
    standings.extend(world.round.departed.iter().cloned());
    standings.sort_by_key(|standing| Reverse(standing.kills));
    let standings = result::ranked(standings.into_iter().map(|it| (it.score, it)).collect());
    let mut result = GameResult::new(world.options.mode, standings);
    result.round = Some(world.round.number);
    if world.has_teams() {
        let best = result.standings.first().map_or(0, |first| first.score);
        let firsts = mode.teams().iter().filter(|standing| standing.score == best);
        result.finish = Finish::of(firsts.count(), best);
    }
    result
}

/// Has the mode score an event, and ends the round if that wins it.
pub fn score(game: &mut Game, event: ScoringEvent) {
    let wreck = match event {
        ScoringEvent::Hit { by, victim, is_fatal: true, .. } => Some((victim, Some(by))),
        ScoringEvent::Wrecked { victim } => Some((victim, None)),
        _ => None,
    };
    game.run_mode(|mode, cx| {
        mode.score(event, cx);
        // Every wreck's cost is told, also in a mode where it is nothing.
        let is_told = cx.changes.iter().any(|change| matches!(change, Change::Lost { .. }));
        let untold = wreck.filter(|_| !is_told);
        cx.changes.extend(untold.map(|(victim, killer)| Change::Lost {
            victim,
            treasure: 0,
            killer,
        }));
    });
    if let ScoringEvent::Hit { victim, .. } | ScoringEvent::Wrecked { victim } = event {
        game.emit(Change::Gauges(victim));
    }
    if let ScoringEvent::Collected { by, .. }
    | ScoringEvent::Hit { by, .. }
    | ScoringEvent::Landed { by } = event
    {
        check_victory(game, by);
    }
}

pub fn check_victory(game: &mut Game, id: PlayerId) {
    let goal = game.world.options.goal;
    if goal > 0 && game.mode.score_of(&game.world.players[id]) >= goal {
        end_round(game);
    }
}

/// Gives the round to whoever is first in the standings, unless it has been won already.
pub fn end_round(game: &mut Game) {
    let (world, room) = (&*game.world, game.room());
    if world.round.is_over() {
        return;
    }
    let here = world.players.iter().filter(|(_, player)| !player.is_away(room));
    let result = result(world, &**game.mode).ended_with(here.map(|(_, player)| &player.name));
    let Some(first) = result.standings.first() else {
        // Nobody is left to win it, so the next to come starts it afresh.
        game.world.round.phase = Phase::Ready;
        return;
    };
    let id = world.player_named(first.name.as_str(), room);
    let is_tied = result.finish != Finish::Won;
    let team = id.and_then(|id| world.players[id].team).filter(|_| !is_tied);
    let winner = Winner { name: first.name.clone(), team, is_tied };
    game.world.round.phase = Phase::JustWon { winner, result, at: game.now };
    game.world.torpedoes.clear();
}

/// About as many treasures come or go in a beat at pace `turns`.
const EVENTS_A_BEAT: u32 = 5;

pub fn advance_beats(game: &mut Game) {
    let needs_no_orders = game.mode.scores_on_beats() && game.room().has_people();
    if game.world.beats.take_due(needs_no_orders, game.now) {
        beat(game);
    }
}

/// Counts a turn that was played or missed. `cause` answers for the news of a beat, and could
/// otherwise flood the others by ending turns.
pub fn count_turn(game: &mut Game, cause: PlayerId) {
    let players = game.world.players.len();
    // A script that is alone is not slowed for beats that score nothing.
    if (players != 1 || game.mode.scores_on_beats()) && game.world.beats.count_turn(players) {
        game.emit(Change::Caused(cause, EVENTS_A_BEAT));
        beat(game);
    }
}

fn beat(game: &mut Game) {
    if !game.world.round.is_playing() {
        return;
    }
    game.run_mode(|mode, cx| mode.beat(cx));
    if game.mode.scores_on_beats() {
        for id in game.world.players.ids() {
            check_victory(game, id);
        }
    }
    game.mark_unsaved();
}
