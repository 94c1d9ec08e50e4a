//! The board: what is where, and a new one for each round.

use std::collections::VecDeque;

use super::players::PlayerId;
use crate::base::GameRng;
use crate::wars::chart::{Chart, Thing};
use crate::wars::protocol::{Occupant, SectorView};
use crate::wars::space::{Place, Sector};
use crate::wars::tuning;

pub struct Universe {
    pub chart: Chart,
    /// Whose ship is in each cell.
    ships: Vec<Option<PlayerId>>,
    /// The number of ships in each sector.
    pub census: [u8; Sector::COUNT],
}

impl Universe {
    pub fn new(chart: Chart) -> Self {
        Self { chart, ships: vec![None; Place::COUNT], census: [0; Sector::COUNT] }
    }

    /// Stars, black holes and planets at random. Some cells may be out of reach of every planet.
    pub fn with_solid_things(rng: &mut GameRng) -> Self {
        let mut universe = Self::new(Chart::default());
        universe.scatter(Thing::Star, tuning::STARS, rng);
        universe.scatter(Thing::BlackHole, tuning::BLACK_HOLES, rng);
        universe.scatter(Thing::Planet, tuning::PLANETS, rng);
        universe
    }

    pub fn with_treasure(rng: &mut GameRng) -> Self {
        let mut universe = Self::with_solid_things(rng);
        universe.bring_planets_in_reach();
        universe.scatter(Thing::Treasure, tuning::TREASURES, rng);
        universe
    }

    fn scatter(&mut self, thing: Thing, count: usize, rng: &mut GameRng) {
        for _ in 0..count {
            self.chart.set(self.random_empty(rng), Some(thing));
        }
    }

    /// Adds planets where there is none within reach, and fills walled-in cells with stars.
    pub fn bring_planets_in_reach(&mut self) {
        const UNREACHABLE: u32 = u32::MAX;
        let mut distances = vec![UNREACHABLE; Place::COUNT];
        self.spread(self.chart.places_of(Thing::Planet), &mut distances);
        for place in Place::all() {
            if self.chart.is_solid(place) {
                continue;
            }
            let distance = distances[place.index()];
            if distance == UNREACHABLE {
                self.chart.set(place, Some(Thing::Star));
            } else if distance > tuning::FURTHEST_PLANET {
                self.chart.set(place, Some(Thing::Planet));
                self.spread(vec![place], &mut distances);
            }
        }
    }

    /// Lowers `distances` to the fuel that it takes to reach one of `planets`.
    fn spread(&self, planets: Vec<Place>, distances: &mut [u32]) {
        for planet in &planets {
            distances[planet.index()] = 0;
        }
        let mut frontier = VecDeque::from(planets);
        while let Some(place) = frontier.pop_front() {
            let distance = distances[place.index()] + 1;
            for next in place.neighbours() {
                if !self.chart.is_solid(next) && distance < distances[next.index()] {
                    distances[next.index()] = distance;
                    frontier.push_back(next);
                }
            }
        }
    }

    pub fn ship_at(&self, place: Place) -> Option<PlayerId> {
        self.ships[place.index()]
    }

    pub fn is_empty(&self, place: Place) -> bool {
        self.ship_at(place).is_none() && self.chart.at(place).is_none()
    }

    pub fn stops_shots(&self, place: Place) -> bool {
        self.ship_at(place).is_some() || self.chart.is_solid(place)
    }

    pub fn put_ship(&mut self, player: PlayerId, place: Place) {
        assert!(self.ship_at(place).is_none(), "a cell holds one ship");
        self.ships[place.index()] = Some(player);
        self.census[place.sector().index()] += 1;
    }

    pub fn remove_ship(&mut self, place: Place) {
        if self.ships[place.index()].take().is_some() {
            self.census[place.sector().index()] -= 1;
        }
    }

    /// Tries random cells until one fits. Even a full host leaves thousands of cells empty.
    pub fn random_where(&self, rng: &mut GameRng, fits: impl Fn(Place) -> bool) -> Place {
        loop {
            let place = Place::random(rng);
            if fits(place) {
                return place;
            }
        }
    }

    pub fn random_empty(&self, rng: &mut GameRng) -> Place {
        self.random_where(rng, |place| self.is_empty(place))
    }

    /// `wanted` if a ship can rest there, or else an empty cell beside it, or else any empty cell.
    pub fn resting_place_near(&self, wanted: Place, rng: &mut GameRng) -> Place {
        let is_planet = self.chart.at(wanted) == Some(Thing::Planet);
        if self.is_empty(wanted) || (is_planet && self.ship_at(wanted).is_none()) {
            return wanted;
        }
        let beside = wanted.neighbours().find(|&place| self.is_empty(place));
        beside.unwrap_or_else(|| self.random_empty(rng))
    }

    pub fn view(&self, sector: Sector) -> SectorView {
        let occupant = |place| match self.ship_at(place) {
            Some(_) => Some(Occupant::Ship),
            None => self.chart.at(place).map(Occupant::Thing),
        };
        let cells =
            Place::all_in(sector).filter_map(|place| Some((place.cell(), occupant(place)?)));
        SectorView { sector, cells: cells.collect() }
    }
}
