//! Every hue: those of a dark page and a light one, the players', and those that never change.

use super::colour::Hue;

/// The hues of a page, from the ground up.
pub struct Palette {
    pub ground: Hue,
    pub panel: Hue,
    pub button: Hue,
    pub selection: Hue,
    pub rule: Hue,
    pub faint: Hue,
    pub text: Hue,
    pub strong: Hue,
    pub accent: Hue,
    pub caution: Hue,
    pub alarm: Hue,
}

pub const DARK: Palette = Palette {
    ground: Hue::new(0x0e111e, 233, 0),
    panel: Hue::new(0x181c30, 235, 0),
    button: Hue::new(0x2a3152, 238, 4),
    selection: Hue::new(0x3f4c86, 60, 4),
    rule: Hue::new(0x3a4162, 239, 8),
    faint: Hue::new(0x8a92b2, 246, 8),
    text: Hue::new(0xd0d6e8, 252, 7),
    strong: Hue::new(0xf6f8ff, 231, 15),
    accent: ORANGE,
    caution: GOLD,
    alarm: RED,
};

pub const LIGHT: Palette = Palette {
    ground: Hue::new(0xdde1ec, 253, 7),
    panel: Hue::new(0xf0f2f8, 255, 7),
    button: Hue::new(0xc0c8e0, 251, 15),
    selection: Hue::new(0xa6b5ea, 147, 14),
    rule: Hue::new(0xaab1c8, 248, 8),
    faint: Hue::new(0x565e7c, 240, 8),
    text: Hue::new(0x242941, 235, 0),
    strong: Hue::new(0x0b0e1c, 16, 0),
    accent: Hue::new(0xa84a00, 130, 1),
    caution: Hue::new(0x7d5c00, 94, 1),
    alarm: Hue::new(0xb81c2c, 124, 1),
};

pub const BLACK: Hue = Hue::new(0x000000, 16, 0);
pub const WHITE: Hue = Hue::new(0xffffff, 231, 15).fading(251, 242);
pub const ORANGE: Hue = Hue::new(0xff9a2e, 208, 3).fading(130, 94);
pub const GOLD: Hue = Hue::new(0xffd43b, 220, 11).fading(178, 58);
pub const RED: Hue = Hue::new(0xff5c62, 203, 9).fading(124, 52);
pub const CRIMSON: Hue = Hue::new(0xb3202f, 124, 1).fading(88, 52);

pub const PAPER: Hue = Hue::new(0xfaf5e6, 231, 15);
pub const SHADED_PAPER: Hue = Hue::new(0xe6dfca, 254, 7);
pub const INK: Hue = Hue::new(0x15151c, 16, 0);
pub const PENCIL: Hue = Hue::new(0x77736a, 243, 0);
pub const RUST: Hue = Hue::new(0xd45500, 166, 1);
pub const PEACH: Hue = Hue::new(0xffc36e, 215, 11);
/// A square that nobody has seen.
pub const SLATE: Hue = Hue::new(0x56659f, 60, 4);
pub const SHADED_SLATE: Hue = Hue::new(0x4d5b92, 60, 4);
pub const DEEP_SLATE: Hue = Hue::new(0x1b2140, 236, 0).fading(238, 240);
pub const PALE_SLATE: Hue = Hue::new(0xb4bfe8, 153, 6).fading(146, 103);

pub const VOID: Hue = Hue::new(0x070912, 232, 0);
pub const FLAME: Hue = Hue::new(0xff6a1e, 202, 9).fading(124, 52);
pub const SUNLIGHT: Hue = Hue::new(0xffd9a0, 223, 7).fading(215, 130);
pub const SEA: Hue = Hue::new(0x2f9bff, 33, 12).fading(25, 17);
pub const LAND: Hue = Hue::new(0x4fdc8a, 78, 10).fading(29, 22);
pub const VIOLET: Hue = Hue::new(0xa463f2, 135, 13).fading(91, 53);
pub const ICE: Hue = Hue::new(0x8fdcff, 117, 14).fading(67, 24);
pub const RADAR: Hue = Hue::new(0x2a3866, 238, 0).fading(237, 236);

/// The colour of a player or a team.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Livery {
    Blue,
    Pink,
    Green,
    Violet,
    Teal,
    Lemon,
    Red,
    White,
}

impl Livery {
    pub const ALL: [Self; 8] = [
        Self::Blue,
        Self::Pink,
        Self::Green,
        Self::Violet,
        Self::Teal,
        Self::Lemon,
        Self::Red,
        Self::White,
    ];

    /// Light enough to show in space, and to carry black letters.
    pub const fn hue(self) -> Hue {
        match self {
            Self::Blue => Hue::new(0x55b9ff, 75, 12).fading(31, 24),
            Self::Pink => Hue::new(0xff7ac0, 212, 13).fading(132, 89),
            Self::Green => Hue::new(0x86ea6c, 119, 10).fading(71, 22),
            Self::Violet => Hue::new(0xbc94ff, 141, 5).fading(97, 54),
            Self::Teal => Hue::new(0x3fe0cf, 86, 14).fading(37, 23),
            Self::Red => RED,
            Self::Lemon => Hue::new(0xf1ea72, 228, 11).fading(143, 58),
            Self::White => Hue::new(0xe4e8f5, 255, 15).fading(247, 240),
        }
    }

    /// For words on a light page.
    pub const fn dark_hue(self) -> Hue {
        match self {
            Self::Blue => Hue::new(0x0b62b8, 25, 4),
            Self::Pink => Hue::new(0xb81f72, 125, 5),
            Self::Green => Hue::new(0x23741a, 28, 2),
            Self::Violet => Hue::new(0x6a38c2, 55, 5),
            Self::Teal => Hue::new(0x00726b, 30, 6),
            Self::Red => LIGHT.alarm,
            Self::Lemon => Hue::new(0x6f6600, 58, 0),
            Self::White => Hue::new(0x464c63, 239, 0),
        }
    }
}
