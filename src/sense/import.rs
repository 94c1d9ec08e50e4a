//! Bringing pictures in: what to load, and what came of it. `os::pictures` does the work.

use std::num::NonZeroU32;

use super::picture::PictureSet;

/// Where pictures come from, and how their images are to be read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// Built-in sets, paths and URIs, as they were typed. Their pictures are joined in this order.
    pub sources: Vec<String>,
    /// Fit every image by its looks, also one that could be read exactly.
    pub fit: bool,
    /// Cut each image into squares of this many pixels.
    pub tile: Option<NonZeroU32>,
    /// A game needs two pictures, but the editor can start from one.
    pub one_is_enough: bool,
}

impl Import {
    pub fn of(source: &str) -> Self {
        Self { sources: vec![source.to_owned()], ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    pub pictures: PictureSet,
    /// What was left out, fitted or perhaps misread, with one line for each kind of thing.
    pub notes: Vec<String>,
}
