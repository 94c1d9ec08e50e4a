//! What belongs to one seat and no other: its cursors and its notes.

use super::{Scene, table};
use crate::base::square::Square;
use crate::base::text::joined;
use crate::sense::model::{Game, Model};
use crate::sense::notes::{Notes, SavedNotes};
use crate::sense::picture::PictureId;
use crate::sense::position::PlayerId;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Board,
    Pictures,
    /// Choosing the picture to guess.
    Guessing,
    Confirming,
}

#[derive(Debug, Default)]
pub struct Desk {
    game_number: u32,
    /// The players that the notes are about, in turn order.
    table: String,
    pub notes: Notes,
    kept_notes: Notes,
    /// Crosses off by itself, in this game and the next.
    pub is_tidy: bool,
    pub shows_coach: bool,
    /// Whose board is in front.
    pub subject: PlayerId,
    pub square: Square,
    pub picture: PictureId,
    pub focus: Focus,
    /// The notes as they were when the crossed-off pictures were put away to make the rest larger.
    /// Later crossings stay in view, so that nothing moves under the pointer.
    pub put_away: Option<Notes>,
    pub is_peeking: bool,
    deeds_seen: usize,
}

impl Desk {
    pub fn restored(SavedNotes { players, notes }: SavedNotes) -> Self {
        Self { table: players, kept_notes: notes.clone(), notes, ..Self::default() }
    }

    /// What [`Self::restored`] reads, if it has changed since the last call.
    pub fn changed_notes(&mut self) -> Option<SavedNotes> {
        (self.notes != self.kept_notes).then(|| {
            self.kept_notes = self.notes.clone();
            SavedNotes { players: self.table.clone(), notes: self.notes.clone() }
        })
    }

    /// Keeps up with the game, and says whether it is a new one.
    pub fn follow(&mut self, model: &Model, scene: &Scene) -> bool {
        let Some(game) = &model.game else { return false };
        let is_new = game.number != self.game_number;
        if is_new {
            self.begin(game);
        }
        let subjects = subjects(game);
        if !subjects.contains(&self.subject) {
            self.subject = subjects.first().copied().unwrap_or_default();
            // A guess must not be turned on somebody else while it is being made.
            self.focus = Focus::Board;
        }
        if model.pictures.get(self.picture).is_none() {
            self.picture = PictureId::default();
        }
        if !game.is_my_turn() && matches!(self.focus, Focus::Guessing | Focus::Confirming) {
            self.focus = Focus::Board;
        }
        let has_news =
            std::mem::replace(&mut self.deeds_seen, game.deeds.len()) != game.deeds.len();
        if has_news && (self.is_tidy || game.me.is_none()) {
            self.tidy(model, game, scene);
        }
        is_new
    }

    fn begin(&mut self, game: &Game) {
        let table = joined(game.players.iter().map(|player| &player.name), ",");
        if !(game.is_resumed && table == self.table) {
            let Self { is_tidy, shows_coach, .. } = *self;
            *self = Self {
                table,
                is_tidy,
                shows_coach,
                kept_notes: self.kept_notes.clone(),
                ..Self::default()
            };
        }
        self.game_number = game.number;
        self.square = Square::at(4, 4);
    }

    /// Crosses off what the boards rule out, and shows only the rest if that makes them larger or saves pages.
    pub fn tidy(&mut self, model: &Model, game: &Game, scene: &Scene) {
        let grid = table::grid(self, model, game, scene);
        self.notes.cross_off_impossible(game, &model.pictures);
        let left = self.notes.left(game.name(self.subject), &model.pictures).len();
        if grid.legible.is_some_and(|fit| left <= fit)
            || grid.is_paged(model.pictures.len())
            || self.put_away.is_some()
        {
            self.put_away = Some(self.notes.clone());
        }
    }

    pub fn shown_pictures(&self, model: &Model, game: &Game, player: PlayerId) -> Vec<PictureId> {
        let kept =
            self.put_away.as_ref().map(|notes| notes.left(game.name(player), &model.pictures));
        kept.filter(|kept| !kept.is_empty()).unwrap_or_else(|| model.pictures.ids())
    }
}

/// The boards worth showing: those of the others who are still in.
pub fn subjects(game: &Game) -> Vec<PlayerId> {
    game.position.still_in().filter(|&player| Some(player) != game.me).collect()
}
