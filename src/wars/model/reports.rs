//! What a model knows from reports. With a host of version 1 it knows none of this.

use super::Model;
use crate::base::limits;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::wars::protocol::Request;
use crate::wars::report::{Hoard, Hull, Report, Stage, Wait};
use crate::wars::ship::Vitals;
use crate::wars::space::Place;
use crate::wars::team::Team;

/// When something happens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    At(Time),
    /// After so many turns of every captain. The host tells of each change.
    InTurns(u32),
}

impl Due {
    fn after(wait: Wait, now: Time) -> Self {
        match wait {
            Wait::Time(time) => Self::At(now + time),
            Wait::Turns(turns) => Self::InTurns(turns),
        }
    }

    pub fn is_to_come(self, now: Time) -> bool {
        match self {
            Self::At(time) => time > now,
            Self::InTurns(turns) => turns > 0,
        }
    }
}

/// What a wreck cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    pub treasure: u32,
    pub killer: Option<Name>,
    pub at: Time,
}

/// A place in the scores, from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rank {
    pub rank: u32,
    pub of: u32,
}

impl Model {
    /// The state of a ship in sensor range, without the waits that are over.
    pub fn hull(&self, name: &Name, now: Time) -> Hull<Due> {
        let hull = self.hulls.get(name).copied().unwrap_or(Hull::WHOLE);
        let to_come = |due: Option<Due>| due.filter(|due| due.is_to_come(now));
        Hull { protected: to_come(hull.protected), grounded: to_come(hull.grounded), ..hull }
    }

    pub fn team_of(&self, name: &Name) -> Option<Team> {
        self.captains.get(name)?.team
    }

    pub fn may_change_team(&self) -> bool {
        self.captains.get(&self.room.me).is_some_and(|captain| captain.may_change_team)
    }

    /// Where a ship is. Beyond the sensors, that is the middle of its sector.
    pub fn place_of(&self, name: &Name) -> Option<Place> {
        let on_the_map = || self.whereabouts.get(name).map(|&sector| Place::middle_of(sector));
        self.ships.get(name).map(|ship| ship.place).or_else(on_the_map)
    }

    /// The followed captain's place in the scores. Those with equal scores share one.
    pub fn rank(&self) -> Option<Rank> {
        if self.reported_rank.is_some() {
            return self.reported_rank;
        }
        let own = self.board.iter().find(|standing| standing.name == self.subject)?;
        let ahead = self.board.iter().filter(|other| other.treasure > own.treasure).count();
        Some(Rank { rank: ahead as u32 + 1, of: self.board.len() as u32 })
    }

    /// The request for the whole universe, if this is a spectator who could have it and has not.
    pub fn request_for_field(&self) -> Option<Request> {
        let can_ask = self.has_reports && self.room.is_watching() && !self.hears_field;
        can_ask.then_some(Request::Field)
    }

    /// Turns the view to a ship. Without the whole universe, only the host can do that.
    pub fn follow(&mut self, name: Name) {
        if let Some(ship) = self.ships.get(&name) {
            self.eye = ship.place;
        }
        if self.hears_field {
            self.vitals = self.supplies.get(&name).copied().unwrap_or(Vitals::FULL);
        }
        if self.subject != name {
            self.reported_rank = None;
            self.loss = None;
        }
        self.subject = name;
    }

    pub(super) fn apply_report(&mut self, report: Report, now: Time) {
        let due = |wait: Option<Wait>| wait.map(|wait| Due::after(wait, now));
        match report {
            Report::Match { mode, rounds } => {
                self.has_reports = true;
                self.mode = mode;
                self.rounds = rounds;
            }
            Report::Stage(stage) => {
                self.stage = stage.map(|left| now + left);
                if !matches!(stage, Stage::Playing(_)) {
                    self.room.clock = None;
                }
            }
            Report::Captains(captains) => self.captains = captains.into_iter().collect(),
            Report::Where(ships) => self.whereabouts = ships.into_iter().collect(),
            Report::Leader(name) => self.leader = name,
            Report::Rank { rank, of } => {
                // A game that has become small again has everyone on its board.
                self.reported_rank = (of as usize > self.board.len()).then_some(Rank { rank, of });
            }
            Report::Hull(name, Hull { life, protected, grounded }) => {
                if self.ships.contains_key(&name) {
                    let hull = Hull { life, protected: due(protected), grounded: due(grounded) };
                    self.hulls.insert(name, hull);
                }
            }
            Report::Hoard(hoard) => {
                self.hoard =
                    hoard.map(|it| Hoard { place: it.place, due: due(it.due), left: it.left });
            }
            Report::Lost { treasure, killer } => {
                self.loss = Some(Loss { treasure, killer, at: now });
            }
            Report::Whole => self.hears_field = true,
            Report::Supplies(name, vitals) => {
                self.has_gauges = true;
                if name == self.subject {
                    self.vitals = vitals;
                }
                // The limit keeps a hostile host from filling this client's memory.
                if self.supplies.len() >= limits::CONNECTIONS {
                    self.supplies.clear();
                }
                self.supplies.insert(name, vitals);
            }
            Report::Teams(teams) => self.teams = teams,
            Report::Beacons(beacons) => self.beacons = beacons,
            Report::Victors(team) => self.victors = Some(team),
        }
    }
}
