//! The questions that the rules ask a mode.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::change::Change;
use super::state::players::{Player, PlayerId};
use super::state::universe::Universe;
use super::state::world::World;
use crate::base::{Fields, GameRng, Time};
use crate::wars::chart::Thing;
use crate::wars::options::WarsOptions;
use crate::wars::report::Report;
use crate::wars::space::Place;
use crate::wars::team::TeamStanding;
use crate::wars::tuning;

/// Something that a mode may score. When it is reported, it has already taken effect on the ships.
///
/// A `Hit` is a shot that struck an enemy, with no damage if a shield stopped it. A ship is
/// `Wrecked` when it meets a star or is scuttled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScoringEvent {
    Collected { by: PlayerId, worth: u32 },
    Hit { by: PlayerId, victim: PlayerId, damage: u32, is_fatal: bool },
    Wrecked { victim: PlayerId },
    Landed { by: PlayerId },
}

/// What a mode may change, and the changes that it has made.
pub struct ModeContext<'a> {
    pub world: &'a mut World,
    pub now: Time,
    pub changes: Vec<Change>,
}

impl ModeContext<'_> {
    pub fn set_treasure(&mut self, place: Place, is_there: bool) {
        self.world.universe.chart.set(place, is_there.then_some(Thing::Treasure));
        self.changes.push(Change::Treasure(place, is_there));
    }

    /// Adds to a ship's treasure, which is its captain's score unless `score_of` says otherwise.
    pub fn gain(&mut self, id: PlayerId, amount: u32) {
        if amount > 0 {
            let treasure = &mut self.world.players[id].vitals.treasure;
            *treasure = treasure.saturating_add(amount);
            self.changes.extend([Change::Gained(id, amount), Change::Gauges(id), Change::Scores]);
        }
    }

    /// A treasure has been taken, so a new one appears somewhere else. Gives what it was worth.
    pub fn replace_treasure(&mut self) -> RangeInclusive<i32> {
        let elsewhere = self.world.universe.random_empty(&mut self.world.rng);
        self.set_treasure(elsewhere, true);
        tuning::stray_worth(self.world.options.pace)
    }
}

/// Makes a mode's rules afresh, for each round.
pub type NewRules = fn(&WarsOptions) -> Box<dyn ModeRules>;

/// A mode's own part of one round. Only `score` has no usual answer.
pub trait ModeRules {
    /// Afterwards the round ends, if the player who did it has reached the goal.
    fn score(&mut self, event: ScoringEvent, cx: &mut ModeContext);

    /// What the scoreboard shows for this player, and the goal is compared with.
    fn score_of(&self, player: &Player) -> u32 {
        player.vitals.treasure
    }

    fn new_universe(&self, rng: &mut GameRng) -> Universe {
        Universe::with_treasure(rng)
    }

    /// In a mode with teams, their scores and homes, in the order of `Team::ALL`.
    fn teams(&self) -> &[TeamStanding] {
        &[]
    }

    /// How long a destroyed ship waits for a new one.
    fn respawn_delay(&self) -> Duration {
        tuning::NEW_SHIP_TIME
    }

    /// The one whom the map names even in a crowd.
    fn leader(&self, _: &World) -> Option<PlayerId> {
        None
    }

    /// This ship has taken the treasure in its cell. Gives what that may be worth.
    fn take_treasure(&mut self, _: PlayerId, cx: &mut ModeContext) -> RangeInclusive<i32> {
        cx.replace_treasure()
    }

    /// Called each second, or at pace `turns` once every captain has had a turn.
    fn beat(&mut self, _: &mut ModeContext) {}

    /// Whether beats score, so that they go on while nobody gives orders or has an opponent.
    fn scores_on_beats(&self) -> bool {
        false
    }

    /// A player has been read from a save, or has left. Whoever has left has no seat.
    fn review_player(&mut self, _: PlayerId, _: &World) {}

    /// What everyone is told of the mode's own state. Each report is sent when it changes.
    fn reports(&self, _: &World, _: Time) -> Vec<Report> {
        Vec::new()
    }

    /// The mode's line in a save.
    fn record(&self) -> Option<String> {
        None
    }

    /// Reads that line, or gives `None` if it does not fit.
    fn restore(&mut self, _kind: &str, _: Fields) -> Option<()> {
        None
    }
}
