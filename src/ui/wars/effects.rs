//! What is seen only briefly in space: shots, jumps and explosions.

use std::time::Duration;

use super::looks::Look;
use super::projection::Projection;
use crate::base::Time;
use crate::term::Tone;
use crate::wars::{Flash, Model, Place, Shot, Weapon};

const EXPLOSION_RADIUS: u32 = 5;
const RIPPLE_RADIUS: u32 = 2;

/// One cell of an effect.
pub struct Spark {
    pub place: Place,
    pub look: Look,
    pub tone: Tone,
    /// It can do harm, so it is drawn over treasure too.
    pub is_shot: bool,
}

/// How long each of a flash's pictures is shown.
fn phase_time(model: &Model, flash: Flash) -> Duration {
    let phases = match flash {
        Flash::Shot(shot) if model.is_in_flight(shot) => 2,
        Flash::Shot(_) => 1,
        Flash::Hit { .. } => 4,
        Flash::Warp(_) => RIPPLE_RADIUS,
        Flash::Explosion(_) => EXPLOSION_RADIUS,
    };
    model.lifetime(flash) / phases
}

/// The flashes still to be seen, each with the number of the picture that it has come to.
pub fn phases(model: &Model, now: Time) -> impl Iterator<Item = (u32, Flash)> {
    let flashes = model.flashes_at(now);
    flashes.map(|(age, flash)| (age.div_duration_f64(phase_time(model, flash)) as u32, flash))
}

/// When a flash next looks different.
pub fn next_change(model: &Model, now: Time) -> Option<Time> {
    let waits = model.flashes_at(now).map(|(age, flash)| {
        let phase = phase_time(model, flash).as_micros();
        Duration::from_micros((phase - age.as_micros() % phase) as u64)
    });
    waits.min().map(|wait| now + wait)
}

/// The cells of every effect in view. Shots come last, so that they end up on top.
pub fn sparks(model: &Model, projection: Projection, now: Time) -> Vec<Spark> {
    let mut sparks = Vec::new();
    for (phase, flash) in phases(model, now) {
        let radius = phase as i32;
        match flash {
            Flash::Shot(shot) => add_shot(&mut sparks, shot, phase > 0),
            Flash::Warp(place) => {
                let radius = RIPPLE_RADIUS as i32 - radius;
                add_ring(&mut sparks, place, radius, Look::RIPPLE, Tone::BlackHole);
            }
            Flash::Explosion(place) => {
                let tone = if radius < 2 { Tone::Treasure } else { Tone::Beam };
                add_ring(&mut sparks, place, radius, Look::FIREBALL, tone);
                add_ring(&mut sparks, place, radius - 1, Look::EMBERS, Tone::Threat);
            }
            Flash::Hit { .. } => {}
        }
    }
    sparks.retain(|spark| {
        projection.cell(spark.place).is_some() && !model.chart.is_solid(spark.place)
    });
    sparks.sort_by_key(|spark| spark.is_shot);
    sparks
}

fn add_shot(sparks: &mut Vec<Spark>, shot: Shot, is_trail: bool) {
    let (look, tone) = match shot.weapon {
        Weapon::Phasor => (Look::of_beam(shot.heading), Tone::Beam),
        Weapon::Torpedo if is_trail => (Look::TRAIL, Tone::Beam),
        Weapon::Torpedo => (Look::of_torpedo(shot.heading), Tone::Threat),
    };
    for place in shot.from.ahead(shot.heading, shot.cells) {
        sparks.push(Spark { place, look, tone, is_shot: !is_trail });
    }
}

fn add_ring(sparks: &mut Vec<Spark>, centre: Place, radius: i32, look: Look, tone: Tone) {
    for east in -radius..=radius {
        for south in -radius..=radius {
            if f64::from(east).hypot(south.into()).round() as i32 == radius {
                let place = centre.shifted(east, south);
                sparks.push(Spark { place, look, tone, is_shot: false });
            }
        }
    }
}
