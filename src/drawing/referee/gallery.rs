//! Everyone's drawings at the host, once the pens are down.

use std::collections::BTreeSet;

use crate::base::{Name, limits, text};
use crate::drawing::protocol::Event;
use crate::pictures::draft::is_unnamed;
use crate::pictures::{Picture, PictureId, PictureSet};

#[derive(Default)]
pub struct Gallery {
    pub pictures: PictureSet,
    pub artists: Vec<Name>,
    /// Those whose artists gave them a name, which can be guessed.
    pub named: Vec<PictureId>,
    /// The artists of pictures that were left out for being the same as another's.
    twins: BTreeSet<Name>,
    struck: BTreeSet<PictureId>,
}

impl Gallery {
    /// A blank picture is left out, and so is the second of two that are the same.
    pub fn hang(&mut self, artist: &Name, picture: &Picture) {
        if picture.is_blank() {
            return;
        }
        if let Some(at) = self.pictures.as_slice().iter().position(|it| it.black == picture.black) {
            self.twins.extend((self.artists[at] != *artist).then(|| artist.clone()));
            return;
        }
        let is_nameless = picture.name.is_empty() || is_unnamed(picture);
        let name = if is_nameless { &format!("by {artist}") } else { &picture.name };
        if !is_nameless {
            self.named.push(PictureId::at(self.pictures.len()));
        }
        self.pictures.push(Picture::new(&self.free_name(name), picture.black));
        self.artists.push(artist.clone());
    }

    /// Says whose drawings will not be guessed, and why.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        const MOST_NAMED: usize = 8;
        let guessed =
            |artist: &Name| self.named.iter().any(|id| self.artists[id.index()] == *artist);
        let nameless = self.artists.iter().filter(|&it| !guessed(it)).cloned().collect();
        [
            (&self.twins, "drew the same as another, so it shows once"),
            (&nameless, "named no drawing, so theirs cannot be guessed"),
        ]
        .map(|(artists, words)| {
            let names = text::joined(artists.iter().take(MOST_NAMED), " and ");
            (!names.is_empty()).then(|| format!("{names} {words}."))
        })
        .into_iter()
        .flatten()
    }

    pub fn kept(&self) -> PictureSet {
        self.pictures
            .iter()
            .filter(|(id, _)| !self.struck.contains(id))
            .map(|(_, it)| it.clone())
            .collect()
    }

    pub fn events(&self) -> Vec<Event> {
        let drawings = self.artists.iter().cloned().zip(self.pictures.clone());
        let mut events = vec![Event::Gallery];
        events.extend(drawings.map(|(artist, picture)| Event::Drawn(artist, picture)));
        events.extend(self.struck.iter().map(|&picture| Event::Struck(picture, true)));
        events
    }

    /// `wanted`, with a number after it if a picture is called that already.
    fn free_name(&self, wanted: &str) -> String {
        const ROOM_FOR_NUMBER: usize = 5;
        let stem = text::clean_to(wanted, limits::PICTURE_NAME_CHARS - ROOM_FOR_NUMBER);
        let mut name = text::clean_to(wanted, limits::PICTURE_NAME_CHARS);
        let mut number = 1;
        while self.pictures.as_slice().iter().any(|picture| picture.is_called(&name)) {
            number += 1;
            name = format!("{stem} {number}");
        }
        name
    }

    pub fn strike(&mut self, picture: PictureId, is_struck: bool) -> Option<()> {
        self.pictures.get(picture)?;
        if is_struck {
            self.struck.insert(picture);
        } else {
            self.struck.remove(&picture);
        }
        Some(())
    }
}
