//! The drawing round, in which everyone draws pictures for the next game of Shoddy Sense.
//!
//! The `referee` collects the sketches, and shows nobody another's until the pens are down. Then
//! everyone guesses their titles in a quiz, and they hang in a gallery.

pub mod model;
pub mod protocol;
pub mod referee;
#[cfg(test)]
mod tests;

use crate::base::{GameKind, GameRng, Mode};
use crate::host::ModeInfo;
use crate::pictures::{Builtin, Picture, PictureSet};

/// How many pictures each player may draw.
pub const EACH: usize = 2;
/// A smaller set would be found out in very few attacks.
pub const LEAST_PICTURES: usize = 24;

/// Things that ten squares by ten can show: for whoever stares at a blank page, and for wrong titles.
pub const IDEAS: [&str; 40] = [
    "an owl",
    "a teapot",
    "a tractor",
    "a snowman",
    "a tooth",
    "a windmill",
    "a spider",
    "a sock",
    "a volcano",
    "a penguin",
    "a sofa",
    "a jellyfish",
    "a tent",
    "a dragon",
    "a bath",
    "a wizard",
    "a ladder",
    "a candle",
    "a bridge",
    "a carrot",
    "a hat",
    "a chair",
    "a bone",
    "a kite",
    "a lamp",
    "a mouse",
    "a bicycle",
    "a cake",
    "a shark",
    "a door",
    "a flag",
    "a spoon",
    "a cloud",
    "a boot",
    "an egg",
    "a snake",
    "a mountain",
    "a mug",
    "a bat",
    "a sheep",
];

/// It names the result of the guessing, and is in no game's list.
pub const INFO: ModeInfo = ModeInfo {
    mode: Mode::Drawing,
    kind: GameKind::Sense,
    title: "drawing and guessing",
    blurb: "",
    goal: "Draw something simple, and name it. Then each drawing is slowly uncovered, and the \
        others guess its name. You score for a quick guess, and when yours is recognised.",
    options: &[],
    usual_bots: |_, _, _| 0,
    check: |_, _| Err("a drawing round is chosen while hosting: press n in the lobby".into()),
    has_teams: false,
    has_scores: true,
    for_crowd: None,
    lesson: None,
};

/// The drawings, and enough built-in pictures for a game.
pub fn topped_up(drawings: &PictureSet, rng: &mut GameRng) -> PictureSet {
    let is_drawn = |spare: &Picture| {
        let is_like = |own: &Picture| own.black == spare.black || own.is_called(&spare.name);
        drawings.as_slice().iter().any(is_like)
    };
    let mut spares: Vec<_> = Builtin::Classic.pictures().into_iter().collect();
    spares.retain(|spare| !is_drawn(spare));
    rng.shuffle(&mut spares);
    spares.truncate(LEAST_PICTURES.saturating_sub(drawings.len()));
    drawings.clone().into_iter().chain(spares).collect()
}
