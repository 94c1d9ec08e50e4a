//! The modes of Shoddy Sense.

pub mod chase;
pub mod classic;

use crate::host::mode::ModeInfo;

/// The usual one comes first.
pub fn infos() -> impl Iterator<Item = &'static ModeInfo> {
    [&classic::INFO, &chase::INFO].into_iter()
}
