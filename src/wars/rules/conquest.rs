//! Conquest: teams take beacons, which score for them as time passes.
//!
//! The beacons form a cross, and each home lies beyond the end of one arm. Since ships fly along
//! rows and columns, the ends of a cross are all equally far from each other, so that the same
//! plan is fair to two, three or four teams.

use super::WarsReferee;
use super::mode::ScoringEvent;
use crate::base::fields::{Fields, or_empty};
use crate::host::room::Room;
use crate::wars::report::Report;
use crate::wars::space::{Heading, Place, Sector};
use crate::wars::team::{Beacon, Team, TeamStanding};
use crate::wars::tuning;

pub const MIDDLE: Place = Place::middle_of(Sector::at(7, 7));
/// In the order of the teams.
const ARMS: [Heading; 4] = [Heading::West, Heading::East, Heading::North, Heading::South];

pub struct Conquest {
    /// In the order of [`Team::ALL`].
    pub teams: Vec<TeamStanding>,
    pub beacons: Vec<Beacon>,
}

fn along(arm: Heading, spacings: i32) -> Place {
    let (east, south) = arm.offset();
    let cells = spacings * tuning::BEACON_SPACING;
    MIDDLE.shifted(east * cells, south * cells)
}

impl Conquest {
    pub fn new(teams: &[Team]) -> Self {
        // Three teams would not have equal ways to a fourth arm.
        let arms = if teams.len() == 3 { &ARMS[..3] } else { &ARMS[..] };
        let places = std::iter::once(MIDDLE).chain(arms.iter().map(|&arm| along(arm, 1)));
        let standing = |(&team, arm)| TeamStanding { team, score: 0, home: along(arm, 2) };
        Self {
            teams: teams.iter().zip(ARMS).map(standing).collect(),
            beacons: places
                .map(|place| Beacon {
                    place,
                    holder: None,
                    is_contested: false,
                    is_fortified: false,
                })
                .collect(),
        }
    }

    pub fn planets(&self) -> Vec<Place> {
        let homes = self.teams.iter().map(|team| team.home);
        self.beacons.iter().map(|beacon| beacon.place).chain(homes).collect()
    }

    pub fn score(&self, team: Team) -> u32 {
        self.teams[team as usize].score
    }

    pub fn home(&self, team: Team) -> Place {
        self.teams[team as usize].home
    }

    fn add_points(&mut self, team: Team, points: u32) {
        let score = &mut self.teams[team as usize].score;
        *score = score.saturating_add(points);
    }

    /// `conquest`, each team's score, each beacon's holder, and the index of each that is fortified.
    pub fn record(&self) -> String {
        let scores = self.teams.iter().map(|team| format!(":{}", team.score));
        let holders = self.beacons.iter().map(|beacon| format!(":{}", or_empty(beacon.holder)));
        let fortified = self.beacons.iter().enumerate().filter(|(_, beacon)| beacon.is_fortified);
        let fortified = fortified.map(|(index, _)| format!(":{index}"));
        format!("conquest{}", scores.chain(holders).chain(fortified).collect::<String>())
    }

    pub fn restore(&mut self, fields: &mut Fields) -> Option<()> {
        for team in &mut self.teams {
            team.score = fields.parse()?;
        }
        for beacon in &mut self.beacons {
            beacon.holder = fields.optional()?;
            if beacon.holder.is_some_and(|team: Team| team as usize >= self.teams.len()) {
                return None;
            }
        }
        while !fields.is_done() {
            self.beacons.get_mut(fields.parse::<usize>()?)?.is_fortified = true;
        }
        Some(())
    }
}

impl WarsReferee {
    pub(super) fn score_in_conquest(&mut self, deed: ScoringEvent, room: &mut Room) {
        let (victim, killer) = match deed {
            ScoringEvent::Hit { by, victim, is_fatal: true, .. } => (victim, Some(by)),
            ScoringEvent::Wrecked { victim } => (victim, None),
            ScoringEvent::Hit { .. } | ScoringEvent::Collected { .. } => return,
        };
        let points = self.seconds_lived(victim, room).min(tuning::KILL_POINTS);
        let team = killer.and_then(|killer| self.players[killer].team);
        if let (Some(team), Some(conquest)) = (team, self.contest.conquest_mut()) {
            conquest.add_points(team, points);
        }
        let killer = killer.map(|killer| self.players[killer].name.clone());
        self.report_to_followers(victim, Report::Lost { treasure: 0, killer }, room);
        self.review_beacons(room);
    }

    /// Gives each beacon to the team of the ship that is on it, unless an enemy is near. With a
    /// teammate near, it is fortified until it changes hands.
    pub(super) fn review_beacons(&mut self, room: &Room) {
        let Some(conquest) = self.contest.conquest_mut() else { return };
        let team_at = |place| self.players[self.universe.ship_at(place)?].team;
        for beacon in &mut conquest.beacons {
            let near = beacon.place.within(tuning::BEACON_GUARD).filter_map(team_at);
            let near: Vec<Team> = near.collect();
            beacon.is_contested = near.iter().any(|&team| team != near[0]);
            if let Some(team) = team_at(beacon.place).filter(|_| !beacon.is_contested) {
                let was_theirs = beacon.holder.replace(team) == Some(team);
                beacon.is_fortified = near.len() > 1 || (was_theirs && beacon.is_fortified);
            }
        }
        self.scores_changed(room);
    }

    /// Called on each beat. A team whose captains have all left earns nothing.
    pub(super) fn pay_for_beacons(&mut self, room: &mut Room) {
        self.review_beacons(room);
        let beacons = self.contest.conquest().map_or(&[][..], |conquest| &conquest.beacons);
        let earning = |beacon: &Beacon| {
            let (team, is_fortified) = (beacon.holder?, beacon.is_fortified);
            let worth = if is_fortified { tuning::FORTIFIED_WORTH } else { 1 };
            Some((team, worth * tuning::beacon_points(self.pace), self.members_of(team).next()?))
        };
        let earnings: Vec<_> = beacons.iter().filter_map(earning).collect();
        if let Some(conquest) = self.contest.conquest_mut() {
            for &(team, points, _) in &earnings {
                conquest.add_points(team, points);
            }
        }
        for (_, _, member) in earnings {
            self.check_victory(member, room);
        }
    }
}
