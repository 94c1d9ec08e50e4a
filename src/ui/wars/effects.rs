//! What is seen only briefly, in pixels: beams, torpedoes, hits, jumps and explosions.

use super::projection::{Projection, SMALLEST_SCALE};
use crate::base::GameRng;
use crate::term::palette::{FLAME, GOLD, ICE, ORANGE, RED, SUNLIGHT, VIOLET, WHITE};
use crate::term::pixels::Point;
use crate::term::{Hue, Pixels, Rect};
use crate::wars::{Flash, Heading, Shot, Weapon};

const SPARKS: u32 = 36;

/// A straight band of pixels.
pub struct Streak {
    pub from: Point,
    pub heading: Heading,
    /// If it is negative, the band goes backwards.
    pub length: f32,
}

impl Streak {
    /// `opacity` is given the share of the length at which a pixel lies.
    pub fn draw(&self, pixels: &mut Pixels, width: i32, hue: Hue, opacity: impl Fn(f32) -> f32) {
        let (east, south) = self.heading.offset();
        let steps = self.length.abs().round();
        for step in 0..steps as i32 {
            let along = (step as f32 + 0.5) * self.length.signum();
            let (x, y) = (self.from.0 + east as f32 * along, self.from.1 + south as f32 * along);
            let (across, down) = if east == 0 { (width, 1) } else { (1, width) };
            let corner = |middle: f32, side: i32| (middle - side as f32 / 2.0).round() as i32;
            let slice = Rect::new(corner(x, across), corner(y, down), across, down);
            pixels.fill(slice, hue, opacity(step as f32 / steps));
        }
    }
}

/// `progress` is how much of its time is over, from 0 to 1.
pub fn draw(pixels: &mut Pixels, projection: Projection, flash: Flash, progress: f32) {
    let (scale, left) = (projection.scale as f32, 1.0 - progress);
    match flash {
        Flash::Shot(Shot { weapon, from, heading, cells, .. }) => {
            let hue = if weapon == Weapon::Phasor { ICE } else { RED };
            let beam = Streak {
                from: projection.point(from),
                heading,
                length: scale * (cells as f32 + 0.5),
            };
            if projection.scale == SMALLEST_SCALE {
                // Its core is a line of characters, which is thinner than a pixel.
                return beam.draw(pixels, 2, hue, |_| 0.45);
            }
            beam.draw(pixels, projection.core() + 2, hue, |_| 0.15 + 0.2 * left);
            beam.draw(pixels, projection.core(), hue, |_| 1.0);
            beam.draw(pixels, projection.core(), WHITE, |_| left);
        }
        Flash::Hit { place, damage } => {
            let hue = if damage == 0 { ICE } else { SUNLIGHT };
            pixels.glow(projection.point(place), scale * (1.3 + 0.6 * progress), hue, 1.3 * left);
        }
        Flash::Warp(place) => {
            pixels.glow(projection.point(place), 1.5 * scale, VIOLET, left);
            pixels.ring(projection.point(place), 1.0 + 2.5 * scale * left, VIOLET, 0.9);
        }
        Flash::Explosion(place) => {
            let (centre, grown) = (projection.point(place), 1.0 - left * left);
            pixels.glow(centre, scale * (1.5 + 2.0 * grown), FLAME, 1.7 * left);
            pixels.glow(centre, scale * (1.0 + 1.0 * grown), GOLD, 1.9 * left);
            pixels.glow(centre, scale * 1.2, WHITE, 2.4 * left - 0.6);
            let mut rng = GameRng::new(place.index() as u64);
            for hue in [GOLD, ORANGE, FLAME].into_iter().cycle().take(SPARKS as usize) {
                let (sine, cosine) = (rng.between(0, 359) as f32).to_radians().sin_cos();
                let flown = scale * grown * rng.between(15, 42) as f32 / 10.0;
                let (x, y) = (centre.0 + cosine * flown, centre.1 + sine * flown);
                pixels.blend(x.floor() as i32, y.floor() as i32, hue, 1.5 * left);
            }
        }
    }
}

/// It crosses its cell as `progress` goes from 0 to 1, and leaves smoke that is gone at 2.
pub fn draw_torpedo(pixels: &mut Pixels, projection: Projection, shot: Shot, progress: f32) {
    let (scale, (east, south)) = (projection.scale as f32, shot.heading.offset());
    // It is never seen short of the cell that it is in.
    let short =
        if projection.scale == SMALLEST_SCALE { 0.0 } else { (0.4 - 0.8 * progress).max(-0.4) };
    let lag = (-east as f32 * short, -south as f32 * short);
    let head = projection
        .lagging(lag)
        .point(shot.from.ahead(shot.heading, shot.cells).last().unwrap_or(shot.from));
    let smoke = Streak { from: head, heading: shot.heading, length: -1.5 * scale };
    smoke.draw(pixels, projection.core(), RED, |share| {
        (0.9 - 0.35 * progress) * (1.0 - 0.6 * share)
    });
    if progress < 1.0 {
        pixels.glow(head, 0.5 * scale + 1.2, RED, 2.0);
        let tip = Streak { from: head, heading: shot.heading, length: 0.5 * scale };
        tip.draw(pixels, projection.core(), WHITE, |_| 1.0);
    }
}
