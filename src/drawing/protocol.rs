//! The requests and events of a drawing round.

use super::EACH;
use crate::base::Name;
use crate::base::encoding::lines;
use crate::pictures::{Picture, PictureId};
use crate::wire::{Arg, RawRequest, Refusal, Syntax};

pub const SYNTAX: &[Syntax] = &[
    Syntax::new("sketch", &[Arg::Word, Arg::Word, Arg::Text], "sketch:N:HEX:NAME, with N 1 or 2"),
    Syntax::new("done", &[Arg::Word], "done:1 or done:0"),
    Syntax::new("pens", &[], "pens"),
    Syntax::new("strike", &[Arg::Word, Arg::Word], "strike:N:1 or strike:N:0"),
];

lines!(Request {
    /// One of the player's own pictures as it stands, by its number among them.
    "sketch" => Sketch(place: PictureId, picture: Picture),
    "done" => Done(is_done: bool),
    /// Ends the drawing for everyone.
    "pens" => PensDown,
    "strike" => Strike(picture: PictureId, is_struck: bool),
});

impl Request {
    pub fn of(raw: &RawRequest) -> Result<Self, Refusal> {
        match raw.read()? {
            Self::Sketch(place, _) if place.index() >= EACH => Err(raw.misuse()),
            request => Ok(request),
        }
    }
}

lines!(Event {
    /// Someone who can draw, and whether they have finished.
    "artist" => Artist(name: Name, is_done: bool),
    /// The pens are down, and the pictures follow.
    "gallery" => Gallery,
    /// The next picture of the gallery, or before it, one of this seat's own.
    "drawn" => Drawn(artist: Name, picture: Picture),
    "struck" => Struck(picture: PictureId, is_struck: bool),
});
