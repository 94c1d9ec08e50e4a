//! Taking beacons, and what they and kills earn.
//!
//! The beacons form a cross, and each home lies beyond the end of one arm. Since ships fly along
//! rows and columns, the ends of a cross are all equally far from each other, so that the same
//! plan is fair to two, three or four teams.

use std::time::Duration;

use super::tuning::{self, MIDDLE};
use crate::base::{Fields, GameRng, Time, or_empty};
use crate::wars::chart::Thing;
use crate::wars::report::Report;
use crate::wars::rules::state::universe::Universe;
use crate::wars::rules::{Change, ModeContext, ModeRules, Player, ScoringEvent, World};
use crate::wars::space::{Heading, Place};
use crate::wars::team::{Beacon, Team, TeamStanding};

/// In the order of the teams.
const ARMS: [Heading; 4] = [Heading::West, Heading::East, Heading::North, Heading::South];

pub struct Conquest {
    /// In the order of [`Team::ALL`].
    teams: Vec<TeamStanding>,
    beacons: Vec<Beacon>,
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
        let free = |place| Beacon { place, holder: None, is_contested: false, is_fortified: false };
        let teams = teams.iter().zip(ARMS).map(standing).collect();
        Self { teams, beacons: places.map(free).collect() }
    }

    fn add_points(&mut self, team: Team, points: u32) {
        let score = &mut self.teams[team as usize].score;
        *score = score.saturating_add(points);
    }

    /// Gives each beacon to the team of the ship that is on it, unless an enemy is near. With a
    /// teammate near, it is fortified until it changes hands.
    fn review_beacons(&mut self, cx: &mut ModeContext) {
        let team_at = |place| cx.world.players[cx.world.universe.ship_at(place)?].team;
        for beacon in &mut self.beacons {
            let near = beacon.place.within(tuning::BEACON_GUARD).filter_map(team_at);
            let near: Vec<Team> = near.collect();
            beacon.is_contested = near.iter().any(|&team| team != near[0]);
            if let Some(team) = team_at(beacon.place).filter(|_| !beacon.is_contested) {
                let was_theirs = beacon.holder.replace(team) == Some(team);
                beacon.is_fortified = near.len() > 1 || (was_theirs && beacon.is_fortified);
            }
        }
        cx.changes.push(Change::Scores);
    }
}

impl ModeRules for Conquest {
    fn score(&mut self, event: ScoringEvent, cx: &mut ModeContext) {
        match event {
            ScoringEvent::Hit { by, is_fatal: true, .. } => {
                let points = tuning::kill_points(cx.world.options.pace);
                if let Some(team) = cx.world.players[by].team {
                    self.add_points(team, points);
                }
            }
            ScoringEvent::Wrecked { .. } | ScoringEvent::Landed { .. } => {}
            ScoringEvent::Hit { .. } | ScoringEvent::Collected { .. } => return,
        }
        self.review_beacons(cx);
    }

    fn score_of(&self, player: &Player) -> u32 {
        player.team.map_or(0, |team| self.teams[team as usize].score)
    }

    fn new_universe(&self, rng: &mut GameRng) -> Universe {
        let homes = self.teams.iter().map(|team| team.home);
        let planets = self.beacons.iter().map(|beacon| beacon.place).chain(homes);
        let mut universe = round_planets(planets, rng);
        // Otherwise the team between the other two can be reached by a corner from each.
        if self.teams.len() == 3 {
            wall_off_arms(&mut universe);
        }
        universe
    }

    fn teams(&self) -> &[TeamStanding] {
        &self.teams
    }

    fn respawn_delay(&self) -> Duration {
        tuning::RESPAWN_DELAY
    }

    /// A team whose captains have all left earns nothing.
    fn beat(&mut self, cx: &mut ModeContext) {
        self.review_beacons(cx);
        for Beacon { holder, is_fortified, .. } in self.beacons.clone() {
            let has_captains = |&team: &Team| cx.world.players.members_of(team).next().is_some();
            if let Some(team) = holder.filter(has_captains) {
                let worth = if is_fortified { Beacon::FORTIFIED_WORTH } else { 1 };
                self.add_points(team, worth * tuning::beacon_points(cx.world.options.pace));
            }
        }
    }

    fn scores_on_beats(&self) -> bool {
        true
    }

    fn reports(&self, _: &World, _: Time) -> Vec<Report> {
        vec![Report::Beacons(self.beacons.clone())]
    }

    /// `conquest`, each team's score, each beacon's holder, and the index of each that is fortified.
    fn record(&self) -> Option<String> {
        let scores = self.teams.iter().map(|team| format!(":{}", team.score));
        let holders = self.beacons.iter().map(|beacon| format!(":{}", or_empty(beacon.holder)));
        let fortified = self.beacons.iter().enumerate().filter(|(_, beacon)| beacon.is_fortified);
        let fortified = fortified.map(|(index, _)| format!(":{index}"));
        Some(format!("conquest{}", scores.chain(holders).chain(fortified).collect::<String>()))
    }

    fn restore(&mut self, kind: &str, mut fields: Fields) -> Option<()> {
        if kind != "conquest" {
            return None;
        }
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

/// Near the beacons it has only the given planets, and its stars are the same from all four sides,
/// so that no team has a better way in. It has no treasure.
fn round_planets(planets: impl Iterator<Item = Place>, rng: &mut GameRng) -> Universe {
    const FIELD_REACH: u32 = 3 * tuning::BEACON_SPACING.unsigned_abs();
    const CLEARING: u32 = 2;
    let mut universe = Universe::with_solid_things(rng);
    let scattered = universe.chart.clone();
    for place in MIDDLE.within(FIELD_REACH) {
        let (east, south) = MIDDLE.offset_to(place);
        let (east, south) = (east.abs(), south.abs());
        let original = MIDDLE.shifted(east.max(south), east.min(south));
        let is_star = scattered.at(original) == Some(Thing::Star);
        universe.chart.set(place, is_star.then_some(Thing::Star));
    }
    for planet in planets {
        for place in planet.within(CLEARING) {
            universe.chart.set(place, (place == planet).then_some(Thing::Planet));
        }
    }
    universe.bring_planets_in_reach();
    universe
}

/// Lines of stars between the arms, so that every way leads through the middle.
fn wall_off_arms(universe: &mut Universe) {
    const FROM: i32 = 3;
    const TO: i32 = 16;
    for cells in FROM..=TO {
        for (east, south) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            universe.chart.set(MIDDLE.shifted(east * cells, south * cells), Some(Thing::Star));
        }
    }
    universe.bring_planets_in_reach();
}
