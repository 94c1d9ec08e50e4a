//! The rows of a form that say which pictures to load, and how.

use crate::pictures::Import;
use crate::term::{Row, TextField};
use crate::ui::settings::on_or_off;

#[derive(Clone, Copy, PartialEq)]
pub enum Field {
    Source,
    Tile,
    Fit,
}

pub struct SourceFields {
    source: TextField,
    tile: TextField,
    fit: bool,
}

impl SourceFields {
    pub fn new() -> Self {
        Self { source: TextField::new("", 2000), tile: TextField::new("", 5), fit: false }
    }

    /// It has no sources while none is typed.
    pub fn import(&self) -> Import {
        let sources = Import::parts(&self.source.text()).map(str::to_owned).collect();
        Import { sources, fit: self.fit, tile: self.tile.text().parse().ok(), ..Import::default() }
    }

    pub fn rows<Id>(&self, id: impl Fn(Field) -> Id) -> Vec<Row<Id>> {
        let source = "A folder, image, sheet, zip or URL. Join several with |. Enter loads it.";
        let tile = "To cut up a sprite sheet: the side of a tile in pixels. As --tile.";
        let fit = "Go by looks, also where only the black pixels would count. As --fit.";
        vec![
            Row::path(id(Field::Source), "Source", &self.source).note(source),
            Row::text(id(Field::Tile), "Tile size", &self.tile).note(tile),
            Row::choice(id(Field::Fit), "Always fit", on_or_off(self.fit)).note(fit),
        ]
    }

    /// The tile size takes only digits.
    pub fn edit(&mut self, field: Field, typed: TextField) {
        if field == Field::Source {
            self.source = typed;
        } else if typed.text().chars().all(|c| c.is_ascii_digit()) {
            self.tile = typed;
        }
    }

    pub fn toggle_fit(&mut self) {
        self.fit = !self.fit;
    }
}
