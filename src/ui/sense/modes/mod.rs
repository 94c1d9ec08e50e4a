//! Each mode's part of the screens.

mod chase;
mod classic;

pub use classic::words::STYLE as USUAL_STYLE;

use super::mode::ModeScreen;
use crate::base::Mode;

/// A mode with no screens of its own has those of the classic game.
pub fn screen(mode: Option<Mode>) -> Box<dyn ModeScreen> {
    match mode {
        Some(Mode::Chase) => Box::new(chase::ChaseScreen::default()),
        _ => Box::new(classic::ClassicScreen::default()),
    }
}
