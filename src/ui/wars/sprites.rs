//! Space in pixels. The solid middle of each thing is its cell, and only light spills over.

use super::figure::{Figure, Ship};
use super::projection::Projection;
use super::{effects, glyphs};
use crate::base::{GameRng, Square};
use crate::term::palette::{self, BLACK, FLAME, GOLD, ICE, LAND, ORANGE, SEA, VIOLET, WHITE};
use crate::term::pixels::{Point, Sprite, length};
use crate::term::{Depth, Frame, Hue, Pixels, Rect, Tone};
use crate::wars::{Flash, Heading, Place, Thing};

/// Every other sector is a little lighter.
const SECTOR: Hue = Hue::new(0x0d1122, 233, 0);

// Each has a sprite for cells of 2, 3 and 4 pixels. A ship of 2 is too small to point.

/// `W` is white heat, `O` fire, `r` a flame and `:` its glow.
const STARS: [Sprite; 3] = [
    &[".rr.", "rWOr", "rOWr", ".rr."],
    &[".:r:.", ":OWO:", "rWWWr", ":OWO:", ".:r:."],
    &[".:r.:.", ":rOOr:", ".OWWOr", "rOWWO.", ":rOOr:", ".:.r:."],
];
/// `V` is the bright part of the whirl, `v` the rest and `:` its haze.
const BLACK_HOLES: [Sprite; 3] = [
    &[":Vv:", "v##V", "V##v", ":vV:"],
    &[":VVv:", "v###V", "V###V", "V###v", ":vVV:"],
    &[".:VVv.", "vV##V:", "V####V", "V####V", ":V##Vv", ".vVV:."],
];
/// Facing north. `#` is the hull, `-` its shaded parts and `o` the cockpit.
const SHIPS: [Sprite; 3] = [
    &[],
    &["..#..", ".#o#.", ".#o#.", "#####", "#.-.#"],
    &["..##..", "..oo..", ".#oo#.", ".####.", "######", "#.--.#"],
];

/// The sprite for a scale, and its zoom.
fn pick(sprites: [Sprite; 3], scale: i32) -> (Sprite, i32) {
    match scale {
        2..=4 => (sprites[scale as usize - 2], 1),
        _ => (sprites[1], scale / 3),
    }
}

pub fn draw_sectors(frame: &mut Frame, projection: Projection) {
    let mut pixels = Pixels::new(frame, projection.area);
    let side = Square::SIDE as i32;
    for (east, south) in (-4..=4).flat_map(|east| (-4..=4).map(move |south| (east, south))) {
        let sector = projection.centre.sector().shifted(east, south);
        if (sector.column() + sector.row()) % 2 == 0 {
            let corner = projection.pixels(Place::new(sector, Square::at(0, 0)));
            let span = side * projection.scale;
            pixels.cover(Rect { width: span, height: span, ..corner }, SECTOR);
        }
    }
}

pub fn draw(frame: &mut Frame, projection: Projection, figures: &[(Place, Figure)]) {
    for &(place, figure) in figures {
        draw_figure(&mut Pixels::new(frame, projection.area), projection, place, figure);
    }
    // Light would wipe out a character, so those come after all of it.
    for &(place, figure) in figures {
        if let (Figure::Flash(Flash::Shot(shot), _), 2) = (figure, projection.scale) {
            let line = if shot.heading.is_vertical() { "▕▏" } else { "━━" };
            let cells =
                shot.from.ahead(shot.heading, shot.cells).filter_map(|it| projection.cell(it));
            cells.for_each(|cell| frame.text(cell, line, Tone::Strong));
        }
        let Some(cell) = projection.cell(place) else { continue };
        let middle = projection.character(place);
        match figure {
            Figure::Thing(Thing::Treasure) if projection.scale == 2 => {
                frame.text(cell, "$", Tone::Of(GOLD))
            }
            Figure::Thing(Thing::Treasure) => frame.text(middle, "$", Tone::Hot),
            Figure::Aim(_, livery, Some(digit)) => {
                frame.fill_with(middle, digit, Tone::Paint(livery))
            }
            Figure::Torpedo(shot, ..1.0) if projection.scale == 2 => {
                frame.text(cell, glyphs::TORPEDOES[shot.heading as usize], Tone::Danger)
            }
            Figure::Ship(ship) if projection.scale == 2 => glyphs::draw_hull(frame, cell, ship),
            _ => {}
        }
    }
}

