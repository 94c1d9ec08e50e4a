//! Players of StahrWars for the tournament, who have only what a person or a student's script has.
//!
//! A pilot sees what a screen of 80×24 shows, through the [`eye`](super::eye), and answers with keys and
//! clicks. The [`cockpit`] gives those the delays of a person's hands.

pub mod ace;
pub mod cockpit;
pub mod dull;
mod flying;
pub mod script;

use std::time::Duration;

use super::eye::{Offset, Sight};
use crate::term::Key;

/// What to do about a sight. The pilot looks again once that is done, and remembers nothing.
pub type Pilot = fn(&Sight) -> Vec<Stroke>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Press(Key),
    Click(Offset),
    Wait(Duration),
}

const fn key(letter: char) -> Stroke {
    Stroke::Press(Key::Char(letter))
}

const PHASOR: Stroke = key('f');
const TORPEDO: Stroke = key('g');
const SHIELDS: Stroke = key('e');
const REFUEL: Stroke = key('r');
const COLLECT: Stroke = key('c');
const HUNT: Stroke = key('x');
const HYPERSPACE: Stroke = key('q');
const SCUTTLE: [Stroke; 2] = [key('z'), key('y')];
