//! The map with its sectors named, and one sector close up.

use super::looks::Look;
use super::map::Map;
use super::scene::{DrawContext, Target};
use crate::base::{PersonId, Square, counted};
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
        frame.fill_with(area.part(MARGIN + 2 * index, 0, 1, 1), letter, Tone::Guide);
        frame.text(area.row(1 + index), &format!("{:>2}", index + 1), Tone::Guide);
    }
    area.part(MARGIN, 1, 2 * side, side)
}

/// Draws the map in the middle of `area`, with brackets round the sector that is pointed at.
pub fn draw_map(frame: &mut Frame, area: Rect, context: DrawContext, purpose: Purpose) {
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
        frame.fill_with(map.point_of(planet), '°', Tone::Map);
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
    let mut inside = frame.window("Universe", MAP_COLUMNS + 30, MAP_ROWS);
    draw_map(frame, inside.cut_left(MAP_COLUMNS), context, Purpose::Inspecting(sector));
    inside.cut_left(4);
    let enemies = context.model.enemies_by_sector()[sector.index()];
    let heading = format!("Sector {sector}: {}", counted(enemies.into(), "opponent"));
    frame.text(inside.cut_top(1), &heading, Tone::Strong);
    let close_up = inside.cut_top(1 + Square::SIDE as i32).part(0, 0, 24, MAP_ROWS);
    draw_close_up(frame, close_up, person, context, sector);
    for (index, (thing, name)) in (0..).zip(LEGEND) {
        let mut line = inside.part(index % 2 * 12, 1 + index / 2, 14, 1);
        let (look, tone) = Look::of_thing(thing);
        look.draw(frame, line.cut_left(2), tone);
        frame.text(line, &format!(" {name}"), Tone::Text);
    }
    frame.text(inside.row(3), "On the map ° is a planet", Tone::Faint);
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
    for cell in Square::all() {
        let place = Place::new(sector, cell);
        let square = grid.part(2 * cell.column(), cell.row(), 2, 1);
        frame.spot(square, Spot::of(Target::Cell(person, place)));
        if let Some((name, ship)) = model.ships.iter().find(|(_, ship)| ship.place == place) {
            let badge = context.badge(name);
            let mark = (&*badge.mark.to_string(), badge.hull());
            Look::of_ship(ship.heading).draw_marked(frame, square, badge.paint(), mark);
            continue;
        }
        let occupant = match seen.iter().find(|(occupied, _)| *occupied == cell) {
            Some(&(_, occupant)) => Some(occupant),
            None if model.treasures.contains(&place) => Some(Occupant::Thing(Thing::Treasure)),
            None => model.chart.at(place).map(Occupant::Thing),
        };
        let (glyphs, tone) = match occupant {
            Some(Occupant::Ship) => ("><", Tone::Danger),
            Some(Occupant::Thing(thing)) => {
                let (look, tone) = Look::of_thing(thing);
                (look.small, tone)
            }
            None => ("·", Tone::Border),
        };
        frame.text(square, glyphs, if frame.is_hovered(square) { Tone::Pointer } else { tone });
    }
}
