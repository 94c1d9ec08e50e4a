//! The results file: a row for each captain in each round.
//!
//! It is open only while a round is added, so a spreadsheet can have it in between.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::csv::{self, Csv};
use crate::base::text;
use crate::base::time::{Time, seconds};
use crate::host::Host;
use crate::server::save::OwedResults;
use crate::system::Files;
use crate::wire::result::{GameResult, Standing};

const HEADER: [&str; 6] = ["round", "rank", "name", "score", "kills", "deaths"];
const BYTE_ORDER_MARK: &str = "\u{feff}";
const RETRY: Duration = seconds(5);

pub struct ResultsFile {
    path: PathBuf,
    pub owed: OwedResults,
    /// When a write that has failed is tried again.
    pub retry: Option<Time>,
}

impl ResultsFile {
    /// Begins the file or checks it, and adds any rows that a killed host still owed.
    pub fn open(path: &Path, owed: OwedResults, files: &mut dyn Files) -> Result<Self, String> {
        let mut results = Self { path: path.into(), owed, retry: None };
        let written = results.write(files);
        written.map_err(|why| format!("cannot write results in {}: {why}", path.display()))?;
        Ok(results)
    }

    /// Names are spelled as on the roster. Shoddy Sense has no rounds, so its games are counted.
    pub fn add(&mut self, result: &GameResult, host: &Host) {
        let round = result.round.unwrap_or(host.games_played());
        for Standing { name, place, score, kills, deaths } in &result.standings {
            let name = csv::text_cell(host.as_listed(name));
            self.owed.rows.push(format!("{round},{place},{name},{score},{kills},{deaths}"));
        }
    }

    pub fn is_behind(&self) -> bool {
        !self.owed.rows.is_empty()
    }

    /// Gives a word for whoever hosts when writing fails, or works again.
    pub fn catch_up(&mut self, now: Time, files: &mut dyn Files) -> Option<String> {
        let had_failed = self.retry.take().is_some();
        let written = self.write(files);
        let path = self.path.display();
        match written {
            Ok(()) => had_failed.then(|| format!("The results in {path} are up to date again.")),
            Err(why) => {
                self.retry = Some(now + RETRY);
                (!had_failed).then(|| {
                    format!(
                        "The results are not in {path} yet: {why}. They are kept, and play goes on."
                    )
                })
            }
        }
    }

    fn write(&mut self, files: &mut dyn Files) -> Result<(), String> {
        let (mut store, file) = files.open_document(&self.path)?;
        let mut text = text::decode(&file);
        let is_new = text.trim().is_empty();
        if is_new {
            text = HEADER.join(",");
        }
        let table = Csv::parse(&text)
            .ok()
            .filter(has_header)
            .ok_or("it holds something else. It has been left as it is; name another file")?;
        let mut rows_in_file = table.rows.len() - 1;
        // A host may have been killed after adding the rows, and before saving that it had.
        let has_them = rows_in_file != self.owed.rows_in_file && ends_with(&table, &self.owed.rows);
        if is_new || (self.is_behind() && !has_them) {
            let mark =
                if file.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
            let mut text = format!("{mark}{}\n", text.trim_end_matches('\n'));
            for row in &self.owed.rows {
                text += &with_separator(row, table.separator);
                text.push('\n');
            }
            store.replace(text.as_bytes())?;
            rows_in_file += self.owed.rows.len();
        }
        self.owed = OwedResults { rows_in_file, rows: Vec::new() };
        Ok(())
    }
}

fn has_header(table: &Csv) -> bool {
    let Some(first) = table.rows.first() else { return false };
    (0..).zip(HEADER).all(|(column, heading)| first.cell(column).eq_ignore_ascii_case(heading))
}

fn ends_with(table: &Csv, rows: &[String]) -> bool {
    let Ok(wanted) = Csv::parse(&rows.join("\n")) else { return false };
    let is_same = |(one, other): (&csv::Row, &csv::Row)| one.cells.starts_with(&other.cells);
    table.rows.len() > rows.len()
        && table.rows.iter().rev().zip(wanted.rows.iter().rev()).all(is_same)
}

/// A spreadsheet may have saved the file with a separator of its own. A comma in quotes is a name's.
fn with_separator(row: &str, separator: char) -> String {
    let parts = row.split('"').enumerate().map(|(index, part)| {
        if index % 2 == 0 { part.replace(',', &separator.to_string()) } else { part.into() }
    });
    text::joined(parts, "\"")
}
