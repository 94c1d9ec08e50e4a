//! The requests and events of a drawing round.

use std::fmt;

use super::EACH;
use crate::base::fields::Fields;
use crate::base::name::Name;
use crate::pictures::picture::{Picture, PictureId};
use crate::wire::request::{Arg, RawRequest, Refusal, Syntax};

pub const SYNTAX: &[Syntax] = &[
    Syntax::new("sketch", &[Arg::Word, Arg::Word, Arg::Text], "sketch:N:HEX:NAME, with N 1 or 2"),
    Syntax::new("done", &[Arg::Word], "done:1 or done:0"),
    Syntax::new("pens", &[], "pens"),
    Syntax::new("strike", &[Arg::Word, Arg::Word], "strike:N:1 or strike:N:0"),
];

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// One of the player's own pictures as it stands, by its place among them from 0.
    Sketch(usize, Picture),
    Done(bool),
    /// Ends the drawing for everyone.
    PensDown,
    Strike(PictureId, bool),
}

impl Request {
    pub fn parse(raw: &RawRequest) -> Result<Self, Refusal> {
        let request = match raw.verb() {
            "sketch" => {
                let [number, squares, name] = raw.args()?;
                let place = number.parse().ok().map(PictureId::index).filter(|&place| place < EACH);
                let picture = squares.parse().ok().map(|black| Picture::new(name, black));
                place.zip(picture).map(|(place, picture)| Self::Sketch(place, picture))
            }
            "done" => Fields::new(raw.args::<1>()?[0]).flag().map(Self::Done),
            "pens" => Some(raw.bare(Self::PensDown)?),
            _ => {
                let [number, flag] = raw.args()?;
                let parsed = number.parse().ok().zip(Fields::new(flag).flag());
                parsed.map(|(picture, is_struck)| Self::Strike(picture, is_struck))
            }
        };
        request.ok_or_else(|| raw.misuse())
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Sketch(place, Picture { name, black }) => {
                write!(f, "sketch:{}:{black}:{name}", place + 1)
            }
            Self::Done(is_done) => write!(f, "done:{}", u8::from(*is_done)),
            Self::PensDown => f.write_str("pens"),
            Self::Strike(picture, is_struck) => {
                write!(f, "strike:{picture}:{}", u8::from(*is_struck))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// Someone who can draw, and whether they have finished.
    Artist(Name, bool),
    /// The pens are down, and the pictures follow.
    Gallery,
    /// The next picture of the gallery, or before it, one of this seat's own.
    Drawn(Name, Picture),
    Struck(PictureId, bool),
}

impl Event {
    pub fn parse(line: &str) -> Option<Self> {
        let (kind, mut fields) = Fields::of(line);
        Some(match kind {
            "artist" => Self::Artist(fields.parse()?, fields.flag()?),
            "gallery" => Self::Gallery,
            "drawn" => {
                let (artist, black) = (fields.parse()?, fields.parse()?);
                Self::Drawn(artist, Picture::new(fields.text(), black))
            }
            "struck" => Self::Struck(fields.parse()?, fields.flag()?),
            _ => return None,
        })
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Artist(name, is_done) => write!(f, "artist:{name}:{}", u8::from(*is_done)),
            Self::Gallery => f.write_str("gallery"),
            Self::Drawn(artist, Picture { name, black }) => {
                write!(f, "drawn:{artist}:{black}:{name}")
            }
            Self::Struck(picture, is_struck) => {
                write!(f, "struck:{picture}:{}", u8::from(*is_struck))
            }
        }
    }
}
