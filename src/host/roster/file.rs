//! Reading a roster, as a course system exported it or somebody typed it.

use unicode_normalization::UnicodeNormalization;

use super::columns::{Columns, Kind};
use super::names::{Student, user_of};
use crate::base::csv::Row;
use crate::base::{Csv, Fallible, Name, limits, name, text};
use crate::host::login::check_password;

const MOST_CHARS_QUOTED: usize = 40;
const MOST_LINES_LISTED: usize = 20;
/// Canvas puts these among the students.
const CANVAS_ROWS: [&str; 3] = ["Points Possible", "Student, Test", "Test Student"];
/// A gradebook may end with such a row.
const SUMS: [&str; 5] = ["total", "totals", "sum", "average", "overall average"];

/// Gives the students, and notes on how the file was understood.
pub fn read(file: &[u8]) -> Fallible<(Vec<Student>, Vec<String>)> {
    if file.starts_with(b"PK\x03\x04") || file.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("it is a workbook; save it as CSV".into());
    }
    let text = text::decode(file);
    let lines = text.lines().map(|line| if is_comment(line) { "" } else { line });
    let text = text::joined(lines, "\n");
    let rows = Csv::parse(&text)?.rows;
    let (columns, first) = Columns::find(&rows)?;
    if columns.header.is_none() {
        check_passwords_are_meant(&rows, &columns, &text)?;
    }
    let mut skipped: Vec<_> = rows[..first.saturating_sub(1)].iter().collect();
    let mut students = Vec::new();
    for row in &rows[first..] {
        match read_student(row, &columns).map_err(|why| format!("line {}: {why}", row.line))? {
            Some(student) => students.push(student),
            None => skipped.push(row),
        }
    }
    let is_sum = |last: &mut Student| {
        let is_bare = last.login.is_none() && last.password.is_none();
        is_bare && columns.header.is_some() && SUMS.contains(&&*last.listed.to_lowercase())
    };
    if let Some(sum) = students.pop_if(is_sum) {
        skipped.extend(rows.iter().find(|row| row.line == sum.line));
    }
    if students.is_empty() {
        return Err("it has no names; write one on each line".into());
    }
    if let Some(extra) = students.get(limits::CONNECTIONS) {
        let most = limits::CONNECTIONS;
        return Err(format!("line {}: a roster has at most {most} names", extra.line));
    }
    let mut notes = vec![columns.describe()];
    if !skipped.is_empty() {
        let lines = skipped.iter().take(MOST_LINES_LISTED).map(|row| row.line);
        let count = text::counted(skipped.len(), "line");
        notes.push(format!("skips {count} with no student: {}", text::joined(lines, ", ")));
    }
    Ok((students, notes))
}

/// A list that was pasted from a chat may still have its code fence.
fn is_comment(line: &str) -> bool {
    ["# ", "```"].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// With no header, `Lee, Ann` and `Ann,ann@example.org` have the shape of a name and a password.
fn check_passwords_are_meant(rows: &[Row], columns: &Columns, text: &str) -> Fallible {
    let lines: Vec<_> = text.lines().collect();
    let second = |row| first_cell(row, columns, Kind::Password);
    let is_email = |row| second(row).split_once('@').is_some_and(|(_, host)| host.contains('.'));
    let is_given_name = |row| {
        let word = second(row).split(';').next().unwrap_or_default();
        word.starts_with(char::is_uppercase)
            && word.chars().all(|c| c.is_alphabetic() || " -.'’".contains(c))
            && lines.get(row.line - 1).is_some_and(|line| line.contains(&format!(", {word}")))
    };
    let pairs: Vec<_> = rows.iter().filter(|row| !second(row).is_empty()).collect();
    let Some(Row { line, .. }) = pairs.first() else { return Ok(()) };
    let other = if pairs.iter().all(|row| is_email(row)) {
        "name,email"
    } else if pairs.iter().all(|row| is_given_name(row)) {
        "last name,first name"
    } else {
        return Ok(());
    };
    Err(format!(
        "line {line}: the second column may not be a password; add a first line that says \
         \"{other}\" or \"name,password\""
    ))
}

fn first_cell<'a>(row: &'a Row, columns: &Columns, kind: Kind) -> &'a str {
    let mut cells = columns.all(kind).map(|column| row.cell(column));
    cells.find(|cell| !cell.is_empty()).unwrap_or_default()
}

