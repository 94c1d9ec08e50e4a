//! What one seat knows of a drawing round.

use std::collections::{BTreeMap, BTreeSet};

use super::EACH;
use super::protocol::{Event, Guess, Request, Score};
use crate::base::{Name, Square, Time, limits};
use crate::pictures::{Picture, PictureSet, Squares};
use crate::wire::{Heard, RoomView};

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub artist: Name,
    pub picture: Picture,
    pub is_struck: bool,
}

/// The drawing that is being guessed.
#[derive(Clone, Debug, Default)]
pub struct Question {
    pub number: u32,
    pub of: u32,
    pub titles: Vec<String>,
    pub is_own: bool,
    /// What a right guess scores now.
    pub worth: u32,
    pub shown: Squares,
    pub black: Squares,
    /// Those who have guessed.
    pub ventured: BTreeSet<Name>,
    pub own_guess: Option<u32>,
    pub answer: Option<Answer>,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub title: u32,
    pub artist: Name,
    pub artists_gain: u32,
    pub guesses: Vec<Guess>,
}

/// No true quiz offers as many.
const MOST_TITLES: usize = 9;

impl Question {
    fn apply(&mut self, event: Event) {
        match (event, &mut self.answer) {
            (Event::Title(title), _) if self.titles.len() < MOST_TITLES => self.titles.push(title),
            (Event::Yours, _) => self.is_own = true,
            (Event::Uncover(worth, shown, black), _) => {
                (self.worth, self.shown, self.black) = (worth, shown, black)
            }
            (Event::Ventured(name), _) if self.ventured.len() < limits::PICTURES => {
                _ = self.ventured.insert(name)
            }
            (Event::Answer(title, artist, artists_gain, black), answer) => {
                *answer = Some(Answer { title, artist, artists_gain, guesses: Vec::new() });
                (self.shown, self.black) = (Square::all().collect(), black);
            }
            (Event::Guessed(guess), Some(answer)) if answer.guesses.len() < limits::PICTURES => {
                answer.guesses.push(guess)
            }
            _ => {}
        }
    }
}

#[derive(Clone, Debug)]
pub struct Model {
    pub room: RoomView,
    /// Whether each player who can draw has finished.
    artists: BTreeMap<Name, bool>,
    /// This seat's pictures, as the host has them. A blank one has yet to be drawn.
    pub own: Vec<Picture>,
    pub question: Option<Question>,
    /// For guessing, the best first.
    pub scores: Vec<Score>,
    /// None until the guessing is over.
    pub gallery: Option<Vec<Drawing>>,
}

pub fn blank() -> Picture {
    Picture::new("", Squares::default())
}

impl Model {
    pub fn new(room: RoomView) -> Self {
        Self {
            room,
            artists: BTreeMap::new(),
            own: Vec::new(),
            question: None,
            scores: Vec::new(),
            gallery: None,
        }
    }

    /// Those who are here to draw, and whether each has finished.
    pub fn artists(&self) -> impl Iterator<Item = (&Name, bool)> {
        let here = self.artists.iter().filter(|(name, _)| self.room.users.contains_key(name));
        here.map(|(name, &is_done)| (name, is_done))
    }

    pub fn is_drawing(&self) -> bool {
        self.gallery.is_none()
            && self.question.is_none()
            && self.artists.get(&self.room.me) == Some(&false)
    }

    pub fn may_guess(&self) -> bool {
        let me = &self.room.me;
        let is_open =
            |it: &Question| !it.is_own && it.answer.is_none() && !it.ventured.contains(me);
        self.artists.contains_key(me) && self.question.as_ref().is_some_and(is_open)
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
            Some(Heard::Done(raw)) => match (Request::of(&raw), &mut self.question) {
                (Ok(Request::Sketch(place, picture)), _) => {
                    self.own.resize(EACH, blank());
                    self.own[place.index()] = picture;
                }
                (Ok(Request::Guess(_, title)), Some(question)) => question.own_guess = Some(title),
                _ => {}
            },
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
                (self.question, self.room.clock) = (None, None);
            }
            (Event::Quiz(number, of), _) => {
                (self.question, self.room.clock) =
                    (Some(Question { number, of, ..Question::default() }), None)
            }
            (Event::Points(scores), _) => self.scores = scores,
            (Event::Drawn(artist, picture), Some(gallery)) if gallery.len() < limits::PICTURES => {
                gallery.push(Drawing { artist, picture, is_struck: false });
            }
            (Event::Drawn(_, picture), None) if self.own.len() < EACH => self.own.push(picture),
            (Event::Struck(picture, is_struck), Some(gallery)) => {
                if let Some(drawing) = gallery.get_mut(picture.index()) {
                    drawing.is_struck = is_struck;
                }
            }
            (event, _) => {
                if let Some(question) = &mut self.question {
                    question.apply(event);
                }
            }
        }
    }
}
