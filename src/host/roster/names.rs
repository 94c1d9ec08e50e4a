//! Giving each student a name that fits the screens and is nobody else's, and finding them by it
//! or by any other that the list has for them.

use std::collections::HashMap;

use super::{Entry, Roster};
use crate::base::limits;
use crate::base::name::{Name, cut, fold_case};
use crate::base::text::joined;

/// One row of the file.
pub struct Student {
    pub line: usize,
    pub listed: String,
    /// What they may join as. The first is what they go by.
    pub spellings: Vec<String>,
    /// A login or an e-mail address. With `number`, it tells namesakes apart.
    pub login: Option<String>,
    pub number: String,
    pub password: Option<String>,
}

impl Student {
    fn mark(&self) -> &str {
        self.login.as_ref().unwrap_or(&self.number)
    }

    /// Ways to shorten a name that is too long, the best first.
    fn short_forms(&self) -> Vec<String> {
        let name = &self.spellings[0];
        let words: Vec<_> = name.split(' ').collect();
        match words[..] {
            [first, .., last] if name.parse::<Name>().is_err() => {
                let initial: String = last.chars().take(1).collect();
                vec![format!("{first} {last}"), format!("{first} {initial}")]
            }
            _ => Vec::new(),
        }
    }
}

/// The part of an e-mail address before the @, or else all of the text.
pub fn user_of(login: &str) -> &str {
    login.split_once('@').map_or(login, |(user, _)| user)
}

/// Equal however a name is capitalised or spaced, and whichever apostrophe it has.
fn key(name: &str) -> String {
    fold_case(&joined(name.split_whitespace(), " ")).replace('’', "'")
}

/// Which entries have each spelling.
#[derive(Debug, Default)]
pub struct Index {
    by_key: HashMap<String, Vec<usize>>,
    by_outline: HashMap<String, Vec<(Name, usize)>>,
}

impl Index {
    fn add(&mut self, spelling: &str, entry: usize) {
        let entries = self.by_key.entry(key(spelling)).or_default();
        if !entries.contains(&entry) {
            entries.push(entry);
            if let Ok(name) = spelling.parse::<Name>() {
                self.by_outline.entry(name.outline()).or_default().push((name, entry));
            }
        }
    }

    fn spelled(&self, spelling: &str) -> &[usize] {
        self.by_key.get(&key(spelling)).map_or(&[], Vec::as_slice)
    }

    /// Those with this spelling, or with one that looks the same.
    fn alike(&self, spelling: &str) -> impl Iterator<Item = usize> {
        let name = spelling.parse::<Name>().ok();
        let outlined = name.as_ref().and_then(|name| self.by_outline.get(&name.outline()));
        let alike = outlined
            .into_iter()
            .flatten()
            .filter(move |(other, _)| name.as_ref().is_some_and(|name| name.looks_like(other)));
        self.spelled(spelling).iter().copied().chain(alike.map(|&(_, entry)| entry))
    }

    fn is_only_for(&self, spelling: &str, entry: usize) -> bool {
        self.alike(spelling).all(|other| other == entry)
    }
}

/// Drops a student who is listed again, as after sending a form twice. Namesakes stay if the list
/// tells them apart. Also gives the index of what each goes by.
fn without_repeats(rows: Vec<Student>) -> Result<(Vec<Student>, Index), String> {
    let (mut students, mut index) = (Vec::<Student>::new(), Index::default());
    for row in rows {
        let could_be_same = |other: &&Student| {
            row.mark().is_empty() || other.mark().is_empty() || key(other.mark()) == key(row.mark())
        };
        let twin = index.alike(&row.spellings[0]).map(|it| &students[it]).find(could_be_same);
        let names = |student: &Student| key(&student.spellings.join(","));
        match twin {
            None => {
                index.add(&row.spellings[0], students.len());
                students.push(row);
            }
            Some(twin)
                if !row.mark().is_empty()
                    && !twin.mark().is_empty()
                    && (names(twin), &twin.password) == (names(&row), &row.password) => {}
            Some(twin) => {
                return Err(format!(
                    "line {}: {} is listed already, on line {}; delete one, or make the names differ",
                    row.line, twin.listed, twin.line
                ));
            }
        }
    }
    Ok((students, index))
}

impl Roster {
    pub(super) fn of(rows: Vec<Student>) -> Result<Self, String> {
        let (mut students, main_names) = without_repeats(rows)?;
        let mut roster = Self::default();
        for (index, student) in students.iter_mut().enumerate() {
            if !main_names.is_only_for(&student.spellings[0], index) {
                student.listed = format!("{} ({})", student.listed, student.mark());
                let logins = student.login.iter().flat_map(|it| [user_of(it).into(), it.clone()]);
                student.spellings.extend(logins.collect::<Vec<String>>());
            }
            for spelling in student.short_forms().iter().chain(&student.spellings) {
                roster.spellings.add(spelling, index);
                // A joiner's field for the name holds only so much.
                roster.spellings.add(&cut(spelling), index);
            }
        }
        for (index, student) in students.into_iter().enumerate() {
            let main = &student.spellings[0];
            let own = Name::of_person(main).ok().filter(|_| main_names.is_only_for(main, index));
            let name = own.or_else(|| roster.other_name_for(&student, index));
            let name = name.ok_or_else(|| format!("line {}: give a shorter name", student.line))?;
            roster.entries.push(Entry {
                name: name.clone(),
                id: key(&format!("{main} {}", student.mark())).replace(':', " "),
                is_shortened: name.as_str() != main,
                listed: student.listed,
                password: student.password,
            });
            roster.call(index, name);
        }
        Ok(roster)
    }

    fn other_name_for(&self, student: &Student, index: usize) -> Option<Name> {
        let main = &student.spellings[0];
        let numbered = (1..=limits::CONNECTIONS).map(|number| {
            let room = limits::NAME_CHARS - 1 - number.to_string().len();
            format!("{} {number}", main.chars().take(room).collect::<String>().trim_end())
        });
        let forms = student.short_forms().into_iter().chain(student.spellings.iter().cloned());
        let forms = forms.chain([cut(main)]).chain(numbered);
        let mut names = forms.filter_map(|form| Name::of_person(&form).ok());
        names.find(|name| self.spellings.is_only_for(name.as_str(), index))
    }

    /// Sets the name that the screens show.
    pub(super) fn call(&mut self, index: usize, name: Name) {
        self.spellings.add(name.as_str(), index);
        self.by_name.insert(key(name.as_str()), index);
        self.entries[index].name = name;
    }

    /// The one entry that is meant by a name, a login or a short form.
    pub(super) fn index_of(&self, spelling: &str) -> Option<usize> {
        match (self.by_name.get(&key(spelling)), self.spellings.spelled(spelling)) {
            (Some(&index), _) | (None, &[index]) => Some(index),
            _ => None,
        }
    }

    pub fn find(&self, spelling: &str) -> Option<&Entry> {
        self.index_of(spelling).map(|index| &self.entries[index])
    }

    /// Everyone who has this spelling.
    pub(super) fn namesakes(&self, spelling: &str) -> impl Iterator<Item = &Entry> {
        self.spellings.spelled(spelling).iter().map(|&index| &self.entries[index])
    }

    /// Everyone who has this spelling, or one that looks the same.
    pub(super) fn lookalikes(&self, spelling: &str) -> impl Iterator<Item = &Entry> {
        self.spellings.alike(spelling).map(|index| &self.entries[index])
    }
}
