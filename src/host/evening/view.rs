//! The evening, as one seat has been told of it.

use std::collections::BTreeSet;

use super::protocol::{Placing, Total};
use crate::base::name::Name;

/// At a host of version 1 it stays empty.
#[derive(Clone, Debug, Default)]
pub struct EveningView {
    /// Whoever hosts at a screen, and so chooses and starts the games.
    pub host: Option<Name>,
    /// What is played, in words. None at a host of version 1.
    pub plan: Option<String>,
    pub ready: BTreeSet<Name>,
    pub games_played: u32,
    /// The leaders, the best first.
    pub totals: Vec<Total>,
    /// The last game that this seat played or watched.
    pub last_game: Vec<Placing>,
    pub is_over: bool,
}

impl EveningView {
    /// Each row of the table with its place. Equal points share a place.
    pub fn places(&self) -> impl Iterator<Item = (usize, &Total)> {
        self.totals.iter().map(|total| {
            let ahead = self.totals.iter().filter(|other| other.points > total.points).count();
            (ahead + 1, total)
        })
    }

    /// What the last game added to this player's points.
    pub fn gain_of(&self, name: &Name) -> Option<u32> {
        self.last_game.iter().find(|placing| placing.name == *name).map(|placing| placing.gain)
    }
}
