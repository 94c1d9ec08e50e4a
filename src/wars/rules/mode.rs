//! What a mode decides: who is an enemy, what each deed is worth, and who has won.
//!
//! The rules of flying and fighting report what happened as a [`Deed`], and never ask which mode
//! is on.

use super::Arena;
use super::players::{PlayerId, Players};
use crate::host::room::Room;
use crate::wars::protocol::Event;

/// Something that a mode may score. When it is reported, it has already taken effect on the ships.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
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

/// The treasure that changes hands for a deed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Payout {
    pub victim_loses: u32,
    pub doer_gains: u32,
}

pub trait Mode {
    /// The score that wins a round. With 0, no round ends.
    fn goal(&self) -> u32;

    /// The other players on this player's side.
    fn teammates(&self, player: PlayerId) -> &[PlayerId];

    /// Takes note of a deed, and says what it is worth in treasure.
    fn judge(&mut self, deed: Deed, players: &Players) -> Payout;

    /// What the scoreboard shows for this player, and the goal is compared with.
    fn score(&self, player: PlayerId, players: &Players) -> u32;
}

impl Arena {
    /// The host's one test of who is an enemy.
    pub(super) fn is_enemy(&self, player: PlayerId, other: PlayerId) -> bool {
        !self.side_of(player).any(|friend| friend == other)
    }

    /// This player and their teammates. Everyone else is an enemy.
    pub(super) fn side_of(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> {
        std::iter::once(player).chain(self.mode.teammates(player).iter().copied())
    }

    /// Has the mode judge a deed, moves the treasure, and ends the round if that wins it.
    pub(super) fn score(&mut self, deed: Deed, room: &mut Room) {
        let payout = self.mode.judge(deed, &self.players);
        if let Deed::Hit { victim, .. } | Deed::Wrecked { victim } = deed {
            let vitals = &mut self.players[victim].vitals;
            vitals.treasure = vitals.treasure.saturating_sub(payout.victim_loses);
            self.show_gauges(victim, room);
        }
        if let Deed::Collected { by, .. } | Deed::Hit { by, .. } = deed {
            self.gain(by, payout.doer_gains, room);
            self.check_victory(by, room);
        }
    }

    fn gain(&mut self, id: PlayerId, amount: u32, room: &mut Room) {
        if amount == 0 {
            return;
        }
        let player = &mut self.players[id];
        player.vitals.treasure = player.vitals.treasure.saturating_add(amount);
        player.tell(Event::Treasure(amount), room);
        self.show_gauges(id, room);
        self.scores_changed(room);
    }

    pub(super) fn check_victory(&mut self, id: PlayerId, room: &Room) {
        let goal = self.mode.goal();
        if goal > 0 && self.mode.score(id, &self.players) >= goal {
            self.end_round(id, room);
        }
    }
}
