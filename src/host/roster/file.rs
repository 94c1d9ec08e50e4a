//! Reading a roster, however a spreadsheet or an editor saved it.

use unicode_normalization::UnicodeNormalization;

use super::{Entry, Roster};
use crate::base::csv::{Row, Table};
use crate::base::name::{Name, NameError};
use crate::base::{limits, text};

/// Headings, in lower case and without spaces. The first of these that a header has is the name.
const NAME_HEADINGS: &[&str] = &[
    "name",
    "names",
    "username",
    "studentname",
    "playername",
    "captainname",
    "teamname",
    "fullname",
    "nickname",
    "nom",
    "nombre",
    "naam",
    "nome",
];
/// These could also be what somebody is called, so they count only in the first row.
const ROLE_HEADINGS: &[&str] = &[
    "student", "students", "player", "players", "captain", "captains", "login", "user", "pupil",
    "team",
];
const PASSWORD_HEADINGS: &[&str] = &[
    "password",
    "passwords",
    "pw",
    "pwd",
    "pass",
    "passphrase",
    "passcode",
    "pin",
    "passwort",
    "kennwort",
    "motdepasse",
    "contraseña",
    "wachtwoord",
    "senha",
];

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
    for (index, row) in rows.iter().enumerate() {
        if let Some(columns) = read_header(row, index == 0) {
            return Ok((columns, &rows[index + 1..]));
        }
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

fn read_header(row: &Row, is_first_row: bool) -> Option<Columns> {
    let column_of = |headings: &[&str]| {
        let find = |&wanted| row.cells.iter().position(|cell| heading(cell) == wanted);
        headings.iter().find_map(find)
    };
    // "password" alone makes no header, since that is somebody's password.
    let password = column_of(PASSWORD_HEADINGS);
    let is_only_cell = filled(row).count() == 1;
    let may_be_role = is_first_row && (password.is_some() || is_only_cell);
    let name = column_of(NAME_HEADINGS).or(column_of(ROLE_HEADINGS).filter(|_| may_be_role))?;
    if !is_first_row && password.is_none() && filled(row).next() != Some(name) {
        return None;
    }
    // With two columns, the second is the password whatever it is called.
    let is_pair = filled(row).eq([name, name + 1]) || is_only_cell;
    Some(Columns { name, password: password.or(is_pair.then_some(name + 1)) })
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
    let name = read_name(written).map_err(|why| {
        format!(
            "{:?} will not do: {why}",
            written.chars().take(MOST_CHARS_QUOTED).collect::<String>()
        )
    })?;
    if columns.password.is_some_and(|it| row.cell(it).is_empty()) && written.contains([';', '\t']) {
        return Err(format!(
            "\"{}\" has another separator than the other lines",
            text::clean(written)
        ));
    }
    let word = columns.password.map_or("", |column| row.cell(column));
    if word != text::clean_to(word, limits::PASSWORD_CHARS) {
        let most = limits::PASSWORD_CHARS;
        return Err(format!("a password has at most {most} characters, and no control character"));
    }
    Ok(Entry { name, password: (!word.is_empty()).then(|| word.to_owned()) })
}

fn read_name(written: &str) -> Result<Name, NameError> {
    // Keyboards give an accented letter as one character, and some programs save it as two.
    let composed: String = written.nfc().collect();
    let name = Name::of_person(&text::joined(composed.split_whitespace(), " "))?;
    name.check_appearance()?;
    Ok(name)
}
