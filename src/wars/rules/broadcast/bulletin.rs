//! News of the whole universe: the scoreboard, the map and the reports. Changes are gathered and
//! sent a few times a second at most, so no request pays for telling everyone.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::sensors::{Sensors, tell};
use crate::base::encoding::LONGEST_LIST;
use crate::base::slab::Id;
use crate::base::{Time, millis, seconds};
use crate::host::room::{Room, SeatId};
use crate::wars::protocol::{BoardRow, Event};
use crate::wars::report::{Captain, Report};
use crate::wars::rules::mode::ModeRules;
use crate::wars::rules::state::{Phase, Player, PlayerId, World};
use crate::wars::space::Sector;
use crate::wars::tuning;

/// With more, the map tells only the leader's name.
const SHIPS_NAMED: usize = 64;

#[derive(Debug, Default)]
pub struct Bulletin {
    due: Option<Time>,
    /// The earliest moment at which the next bulletin may be sent.
    not_before: Time,
    /// The seats that asked for the map.
    radars: BTreeSet<SeatId>,
    /// The scoreboard as it was last sent.
    board: Vec<BoardRow>,
    /// The ships in each sector, as last sent.
    census: Vec<u8>,
    /// The reports about the whole game, as last sent.
    reports: Vec<Report>,
}

impl Bulletin {
    pub fn due(&self) -> Option<Time> {
        self.due
    }

    pub fn schedule(&mut self, room: &Room) {
        if self.due.is_none() && room.has_audience() {
            self.due = Some(self.not_before.max(room.now));
        }
    }

    /// Sends what the others last heard. The next bulletin brings everyone up to date.
    pub fn tell_last(&self, seat: SeatId, world: &World, room: &mut Room) {
        room.tell(seat, Event::Board(self.board.clone()));
        room.tell(seat, Report::Match { mode: world.options.mode, rounds: world.options.rounds });
        for report in &self.reports {
            room.tell(seat, report);
        }
    }

    pub fn add_radar(&mut self, seat: SeatId, room: &mut Room) {
        if self.radars.insert(seat) {
            let occupied =
                Sector::all().zip(self.census.iter().copied()).filter(|&(_, ships)| ships > 0);
            room.tell(seat, Event::Map(occupied.collect()));
            self.schedule(room);
        }
    }

    pub fn remove_radar(&mut self, seat: SeatId) {
        self.radars.remove(&seat);
    }

    pub fn publish(
        &mut self,
        world: &World,
        mode: &dyn ModeRules,
        sensors: &mut Sensors,
        room: &mut Room,
    ) {
        self.due = None;
        self.not_before = room.now + if world.is_small() { millis(200) } else { seconds(1) };

        let board = board(world, mode, room);
        if board != self.board {
            room.announce(Event::Board(board.clone()));
            self.board = board;
        }

        let is_new =
            |&(at, ships): &(Sector, u8)| ships != *self.census.get(at.index()).unwrap_or(&0);
        let changes: Vec<_> = Sector::all().zip(world.universe.census).filter(is_new).collect();
        self.census = world.universe.census.to_vec();
        if !changes.is_empty() {
            tell(self.radars.iter().copied(), Event::Map(changes), room);
        }

        let old = std::mem::take(&mut self.reports);
        if sensors.viewers.len() > 0 {
            self.reports = reports(world, mode, room);
            for report in self.reports.iter().filter(|report| !old.contains(report)) {
                tell(sensors.viewers.all(), report, room);
            }
            show_ranks(world, mode, sensors, room);
        }
    }
}

/// The best scores first. Equal ones are in the order of their seats.
fn board(world: &World, mode: &dyn ModeRules, room: &Room) -> Vec<BoardRow> {
    let players = world.players.iter().filter(|&(id, _)| !world.is_in_reserve(id));
    let mut ranks: Vec<_> =
        players.map(|(id, player)| (Reverse(mode.score_of(player)), player.seat, id)).collect();
    if ranks.len() > tuning::SMALL_GAME {
        ranks.select_nth_unstable(tuning::SMALL_GAME);
        ranks.truncate(tuning::SMALL_GAME);
    }
    ranks.sort_unstable();
    let standings = ranks.into_iter().map(|(Reverse(score), _, id)| {
        let player = &world.players[id];
        let name = player.name.clone();
        BoardRow { name, treasure: score, kills: player.kills, away: player.is_away(room) }
    });
    standings.collect()
}

fn reports(world: &World, mode: &dyn ModeRules, room: &Room) -> Vec<Report> {
    let captain = |(id, player): (PlayerId, &Player)| {
        let (badge, may_change_team) = (id.index() as u32, world.may_change_team(id));
        let captain = Captain { badge, team: player.team, deaths: player.deaths, may_change_team };
        (player.name.clone(), captain)
    };
    let captains = world.players.iter().take(LONGEST_LIST).map(captain);
    let named = match world.players.len() {
        ..=SHIPS_NAMED => world.players.ids(),
        _ => mode.leader(world).into_iter().collect(),
    };
    let ships = named.into_iter().map(|id| &world.players[id]);
    let sectors = ships.filter_map(|it| Some((it.name.clone(), it.sector_on_board()?)));
    let mut reports = vec![Report::Captains(captains.collect()), Report::Where(sectors.collect())];
    reports.extend(world.has_teams().then(|| Report::Teams(mode.teams().to_vec())));
    reports.extend(mode.reports(world, room.now));
    if matches!(world.round.phase, Phase::Waiting) {
        reports.push(Report::Stage(world.stage(room)));
    }
    reports
}

fn show_ranks(world: &World, mode: &dyn ModeRules, sensors: &mut Sensors, room: &mut Room) {
    let mut scores: Vec<u32> = world.players.iter().map(|(_, it)| mode.score_of(it)).collect();
    scores.sort_unstable();
    for (id, player) in world.players.iter() {
        let own = mode.score_of(player);
        let ahead = scores.len() - scores.partition_point(|&score| score <= own);
        sensors.show_rank(id, ahead as u32 + 1, scores.len() as u32, room);
    }
}
