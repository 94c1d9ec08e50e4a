//! The roster: who may play, and with which password.

mod columns;
mod file;
mod names;
mod owners;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use names::{Student, key, user_of, without_repeats};
pub(super) use owners::Owners;

use crate::base::name::cut;
use crate::base::text::clean_to;
use crate::base::{Fallible, Name, joined, limits};

/// A refusal quotes no more of a name, and offers no more names.
const MOST_CHARS_QUOTED: usize = 64;
const MOST_NAMES_OFFERED: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What the screens show. It is nobody else's.
    pub name: Name,
    /// As the file has it, which is how the results name the student.
    pub listed: String,
    /// Their name is too long for the screens, or is also another's.
    pub is_shortened: bool,
    pub password: Option<String>,
    /// What starts their program in a run. It may be empty.
    pub command: String,
    /// Finds the same student in a later version of the file.
    pub(super) id: String,
}

#[derive(Debug, Default)]
pub struct Roster {
    entries: Vec<Entry>,
    /// Indices of `entries`, by what the screens show, by id, and by all that they may join as.
    by_name: HashMap<String, usize>,
    by_id: HashMap<String, usize>,
    spellings: names::Index,
    /// How the file was understood. Each completes the sentence "The roster …".
    pub notes: Vec<String>,
}

impl Roster {
    /// An error says what to change in the file.
    pub fn read(file: &[u8]) -> Fallible<Self> {
        let (students, notes) = file::read(file)?;
        Ok(Self { notes, ..Self::of(students)? })
    }

    /// Gives each student a name that fits the screens and is nobody else's.
    fn of(rows: Vec<Student>) -> Fallible<Self> {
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
                roster.spellings.add(&names::without_accents(spelling), index);
            }
        }
        for (index, student) in students.into_iter().enumerate() {
            let main = &student.spellings[0];
            let own = Name::of_person(main).ok().filter(|_| main_names.is_only_for(main, index));
            let name = own.or_else(|| roster.other_name_for(&student, index));
            let name = name.ok_or_else(|| format!("line {}: give a shorter name", student.line))?;
            let id = key(&format!("{main} {}", student.mark())).replace(':', " ");
            roster.by_id.insert(id.clone(), index);
            roster.entries.push(Entry {
                name: name.clone(),
                id,
                is_shortened: name.as_str() != main,
                listed: student.listed,
                password: student.password,
                command: student.command,
            });
            roster.set_name(index, name);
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
    fn set_name(&mut self, index: usize, name: Name) {
        self.spellings.add(name.as_str(), index);
        self.by_name.insert(key(name.as_str()), index);
        self.entries[index].name = name;
    }

    /// The one entry that is meant by a name, a login or a short form.
    fn index_of(&self, spelling: &str) -> Option<usize> {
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

    /// The student who has this name goes by it from now on.
    pub(super) fn adopt_name(&mut self, name: &Name) -> Option<&Entry> {
        let index = self.index_of(name.as_str())?;
        self.set_name(index, name.clone());
        Some(&self.entries[index])
    }

    /// A new row can change another's short form, but whoever has played keeps their name.
    pub(super) fn keep_name(&mut self, name: &Name, id: &str) {
        if let Some(index) = self.by_id.get(id).copied().or_else(|| self.index_of(name.as_str())) {
            self.set_name(index, name.clone());
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn passwords(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter_map(|entry| entry.password.as_deref())
    }

    /// Why `asked` is no one student's name.
    pub(super) fn explain_missing(&self, asked: &str) -> String {
        let namesakes = self.namesakes(asked).take(MOST_NAMES_OFFERED);
        let offers = joined(namesakes.map(|entry| &entry.name), " or ");
        let shown = clean_to(asked, MOST_CHARS_QUOTED);
        match self.lookalikes(asked).next() {
            None => format!("{shown} is not on this host's roster"),
            Some(_) if !offers.is_empty() => {
                format!("more than one on the roster is called {shown}; join as {offers}")
            }
            Some(entry) => {
                format!("the roster has {}, which is spelled with other characters", entry.name)
            }
        }
    }
}

/// What the roster makes of someone who asks for a seat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Listing {
    /// There is no roster, or it does not bind them.
    Unbound,
    /// Anyone could have given this name.
    ByName,
    /// They have the SSH key, token or address that first took the name.
    AsOwner,
    ByPassword,
}
