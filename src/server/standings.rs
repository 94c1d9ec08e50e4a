//! The standings file: the final table of a run or a hosted tournament.

use std::path::Path;

use crate::base::{Fallible, csv, text};
use crate::host::Host;
use crate::system::{Files, Store};
use crate::wire::shares::Shares;

const COLUMNS: [&str; 9] =
    ["rank", "name", "beaten", "low", "high", "games", "wins", "late", "crashed"];

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub name: String,
    pub shares: Shares,
    pub wins: u32,
    /// These two count games.
    pub late: u32,
    pub crashed: u32,
}

/// Each line's rank and index, the best first. Equal shares have one rank.
pub fn ranking(lines: &[Line]) -> Vec<(usize, usize)> {
    let share = |index: usize| lines[index].shares.share();
    let mut order = Vec::from_iter(0..lines.len());
    order.sort_by(|&one, &other| share(other).total_cmp(&share(one)));
    let rank = |index| order.partition_point(|&other| share(other) > share(index)) + 1;
    order.iter().map(|&index| (rank(index), index)).collect()
}

/// A share as a percentage.
pub fn percent(share: f64) -> String {
    format!("{:.1}", 100.0 * share)
}

pub fn of_host(host: &Host) -> Vec<Line> {
    let rows = host.scoreboard().rows().into_iter();
    let lines = rows.map(|row| Line {
        name: text::clean(host.access.as_listed(&row.total.name)),
        shares: row.shares,
        wins: row.total.wins,
        late: 0,
        crashed: row.absences,
    });
    lines.collect()
}

/// Finds out before any game is played whether the file can take standings.
pub fn check(path: &Path, files: &mut dyn Files) -> Fallible {
    let is_new = !files.exists(path);
    let store = open(path, files)?;
    // An empty file would look like a result.
    if is_new {
        store.remove();
    }
    Ok(())
}

fn open(path: &Path, files: &mut dyn Files) -> Fallible<Box<dyn Store>> {
    let (store, old) = files.open_document(path).map_err(|why| failed(path, why))?;
    let old = text::decode(&old).replace('"', "");
    let header = old.lines().next().unwrap_or_default().split([',', ';', '\t']);
    // A column that the user has added would be lost.
    if old.trim().is_empty() || header.eq(COLUMNS) {
        return Ok(store);
    }
    let why = "it holds something else. It has been left as it is; name another file";
    Err(failed(path, why.into()))
}

fn failed(path: &Path, why: String) -> String {
    format!("cannot write standings in {}: {why}", path.display())
}

/// They take the place of any earlier standings.
pub fn write(lines: &[Line], path: &Path, files: &mut dyn Files) -> Fallible {
    let mut file = COLUMNS.join(",") + "\n";
    for (rank, index) in ranking(lines) {
        let Line { name, shares, wins, late, crashed } = &lines[index];
        let (low, high) = shares.interval();
        let figures = [shares.share(), low, high].map(percent).join(",");
        let (name, games) = (csv::text_cell(name), shares.games);
        file += &format!("{rank},{name},{figures},{games},{wins},{late},{crashed}\n");
    }
    // Without the mark, Excel takes the file for one in the system's code page.
    let mark = if file.is_ascii() { "" } else { "\u{feff}" };
    open(path, files)?.replace(format!("{mark}{file}").as_bytes()).map_err(|why| failed(path, why))
}
