//! Finding a class list's header, and what its columns hold.

use crate::base::csv::Row;
use crate::base::{Fallible, fold_case, joined, text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Name,
    Login,
    First,
    Last,
    /// A name under a heading that could itself be somebody's name.
    Role,
    Email,
    Id,
    Password,
    /// What starts the student's program.
    Command,
}

/// Headings, as [`plain`] gives them. A student goes by the first of these that they have.
const HEADINGS: [(Kind, &str); 12] = [
    (Kind::Login, "githubusername"),
    (Kind::Name, "name names"),
    (Kind::Login, "username nickname benutzername anmeldename"),
    (
        Kind::Name,
        "studentname playername fullname legalname displayname sortablename lastnamefirstname \
         firstnamelastname firstandlastname student students pupil pupils learner participant \
         nom nomcomplet nombre nombrecompleto naam nome schüler élève alumno имя фио identifier",
    ),
    (Kind::First, "firstname first givenname givennames forename vorname prénom prenom voornaam"),
    (
        Kind::Last,
        "lastname last surname familyname nachname nomdefamille apellido apellidos achternaam \
         cognome sobrenome фамилия",
    ),
    (Kind::Login, "login loginid loginname sisloginid netid identifiant логин"),
    (Kind::Role, "player players captain captains team teamname user"),
    (Kind::Email, "email emailaddress mail emailadresse courriel adressedecourriel correo"),
    (Kind::Id, "sisuserid studentid studentnumber idnumber orgdefinedid userid id"),
    (
        Kind::Password,
        "password passwords pw pwd pass passphrase passcode pin codeword secret secretword \
         passwort kennwort motdepasse contraseña wachtwoord senha пароль",
    ),
    (Kind::Command, "command"),
];

/// A row above the header with one of these in it is a title.
const TITLE_WORDS: &str = "class course list roster students players report export exported \
                           generated teacher instructor date term semester tournament";
const MOST_WORDS_IN_A_NAME: usize = 6;

/// The columns that are read, in the order of [`HEADINGS`].
pub struct Columns<'a> {
    pub header: Option<&'a Row>,
    pub read: Vec<(Kind, usize)>,
}

impl<'a> Columns<'a> {
    /// Gives the columns, and the index of the first row below any header.
    pub fn find(rows: &'a [Row]) -> Fallible<(Self, usize)> {
        let headers = (0..rows.len()).filter_map(|index| Some((Self::of(rows, index)?, index)));
        // A title may be a heading too, as "Students" is. Of equals, the first is taken.
        let best = headers.rev().max_by_key(|(it, _)| (it.read.len(), it.has_heading("name")));
        let Some((columns, index)) = best else { return Ok((Self::without_header(rows)?, 0)) };
        columns.check_titles(rows, index)?;
        if columns.all(Kind::Password).count() > 1 {
            return Err(format!(
                "line {}: {} could each be the password; rename all but one",
                rows[index].line,
                columns.headings(&[Kind::Password])
            ));
        }
        Ok((columns, index + 1))
    }

    /// None unless that row is a header. No single word makes one wherever it stands, since
    /// "name" is somebody's password, and "Captain" somebody's name.
    fn of(rows: &'a [Row], index: usize) -> Option<Self> {
        let row = &rows[index];
        let known = filled(row).filter_map(|column| Some((rank(row.cell(column))?, column)));
        let mut known: Vec<_> = known.collect();
        known.sort();
        let read = known.into_iter().map(|((group, _), column)| (HEADINGS[group].0, column));
        let mut columns = Self { header: Some(row), read: read.collect() };
        let &(best, column) = columns.read.first()?;
        let has_several = columns.read.len() > 1;
        let is_header = match best {
            Kind::Id | Kind::Password | Kind::Command => false,
            Kind::Role if has_several => rows[..index].iter().all(|it| filled(it).count() == 1),
            Kind::Role => index == 0 && (filled(row).count() == 1 || column > 0),
            _ => index == 0 || has_several || filled(row).next() == Some(column),
        };
        // Beside a name, a team is not what the student is called.
        columns.read.retain(|&it| it.0 != Kind::Role || it == (best, column));
        is_header.then_some(columns)
    }

    fn without_header(rows: &[Row]) -> Fallible<Self> {
        let name = rows.iter().filter_map(|row| filled(row).next()).min().unwrap_or(0);
        if let Some(row) = rows.iter().find(|row| filled(row).any(|column| column > name + 1)) {
            return Err(format!(
                "line {}: there is more than a name and a password; head those columns name and \
                 password, or put a password that holds a separator in quotes",
                row.line
            ));
        }
        // Somebody's password may be "password", but hardly "Game password".
        let is_heading = |cell: &str| cell != plain(cell) && plain(cell).ends_with("password");
        if let Some(first) = rows.first().filter(|row| is_heading(row.cell(name + 1))) {
            return Err(format!(
                "line {}: this looks like a header with no column of names; make the first line \
                 \"name,password\"",
                first.line
            ));
        }
        Ok(Self { header: None, read: vec![(Kind::Name, name), (Kind::Password, name + 1)] })
    }

