//! A moment of a fight, for the menu.

use super::badges::Badge;
use super::figure::{Figure, Ship};
use super::projection::{Projection, scale_for};
use super::space;
use crate::term::{Frame, Livery, Rect};
use crate::wars::{Flash, Heading, Place, Shot, Sighting, Thing, Weapon};

pub fn draw(frame: &mut Frame, area: Rect) {
    let at = |east, south| Place::default().shifted(5 + east, 5 + south);
    let ship = |place, heading, mark, livery| {
        let sighting = Sighting { place, heading, shields_up: false, charging: false };
        (place, Figure::Ship(Ship::at_rest(sighting, Badge { mark, livery })))
    };
    let shot = Shot { weapon: Weapon::Phasor, from: at(-2, 1), heading: Heading::East, cells: 3 };
    let figures = vec![
        ship(at(-2, 1), Heading::East, 'A', Livery::Blue),
        ship(at(2, 1), Heading::North, 'B', Livery::Pink),
        (shot.from, Figure::Flash(Flash::Shot(shot), 0.3)),
        (at(-1, -1), Figure::Thing(Thing::Star)),
        (at(1, -1), Figure::Thing(Thing::Planet)),
    ];
    let projection = Projection::new(area, at(0, 0), scale_for(area, (2, 1), frame.theme).min(3));
    frame.darkened(|frame| space::draw(frame, projection, figures, |_| {}));
}
