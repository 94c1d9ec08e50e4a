//! Hoards, which bring the ships of a race together.
//!
//! One is announced to all, at a like distance from the captains. Its treasures then appear a few
//! at a time, so that whoever wants them has to stay, and hold the place against the others.

use super::WarsReferee;
use super::players::PlayerId;
use crate::base::fields::Fields;
use crate::host::room::Room;
use crate::wars::chart::Thing;
use crate::wars::protocol::{Event, repeated};
use crate::wars::report::{self, Report};
use crate::wars::space::Place;
use crate::wars::tuning::{self, HoardTimes};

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
        let cells = repeated(fields, Place::from_fields)?;
        Some(Self { beats, hoard: Some(Hoard { place, to_come, cells }) })
    }
}

impl WarsReferee {
    /// Called on each beat.
    pub(super) fn advance_hoard(&mut self, room: &mut Room) {
        let (Some(times), Some(race)) = (tuning::hoard_times(self.pace), self.contest.race_mut())
        else {
            return;
        };
        let Hoards { beats, hoard } = std::mem::take(&mut race.hoards);
        let beats = beats + 1;
        let hoards = match hoard {
            None if beats < times.rest => Hoards { beats, hoard: None },
            None => Hoards { beats: 0, hoard: self.new_hoard() },
            Some(hoard) if beats >= times.notice + times.life => {
                for &cell in &hoard.cells {
                    self.set_treasure(cell, false, room);
                }
                Hoards::default()
            }
            Some(mut hoard) => {
                if beats >= times.notice {
                    self.pour(&mut hoard, beats - times.notice, times, room);
                }
                Hoards { beats, hoard: Some(hoard) }
            }
        };
        if let Some(race) = self.contest.race_mut() {
            race.hoards = hoards;
        }
        self.scores_changed(room);
    }

    /// Of some places near the ships, the one whose distances from them are nearest to the ideal.
    /// It lies halfway between two equal groups, but does not follow one ship that has run away.
    fn new_hoard(&mut self) -> Option<Hoard> {
        const TRIES: usize = 60;
        const AROUND: i32 = 30;
        const PULL_OF_THE_PACK: u32 = 150;
        let flying = self.players.iter().filter(|(_, player)| player.is_on_board);
        let mut ships: Vec<Place> = flying.map(|(_, player)| player.place).collect();
        self.rng.shuffle(&mut ships);
        ships.truncate(tuning::SMALL_GAME);
        let mut candidates = Vec::new();
        for _ in 0..TRIES {
            let ship = self.rng.choose(&ships)?;
            let east = self.rng.between(-AROUND, AROUND);
            candidates.push(ship.shifted(east, self.rng.between(-AROUND, AROUND)));
        }
        let unfairness = |place: &Place| -> u32 {
            let errors =
                ships.iter().map(|it| it.distance(*place).abs_diff(tuning::HOARD_DISTANCE));
            errors.map(|error| error * (error + PULL_OF_THE_PACK)).sum()
        };
        let open = candidates.into_iter().filter(|&place| self.universe.is_empty(place));
        let place = open.min_by_key(unfairness)?;
        Some(Hoard { place, to_come: tuning::hoard_size(self.players.len()), cells: Vec::new() })
    }

    /// A quarter of the treasures come at once, and the rest evenly.
    fn pour(&mut self, hoard: &mut Hoard, age: u32, times: HoardTimes, room: &mut Room) {
        let beats_left = (times.pouring + 1).saturating_sub(age).max(1);
        let count = hoard.to_come.div_ceil(if age == 0 { beats_left.min(4) } else { beats_left });
        let cells = hoard.place.within(tuning::HOARD_REACH);
        let mut empty: Vec<Place> = cells.filter(|&cell| self.universe.is_empty(cell)).collect();
        self.rng.shuffle(&mut empty);
        for &cell in empty.iter().take(count as usize) {
            hoard.to_come -= 1;
            hoard.cells.push(cell);
            self.set_treasure(cell, true, room);
        }
    }

    pub(super) fn set_treasure(&mut self, place: Place, is_there: bool, room: &mut Room) {
        self.universe.chart.set(place, is_there.then_some(Thing::Treasure));
        self.show_near(place, Event::Gold(place, is_there), room);
    }

    /// Says whether the treasure that this player has just taken was in the hoard.
    pub(super) fn take_from_hoard(&mut self, id: PlayerId, room: &mut Room) -> bool {
        let place = self.players[id].place;
        let Some(Hoards { beats, hoard: current }) =
            self.contest.race_mut().map(|it| &mut it.hoards)
        else {
            return false;
        };
        let Some(hoard) = current.as_mut().filter(|hoard| hoard.cells.contains(&place)) else {
            return false;
        };
        hoard.cells.retain(|&cell| cell != place);
        if hoard.left() == 0 {
            *current = None;
            *beats = 0;
        }
        self.scores_changed(room);
        true
    }

    pub(super) fn hoard_report(&self, room: &Room) -> Report {
        let hoard = self.contest.race().and_then(|race| {
            let (hoard, times) = (race.hoards.hoard.as_ref()?, tuning::hoard_times(self.pace)?);
            let beats_to_go = times.notice.saturating_sub(race.hoards.beats);
            let due = (beats_to_go > 0).then(|| self.wait_of(beats_to_go, room));
            Some(report::Hoard { place: hoard.place, due, left: hoard.left() })
        });
        Report::Hoard(hoard)
    }
}
