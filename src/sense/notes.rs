//! A player's private crossings-off. They never leave the player's machine.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::base::{Fields, Name, text};
use crate::pictures::{PictureId, PictureSet};

/// For one game, by opponent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    crossed: BTreeMap<Name, BTreeSet<PictureId>>,
}

impl Notes {
    pub fn is_crossed(&self, opponent: &Name, picture: PictureId) -> bool {
        self.crossed.get(opponent).is_some_and(|crossed| crossed.contains(&picture))
    }

    /// The pictures that are not crossed off.
    pub fn left(&self, opponent: &Name, set: &PictureSet) -> Vec<PictureId> {
        set.iter().map(|(id, _)| id).filter(|&id| !self.is_crossed(opponent, id)).collect()
    }

    pub fn toggle(&mut self, opponent: &Name, picture: PictureId) {
        let crossed = self.crossed.entry(opponent.clone()).or_default();
        if !crossed.remove(&picture) {
            crossed.insert(picture);
        }
    }
}

/// One person's notes as a save or a ticket keeps them: `PLAYERS:OPPONENT:N,N:OPPONENT:N`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedNotes {
    /// The names at the table, in turn order, so that the notes are not taken for another game's.
    pub players: String,
    pub notes: Notes,
}

impl SavedNotes {
    /// Reads as much as is well formed.
    pub fn parse(text: &str) -> Self {
        let text = text::clean(text);
        let (players, mut fields) = Fields::of(&text);
        let mut crossed = BTreeMap::new();
        while let (Some(opponent), Some(pictures)) = (fields.parse(), fields.list()) {
            crossed.insert(opponent, pictures.into_iter().collect());
        }
        Self { players: players.into(), notes: Notes { crossed } }
    }
}

impl fmt::Display for SavedNotes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.players)?;
        for (opponent, pictures) in &self.notes.crossed {
            write!(f, ":{opponent}:{}", text::joined(pictures, ","))?;
        }
        Ok(())
    }
}
