//! The race, which is the usual mode: everyone plays alone, and the first to the goal in treasure
//! wins.

use super::mode::{Deed, Mode, Payout};
use super::players::{PlayerId, Players};
use crate::wars::tuning;

pub struct Race {
    pub goal: u32,
}

/// What a ship with this much treasure loses by being destroyed.
fn lost_in_a_wreck(treasure: u32) -> u32 {
    treasure / 2
}

impl Mode for Race {
    fn goal(&self) -> u32 {
        self.goal
    }

    fn teammates(&self, _: PlayerId) -> &[PlayerId] {
        &[]
    }

    fn judge(&mut self, deed: Deed, players: &Players) -> Payout {
        match deed {
            Deed::Collected { worth, .. } => Payout { victim_loses: 0, doer_gains: worth },
            Deed::Hit { victim, damage, is_fatal, .. } => {
                let treasure = players[victim].vitals.treasure;
                let loot = treasure.min(damage * tuning::LOOT_PER_DAMAGE);
                if is_fatal {
                    let taken = loot + lost_in_a_wreck(treasure - loot);
                    Payout { victim_loses: taken, doer_gains: taken.saturating_add(tuning::BOUNTY) }
                } else {
                    Payout { victim_loses: loot, doer_gains: loot }
                }
            }
            Deed::Wrecked { victim } => {
                let lost = lost_in_a_wreck(players[victim].vitals.treasure);
                Payout { victim_loses: lost, doer_gains: 0 }
            }
        }
    }

    fn score(&self, player: PlayerId, players: &Players) -> u32 {
        players[player].vitals.treasure
    }
}
