//! The names that a list has for each student, and finding a student by any of them.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::base::name::cut;
use crate::base::{Fallible, Name, fold_case, joined};

/// One row of the file.
pub struct Student {
    pub line: usize,
    pub listed: String,
    /// What they may join as. The first is what they go by.
    pub spellings: Vec<String>,
    /// Empty unless the list says which words it is.
    pub family_name: String,
    /// A login or an e-mail address. With `number`, it tells namesakes apart.
    pub login: Option<String>,
    pub number: String,
    pub password: Option<String>,
    pub command: String,
}

impl Student {
    pub fn mark(&self) -> &str {
        self.login.as_ref().unwrap_or(&self.number)
    }

    /// Ways to shorten a name that is too long, the best first.
    pub fn short_forms(&self) -> Vec<String> {
        let name = &self.spellings[0];
        let (Some((first, _)), Some((_, last)), Err(_)) =
            (name.split_once(' '), name.rsplit_once(' '), name.parse::<Name>())
        else {
            return Vec::new();
        };
        let given = name.split(&format!(" {}", self.family_name)).next().unwrap_or(first);
        // "García" of García Márquez, but "Berg" of van der Berg.
        let family = self.family_name.split(' ').find(|it| it.starts_with(char::is_uppercase));
        let family = family.unwrap_or(last);
        let [first_letter, initial] =
            [first, family].map(|it| it.chars().take(1).collect::<String>());
        vec![
            format!("{given} {family}"),
            format!("{given} {initial}"),
            format!("{first} {family}"),
            format!("{first} {initial}"),
            cut(&format!("{first_letter} {family}")),
        ]
    }
}

/// The part of an e-mail address before the @, or else all of the text.
pub fn user_of(login: &str) -> &str {
    login.split_once('@').map_or(login, |(user, _)| user)
}

/// Equal however a name is capitalised or spaced, and whichever apostrophe it has.
pub fn key(name: &str) -> String {
    fold_case(&joined(name.split_whitespace(), " ")).replace('’', "'")
}

/// Which entries have each spelling.
#[derive(Debug, Default)]
pub struct Index {
    by_key: HashMap<String, Vec<usize>>,
    by_outline: HashMap<String, Vec<(Name, usize)>>,
}

impl Index {
    pub fn add(&mut self, spelling: &str, entry: usize) {
        let entries = self.by_key.entry(key(spelling)).or_default();
        if !entries.contains(&entry) {
            entries.push(entry);
            if let Ok(name) = spelling.parse::<Name>() {
                self.by_outline.entry(name.outline()).or_default().push((name, entry));
            }
        }
    }

    pub fn spelled(&self, spelling: &str) -> &[usize] {
        self.by_key.get(&key(spelling)).map_or(&[], Vec::as_slice)
    }

    /// Those with this spelling, or with one that looks the same.
    pub fn alike(&self, spelling: &str) -> impl Iterator<Item = usize> {
        let name = spelling.parse::<Name>().ok();
        let outlined = name.as_ref().and_then(|name| self.by_outline.get(&name.outline()));
        let alike = outlined
            .into_iter()
            .flatten()
            .filter(move |(other, _)| name.as_ref().is_some_and(|name| name.looks_like(other)));
        self.spelled(spelling).iter().copied().chain(alike.map(|&(_, entry)| entry))
    }

    pub fn is_only_for(&self, spelling: &str, entry: usize) -> bool {
        self.alike(spelling).all(|other| other == entry)
    }
}

/// Drops a student who is listed again, as after sending a form twice. Namesakes stay if the list
/// tells them apart. Also gives the index of what each goes by.
pub fn without_repeats(rows: Vec<Student>) -> Fallible<(Vec<Student>, Index)> {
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

/// Many scripts and keyboards cannot write them.
pub fn without_accents(name: &str) -> String {
    name.nfd().filter(|&c| !('\u{300}'..='\u{36f}').contains(&c)).nfc().collect()
}
