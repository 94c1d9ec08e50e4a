//! Whether the fuel will reach a planet.

use super::model::Model;
use super::navigation::fuel_to_planet;
use super::protocol::Sighting;
use super::space::Place;

/// With no more than this to spare on the way to a planet, it is time to go there.
const LOW_MARGIN: u32 = 6;
/// Stars lengthen the way to a planet by less than this, unless they wall it in.
const LONGEST_DETOUR: u32 = 6;

pub enum Shortage {
    Low,
    Stranded,
}

/// A quick test, since a search for the way is too slow for every frame.
fn is_ample(fuel: u32, place: Place, model: &Model) -> bool {
    model.planets.iter().any(|planet| planet.distance(place) + LONGEST_DETOUR < fuel)
}

pub fn shortage(ship: Sighting, model: &Model) -> Option<Shortage> {
    let fuel = model.vitals.fuel;
    if is_ample(fuel.saturating_sub(LOW_MARGIN), ship.place, model) {
        return None;
    }
    match fuel_to_planet(model, ship.place, fuel) {
        None => Some(Shortage::Stranded),
        Some(needed) => (needed > 0 && fuel - needed <= LOW_MARGIN).then_some(Shortage::Low),
    }
}

/// Whether a planet is in reach from here, and would not be from so many cells further on.
pub fn strands(ship: Sighting, cells: u32, model: &Model) -> bool {
    let reaches =
        |place, fuel| is_ample(fuel, place, model) || fuel_to_planet(model, place, fuel).is_some();
    let fuel = model.vitals.fuel;
    let lands = ship.place.ahead(ship.heading, cells).any(|place| model.planets.contains(&place));
    let end = ship.place.ahead(ship.heading, cells).last().unwrap_or(ship.place);
    !lands && !reaches(end, fuel.saturating_sub(cells)) && reaches(ship.place, fuel)
}
