//! What lies in each cell, ships aside.

use std::fmt::Write;

use super::space::Place;
use crate::base::Fields;
use crate::base::encoding::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Star,
    Planet,
    BlackHole,
    Treasure,
}

impl Thing {
    const LETTERS: [(Self, char); 4] =
        [(Self::Star, 's'), (Self::Planet, 'p'), (Self::BlackHole, 'h'), (Self::Treasure, 't')];

    /// Whether it stops a shot and ends a move. Solid things never move, so clients are told of
    /// them all when a round begins.
    pub const fn is_solid(self) -> bool {
        !matches!(self, Self::Treasure)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Chart(Vec<Option<Thing>>);

impl Default for Chart {
    fn default() -> Self {
        Self(vec![None; Place::COUNT])
    }
}

impl Chart {
    pub fn at(&self, place: Place) -> Option<Thing> {
        self.0[place.index()]
    }

    pub fn is_solid(&self, place: Place) -> bool {
        self.at(place).is_some_and(Thing::is_solid)
    }

    pub fn set(&mut self, place: Place, thing: Option<Thing>) {
        self.0[place.index()] = thing;
    }

    pub fn things(&self) -> impl Iterator<Item = (Place, Thing)> {
        Place::all().zip(&self.0).filter_map(|(place, &thing)| Some((place, thing?)))
    }

    pub fn places_of(&self, wanted: Thing) -> Vec<Place> {
        self.things().filter(|&(_, thing)| thing == wanted).map(|(place, _)| place).collect()
    }

    /// Goes row by row through the universe. For each thing that `include` accepts, it writes how
    /// many cells to skip, and then the thing's letter.
    pub fn encode(&self, include: fn(Thing) -> bool) -> String {
        let mut text = String::new();
        let mut next = 0;
        for (place, thing) in self.things().filter(|&(_, thing)| include(thing)) {
            let (_, letter) = Thing::LETTERS[thing as usize];
            // Writing to a String cannot fail.
            let _ = write!(text, "{}{letter}", place.index() - next);
            next = place.index() + 1;
        }
        text
    }

    pub fn decode(text: &str) -> Option<Self> {
        let mut chart = Self::default();
        let mut next = 0_usize;
        for entry in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
            let (thing, skipped) = Thing::LETTERS
                .iter()
                .find_map(|&(thing, letter)| Some((thing, entry.strip_suffix(letter)?)))?;
            let index = next.checked_add(skipped.parse().ok()?)?;
            *chart.0.get_mut(index)? = Some(thing);
            next = index + 1;
        }
        Some(chart)
    }
}

/// Only its solid things are sent.
impl Field for Chart {
    fn read(fields: &mut Fields) -> Option<Self> {
        Some(Self::decode(fields.word()?).unwrap_or_default())
    }

    fn write(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.encode(Thing::is_solid).write(f)
    }
}
