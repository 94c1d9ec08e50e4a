//! The universe as sixteen by sixteen sectors, and one sector close up.

use super::viewport::thing_look;
use crate::base::person::PersonId;
use crate::base::square::Square;
use crate::base::text::counted;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Key, Spot};
use crate::ui::theme::Tone;
use crate::wars::chart::Thing;
use crate::wars::model::Model;
use crate::wars::protocol::Occupant;
use crate::wars::space::{Place, Sector};

/// With its labels.
pub const ROWS: i32 = 17;

/// The columns it takes with `step` of them to a sector.
pub const fn columns(step: i32) -> i32 {
    3 + step * Sector::SIDE as i32
}

/// Two columns to a sector if there is room.
pub fn draw(frame: &mut Frame, area: Rect, model: &Model, cursor: Option<Sector>) {
    let step = if area.width >= columns(2) { 2 } else { 1 };
    frame.fill(area, Tone::Space);
    let cell = |sector: Sector| area.part(3 + step * sector.column(), 1 + sector.row(), step, 1);
    for index in 0..Sector::SIDE as i32 {
        frame.text(
            area.part(3 + step * index, 0, 1, 1),
            &Sector::at(index, 0).letter().to_string(),
            Tone::Guide,
        );
        frame.text(area.row(1 + index), &format!("{:>2}", index + 1), Tone::Guide);
    }
    let mut has_planet = [false; Sector::COUNT];
    model.planets.iter().for_each(|planet| has_planet[planet.sector().index()] = true);
    for (sector, opponents) in Sector::all().zip(model.opponents_by_sector()) {
        let (glyph, tone) =
            match (model.ship().filter(|ship| ship.place.sector() == sector), opponents) {
                (Some(_), _) => ('+', Tone::OwnShip),
                (None, 0) if has_planet[sector.index()] => ('o', Tone::Guide),
                (None, 0) => ('·', Tone::Border),
                (None, count) => (char::from_digit(count.into(), 10).unwrap_or('#'), Tone::Enemy),
            };
        let is_pointed = cursor == Some(sector) || frame.is_hovered(cell(sector));
        frame.text(cell(sector), &glyph.to_string(), if is_pointed { Tone::Pointer } else { tone });
        frame.spot(cell(sector), Spot::Sector(sector));
    }
}

/// The map and the chosen sector, over everything else.
pub fn draw_inspection(frame: &mut Frame, seat: PersonId, model: &Model, sector: Sector) {
    let mut inside = frame.window("Universe", columns(2) + 30, ROWS);
    draw(frame, inside.cut_left(columns(2)), model, Some(sector));
    inside.cut_left(4);
    let opponents = model.opponents_by_sector()[sector.index()];
    frame.text(
        inside.cut_top(1),
        &format!("Sector {sector}: {}", counted(opponents.into(), "opponent")),
        Tone::Strong,
    );
    let close_up = inside.cut_top(1 + Square::SIDE as i32).part(0, 0, 24, ROWS);
    frame.fill(close_up, Tone::Space);
    let seen = model.inspected.as_ref().filter(|view| view.sector == sector);
    for square in Square::all() {
        let (place, cell) = (
            Place::new(sector, square),
            close_up.part(3 + 2 * square.column(), 1 + square.row(), 2, 1),
        );
        frame.text(
            close_up.part(3 + 2 * square.column(), 0, 1, 1),
            &square.letter().to_string(),
            Tone::Guide,
        );
        frame.text(
            close_up.row(1 + square.row()),
            &format!("{:>2}", square.row() + 1),
            Tone::Guide,
        );
        let occupant = seen
            .and_then(|view| view.cells.iter().find(|(it, _)| *it == square))
            .map(|&(_, it)| it);
        let (glyphs, tone) = match occupant.or(model.chart.at(place).map(Occupant::Thing)) {
            Some(Occupant::Ship) if place == model.eye => ("me", Tone::OwnShip),
            Some(Occupant::Ship) => ("><", Tone::Enemy),
            Some(Occupant::Thing(thing)) => thing_look(thing),
            None => ("·", Tone::Border),
        };
        frame.text(cell, glyphs, if frame.is_hovered(cell) { Tone::Pointer } else { tone });
        frame.spot(cell, Spot::Cell(seat, place));
    }
    let legend = [
        (Thing::Planet, "planet"),
        (Thing::Treasure, "treasure"),
        (Thing::Star, "star"),
        (Thing::BlackHole, "black hole"),
    ];
    for (index, (thing, name)) in (0..).zip(legend) {
        let mut line = inside.part(index % 2 * 12, 1 + index / 2, 14, 1);
        let (glyphs, tone) = thing_look(thing);
        frame.write(&mut line, glyphs, tone);
        frame.text(line, &format!(" {name}"), Tone::Text);
    }
    frame.buttons(inside.cut_bottom(1), &[(Key::Esc, "Back")]);
}
