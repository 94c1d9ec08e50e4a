//! The drawing round, in which everyone draws pictures for the next game of Shoddy Sense.
//!
//! The `referee` collects the sketches, and shows nobody another's until the pens are down. Then
//! they hang in a gallery, where whoever hosts can strike some out.

pub mod model;
pub mod protocol;
pub mod referee;
#[cfg(test)]
mod tests;

use crate::base::GameRng;
use crate::pictures::{Builtin, Picture, PictureSet};

/// How many pictures each player may draw.
pub const EACH: usize = 2;
/// A smaller set would be found out in very few attacks.
pub const LEAST_PICTURES: usize = 24;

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
