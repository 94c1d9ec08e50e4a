//! The points of a series of games.
//!
//! In a save, `evening:id:WORD` names the series, `evening:games:N` counts its games,
//! `evening:drop:NAME` removes a row, and `evening:total:NAME:POINTS:WINS:SCORE:KILLS:DEATHS` sets one.
//! That record goes on with the games missed, and the five figures of its [`Shares`].
//! `evening:score:NAME:MODE:SUM` follows it for each mode.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::base::{Fields, Mode, Name, limits};
use crate::wire::shares::{self, Shares};
use crate::wire::{Award, GameResult, Placing, Standing, Total};

#[derive(Debug, Default)]
pub struct Scoreboard {
    /// Tells this series from any other.
    pub id: String,
    pub games: u32,
    /// By the key of the name, so that someone who leaves and joins again finds their row.
    totals: BTreeMap<String, Row>,
}

/// One player's total, with the sums of their games, which only the console shows.
#[derive(Debug)]
pub struct Row {
    pub total: Total,
    pub score: u32,
    pub kills: u32,
    pub deaths: u32,
    /// The games at whose end the player was gone or away.
    pub absences: u32,
    pub shares: Shares,
    /// The sum of their scores in each mode.
    pub scores: BTreeMap<Mode, u32>,
}

fn total_record(row: &Row) -> String {
    let Row { total: Total { name, points, wins }, score, kills, deaths, absences, shares, .. } =
        row;
    let Shares { games, opponents, beaten, sum, squares } = shares;
    format!(
        "evening:total:{name}:{points}:{wins}:{score}:{kills}:{deaths}:{absences}:\
             {games}:{opponents}:{beaten}:{sum}:{squares}"
    )
}

fn score_records(row: &Row) -> impl Iterator<Item = String> {
    row.scores.iter().map(|(mode, sum)| format!("evening:score:{}:{mode}:{sum}", row.total.name))
}

impl Scoreboard {
    pub fn has_row(&self, name: &Name) -> bool {
        self.totals.contains_key(&name.key())
    }

    /// The best first. Once two people have a row, bots are not ranked.
    pub fn rows(&self) -> Vec<&Row> {
        let mut rows: Vec<_> = self.totals.values().collect();
        if rows.iter().filter(|row| !row.total.name.is_bot()).count() >= 2 {
            rows.retain(|row| !row.total.name.is_bot());
        }
        rows.sort_by_key(|row| Reverse((row.total.points, row.total.wins, row.score)));
        rows
    }

    pub fn leaders(&self) -> Vec<Total> {
        self.rows().into_iter().take(limits::STANDINGS_TOLD).map(|row| row.total.clone()).collect()
    }

    /// Call it before [`Self::count`], which gives the records.
    pub fn count_absent(&mut self, result: &GameResult, is_here: impl Fn(&Name) -> bool) {
        for standing in result.standings.iter().filter(|it| !is_here(&it.name)) {
            self.row(&standing.name).into_iter().for_each(|row| row.absences += 1);
        }
    }

    /// Gives what each player has gained, and the records.
    pub fn count(&mut self, awards: &[Award]) -> (Vec<Placing>, Vec<String>) {
        self.games = self.games.saturating_add(1);
        let mut records = vec![self.games_record()];
        let mut placings = Vec::new();
        let places: Vec<_> = awards.iter().map(|award| award.standing.place).collect();
        for &Award { ref standing, points: gain, wins } in awards {
            let &Standing { ref name, place, score, kills, deaths } = standing;
            placings.push(Placing { name: name.clone(), place, score, gain });
            if let Some(row) = self.row(name) {
                row.total.points = row.total.points.saturating_add(gain);
                row.total.wins = row.total.wins.saturating_add(wins);
                row.score = row.score.saturating_add(score);
                row.kills = row.kills.saturating_add(kills);
                row.deaths = row.deaths.saturating_add(deaths);
                row.shares.add(shares::beaten(place, &places));
                records.push(total_record(row));
            }
        }
        (placings, records)
    }

    /// Gives the records.
    pub fn add_scores(&mut self, result: &GameResult) -> Vec<String> {
        let mut records = Vec::new();
        for standing in result.standings.iter().filter(|it| it.score > 0) {
            if let Some(row) = self.row(&standing.name) {
                let sum = row.scores.entry(result.mode).or_default();
                *sum = sum.saturating_add(standing.score);
                records.extend(score_records(row));
            }
        }
        records
    }

    /// None for a newcomer to a table that is full.
    fn row(&mut self, name: &Name) -> Option<&mut Row> {
        if !self.has_row(name) && self.totals.len() >= limits::CONNECTIONS {
            return None;
        }
        let total = Total { name: name.clone(), points: 0, wins: 0 };
        let empty = Row {
            total,
            score: 0,
            kills: 0,
            deaths: 0,
            absences: 0,
            shares: Shares::default(),
            scores: BTreeMap::new(),
        };
        Some(self.totals.entry(name.key()).or_insert(empty))
    }

    /// Moves a row to another name, and gives the records.
    pub fn rename(&mut self, old: &Name, new: &Name) -> Vec<String> {
        let Some(mut row) = self.totals.remove(&old.key()) else { return Vec::new() };
        row.total.name = new.clone();
        let mut records = vec![format!("evening:drop:{old}"), total_record(&row)];
        records.extend(score_records(&row));
        self.totals.insert(new.key(), row);
        records
    }

    fn games_record(&self) -> String {
        format!("evening:games:{}", self.games)
    }

    pub fn records(&self) -> Vec<String> {
        let series = [format!("evening:id:{}", self.id), self.games_record()];
        let rows = self.totals.values();
        series
            .into_iter()
            .chain(rows.clone().map(total_record))
            .chain(rows.flat_map(score_records))
            .collect()
    }

    /// Takes the fields after `evening`.
    pub fn restore(&mut self, mut fields: Fields) -> Option<()> {
        match fields.word()? {
            "id" => self.id = fields.text().into(),
            "games" => self.games = fields.parse()?,
            "total" => {
                let row = self.row(&fields.parse()?)?;
                row.total.points = fields.parse()?;
                row.total.wins = fields.parse()?;
                let Row { score, kills, deaths, absences, shares, .. } = row;
                for count in [score, kills, deaths, absences, &mut shares.games] {
                    *count = fields.optional()?.unwrap_or(0);
                }
                let Shares { opponents, beaten, sum, squares, .. } = shares;
                for figure in [opponents, beaten, sum, squares] {
                    *figure = fields.optional()?.unwrap_or(0.0);
                }
            }
            "score" => {
                self.row(&fields.parse()?)?.scores.insert(fields.parse()?, fields.parse()?);
            }
            "drop" => {
                self.totals.remove(&fields.parse::<Name>()?.key());
            }
            _ => return None,
        }
        Some(())
    }
}
