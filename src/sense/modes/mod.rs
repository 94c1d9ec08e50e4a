//! The modes of Shoddy Sense.

pub mod chase;
pub mod classic;

use super::mode::SenseMode;
use crate::base::Mode;
use crate::host::ModeInfo;

/// The usual one comes first, and a variant after the mode that it varies.
pub const ALL: &[&SenseMode] = &[&classic::MODE, &chase::MODE];

/// Any other game's mode gives the usual one.
pub fn of(mode: Mode) -> &'static SenseMode {
    ALL.iter().find(|it| it.info.mode == mode).unwrap_or(&ALL[0])
}

pub fn infos() -> impl Iterator<Item = &'static ModeInfo> {
    ALL.iter().map(|mode| &mode.info)
}
