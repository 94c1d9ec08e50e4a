//! The modes of every game, and the options that they take.

use crate::base::{Fallible, GameKind, Mode};
use crate::host::options::MODE;
use crate::host::{AnyOption, Description, ModeInfo, Options};
use crate::{drawing, sense, wars};

/// The usual one comes first.
pub fn of(kind: GameKind) -> Vec<&'static ModeInfo> {
    match kind {
        GameKind::Sense => sense::modes::infos().collect(),
        GameKind::Wars => wars::modes::ALL.iter().map(|mode| &mode.info).collect(),
    }
}

pub fn all() -> impl Iterator<Item = &'static ModeInfo> {
    GameKind::ALL.iter().flat_map(|&kind| of(kind))
}

pub fn info(mode: Mode) -> &'static ModeInfo {
    all()
        .chain([&drawing::INFO])
        .find(|info| info.mode == mode)
        .expect("each mode is in its game's list")
}

/// The mode that is chosen, or else the game's usual one.
pub fn chosen(kind: GameKind, options: &Options) -> &'static ModeInfo {
    if options.is_chosen(&MODE) { info(options.get(&MODE)) } else { of(kind)[0] }
}

/// The choice among one game's modes.
pub struct ModeOption(pub GameKind);

impl AnyOption for ModeOption {
    fn key(&self) -> &'static str {
        MODE.key
    }

    fn label(&self) -> &'static str {
        MODE.label
    }

    fn parse_into(&self, text: &str, options: &mut Options) -> Fallible {
        MODE.parse_into(text, options)
    }

    fn step(&self, steps: i32, current: &Options, options: &mut Options) {
        let (modes, current) = (of(self.0), chosen(self.0, current).mode);
        let from = modes.iter().position(|info| info.mode == current).unwrap_or(0) as i32;
        options.set(&MODE, modes[(from + steps).rem_euclid(modes.len() as i32) as usize].mode);
    }

    fn describe(&self, options: &Options) -> Option<Description> {
        let info = chosen(self.0, options);
        Some(Description::new(info.mode, info.blurb))
    }
}

/// The choice of mode, and then the mode's own options.
pub fn options(info: &ModeInfo) -> Vec<&'static dyn AnyOption> {
    let mode: &dyn AnyOption = match info.kind {
        GameKind::Sense => &ModeOption(GameKind::Sense),
        GameKind::Wars => &ModeOption(GameKind::Wars),
    };
    [&[mode], info.options].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_mode_is_listed_once_and_by_its_own_game() {
        let mut listed: Vec<_> = all().map(|info| info.mode).collect();
        listed.sort();
        listed.push(Mode::Drawing);
        assert_eq!(listed, Mode::ALL);
        for &kind in GameKind::ALL {
            assert!(of(kind).iter().all(|info| info.kind == kind));
        }
    }
}
