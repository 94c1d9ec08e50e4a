//! Bringing pictures in: what to load, and what came of it. `os::pictures` does the work.

use std::fmt;
use std::num::NonZeroU32;
use std::str::FromStr;

use super::picture::PictureSet;
use crate::base::text;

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

    /// What a line holds between its bars: `icons | logos.zip | --fit`.
    pub fn parts(line: &str) -> impl Iterator<Item = &str> {
        line.split('|').map(str::trim).filter(|part| !part.is_empty())
    }

    /// A short name: the last part of each source.
    pub fn name(&self) -> String {
        let names = self.sources.iter().map(|source| {
            source.rsplit(['/', '\\']).find(|part| !part.is_empty()).unwrap_or(source)
        });
        text::joined(names, " + ")
    }
}

/// As the settings keep it.
impl fmt::Display for Import {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = self.sources.clone();
        parts.extend(self.tile.map(|side| format!("--tile {side}")));
        parts.extend(self.fit.then(|| "--fit".into()));
        f.write_str(&parts.join(" | "))
    }
}

impl FromStr for Import {
    type Err = &'static str;

    fn from_str(line: &str) -> Result<Self, Self::Err> {
        let mut import = Self::default();
        for part in Self::parts(&text::clean(line)) {
            if part == "--fit" {
                import.fit = true;
            } else if let Some(side) = part.strip_prefix("--tile") {
                let side = side.trim_start_matches([' ', '=']).parse();
                import.tile = Some(side.or(Err("give --tile a number of pixels"))?);
            } else {
                import.sources.push(part.into());
            }
        }
        if import.sources.is_empty() { Err("give the source of the pictures") } else { Ok(import) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    pub pictures: PictureSet,
    /// What was left out, fitted or perhaps misread, with one line for each kind of thing.
    pub notes: Vec<String>,
    /// How to load the set again from any folder. `None` for a built-in set by itself.
    pub origin: Option<Import>,
}
