//! Space in two characters to a cell, for a terminal without pixels.

use super::figure::{Figure, Ship};
use super::projection::Projection;
use crate::term::palette::{GOLD, ICE, LAND, ORANGE, SUNLIGHT, VIOLET};
use crate::term::{Frame, Rect, Tone};
use crate::wars::{Flash, Heading, Place, Thing, Weapon};

const EXPLOSION_RADIUS: f32 = 4.0;
const RIPPLE_RADIUS: f32 = 2.0;

pub const fn of_thing(thing: Thing) -> (&'static str, Tone) {
    match thing {
        Thing::Star => ("* ", Tone::Of(SUNLIGHT)),
        Thing::Planet => ("()", Tone::Of(LAND)),
        Thing::BlackHole => ("@ ", Tone::Of(VIOLET)),
        Thing::Treasure => ("$ ", Tone::Of(GOLD)),
    }
}

/// In the order of the headings.
pub const TORPEDOES: [&str; 4] = ["^^", ">>", "vv", "<<"];

/// A ship's mark and arrow, on a patch of its colour.
pub fn draw_hull(frame: &mut Frame, cell: Rect, Ship { sighting, badge, is_struck, .. }: Ship) {
    let glyphs = match sighting.heading {
        Heading::North => format!("{}▲", badge.mark),
        Heading::East => format!("{}►", badge.mark),
        Heading::South => format!("{}▼", badge.mark),
        Heading::West => format!("◄{}", badge.mark),
    };
    frame.text(cell, &glyphs, if is_struck { Tone::Paper } else { badge.hull() });
}

fn ring(centre: Place, radius: i32) -> impl Iterator<Item = Place> {
    let offsets = (-radius..=radius).flat_map(move |x| (-radius..=radius).map(move |y| (x, y)));
    let is_on_it =
        move |&(x, y): &(i32, i32)| f64::from(x).hypot(y.into()).round() as i32 == radius;
    offsets.filter(is_on_it).map(move |(east, south)| centre.shifted(east, south))
}

pub fn draw(frame: &mut Frame, projection: Projection, place: Place, figure: Figure) {
    let mut put = |place, (glyphs, tone): (&str, Tone)| {
        projection.cell(place).into_iter().for_each(|cell| frame.text(cell, glyphs, tone));
    };
    let along = |heading: Heading, across, down| if heading.is_vertical() { down } else { across };
    match figure {
        Figure::Thing(thing) => put(place, of_thing(thing)),
        Figure::Beacon(badge) => put(place, ("()", badge.hull())),
        Figure::Zone(radius, livery) => {
            place.rim(radius).for_each(|place| put(place, ("·", Tone::Paint(livery))))
        }
        Figure::Route => put(place, ("•", Tone::Faint)),
        Figure::Aim(heading, livery, digit) => {
            let glyph = digit.map_or(along(heading, "╌", "╎").into(), String::from);
            put(place, (&glyph, Tone::Paint(livery)));
        }
        Figure::Pointer => put(place, ("[]", Tone::Faint)),
        Figure::Torpedo(shot, progress) => {
            let head = (TORPEDOES[shot.heading as usize], Tone::Alarm);
            put(place, if progress < 1.0 { head } else { ("··", Tone::Of(ORANGE)) });
        }
        Figure::Flash(Flash::Shot(shot), _) => {
            let look = match shot.weapon {
                Weapon::Phasor => (along(shot.heading, "══", "║ "), Tone::Of(ORANGE)),
                Weapon::Torpedo => (TORPEDOES[shot.heading as usize], Tone::Alarm),
            };
            shot.from.ahead(shot.heading, shot.cells).for_each(|place| put(place, look));
        }
        Figure::Flash(Flash::Warp(_), progress) => {
            let radius = (RIPPLE_RADIUS * (1.0 - progress)).ceil() as i32;
            ring(place, radius).for_each(|place| put(place, ("~", Tone::Of(VIOLET))));
        }
        Figure::Flash(Flash::Explosion(_), progress) => {
            let radius = (EXPLOSION_RADIUS * progress).round() as i32;
            ring(place, radius).for_each(|place| put(place, ("▓▓", Tone::Of(ORANGE))));
            ring(place, radius - 1).for_each(|place| put(place, ("░░", Tone::Alarm)));
        }
        Figure::Flash(Flash::Hit { .. }, _) => {}
        Figure::Ship(ship) => draw_ship(frame, projection, place, ship),
    }
}

/// Shields, or the charge for hyperspace, show in the columns on either side, where those are free.
fn draw_ship(frame: &mut Frame, projection: Projection, place: Place, ship: Ship) {
    let Some(cell) = projection.cell(place) else { return };
    draw_hull(frame, cell, ship);
    let sides = match (ship.sighting.charging, ship.sighting.shields_up) {
        (true, _) => ['~', '~'],
        (false, true) => ['[', ']'],
        (false, false) => return,
    };
    for ((east, x), glyph) in [(-1, cell.x - 1), (1, cell.right())].into_iter().zip(sides) {
        let side = Rect { x, width: 1, ..cell };
        if projection.cell(place.shifted(east, 0)).is_some() && frame.is_blank(side) {
            frame.fill_with(side, glyph, Tone::Of(ICE));
        }
    }
}
