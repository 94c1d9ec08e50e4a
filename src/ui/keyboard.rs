//! The keyboard layouts that the settings offer. Each puts the controls in the same places.

use crate::base::words;

words!(Keyboard { Qwerty = "qwerty", Azerty = "azerty", Qwertz = "qwertz", Dvorak = "dvorak" });

impl Keyboard {
    pub const fn title(self) -> &'static str {
        match self {
            Self::Qwerty => "QWERTY",
            Self::Azerty => "AZERTY",
            Self::Qwertz => "QWERTZ",
            Self::Dvorak => "Dvorak",
        }
    }

    /// The left side's keys, in the order of the controls.
    pub const fn left_keys(self) -> &'static str {
        match self {
            Self::Qwerty => "wasdfgercxqz",
            Self::Azerty => "zqsdfgercxaw",
            Self::Qwertz => "wasdfgercxqy",
            Self::Dvorak => ",aoeui.pjq';",
        }
    }

    /// The right side's keys, from the phasor on. Where the key in the usual place is reserved, as
    /// `:`, `n` and `t` are, one beside it is used.
    pub const fn right_keys(self) -> &'static str {
        match self {
            Self::Qwerty => "./,poilk",
            Self::Azerty => ";!,poilk",
            Self::Qwertz => ".-,poilk",
            Self::Dvorak => "vzwlrcsh",
        }
    }

    /// What the keys for 1, 2 and 3 type without Shift.
    pub const fn unshifted_digits(self) -> [char; 3] {
        match self {
            Self::Azerty => ['&', 'é', '"'],
            Self::Qwerty | Self::Qwertz | Self::Dvorak => ['1', '2', '3'],
        }
    }
}
