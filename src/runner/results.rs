//! The results file of a run, from which an interrupted run goes on.

use std::collections::BTreeMap;
use std::path::Path;

use super::outcome::Placing;
use super::plan::Plan;
use crate::base::csv::{self, Row};
use crate::base::{Csv, Fallible, counted, text};
use crate::system::{Files, Store};

/// The run is last, so that a row which was cut short can be told.
const COLUMNS: [&str; 15] = [
    "round", "rank", "name", "score", "kills", "deaths", "beaten", "wins", "late", "crashed",
    "seat", "players", "seed", "mode", "run",
];
const ID_LETTERS: usize = 8;

/// The games that a file holds, each with its sides in order. Their entrants are not filled in.
pub type Played = BTreeMap<u32, Vec<Placing>>;

/// A results file that has been read, and has yet to be matched with a plan.
pub struct OldResults {
    file: ResultsFile,
    stored: Vec<u8>,
    text: String,
    rows: Vec<Row>,
}

pub struct ResultsFile {
    store: Box<dyn Store>,
    /// The user may have added columns, and saved the file in their spreadsheet's way.
    header: Vec<String>,
    separator: char,
    line_end: &'static str,
    run: String,
}

impl ResultsFile {
    fn column(&self, heading: &str) -> Option<usize> {
        self.header.iter().position(|it| it.eq_ignore_ascii_case(heading))
    }

    fn cell<'a>(&self, row: &'a Row, heading: &str) -> &'a str {
        self.column(heading).map_or("", |column| row.cell(column))
    }

    /// Adds one game, the best first.
    pub fn add(&mut self, number: u32, placings: &[Placing], plan: &Plan) -> Fallible {
        let mut sides: Vec<_> = (1_u32..).zip(placings).collect();
        sides.sort_by_key(|(_, placing)| placing.rank);
        let mut lines = String::new();
        for (seat, own) in sides {
            let name = csv::text_cell(&plan.entrants[own.entrant].listed);
            let mut cells = vec![number.to_string(), own.rank.to_string(), name];
            cells.extend([own.score, own.kills, own.deaths].map(|it| it.to_string()));
            // A whole number reads the same whatever a spreadsheet's decimal mark is.
            cells.push(format!("{:.0}", 100.0 * own.share(placings)));
            let flags = [own.is_win(placings), own.was_late, own.has_crashed];
            cells.extend(flags.map(|it| u8::from(it).to_string()));
            cells.extend([seat.into(), placings.len() as u64, plan.seed].map(|it| it.to_string()));
            cells.extend([plan.config.mode().to_string(), self.run.clone()]);
            let mut row = vec![String::new(); self.header.len()];
            for (column, cell) in COLUMNS.iter().filter_map(|it| self.column(it)).zip(cells) {
                row[column] = cell;
            }
            lines += &(row.join(&self.separator.to_string()) + self.line_end);
        }
        self.store.append(lines.as_bytes())
    }
}

fn refusal(why: &str) -> String {
    format!("{why}. It has been left as it is; name another file, or remove this one")
}

impl OldResults {
    pub fn open(path: &Path, files: &mut dyn Files) -> Fallible<Self> {
        let (store, stored) = files.open_document(path)?;
        let mut text = text::decode(&stored);
        if text.trim().is_empty() {
            text = COLUMNS.join(",");
        }
        // A kill may have cut the last row short, also inside its quotes.
        let whole_lines = text.rfind('\n').map_or(0, |end| end + 1);
        let is_whole = |csv: Csv| {
            let column = csv.rows.first().and_then(|it| it.cells.iter().position(|it| it == "run"));
            column.zip(csv.rows.last()).is_none_or(|(run, last)| last.cell(run).len() == ID_LETTERS)
        };
        let first_cell = text[whole_lines..].split([',', ';', '\t']).next().unwrap_or_default();
        if whole_lines > 0
            && first_cell.parse::<u32>().is_ok()
            && !Csv::parse(&text).is_ok_and(is_whole)
        {
            text.truncate(whole_lines);
        }
        let Csv { separator, mut rows } = Csv::parse(&text)?;
        let header = if rows.is_empty() { Vec::new() } else { rows.remove(0).cells };
        let line_end = if stored.contains(&b'\r') { "\r\n" } else { "\n" };
        let file = ResultsFile { store, header, separator, line_end, run: String::new() };
        if let Some(heading) = COLUMNS.iter().rfind(|heading| file.column(heading).is_none()) {
            return Err(refusal(&format!(
                "its first row has no heading {heading}, as the results of a run have"
            )));
        }
        Ok(Self { file, stored, text, rows })
    }

    /// That of the run which it holds.
    pub fn seed(&self) -> Option<u64> {
        self.file.cell(self.rows.first()?, "seed").parse().ok()
    }

    /// Takes the id of the plan's run, and refuses the rows of any other.
    pub fn go_on(self, run: String, plan: &Plan) -> Fallible<(ResultsFile, Played)> {
        let Self { mut file, stored, mut text, rows } = self;
        let mut games: BTreeMap<u32, BTreeMap<u32, (usize, Placing)>> = BTreeMap::new();
        for row in &rows {
            let number = |heading| {
                let why = format!("line {}: its {heading} is no number", row.line);
                file.cell(row, heading).parse::<u32>().map_err(|_| refusal(&why))
            };
            let game = number("round")?;
            if file.cell(row, "run") != run {
                let what = match file.cell(row, "seed") {
                    seed if seed != plan.seed.to_string() => format!("its seed is {seed}"),
                    _ => "an option, an entry, a program or the version of parlor differs".into(),
                };
                return Err(refusal(&format!("it belongs to another run: {what}")));
            }
            let placing = Placing {
                entrant: 0,
                rank: number("rank")?,
                score: number("score")?,
                kills: number("kills")?,
                deaths: number("deaths")?,
                was_late: number("late")? > 0,
                has_crashed: number("crashed")? > 0,
            };
            games.entry(game).or_default().insert(number("seat")?, (row.line, placing));
        }
        let mut played = Played::new();
        for (number, sides) in games {
            let first_line = sides.values().map(|(line, _)| *line).min().unwrap_or(0);
            if sides.keys().copied().eq(1..=plan.sides as u32) {
                played.insert(number, sides.into_values().map(|(_, placing)| placing).collect());
            } else if rows[rows.len() - sides.len()].line == first_line {
                // A kill has cut the last game short, so it is played again.
                text = text.split_inclusive('\n').take(first_line - 1).collect();
            } else {
                let rows = counted(sides.len(), "row");
                return Err(format!(
                    "game {number} has only {rows}; delete them too, and it is played again"
                ));
            }
        }
        // Without the mark, Excel takes the file for one in the system's code page.
        let is_ascii = text.is_ascii() && plan.entrants.iter().all(|it| it.listed.is_ascii());
        let mark = if is_ascii { "" } else { "\u{feff}" };
        let tidy = format!("{mark}{}\n", text.trim_end_matches('\n')).replace('\n', file.line_end);
        if tidy.as_bytes() != stored {
            file.store.replace(tidy.as_bytes())?;
        }
        file.run = run;
        Ok((file, played))
    }
}