    /// Sorting a sheet with its header leaves students above it.
    fn check_titles(&self, rows: &[Row], index: usize) -> Fallible {
        let (above, header, below) = (&rows[..index], &rows[index], &rows[index + 1..]);
        if matches!(above, [title] if title.line + 1 < header.line) {
            return Ok(());
        }
        let name_column = self.read[0].1;
        let has_number =
            |row: &Row| words(row.cell(name_column)).any(|word| word.starts_with(char::is_numeric));
        let names_have_numbers = below.iter().any(has_number);
        let fewest_cells = below.iter().map(|row| filled(row).count()).min().unwrap_or(0);
        let is_title = |row: &Row| {
            let name = row.cell(name_column).to_lowercase();
            filled(row).count() < fewest_cells
                || !(1..=MOST_WORDS_IN_A_NAME).contains(&words(&name).count())
                || name.contains(':')
                || words(&name).any(|word| TITLE_WORDS.split(' ').any(|it| it == word))
                || (has_number(row) && !names_have_numbers)
        };
        match above.iter().find(|row| !is_title(row)) {
            None => Ok(()),
            Some(student) => Err(format!(
                "line {}: this header is below line {}, which looks like a student; move the \
                 header to the top, or begin a title with \"# \"",
                header.line, student.line
            )),
        }
    }

    /// A separator inside a cell moves the rest of the row along.
    pub fn check_width(&self, row: &Row) -> Fallible {
        let Some(header) = self.header else { return Ok(()) };
        let last = filled(header).last().unwrap_or(0);
        let ends_with_text =
            [Kind::Password, Kind::Command].iter().any(|&it| self.read.contains(&(it, last)));
        let width = if ends_with_text { last + 1 } else { header.cells.len() };
        if filled(row).any(|column| column >= width) {
            return Err("there is a cell too many; put quotes round a cell that \
                        holds a separator, or give the column a heading"
                .into());
        }
        Ok(())
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = usize> {
        self.read.iter().filter(move |it| it.0 == kind).map(|it| it.1)
    }

    pub fn has_heading(&self, wanted: &str) -> bool {
        self.header.is_some_and(|row| row.cells.iter().any(|cell| plain(cell) == wanted))
    }

    fn headings(&self, kinds: &[Kind]) -> String {
        let columns = self.read.iter().filter(|(kind, _)| kinds.contains(kind));
        let headings = columns.filter_map(|&(_, column)| Some(self.header?.cell(column)));
        joined(headings.map(|heading| format!("\"{}\"", text::clean(heading))), " and ")
    }

    /// Completes the sentence "The roster …".
    pub fn describe(&self) -> String {
        if self.header.is_none() {
            return "has no header, so each line is a name and then any password".into();
        }
        let names = self.headings(&[Kind::Name, Kind::First, Kind::Last, Kind::Role]);
        let logins = match self.headings(&[Kind::Login]) {
            none if none.is_empty() && names.is_empty() => self.headings(&[Kind::Email]),
            logins => logins,
        };
        let passwords = self.headings(&[Kind::Password]);
        let lack = if passwords.is_empty() { "; no column is headed \"password\"" } else { "" };
        let parts = [("names", names), ("logins", logins), ("passwords", passwords)];
        let parts = parts.iter().filter(|(_, headings)| !headings.is_empty());
        let parts = parts.map(|(what, headings)| format!("{what} from {headings}"));
        format!("takes {}{lack}", joined(parts, ", "))
    }
}

/// The columns in which the row has something.
fn filled(row: &Row) -> impl Iterator<Item = usize> {
    (0..row.cells.len()).filter(|&column| !row.cell(column).is_empty())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Where in [`HEADINGS`] the cell is. A form asks "What is your name?" or for a "Game password".
fn rank(cell: &str) -> Option<(usize, usize)> {
    let find = |heading: &str| {
        HEADINGS.iter().enumerate().find_map(|(group, (_, headings))| {
            Some((group, headings.split(' ').position(|it| it == heading)?))
        })
    };
    let heading = plain(cell);
    let prefixes = ["whatisyour", "whatsyour", "your", "students", "student"];
    find(&heading)
        .or_else(|| prefixes.iter().find_map(|prefix| find(heading.strip_prefix(prefix)?)))
        .or_else(|| find(heading.contains("password").then_some("password")?))
}

/// A cell without its case, its punctuation, or a remark such as "(optional)".
fn plain(cell: &str) -> String {
    let before_remark = cell.split(['(', '[']).next().unwrap_or_default();
    fold_case(before_remark).chars().filter(|c| c.is_alphanumeric()).collect()
}
