//! The map with its sectors named, and one sector close up.

use super::figure::{Figure, Ship};
use super::map::Map;
use super::projection::{Projection, SMALLEST_SCALE};
use super::scene::{DrawContext, Target};
use super::space;
use crate::base::{PersonId, Square, counted};
use crate::term::Livery;
use crate::term::{Frame, Key, Rect, Spot, Tone};
use crate::wars::{Occupant, Place, Sector, Thing};

/// The width of the row numbers, with a space after them.
const MARGIN: i32 = 3;
const MAP_COLUMNS: i32 = MARGIN + 2 * Sector::SIDE as i32;
const MAP_ROWS: i32 = 1 + Sector::SIDE as i32;

const LEGEND: [(Thing, &str); 4] = [
    (Thing::Planet, "planet"),
    (Thing::Treasure, "treasure"),
    (Thing::Star, "star"),
    (Thing::BlackHole, "black hole"),
];

#[derive(Clone, Copy)]
pub enum Purpose {
    Inspecting(Sector),
    /// A click sets this person's course.
    Course(PersonId),
}

/// Writes letters along the top of `area` and numbers down its side. Gives the rest.
fn draw_axes(frame: &mut Frame, area: Rect, side: i32) -> Rect {
    frame.fill(area, Tone::Space);
    for (index, letter) in (0..side).zip('A'..) {
        frame.fill_with(area.part(MARGIN + 2 * index, 0, 1, 1), letter, Tone::Faint);
        frame.text(area.row(1 + index), &format!("{:>2}", index + 1), Tone::Faint);
    }
    area.part(MARGIN, 1, 2 * side, side)
}

/// Draws the map in the middle of `area`, with brackets round the sector that is pointed at.
pub fn draw_map(frame: &mut Frame, area: Rect, context: DrawContext, purpose: Purpose) {
    frame.darkened(|frame| draw_dark_map(frame, area, context, purpose));
}

fn draw_dark_map(frame: &mut Frame, area: Rect, context: DrawContext, purpose: Purpose) {
    frame.fill(area, Tone::Space);
    frame.spot(area, Spot::Margin);
    let map =
        Map::of_sectors(draw_axes(frame, area.centred(MAP_COLUMNS, MAP_ROWS), Sector::SIDE as i32));
    let (map, cursor) = match purpose {
        Purpose::Inspecting(sector) => (map, Some(sector)),
        Purpose::Course(person) => (map.owned_by(person), None),
    };
    map.draw_ground(frame);
    for &planet in &context.model.planets {
        frame.fill_with(map.point_of(planet), '°', Tone::Paint(Livery::Green));
    }
    map.draw_marks(frame, context);
    for sector in Sector::all() {
        let dot = map.point_of(Place::middle_of(sector));
        if cursor == Some(sector) || frame.is_hovered(Rect { width: 2, ..dot }) {
            frame.fill_with(Rect { x: dot.x - 1, ..dot }, '[', Tone::Pointer);
            frame.fill_with(Rect { x: dot.x + 1, ..dot }, ']', Tone::Pointer);
        }
    }
}

/// Draws the map and the chosen sector in a window.
pub fn draw(frame: &mut Frame, person: PersonId, context: DrawContext, sector: Sector) {
    let mut inside =
        frame.window("Universe, with ° for each planet", MAP_COLUMNS + 32, MAP_ROWS + 1);
    draw_map(frame, inside.cut_left(MAP_COLUMNS), context, Purpose::Inspecting(sector));
    inside.cut_left(4);
    let enemies = context.model.enemies_by_sector()[sector.index()];
    let heading = format!("Sector {sector}: {}", counted(enemies.into(), "opponent"));
    frame.text(inside.cut_top(1), &heading, Tone::Strong);
    let close_up = inside.cut_top(1 + Square::SIDE as i32).part(0, 0, 24, MAP_ROWS);
    frame.darkened(|frame| draw_close_up(frame, close_up, person, context, sector));
    inside.cut_top(1);
    for (index, (thing, name)) in (0..).zip(LEGEND) {
        let mut room = inside.part(index % 2 * 12, index / 2 * 2, 16, 2);
        let view = Projection::new(room.cut_left(4), Place::default(), SMALLEST_SCALE).centred();
        frame.darkened(|frame| {
            space::draw(frame, view, vec![(view.centre, Figure::Thing(thing))], |_| {})
        });
        frame.text(room, &format!(" {name}"), Tone::Text);
    }
    frame.buttons(inside.cut_bottom(1), &[(Key::Esc, "Back")]);
}

/// Until the host's view of the sector arrives, this shows only what the model knows.
fn draw_close_up(
    frame: &mut Frame,
    area: Rect,
    person: PersonId,
    context: DrawContext,
    sector: Sector,
) {
    let model = context.model;
    let grid = draw_axes(frame, area, Square::SIDE as i32);
    let seen = match &model.inspected {
        Some(view) if view.sector == sector => view.cells.as_slice(),
        _ => &[],
    };
    let projection = Projection::of_sector(grid, Place::new(sector, Square::at(0, 0)));
    frame.spots(grid, move |x, y| Some(Spot::of(Target::Cell(person, projection.place_at(x, y)))));
    let (mut figures, mut strangers) = (Vec::new(), Vec::new());
    for place in Place::all_in(sector) {
        let occupant = match seen.iter().find(|(occupied, _)| *occupied == place.cell()) {
            Some(&(_, occupant)) => Some(occupant),
            None if model.treasures.contains(&place) => Some(Occupant::Thing(Thing::Treasure)),
            None => model.chart.at(place).map(Occupant::Thing),
        };
        match (model.ships.iter().find(|(_, ship)| ship.place == place), occupant) {
            (Some((name, &ship)), _) => {
                figures.push((place, Figure::Ship(Ship::at_rest(ship, context.badge(name)))))
            }
            (None, Some(Occupant::Ship)) => strangers.extend(projection.cell(place)),
            (None, Some(Occupant::Thing(thing))) => figures.push((place, Figure::Thing(thing))),
            (None, None) => {}
        }
        if projection.cell(place).is_some_and(|cell| frame.is_hovered(cell)) {
            figures.push((place, Figure::Pointer));
        }
    }
    space::draw(frame, projection, figures, |_| {});
    // Beyond the sensors, a ship's name and heading are not known.
    strangers.into_iter().for_each(|cell| frame.text(cell, "><", Tone::Danger));
}