/// None for a row that is about nobody.
fn read_student(row: &Row, columns: &Columns) -> Fallible<Option<Student>> {
    let cell = |kind| tidy(first_cell(row, columns, kind));
    // Lists that were joined together have a header at each seam.
    let is_header = columns.header.is_some_and(|header| header.cells == row.cells);
    let is_canvas = columns.has_heading("student") && columns.has_heading("section");
    let is_blank = columns.read.iter().all(|&(_, column)| row.cell(column).is_empty());
    if is_header || is_blank || (is_canvas && CANVAS_ROWS.contains(&&*cell(Kind::Name))) {
        return Ok(None);
    }
    columns.check_width(row)?;
    let mut names = names_in(row, columns);
    if names.is_empty() {
        names.extend(Some(cell(Kind::Email)).filter(|email| !email.is_empty()));
    }
    let listed = names.first().ok_or("the name is missing")?.clone();
    let quoted: String = listed.chars().take(MOST_CHARS_QUOTED).collect();
    let word = first_cell(row, columns, Kind::Password);
    let raw = row.cell(columns.read[0].1);
    if word.is_empty() && raw.contains([';', '\t']) {
        let raw: String = raw.chars().take(MOST_CHARS_QUOTED).collect();
        return Err(format!("{raw:?} has another separator than the other lines"));
    }
    check_name(&given_name_first(&listed))
        .map_err(|why| format!("{quoted:?} will not do: {why}"))?;
    check_password(word)?;
    let spellings = names
        .iter()
        .flat_map(|name| [given_name_first(name), name.clone(), user_of(name).to_owned()]);
    Ok(Some(Student {
        line: row.line,
        spellings: spellings.filter(|it| !it.is_empty()).collect(),
        family_name: listed.split_once(',').map_or(cell(Kind::Last), |it| it.0.into()),
        listed,
        login: [Kind::Login, Kind::Email].map(cell).into_iter().find(|it| !it.is_empty()),
        number: cell(Kind::Id),
        password: (!word.is_empty()).then(|| word.to_owned()),
        command: first_cell(row, columns, Kind::Command).into(),
    }))
}

/// Every name and login in the row, first the one that the student goes by.
fn names_in(row: &Row, columns: &Columns) -> Vec<String> {
    let cell = |kind| tidy(first_cell(row, columns, kind));
    let (first, last) = (cell(Kind::First), cell(Kind::Last));
    let has = |kind| columns.all(kind).next().is_some();
    let names = columns.read.iter().map(|&(kind, column)| match (kind, tidy(row.cell(column))) {
        // In "Name, Vorname" and "Nombre, Apellido", the name is only the other half.
        (Kind::Name, name) if !has(Kind::Last) && !name.contains(&first) => {
            format!("{first} {name}")
        }
        (Kind::Name, name) if !has(Kind::First) && !name.contains(&last) => {
            format!("{name} {last}")
        }
        (Kind::Name | Kind::Role, name) => name,
        (Kind::First | Kind::Last, _) if has(Kind::Name) && has(Kind::First) != has(Kind::Last) => {
            String::new()
        }
        (Kind::First | Kind::Last, _) => format!("{first} {last}"),
        // Brightspace writes # before each.
        (Kind::Login, login) => login.trim_start_matches('#').into(),
        (Kind::Email | Kind::Id | Kind::Password | Kind::Command, _) => String::new(),
    });
    names.map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
}

/// Composes accents, and leaves single spaces and no control characters.
fn tidy(cell: &str) -> String {
    text::clean(&text::joined(cell.split_whitespace(), " ")).nfc().collect()
}

/// "Lee, Ann" is Ann Lee, but "Ann Lee, Jr." is in order.
fn given_name_first(name: &str) -> String {
    let is_suffix = |part: &&str| ["Jr", "Sr", "II", "III", "IV"].contains(&part.trim_matches('.'));
    let parts = name.split(',').map(str::trim).filter(|part| !part.is_empty());
    let (suffixes, mut parts): (Vec<_>, Vec<_>) = parts.partition(is_suffix);
    let family_name = parts.len().min(1);
    parts.rotate_left(family_name);
    [parts, suffixes].concat().join(" ")
}

/// Any length will do, since a long name gets a short form.
fn check_name(name: &str) -> Result<(), name::NameError> {
    if name.contains([':', '*']) {
        return Err(name::NameError::ForbiddenCharacter);
    }
    Name::of_person(&name::cut(name)).map(drop)
}
