//! What differs between the modes: who is an enemy, what each deed is worth, and the scores.
//!
//! The rules of flying and fighting report what happened as a [`ScoringEvent`].

use super::WarsReferee;
use super::conquest::Conquest;
use super::players::PlayerId;
use super::race::Race;
use super::universe::Universe;
use crate::base::choices::Mode;
use crate::base::rng::GameRng;
use crate::host::room::Room;
use crate::wars::options::WarsOptions;

/// Something that a mode may score. When it is reported, it has already taken effect on the ships.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScoringEvent {
    Collected {
        by: PlayerId,
        worth: u32,
    },
    /// A shot struck an enemy. The damage is 0 if a shield stopped it.
    Hit {
        by: PlayerId,
        victim: PlayerId,
        damage: u32,
        is_fatal: bool,
    },
    /// A ship met a star or was scuttled.
    Wrecked {
        victim: PlayerId,
    },
}

/// A mode's own part of one round.
pub enum Contest {
    Race(Race),
    Conquest(Conquest),
}

impl Contest {
    pub fn new(options: &WarsOptions) -> Self {
        match options.mode {
            Mode::Conquest => Self::Conquest(Conquest::new(options.teams)),
            _ => Self::Race(Race::default()),
        }
    }

    pub fn new_universe(&self, rng: &mut GameRng) -> Universe {
        match self {
            Self::Race(_) => Universe::scattered(rng),
            Self::Conquest(conquest) => {
                let mut universe = Universe::round_planets(&conquest.planets(), rng);
                // Otherwise the team between the other two can be reached by a corner from each.
                if conquest.teams.len() == 3 {
                    universe.wall_off_arms();
                }
                universe
            }
        }
    }

    pub fn race(&self) -> Option<&Race> {
        match self {
            Self::Race(race) => Some(race),
            Self::Conquest(_) => None,
        }
    }

    pub fn race_mut(&mut self) -> Option<&mut Race> {
        match self {
            Self::Race(race) => Some(race),
            Self::Conquest(_) => None,
        }
    }

    pub fn conquest(&self) -> Option<&Conquest> {
        match self {
            Self::Conquest(conquest) => Some(conquest),
            Self::Race(_) => None,
        }
    }

    pub fn conquest_mut(&mut self) -> Option<&mut Conquest> {
        match self {
            Self::Conquest(conquest) => Some(conquest),
            Self::Race(_) => None,
        }
    }
}

impl WarsReferee {
    /// The host's one test of who is an enemy.
    pub(super) fn is_enemy(&self, player: PlayerId, other: PlayerId) -> bool {
        let team = self.players[player].team;
        player != other && (team.is_none() || self.players[other].team != team)
    }

    /// This player and their teammates. Everyone else is an enemy.
    pub(super) fn side_of(&self, id: PlayerId) -> Vec<PlayerId> {
        match self.players[id].team {
            Some(team) => self.members_of(team).collect(),
            None => vec![id],
        }
    }

    /// What the scoreboard shows for this player, and the goal is compared with.
    pub(super) fn score_of(&self, id: PlayerId) -> u32 {
        let player = &self.players[id];
        match &self.contest {
            Contest::Race(_) => player.vitals.treasure,
            Contest::Conquest(conquest) => player.team.map_or(0, |team| conquest.score(team)),
        }
    }

    /// Has the mode judge a deed, and ends the round if that wins it.
    pub(super) fn score(&mut self, deed: ScoringEvent, room: &mut Room) {
        match self.contest {
            Contest::Race(_) => self.score_in_race(deed, room),
            Contest::Conquest(_) => self.score_in_conquest(deed, room),
        }
        if let ScoringEvent::Hit { victim, .. } | ScoringEvent::Wrecked { victim } = deed {
            self.show_gauges(victim, room);
        }
        if let ScoringEvent::Collected { by, .. } | ScoringEvent::Hit { by, .. } = deed {
            self.check_victory(by, room);
        }
    }

    pub(super) fn check_victory(&mut self, id: PlayerId, room: &Room) {
        if self.options.goal > 0 && self.score_of(id) >= self.options.goal {
            self.end_round(room);
        }
    }
}
