//! Hoards, which bring the ships of a race together.
//!
//! One is announced to all, at a like distance from the captains. Its treasures then appear a few
//! at a time, so that whoever wants them has to stay, and hold the place against the others.

use super::tuning::{self, HoardTimes};
use crate::base::encoding::Field;
use crate::base::{Fields, Time};
use crate::wars::report::{self, Wait};
use crate::wars::rules::{Change, ModeContext, World};
use crate::wars::space::Place;
use crate::wars::tuning::SMALL_GAME;

#[derive(Debug, Default)]
pub struct Hoards {
    /// The beats since the hoard was announced or, with none, since the last one ended.
    beats: u32,
    hoard: Option<Hoard>,
}

#[derive(Debug)]
struct Hoard {
    place: Place,
    /// The treasures that have yet to appear.
    to_come: u32,
    cells: Vec<Place>,
}

impl Hoard {
    fn left(&self) -> u32 {
        self.to_come + self.cells.len() as u32
    }
}

impl Hoards {
    /// `hoard:BEATS`, and with a hoard `:PLACE:TO_COME` and the place of each treasure.
    pub fn record(&self) -> String {
        let mut record = format!("hoard:{}", self.beats);
        if let Some(Hoard { place, to_come, cells }) = &self.hoard {
            record += &format!(":{place}:{to_come}");
            record.extend(cells.iter().map(|cell| format!(":{cell}")));
        }
        record
    }

    pub fn from_fields(fields: &mut Fields) -> Option<Self> {
        let beats = fields.parse::<u16>()?.into();
        if fields.is_done() {
            return Some(Self { beats, hoard: None });
        }
        let (place, to_come) = (Place::from_fields(fields)?, fields.parse::<u8>()?.into());
        let cells = Vec::read(fields)?;
        Some(Self { beats, hoard: Some(Hoard { place, to_come, cells }) })
    }

    pub fn beat(&mut self, cx: &mut ModeContext) {
        let Some(times) = tuning::hoard_times(cx.world.options.pace) else { return };
        self.beats += 1;
        match &mut self.hoard {
            None if self.beats < times.rest => {}
            None => *self = Self { beats: 0, hoard: new_hoard(cx.world) },
            Some(hoard) if self.beats >= times.warning + times.life => {
                for &cell in &hoard.cells {
                    cx.set_treasure(cell, false);
                }
                *self = Self::default();
            }
            Some(hoard) if self.beats >= times.warning => {
                pour(hoard, self.beats - times.warning, times, cx);
            }
            Some(_) => {}
        }
        cx.changes.push(Change::Scores);
    }

    /// Says whether the treasure that has just been taken at `place` was in the hoard.
    pub fn take(&mut self, place: Place) -> bool {
        let Some(hoard) = self.hoard.as_mut().filter(|hoard| hoard.cells.contains(&place)) else {
            return false;
        };
        hoard.cells.retain(|&cell| cell != place);
        if hoard.left() == 0 {
            *self = Self::default();
        }
        true
    }

    pub fn report(&self, world: &World, now: Time) -> Option<report::Hoard<Wait>> {
        let (hoard, times) = (self.hoard.as_ref()?, tuning::hoard_times(world.options.pace)?);
        let beats_to_go = times.warning.saturating_sub(self.beats);
        let due = (beats_to_go > 0).then(|| world.wait_for_beats(beats_to_go, now));
        Some(report::Hoard { place: hoard.place, due, left: hoard.left() })
    }
}

/// Of some places near the ships, the one whose distances from them are nearest to the ideal.
/// It lies halfway between two equal groups, but does not follow one ship that has run away.
fn new_hoard(world: &mut World) -> Option<Hoard> {
    const TRIES: usize = 60;
    const AROUND: i32 = 30;
    const PULL_OF_THE_PACK: u32 = 150;
    let mut ships = world.players.places();
    world.rng.shuffle(&mut ships);
    ships.truncate(SMALL_GAME);
    let mut candidates = Vec::new();
    for _ in 0..TRIES {
        let ship = world.rng.choose(&ships)?;
        let east = world.rng.between(-AROUND, AROUND);
        candidates.push(ship.shifted(east, world.rng.between(-AROUND, AROUND)));
    }
    let unfairness = |place: &Place| -> u32 {
        let errors = ships.iter().map(|it| it.distance(*place).abs_diff(tuning::HOARD_DISTANCE));
        errors.map(|error| error * (error + PULL_OF_THE_PACK)).sum()
    };
    let open = candidates.into_iter().filter(|&place| world.universe.is_empty(place));
    let place = open.min_by_key(unfairness)?;
    Some(Hoard { place, to_come: tuning::hoard_size(world.players.len()), cells: Vec::new() })
}

/// A quarter of the treasures come at once, and the rest evenly.
fn pour(hoard: &mut Hoard, age: u32, times: HoardTimes, cx: &mut ModeContext) {
    let beats_left = (times.pouring + 1).saturating_sub(age).max(1);
    let count = hoard.to_come.div_ceil(if age == 0 { beats_left.min(4) } else { beats_left });
    let cells = hoard.place.within(tuning::HOARD_REACH);
    let mut empty: Vec<Place> = cells.filter(|&cell| cx.world.universe.is_empty(cell)).collect();
    cx.world.rng.shuffle(&mut empty);
    for &cell in empty.iter().take(count as usize) {
        hoard.to_come -= 1;
        hoard.cells.push(cell);
        cx.set_treasure(cell, true);
    }
}
