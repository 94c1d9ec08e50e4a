//! Colours as a terminal takes them, and the hues from which they are chosen.

use std::fmt;
use std::str::FromStr;

use crate::base::words;

words!(Depth { Mono = "mono", Sixteen = "16", Palette = "256", True = "true" });

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    /// In the terminal's palette.
    Index(u8),
    Rgb([u8; 3]),
}

impl Colour {
    /// `share` of the way to `other`. A palette has nothing between two colours.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let (Self::Rgb(from), Self::Rgb(to)) = (self, other) else { return self };
        let mix = |from: u8, to: u8| f32::from(from) + (f32::from(to) - f32::from(from)) * share;
        Self::Rgb([0, 1, 2].map(|part| (mix(from[part], to[part]) + 0.5) as u8))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Index(index) => write!(f, "{index}"),
            Self::Rgb([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}

impl FromStr for Colour {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.strip_prefix('#') {
            Some(digits) => u32::from_str_radix(digits, 16).map(rgb),
            None => text.parse().map(Self::Index),
        }
    }
}

const fn rgb(hex: u32) -> Colour {
    let [_, red, green, blue] = hex.to_be_bytes();
    Colour::Rgb([red, green, blue])
}

/// One colour at every depth. The nearest of 256 is often grey or garish, so each is chosen by eye.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hue {
    hex: u32,
    /// In the palette of 256: faint, half and whole.
    ramp: [u8; 3],
    /// In the palette of 16.
    basic: u8,
}

impl Hue {
    pub const fn new(hex: u32, index: u8, basic: u8) -> Self {
        Self { hex, ramp: [index; 3], basic }
    }

    /// With what stands in for it in the palette of 256, where it is blended.
    pub const fn fading(self, half: u8, faint: u8) -> Self {
        Self { ramp: [faint, half, self.ramp[2]], ..self }
    }

    pub const fn with_basic(self, basic: u8) -> Self {
        Self { basic, ..self }
    }

    pub const fn at(self, depth: Depth) -> Option<Colour> {
        match depth {
            Depth::Mono => None,
            Depth::Sixteen => Some(Colour::Index(self.basic)),
            Depth::Palette => Some(Colour::Index(self.ramp[2])),
            Depth::True => Some(rgb(self.hex)),
        }
    }

    /// What `beneath` becomes under this hue, with an opacity from 0 to 1.
    pub fn over(self, beneath: Option<Colour>, opacity: f32, depth: Depth) -> Option<Colour> {
        match (depth, opacity) {
            (Depth::True, ..1.0) => Some(beneath?.towards(rgb(self.hex), opacity.max(0.0))),
            (_, 0.8..) => self.at(depth),
            (Depth::Palette, 0.5..) => Some(Colour::Index(self.ramp[1])),
            (Depth::Palette, 0.25..) => Some(Colour::Index(self.ramp[0])),
            _ => beneath,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hue_is_mixed_in_true_colour_and_steps_down_its_ramp_in_a_palette() {
        let hue = Hue::new(0xff8000, 208, 3).fading(130, 52);
        let over = |beneath: &str, depth| {
            [0.1, 0.3, 0.5, 1.0]
                .map(|opacity| hue.over(beneath.parse().ok(), opacity, depth).unwrap().to_string())
        };
        assert_eq!(over("#000020", Depth::True), ["#1a0d1d", "#4d2616", "#804010", "#ff8000"]);
        assert_eq!(over("233", Depth::Palette), ["233", "52", "130", "208"]);
    }
}
