//! The requests and events of a drawing round.

use super::EACH;
use crate::base::Name;
use crate::base::encoding::{lines, record};
use crate::pictures::{Picture, PictureId, Squares};
use crate::wire::{Arg, RawRequest, Refusal, Syntax};

pub const SYNTAX: &[Syntax] = &[
    Syntax::new("sketch", &[Arg::Word, Arg::Word, Arg::Text], "sketch:N:HEX:NAME, with N 1 or 2"),
    Syntax::new("done", &[Arg::Word], "done:1 or done:0"),
    Syntax::new("pens", &[], "pens"),
    Syntax::new("strike", &[Arg::Word, Arg::Word], "strike:N:1 or strike:N:0"),
    Syntax::new("guess", &[Arg::Word, Arg::Word], "guess:DRAWING:TITLE, both as numbers"),
    Syntax::new("drop", &[], "drop"),
];

lines!(Request {
    /// One of the player's own pictures as it stands, by its number among them.
    "sketch" => Sketch(place: PictureId, picture: Picture),
    "done" => Done(is_done: bool),
    /// Ends the drawing for everyone, or else the guessing.
    "pens" => PensDown,
    "strike" => Strike(picture: PictureId, is_struck: bool),
    "guess" => Guess(drawing: u32, title: u32),
    /// Strikes out the drawing that is being guessed.
    "drop" => Drop,
});

impl Request {
    pub fn of(raw: &RawRequest) -> Result<Self, Refusal> {
        match raw.read()? {
            Self::Sketch(place, _) if place.index() >= EACH => Err(raw.misuse()),
            request => Ok(request),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub player: Name,
    pub title: u32,
    pub gain: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    pub player: Name,
    pub points: u32,
}

record!(Guess { player, title, gain });
record!(Score { player, points });

lines!(Event {
    /// Someone who can draw, and whether they have finished.
    "artist" => Artist(name: Name, is_done: bool),
    /// The pens are down, and the pictures follow.
    "gallery" => Gallery,
    /// The next picture of the gallery, or before it, one of this seat's own.
    "drawn" => Drawn(artist: Name, picture: Picture),
    "struck" => Struck(picture: PictureId, is_struck: bool),
    /// The next drawing to guess. Its titles follow, and are numbered from 1.
    "quiz" => Quiz(drawing: u32, of: u32),
    "title" => Title(title: String),
    /// It was drawn at this seat's terminal.
    "yours" => Yours,
    /// What a right guess scores now, the squares that are uncovered, and the black ones among them.
    "uncover" => Uncover(worth: u32, shown: Squares, black: Squares),
    "ventured" => Ventured(player: Name),
    /// The right title, and what the artist gains. Everyone's guesses follow.
    "answer" => Answer(title: u32, artist: Name, gain: u32, black: Squares),
    "guessed" => Guessed(guess: Guess),
    /// The best so far.
    "points" => Points(scores: Vec<Score>),
});