fn draw_figure(pixels: &mut Pixels, projection: Projection, place: Place, figure: Figure) {
    let (scale, centre) = (projection.scale, projection.point(place));
    let dot = |place| {
        let side = 2 - scale % 2;
        projection.pixels(place).centred(side.min(scale - 1), side.min(scale - 1))
    };
    match figure {
        Figure::Thing(Thing::Star) => draw_star(pixels, centre, scale, place),
        Figure::Thing(Thing::Planet) => draw_planet(pixels, centre, scale, place),
        Figure::Thing(Thing::BlackHole) => {
            let (sprite, zoom) = pick(BLACK_HOLES, scale);
            pixels.sprite(centre, sprite, (zoom, 0), |part| match part {
                b'#' => Some((BLACK, 1.0)),
                b'V' => Some((VIOLET, 1.0)),
                b'v' => Some((VIOLET, 0.6)),
                b':' => Some((VIOLET, 0.25)),
                _ => None,
            });
        }
        Figure::Thing(Thing::Treasure) if scale > 2 => {
            // The coin is drawn round its sign, which has to be on a whole row.
            let sign = projection.character(place);
            let (x, y) = (sign.x - projection.area.x, 2 * (sign.y - projection.area.y));
            pixels.fill(Rect::new(x - 1, y, 3, 2), GOLD, if scale == 3 { 0.4 } else { 1.0 });
            // At a scale of 3 that would join the coins of a hoard into one lump.
            pixels.fill(Rect::new(x, y - 1, 1, 4), GOLD, if scale == 3 { 0.0 } else { 0.7 });
        }
        Figure::Thing(Thing::Treasure) | Figure::Aim(_, _, Some(_)) => {}
        Figure::Beacon(badge) => {
            let (radius, hue) = (planet_radius(scale), badge.livery.hue());
            pixels.disc(centre, radius, BLACK, |_| 1.0);
            pixels.disc(centre, radius, hue, daylight);
            if scale > 2 {
                pixels.disc(centre, 0.3 * scale as f32 + 0.2, WHITE, |_| 0.9);
                pixels.ring(centre, radius + 2.0, hue, 0.5);
            }
        }
        Figure::Zone(radius, livery) => {
            if pixels.depth() == Depth::True {
                place
                    .within(radius)
                    .for_each(|it| pixels.fill(projection.pixels(it), livery.hue(), 0.09));
            }
            place.rim(radius).for_each(|place| pixels.fill(dot(place), livery.hue(), 0.35));
        }
        Figure::Route => pixels.fill(dot(place), WHITE, 0.35),
        Figure::Aim(_, livery, None) => pixels.fill(dot(place), livery.hue(), 0.3),
        Figure::Pointer => pixels.fill(projection.pixels(place), WHITE, 0.25),
        Figure::Ship(ship) => draw_ship(pixels, projection, place, ship),
        Figure::Flash(flash, progress) => effects::draw(pixels, projection, flash, progress),
        Figure::Torpedo(shot, progress) => {
            effects::draw_torpedo(pixels, projection, shot, progress)
        }
    }
}

fn draw_star(pixels: &mut Pixels, centre: Point, scale: i32, place: Place) {
    let (sprite, zoom) = pick(STARS, scale);
    pixels.sprite(centre, sprite, (zoom, place.index() % 2), |part| match part {
        b'W' => Some((palette::SUNLIGHT, 1.0)),
        b'O' if scale == 2 => Some((palette::PEACH, 1.0)),
        b'O' => Some((FLAME, 1.0)),
        b'r' => Some((FLAME, if scale == 2 { 0.26 } else { 0.4 })),
        b':' => Some((FLAME, 0.14)),
        _ => None,
    });
}

fn planet_radius(scale: i32) -> f32 {
    0.55 * scale as f32 + 0.9
}

/// The light on a globe, which comes from the upper left.
fn daylight((x, y): Point) -> f32 {
    (1.25 - 0.42 * length((x + 0.6, y + 0.6))).min(1.0)
}

fn draw_planet(pixels: &mut Pixels, centre: Point, scale: i32, place: Place) {
    let mut rng = GameRng::new(place.index() as u64);
    let mut anywhere = || rng.between(-70, 70) as f32 / 100.0;
    let continents = [(); 2].map(|()| (anywhere(), anywhere()));
    let is_land = |(x, y): Point| continents.iter().any(|it| length((x - it.0, y - it.1)) < 0.5);
    let radius = planet_radius(scale);
    pixels.disc(centre, radius, BLACK, |_| 1.0);
    pixels.disc(centre, radius, SEA, |at| if is_land(at) { 0.0 } else { daylight(at) });
    pixels.disc(centre, radius, LAND, |at| if is_land(at) { daylight(at) } else { 0.0 });
}

fn draw_ship(pixels: &mut Pixels, projection: Projection, place: Place, ship: Ship) {
    let Ship { sighting, badge, life, is_struck, lag, thrust } = ship;
    let (scale, hue) = (projection.scale as f32, badge.livery.hue());
    let centre = projection.lagging(lag).point(place);
    if thrust > 0.0 {
        let trail = effects::Streak {
            from: centre,
            heading: sighting.heading,
            length: -scale * (0.8 + 2.2 * thrust),
        };
        trail.draw(pixels, projection.core(), ORANGE, |share| 1.15 * thrust.sqrt() * (1.0 - share));
    }
    if sighting.charging {
        pixels.glow(centre, 2.2 * scale, VIOLET, 1.0);
    }
    if sighting.shields_up {
        pixels.disc(centre, scale + 1.4, ICE, |_| 0.18);
        pixels.ring(centre, scale + 1.4, ICE, 0.75);
    }
    let (sprite, zoom) = pick(SHIPS, projection.scale);
    let placing = (zoom, sighting.heading as usize);
    pixels.sprite(centre, sprite, placing, |part| match part {
        b'#' | b'o' => Some((hue, 1.0)),
        b'-' => Some((hue, 0.55)),
        _ => None,
    });
    let is_white = |part| part == b'o' || (is_struck && part == b'#');
    pixels.sprite(centre, sprite, placing, |part| is_white(part).then_some((WHITE, 0.8)));
    if life < 1.0 && !sprite.is_empty() {
        let width = 2 * projection.scale + projection.scale % 2;
        let left = (centre.0 - width as f32 / 2.0).round() as i32;
        // It keeps out of the way that the ship fires, as the name does.
        let side = if sighting.heading == Heading::North { 1.0 } else { -1.0 };
        let top = (centre.1 + side * (scale + 1.2)).floor() as i32;
        pixels.fill(Rect::new(left, top, width, 1), WHITE, 0.25);
        pixels.fill(Rect::new(left, top, (life * width as f32).ceil() as i32, 1), hue, 1.0);
    }
}
