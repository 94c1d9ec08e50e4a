//! What the mouse can point at in Shoddy Sense.

use crate::base::square::Square;
use crate::pictures::picture::PictureId;
use crate::sense::position::PlayerId;

#[derive(Clone, Copy)]
pub enum Target {
    Player(PlayerId),
    Guess(PlayerId),
    Square(Square),
    Picture(PictureId),
}
