//! The evening's table of points.
//!
//! A game gives each player a point for everyone placed below them, and the winners one more. So a
//! large table is worth more than a duel, and the last place gets nothing.
//!
//! In a save, `evening:games:N` counts the games, `evening:total:NAME:POINTS:WINS` sets a row, and
//! `evening:drop:NAME` removes one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::protocol::{Placing, Total};
use crate::base::fields::Fields;
use crate::base::limits;
use crate::base::name::Name;
use crate::host::result::Standing;

#[derive(Debug, Default)]
pub struct Tally {
    games: u32,
    /// By the key of the name, so that someone who leaves and joins again finds their row.
    totals: BTreeMap<String, Total>,
}

fn total_record(Total { name, points, wins }: &Total) -> String {
    format!("evening:total:{name}:{points}:{wins}")
}

impl Tally {
    pub fn games(&self) -> u32 {
        self.games
    }

    pub fn has_row(&self, name: &Name) -> bool {
        self.totals.contains_key(&name.key())
    }

    pub fn leaders(&self) -> Vec<Total> {
        let mut totals: Vec<_> = self.totals.values().collect();
        totals.sort_by_key(|total| Reverse((total.points, total.wins)));
        totals.into_iter().take(limits::STANDINGS_TOLD).cloned().collect()
    }

    /// Takes standings with the best first. Gives what each player has gained, and the records.
    pub fn count(&mut self, standings: &[Standing]) -> (Vec<Placing>, Vec<String>) {
        self.games = self.games.saturating_add(1);
        let mut records = vec![self.games_record()];
        let mut placings = Vec::new();
        for &Standing { ref name, place, score, .. } in standings {
            let beaten = standings.len() - standings.partition_point(|it| it.place <= place);
            let wins = u32::from(place == 1);
            let gain = beaten as u32 + wins;
            placings.push(Placing { name: name.clone(), place, score, gain });
            if let Some(total) = self.row(name) {
                total.points = total.points.saturating_add(gain);
                total.wins = total.wins.saturating_add(wins);
                records.push(total_record(total));
            }
        }
        (placings, records)
    }

    /// None for a newcomer to a table that is full.
    fn row(&mut self, name: &Name) -> Option<&mut Total> {
        if !self.has_row(name) && self.totals.len() >= limits::CONNECTIONS {
            return None;
        }
        let empty = Total { name: name.clone(), points: 0, wins: 0 };
        Some(self.totals.entry(name.key()).or_insert(empty))
    }

    /// Moves a row to another name, and gives the records.
    pub fn rename(&mut self, old: &Name, new: &Name) -> Vec<String> {
        let Some(total) = self.totals.remove(&old.key()) else { return Vec::new() };
        let total = Total { name: new.clone(), ..total };
        let records = vec![format!("evening:drop:{old}"), total_record(&total)];
        self.totals.insert(new.key(), total);
        records
    }

    fn games_record(&self) -> String {
        format!("evening:games:{}", self.games)
    }

    pub fn records(&self) -> Vec<String> {
        let games = (self.games > 0).then(|| self.games_record());
        games.into_iter().chain(self.totals.values().map(total_record)).collect()
    }

    /// Takes the fields after `evening`.
    pub fn restore(&mut self, mut fields: Fields) -> Option<()> {
        match fields.word()? {
            "games" => self.games = fields.parse()?,
            "total" => {
                let total = self.row(&fields.parse()?)?;
                total.points = fields.parse()?;
                total.wins = fields.parse()?;
            }
            "drop" => {
                self.totals.remove(&fields.parse::<Name>()?.key());
            }
            _ => return None,
        }
        Some(())
    }
}
