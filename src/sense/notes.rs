//! A player's private crossings-off. They never leave the player's machine.

use std::collections::{BTreeMap, BTreeSet};

use super::model::Game;
use super::picture::{PictureId, PictureSet};
use crate::base::fields::Fields;
use crate::base::name::Name;
use crate::base::text::joined;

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

    /// Crosses off whatever the revealed squares rule out, for every opponent.
    pub fn cross_off_impossible(&mut self, game: &Game, set: &PictureSet) {
        for chair in game.position.chairs().filter(|&chair| Some(chair) != game.me) {
            let board = game.position.board(chair);
            let impossible = set.iter().filter(|(_, picture)| !board.allows(picture.black));
            self.crossed.entry(game.name(chair).clone()).or_default().extend(impossible.map(|(id, _)| id));
        }
    }

    /// `OPPONENT:N,N:OPPONENT:N`, for a save or a ticket.
    pub fn to_fields(&self) -> String {
        joined(self.crossed.iter().map(|(name, crossed)| format!("{name}:{}", joined(crossed, ","))), ":")
    }

    /// Reads as many as are well formed.
    pub fn from_fields(fields: &str) -> Self {
        let mut fields = Fields::new(fields);
        let crossed = std::iter::from_fn(|| Some((fields.parse()?, fields.list()?.into_iter().collect())));
        Self { crossed: crossed.collect() }
    }
}
