//! Reading a roster, however a spreadsheet or an editor saved it.

use unicode_normalization::UnicodeNormalization;

use super::{Entry, Roster};
use crate::base::csv::{Row, Table};
use crate::base::name::{Name, NameError};
use crate::base::{limits, text};
use crate::host::check_password;

/// Headings, as [`heading`] gives them. Where a header has several, the first here counts.
const NAME_HEADINGS: &str = "name names username nickname studentname playername fullname";
/// These could also be what somebody is called.
const ROLE_HEADINGS: &str = "student students player players captain captains pupil team login \
                             user firstname teamname nom nombre naam nome";
const PASSWORD_HEADINGS: &str = "password passwords pw pwd pass passphrase passcode pin passwort \
                                 kennwort motdepasse contraseña wachtwoord senha";

const MOST_CHARS_QUOTED: usize = 40;

/// Which cells of a row hold what.
struct Columns {
    name: usize,
    password: Option<usize>,
}

impl Roster {
    /// An error says what to change in the file.
    pub fn read(file: &[u8]) -> Result<Self, String> {
        if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("it is a workbook; save it as CSV".into());
        }
        let text = text::decode(file);
        let lines = text.lines().map(|line| if is_comment(line) { "" } else { line });
        let rows = Table::parse(&text::joined(lines, "\n"))?.rows;
        let (columns, rows) = find_columns(&rows)?;
        let mut roster = Self::default();
        for row in rows {
            let added = read_entry(row, &columns).and_then(|entry| roster.add(entry));
            added.map_err(|why| format!("line {}: {why}", row.line))?;
        }
        if roster.entries.is_empty() {
            return Err("it has no names; write one on each line".into());
        }
        Ok(roster)
    }

    fn add(&mut self, entry: Entry) -> Result<(), String> {
        if self.entries.len() >= limits::CONNECTIONS {
            return Err(format!("a roster has at most {} names", limits::CONNECTIONS));
        }
        if let Some(twin) = self.find(&entry.name) {
            return Err(format!("{} is listed already; names must differ", twin.name));
        }
        self.by_key.insert(entry.name.key(), self.entries.len());
        self.by_outline.entry(entry.name.outline()).or_default().push(self.entries.len());
        self.entries.push(entry);
        Ok(())
    }
}

/// A list that was pasted from a chat may still have its code fence.
fn is_comment(line: &str) -> bool {
    ["# ", "```"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// Gives the columns, and the rows below any header. What stands above a header is a title.
fn find_columns(rows: &[Row]) -> Result<(Columns, &[Row]), String> {
    if let Some((index, name)) = find_header(rows) {
        let header = &rows[index];
        // With two columns, the second is the password whatever it is called.
        let is_pair = filled(header).all(|column| (name..=name + 1).contains(&column));
        let password = column_headed(header, PASSWORD_HEADINGS).or(is_pair.then_some(name + 1));
        return Ok((Columns { name, password }, &rows[index + 1..]));
    }
    let name = rows.iter().filter_map(|row| filled(row).next()).min().unwrap_or(0);
    if let Some(row) = rows.iter().find(|row| filled(row).any(|column| column > name + 1)) {
        return Err(format!(
            "line {}: there is more than a name and a password; head those columns name and \
             password, or put a password that holds a separator in quotes",
            row.line
        ));
    }
    Ok((Columns { name, password: Some(name + 1) }, rows))
}

/// The columns in which the row has something.
fn filled(row: &Row) -> impl Iterator<Item = usize> {
    (0..row.cells.len()).filter(|&column| !row.cell(column).is_empty())
}

/// The header's index, and its column of names. No single word makes a header wherever it stands,
/// since "password" is somebody's password, and "Captain" somebody's name.
fn find_header(rows: &[Row]) -> Option<(usize, usize)> {
    let has_password = |row| column_headed(row, PASSWORD_HEADINGS).is_some();
    let is_title = |row| filled(row).count() == 1;
    let by_name = rows.iter().enumerate().find_map(|(index, row)| {
        let name = column_headed(row, NAME_HEADINGS)?;
        let is_plain = index == 0 || has_password(row) || filled(row).next() == Some(name);
        is_plain.then_some((index, name))
    });
    let by_role = |index: usize| Some((index, column_headed(rows.get(index)?, ROLE_HEADINGS)?));
    let titles = rows.iter().take_while(|row| is_title(row)).count();
    by_name
        .or_else(|| by_role(titles).filter(|_| has_password(&rows[titles])))
        .or_else(|| by_role(0).filter(|_| titles > 0))
}

fn column_headed(row: &Row, headings: &str) -> Option<usize> {
    let found: Vec<_> = row.cells.iter().map(|cell| heading(cell)).collect();
    headings.split(' ').find_map(|wanted| found.iter().position(|heading| heading == wanted))
}

/// A cell without its case, its punctuation, or a remark such as "(optional)".
fn heading(cell: &str) -> String {
    let before_remark = cell.split(['(', '[']).next().unwrap_or_default();
    before_remark.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

fn read_entry(row: &Row, columns: &Columns) -> Result<Entry, String> {
    let written = row.cell(columns.name);
    if written.is_empty() {
        return Err("the name is missing".into());
    }
    let quoted: String = written.chars().take(MOST_CHARS_QUOTED).collect();
    let name = read_name(written).map_err(|why| format!("{quoted:?} will not do: {why}"))?;
    let word = columns.password.map_or("", |column| row.cell(column));
    if word.is_empty() && written.contains([';', '\t']) {
        return Err(format!("{quoted:?} has another separator than the other lines"));
    }
    check_password(word)?;
    Ok(Entry { name, password: (!word.is_empty()).then(|| word.to_owned()) })
}

fn read_name(written: &str) -> Result<Name, NameError> {
    // Keyboards give an accented letter as one character, and some programs save it as two.
    let composed: String = written.nfc().collect();
    Name::of_person(&text::joined(composed.split_whitespace(), " "))
}
