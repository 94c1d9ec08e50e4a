//! The rows of a series' results, as its save keeps them.
//!
//! Each row names its result by the series and the count of games. So after any failure the save
//! and the results file can be compared, and each given what it lacks.

use std::collections::VecDeque;
use std::str::FromStr;

use crate::base::{Fields, Name, csv, text};
use crate::host::Host;
use crate::wire::{Award, GameResult, Standing};

/// The first [`FIXED_COLUMNS`] begin every results file. The mode is last, so that a row which was
/// cut short can be told.
pub const COLUMNS: [&str; 12] = [
    "round",
    "rank",
    "name",
    "score",
    "kills",
    "deaths",
    "points",
    "wins",
    "players",
    "game",
    "result_id",
    "mode",
];
pub const FIXED_COLUMNS: usize = 6;
/// Rows that are in the file stay in the save too, in case a power cut or a spreadsheet that had
/// the file open takes them out again.
const MOST_WRITTEN_ROWS: usize = 2000;

/// A cell for each of the [`COLUMNS`], or only for the fixed ones if a save of format 2 owed it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row(pub Vec<String>);

impl Row {
    pub fn cell(&self, heading: &str) -> &str {
        let column = COLUMNS.iter().position(|&it| it == heading);
        column.and_then(|column| self.0.get(column)).map_or("", String::as_str)
    }

    pub fn get<T: FromStr + Default>(&self, heading: &str) -> T {
        self.cell(heading).parse().unwrap_or_default()
    }

    /// Which result of its series this is, from 1. It is 0 for a row with no id.
    pub fn number(&self) -> u32 {
        self.cell("result_id").rsplit_once('-').and_then(|it| it.1.parse().ok()).unwrap_or(0)
    }

    pub fn is_of(&self, series_id: &str) -> bool {
        self.cell("result_id").rsplit_once('-').is_some_and(|it| it.0 == series_id)
    }

    pub fn line(&self) -> String {
        text::joined(self.0.iter().map(|cell| csv::text_cell(cell)), ",")
    }

    /// What it gave the scoreboard of `host`.
    pub fn award(&self, host: &Host) -> Award {
        // A name that looks like a formula was written with an apostrophe.
        let cell = csv::text_cell(self.cell("name"));
        let listed =
            host.access.roster().into_iter().flat_map(|it| it.entries()).map(|it| &it.name);
        let mut known = listed.chain(host.room().seats().map(|(_, seat)| &seat.name));
        let name = known.find(|name| csv::text_cell(host.access.as_listed(name)) == cell).cloned();
        let name = name.unwrap_or(Name::lenient(self.cell("name").trim_start_matches('\'')));
        let [place, score, kills, deaths, points, wins] =
            ["rank", "score", "kills", "deaths", "points", "wins"].map(|it| self.get(it));
        Award { standing: Standing { name, place, score, kills, deaths }, points, wins }
    }
}

/// The rows of the result that `host` counted as its `number`th. Names are spelled as on the
/// roster. Shoddy Sense has no rounds, so its games are counted.
pub fn rows_of(result: &GameResult, number: u32, host: &Host) -> Vec<Row> {
    let (round, players) = (result.round.unwrap_or(number), result.standings.len() as u32);
    let game = host.current_game().number + 1;
    let row = |Award { standing, points, wins }| {
        let Standing { name, place, score, kills, deaths } = standing;
        let mut cells = vec![round.to_string(), place.to_string()];
        cells.push(text::clean(host.access.as_listed(&name)));
        cells.extend([score, kills, deaths, points, wins, players, game].map(|it| it.to_string()));
        cells.extend([format!("{}-{number}", host.scoreboard().id), result.mode.to_string()]);
        Row(cells)
    };
    result.awards().into_iter().map(row).collect()
}

#[derive(Clone, Debug, Default)]
pub struct ResultLog {
    pub rows: VecDeque<Row>,
    /// The number of the last result that was put in the file.
    pub written: u32,
    /// Results up to this number were put in another file than the present one.
    pub written_elsewhere: u32,
    /// From a save of format 2: how many rows the file had without those that have no id.
    pub rows_before: Option<usize>,
}

impl ResultLog {
    /// Gives their records.
    pub fn add(&mut self, rows: Vec<Row>) -> Vec<String> {
        let records = rows.iter().map(row_record).collect();
        self.rows.extend(rows);
        records
    }

    pub fn unwritten(&self) -> impl Iterator<Item = &Row> {
        let is_old_debt = |row: &Row| row.number() == 0 && self.rows_before.is_some();
        self.rows.iter().filter(move |row| row.number() > self.written || is_old_debt(row))
    }

    pub fn is_behind(&self) -> bool {
        let last = self.rows.back().map(Row::number);
        last.is_some_and(|number| number > self.written || self.rows_before.is_some())
    }

    /// Notes that the file has every row, and gives the record of that.
    pub fn note_written(&mut self) -> String {
        self.set_written(self.rows.back().map_or(0, Row::number).max(self.written));
        self.written_record()
    }

    fn set_written(&mut self, number: u32) {
        (self.written, self.rows_before) = (number, None);
        let excess = self.rows.len().saturating_sub(MOST_WRITTEN_ROWS);
        let last_dropped = excess.checked_sub(1).map_or(0, |index| self.rows[index].number());
        let dropped = last_dropped.min(number).max(self.written_elsewhere);
        self.rows.retain(|row| row.number() > dropped);
    }

    fn written_record(&self) -> String {
        format!("written:{}:{}", self.written, self.written_elsewhere)
    }

    pub fn records(&self) -> Vec<String> {
        let rows_before = self.rows_before.map(|count| format!("results:{count}"));
        let counts = [self.written_record()].into_iter().chain(rows_before);
        counts.chain(self.rows.iter().map(row_record)).collect()
    }

    /// Takes `written:N:ELSEWHERE`, `row:CSV`, or format 2's `results:ROWS` and `owed:CSV`.
    pub fn restore(&mut self, kind: &str, mut fields: Fields) -> Option<()> {
        match kind {
            "written" => {
                let number = fields.parse()?;
                self.written_elsewhere = fields.parse()?;
                self.set_written(number);
            }
            "results" => {
                self.rows_before = Some(fields.parse()?);
                self.rows.clear();
            }
            _ => self.rows.push_back(Row(csv::cells(fields.text()))),
        }
        Some(())
    }
}

fn row_record(row: &Row) -> String {
    format!("row:{}", row.line())
}
