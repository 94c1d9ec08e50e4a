//! The modes. Each is a [`WarsMode`], in files of its own.

pub mod conquest;
pub mod race;

use super::mode::WarsMode;
use crate::base::Mode;

/// The usual one comes first.
pub const ALL: &[&WarsMode] = &[&race::MODE, &conquest::MODE];

/// A host that names a mode of another game is taken to play the usual one.
pub fn of(mode: Mode) -> &'static WarsMode {
    ALL.iter().find(|it| it.info.mode == mode).unwrap_or(&ALL[0])
}
