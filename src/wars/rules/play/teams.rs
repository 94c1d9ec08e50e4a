//! Who is on which team, in a mode that has teams. People come first, and bots move to fill the gaps.

use super::ships;
use crate::host::{Handled, Progress};
use crate::wars::rules::change::Change;
use crate::wars::rules::game::Game;
use crate::wars::rules::state::players::{NO_SHIP, PlayerId};
use crate::wars::team::{Sides, Team};
use crate::wire::{Code, refuse};

/// A change of team moves bots too, whose news is never held.
const EVENTS_A_CHANGE_OF_TEAM: u32 = 30;

/// The index of the first of the smallest.
fn smallest(sizes: &[usize]) -> usize {
    (0..sizes.len()).min_by_key(|&index| sizes[index]).unwrap_or(0)
}

/// How many bots each team gets, given its people.
fn places_for_bots(people: &[usize], bots: usize, sides: Sides) -> Vec<usize> {
    let (first_open, full_size) = if sides == Sides::Together {
        (1, usize::MAX)
    } else {
        let even_share = (people.iter().sum::<usize>() + bots) / people.len();
        (0, people.iter().copied().fold(even_share.max(1), usize::max))
    };
    let mut sizes = people.to_vec();
    for _ in 0..bots {
        let team = first_open + smallest(&sizes[first_open..]);
        if sizes[team] < full_size {
            sizes[team] += 1;
        }
    }
    sizes.iter().zip(people).map(|(size, people)| size - people).collect()
}

/// Gives a team to each person who has none, and moves as few bots as it can.
pub fn arrange(game: &mut Game) {
    if !game.world.has_teams() {
        return;
    }
    let (teams, sides) = (game.world.options.teams, game.world.options.sides);
    if !game.room().sides.is_empty() {
        for id in game.world.players.ids() {
            let side = game.room().sides.get(&game.world.players[id].name.key());
            transfer(game, id, side.and_then(|&side| teams.get(side)).copied());
        }
        return;
    }
    let (bots, people): (Vec<_>, Vec<_>) =
        game.world.players.ids().into_iter().partition(|&id| game.world.players[id].name.is_bot());
    let mut sizes = vec![0; teams.len()];
    for team in people.iter().filter_map(|&id| game.world.players[id].team) {
        sizes[team as usize] += 1;
    }
    for id in people {
        if game.world.players[id].team.is_none() {
            let index = if sides == Sides::Together { 0 } else { smallest(&sizes) };
            sizes[index] += 1;
            transfer(game, id, Some(teams[index]));
        }
    }
    let mut places = places_for_bots(&sizes, bots.len(), sides);
    let mut spare = Vec::new();
    for id in bots {
        match game.world.players[id].team {
            Some(team) if places[team as usize] > 0 => places[team as usize] -= 1,
            _ => spare.push(id),
        }
    }
    let mut gaps = teams.iter().zip(places).flat_map(|(&team, places)| vec![team; places]);
    for id in spare {
        transfer(game, id, gaps.next());
    }
}

/// Puts a player on a team, with a new ship at its home, or else in reserve.
fn transfer(game: &mut Game, id: PlayerId, team: Option<Team>) {
    if game.world.players[id].team == team {
        return;
    }
    ships::remove(game, id);
    game.world.players[id].team = team;
    game.world.players[id].vitals = NO_SHIP;
    if game.takes_part(id) {
        ships::respawn(game, id);
    }
}

pub fn change(game: &mut Game, id: PlayerId, team: Team) -> Handled {
    if let Some(until) = game.throttled_until(id) {
        return Ok(Progress::Throttled(until));
    }
    if !game.world.has_teams() || game.world.options.sides != Sides::Chosen {
        let why = "teams are chosen only in a mode with teams and --sides chosen";
        return refuse(Code::State, why);
    }
    if !game.world.options.teams.contains(&team) {
        return refuse(Code::Arg, format!("this game has no {team} team"));
    }
    if !game.world.may_change_team(id) {
        return refuse(Code::Rule, "you have flown for your team; change between rounds");
    }
    game.emit(Change::Acting(id));
    game.emit(Change::Caused(id, EVENTS_A_CHANGE_OF_TEAM));
    transfer(game, id, Some(team));
    arrange(game);
    game.mark_unsaved();
    Ok(Progress::Done)
}
