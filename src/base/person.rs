//! The people who share one terminal.

use std::ops::{Index, IndexMut};

use smart_default::SmartDefault;

/// One of the people at a terminal, in the order in which their names were given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PersonId(pub usize);

impl PersonId {
    /// The only person at most terminals, and the one who speaks for all at a shared one.
    pub const FIRST: Self = Self(0);
}

/// One value for each person at a terminal.
#[derive(Clone, Debug, PartialEq, SmartDefault)]
pub struct PerPerson<T>(Vec<T>);

impl<T> PerPerson<T> {
    pub const NOBODY: Self = Self(Vec::new());

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ids(&self) -> impl Iterator<Item = PersonId> + use<T> {
        (0..self.len()).map(PersonId)
    }

    pub fn get(&self, person: PersonId) -> Option<&T> {
        self.0.get(person.0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (PersonId, &T)> {
        self.ids().zip(&self.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (PersonId, &mut T)> {
        self.ids().zip(&mut self.0)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }

    /// The first person whose value passes the test.
    pub fn find(&self, test: impl FnMut(&T) -> bool) -> Option<PersonId> {
        self.0.iter().position(test).map(PersonId)
    }
}

impl<T: Default> PerPerson<T> {
    /// Adds default values or drops the last ones, so that there is one for each of `people`.
    pub fn match_up<U>(&mut self, people: &PerPerson<U>) {
        self.0.resize_with(people.len(), T::default);
    }
}

impl<T> FromIterator<T> for PerPerson<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> Index<PersonId> for PerPerson<T> {
    type Output = T;

    fn index(&self, person: PersonId) -> &T {
        &self.0[person.0]
    }
}

impl<T> IndexMut<PersonId> for PerPerson<T> {
    fn index_mut(&mut self, person: PersonId) -> &mut T {
        &mut self.0[person.0]
    }
}
