//! What one seat knows of a drawing round.

use std::collections::BTreeMap;

use super::EACH;
use super::protocol::{Event, Request};
use crate::base::{Name, Time, limits};
use crate::pictures::{Picture, PictureSet, Squares};
use crate::wire::{Heard, RoomView};

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub artist: Name,
    pub picture: Picture,
    pub is_struck: bool,
}

#[derive(Clone, Debug)]
pub struct Model {
    pub room: RoomView,
    /// Whether each player who can draw has finished.
    artists: BTreeMap<Name, bool>,
    /// This seat's pictures, as the host has them. A blank one has yet to be drawn.
    pub own: Vec<Picture>,
    /// None until the pens are down.
    pub gallery: Option<Vec<Drawing>>,
}

pub fn blank() -> Picture {
    Picture::new("", Squares::default())
}

impl Model {
    pub fn new(room: RoomView) -> Self {
        Self { room, artists: BTreeMap::new(), own: Vec::new(), gallery: None }
    }

    /// Those who are here to draw, and whether each has finished.
    pub fn artists(&self) -> impl Iterator<Item = (&Name, bool)> {
        let here = self.artists.iter().filter(|(name, _)| self.room.users.contains_key(name));
        here.map(|(name, &is_done)| (name, is_done))
    }

    pub fn is_drawing(&self) -> bool {
        self.gallery.is_none() && self.artists.get(&self.room.me) == Some(&false)
    }

    /// The gallery without what has been struck out.
    pub fn kept_pictures(&self) -> PictureSet {
        let kept = self.gallery.iter().flatten().filter(|drawing| !drawing.is_struck);
        kept.map(|drawing| drawing.picture.clone()).collect()
    }

    /// Takes one event. One that makes no sense, or is from a newer host, is ignored.
    pub fn apply(&mut self, event: &[u8], now: Time) {
        let Ok(line) = str::from_utf8(event) else { return };
        match self.room.apply(line, now) {
            Some(Heard::Event(line)) => {
                if let Some(event) = Event::parse(line) {
                    self.apply_event(event);
                }
            }
            Some(Heard::Done(raw)) => {
                if let Ok(Request::Sketch(place, picture)) = Request::of(&raw) {
                    self.own.resize(EACH, blank());
                    self.own[place.index()] = picture;
                }
            }
            None => {}
        }
    }

    fn apply_event(&mut self, event: Event) {
        match (event, &mut self.gallery) {
            (Event::Artist(name, is_done), _) if self.artists.len() <= limits::CONNECTIONS => {
                self.artists.insert(name, is_done);
            }
            (Event::Gallery, gallery) => {
                *gallery = Some(Vec::new());
                self.room.clock = None;
            }
            (Event::Drawn(artist, picture), Some(gallery)) if gallery.len() < limits::PICTURES => {
                gallery.push(Drawing { artist, picture, is_struck: false });
            }
            (Event::Drawn(_, picture), None) if self.own.len() < EACH => self.own.push(picture),
            (Event::Struck(picture, is_struck), Some(gallery)) => {
                if let Some(drawing) = gallery.get_mut(picture.index()) {
                    drawing.is_struck = is_struck;
                }
            }
            _ => {}
        }
    }
}
