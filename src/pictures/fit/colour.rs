//! Colours, and how far apart they look.

use image::Rgba;

/// Colours nearer than this count as shades of one.
pub const ALIKE: f32 = 32.0;
/// Colours nearer than this differ only by compression.
pub const SAME: f32 = 3.0;
/// Finding the commonest colour compares each with each, so it looks at no more than this many.
const SAMPLES: usize = 200;

/// Red, green and blue, each from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour([f32; 3]);

impl Colour {
    pub const WHITE: Self = Self([255.0; 3]);

    pub fn of(&Rgba([red, green, blue, _]): &Rgba<u8>) -> Self {
        Self([red.into(), green.into(), blue.into()])
    }

    /// The largest difference in any channel, so that yellow is as far from white as black is.
    pub fn distance(self, other: Self) -> f32 {
        let ([r, g, b], [other_r, other_g, other_b]) = (self.0, other.0);
        (r - other_r).abs().max((g - other_g).abs()).max((b - other_b).abs())
    }

    /// With the channels weighted by how bright they look, so that a gleam on gold is near to gold.
    pub fn contrast(self, other: Self) -> f32 {
        let squared = |channel: usize| (self.0[channel] - other.0[channel]).powi(2);
        (0.3 * squared(0) + 0.59 * squared(1) + 0.11 * squared(2)).sqrt()
    }

    /// From 0 for black to 1 for white.
    pub fn lightness(self) -> f32 {
        self.0.iter().sum::<f32>() / (3.0 * 255.0)
    }

    /// The colour that is `share` of the way from this one to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            self.0[channel] + (other.0[channel] - self.0[channel]) * share
        }))
    }

    /// This colour, changed by as much as `to` differs from `from`.
    pub fn shifted(self, from: Self, to: Self) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] + to.0[channel] - from.0[channel]))
    }

    /// The share of `colours` that are within `tolerance` of this one.
    pub fn share_of(self, colours: &[Self], tolerance: f32) -> f32 {
        let near = colours.iter().filter(|other| self.distance(**other) <= tolerance).count();
        near as f32 / colours.len() as f32
    }
}

/// The colour that most of `colours` are like, with each one's share multiplied by its `weight`.
pub fn commonest(colours: &[Colour], weight: impl Fn(Colour) -> f32) -> Option<Colour> {
    let step = colours.len().div_ceil(SAMPLES).max(1);
    let mut samples: Vec<Colour> = colours.iter().copied().step_by(step).collect();
    let best = |colours: &[Colour], score: &dyn Fn(Colour) -> f32| {
        let scored = colours.iter().map(|&colour| (colour, score(colour)));
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(colour, _)| colour)
    };
    let roughly = best(&samples, &|colour| colour.share_of(&samples, ALIKE) * weight(colour))?;
    // Among its shades, a flat colour is to win over the blends at its edges.
    samples.retain(|colour| colour.distance(roughly) <= ALIKE);
    best(&samples, &|colour| colour.share_of(&samples, SAME))
}
