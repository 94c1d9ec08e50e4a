//! Who is on which team in a conquest. People come first, and bots move to fill the gaps. A bot
//! that would make the teams uneven is kept in *reserve*, with no team and no ship.

use super::WarsReferee;
use super::players::{NO_SHIP, PlayerId};
use crate::host::room::Room;
use crate::wars::team::{Sides, Team};
use crate::wire::request::{Code, Refusal, refuse};

/// A change of team moves bots too, whose news is never held back.
const EVENTS_A_CHANGE: usize = 30;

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

impl WarsReferee {
    pub(super) fn members_of(&self, team: Team) -> impl Iterator<Item = PlayerId> {
        self.players.iter().filter(move |(_, player)| player.team == Some(team)).map(|(id, _)| id)
    }

    pub(super) fn is_in_reserve(&self, id: PlayerId) -> bool {
        self.contest.conquest().is_some() && self.players[id].team.is_none()
    }

    /// Whether the player is to have a ship, and turns.
    pub(super) fn takes_part(&self, id: PlayerId, room: &Room) -> bool {
        !self.players[id].is_away(room) && !self.is_in_reserve(id)
    }

    /// Gives a team to each person who has none, and moves as few bots as it can.
    pub(super) fn arrange_teams(&mut self, room: &mut Room) {
        if self.contest.conquest().is_none() {
            return;
        }
        let (teams, sides) = (self.options.teams, self.options.sides);
        let (bots, people): (Vec<_>, Vec<_>) =
            self.players.ids().into_iter().partition(|&id| self.players[id].name.is_bot());
        let mut sizes = vec![0; teams.len()];
        for team in people.iter().filter_map(|&id| self.players[id].team) {
            sizes[team as usize] += 1;
        }
        for id in people {
            if self.players[id].team.is_none() {
                let index = if sides == Sides::Together { 0 } else { smallest(&sizes) };
                sizes[index] += 1;
                self.transfer(id, Some(teams[index]), room);
            }
        }
        let mut places = places_for_bots(&sizes, bots.len(), sides);
        let mut spare = Vec::new();
        for id in bots {
            match self.players[id].team {
                Some(team) if places[team as usize] > 0 => places[team as usize] -= 1,
                _ => spare.push(id),
            }
        }
        let mut gaps = teams.iter().zip(places).flat_map(|(&team, places)| vec![team; places]);
        for id in spare {
            self.transfer(id, gaps.next(), room);
        }
    }

    /// Puts a player on a team, with a new ship at its home, or else in reserve.
    fn transfer(&mut self, id: PlayerId, team: Option<Team>, room: &mut Room) {
        if self.players[id].team == team {
            return;
        }
        self.interrupt(id, room);
        self.end_turn_of(id, room);
        self.end_torpedoes_of(id);
        self.new_ships.cancel(id);
        self.take_off_board(id, room);
        self.players[id].team = team;
        self.players[id].vitals = NO_SHIP;
        if self.takes_part(id, room) {
            self.send_new_ship(id, room);
        }
        self.scores_changed(room);
    }

    /// Only before flying, so that nobody can go over to the team that is about to win.
    pub(super) fn may_change_team(&self, id: PlayerId) -> bool {
        let player = &self.players[id];
        let is_choice = self.contest.conquest().is_some() && self.options.sides == Sides::Chosen;
        is_choice && !player.name.is_bot() && (!player.has_flown || self.round.is_over())
    }

    pub(super) fn change_team(
        &mut self,
        id: PlayerId,
        team: Team,
        room: &mut Room,
    ) -> Result<(), Refusal> {
        if self.contest.conquest().is_none() || self.options.sides != Sides::Chosen {
            return refuse(Code::State, "teams are chosen only in a conquest with --sides chosen");
        }
        if !self.options.teams.contains(&team) {
            return refuse(Code::Arg, format!("this game has no {team} team"));
        }
        if !self.may_change_team(id) {
            return refuse(Code::Rule, "you have flown for your team; change between rounds");
        }
        self.pace_news(id, room);
        self.count_many_events(id, EVENTS_A_CHANGE, room);
        self.transfer(id, Some(team), room);
        self.arrange_teams(room);
        self.mark_unsaved(room);
        Ok(())
    }
}
