//! What each mode adds to the screen.

mod conquest;
mod race;

use super::mode::ModeScreen;
use crate::base::Mode;
use crate::wars::Model;

/// A mode that is not listed gets the usual answers.
const ALL: &[(Mode, &dyn ModeScreen)] =
    &[(Mode::Race, &race::Race), (Mode::Conquest, &conquest::Conquest)];

struct Plain;

impl ModeScreen for Plain {}

pub fn of(model: &Model) -> &'static dyn ModeScreen {
    ALL.iter().find(|(mode, _)| *mode == model.mode).map_or(&Plain, |&(_, screen)| screen)
}
