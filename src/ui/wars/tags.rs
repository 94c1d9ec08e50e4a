//! The words in a view of space: names and life, damage, and the way to what is out of view.

use super::gauges::Level;
use super::labels::{Labels, Prefer};
use super::landmarks::Landmark;
use super::modes;
use super::projection::{Projection, SMALLEST_SCALE, arrow};
use super::scene::DrawContext;
use crate::base::{Name, joined};
use crate::term::palette;
use crate::term::pixels::Point;
use crate::term::{Frame, Rect, Tone};
use crate::ui::wars::scene::TagView;
use crate::wars::{Flash, Heading, Sighting, Vitals};

/// More names than this would hide the view, so only the nearest ships have them.
const MOST_NAMED: usize = 10;

/// The more important words come first, and so have the first choice of room.
pub fn draw(
    frame: &mut Frame,
    labels: &mut Labels,
    view: TagView,
    is_covered: impl Fn(Rect) -> bool,
) {
    let DrawContext { model, now, .. } = view.context;
    let in_view = |(name, &ship): (_, &Sighting)| {
        let is_damaged = model.hull(name, now).life < Vitals::FULL.life;
        Some((
            name,
            ship,
            room_of(ship, view.context.glides.lag(name, now), is_damaged, view.projection)?,
        ))
    };
    // A ship that is large enough to point has a bar for its life, and no room for a letter.
    let is_large = view.projection.scale > SMALLEST_SCALE;
    let mut ships: Vec<_> = model.ships.iter().filter_map(in_view).collect();
    ships.retain(|&(_, _, cell)| !is_covered(cell));
    ships.sort_by_key(|(_, ship, _)| ship.place.distance(model.eye));
    for &(name, ship, cell) in ships.iter().take(MOST_NAMED) {
        // A label keeps out of the way that the ship fires.
        let side = if ship.heading == Heading::North { Prefer::Below } else { Prefer::Above };
        if view.is_piloted && *name == model.subject {
            draw_own_state(frame, labels, view.context, (cell, side), is_large);
        } else {
            draw_name(frame, labels, view.context, name, (cell, side), is_large);
        }
    }
    if let Some(cell) = view.projection.room(model.eye).filter(|_| view.gain != 0) {
        let (sign, tone) =
            if view.gain > 0 { ('+', Tone::Of(palette::GOLD)) } else { ('-', Tone::Alarm) };
        labels.write_beside(frame, cell, &format!("{sign}${}", view.gain.abs()), tone);
    }
    for (_, flash) in model.flashes_at(now) {
        if let Flash::Hit { place, damage } = flash
            && let Some(cell) = view.projection.room(place)
        {
            match damage {
                0 => labels.write_beside(frame, cell, "blocked", Tone::Of(palette::ICE)),
                _ => labels.write_beside(frame, cell, &format!("-{damage}"), Tone::Strong),
            };
        }
    }
    draw_landmarks(frame, labels, view);
}

/// The characters that a ship covers, with its bar or the signs of its shields.
pub fn room_of(
    ship: Sighting,
    lag: Point,
    is_damaged: bool,
    projection: Projection,
) -> Option<Rect> {
    let room = projection.lagging(lag).room(ship.place)?;
    Some(match (projection.scale, ship.heading) {
        (SMALLEST_SCALE, _) => {
            let sides = i32::from(ship.shields_up || ship.charging);
            Rect { x: room.x - sides, width: room.width + 2 * sides, ..room }
        }
        _ if !is_damaged => room,
        (_, Heading::North) => Rect { height: room.height + 1, ..room },
        _ => Rect { y: room.y - 1, height: room.height + 1, ..room },
    })
}

/// Says whose ship it is, with its life once that is damaged and its fuel once that is low.
fn draw_own_state(
    frame: &mut Frame,
    labels: &mut Labels,
    context: DrawContext,
    (cell, side): (Rect, Prefer),
    is_large: bool,
) {
    let model = context.model;
    let (vitals, full) = (model.vitals, Vitals::FULL);
    let life = (vitals.life < full.life && !is_large).then(|| format!("{}%", vitals.life));
    let tone = match Level::of(vitals.life, full.life) {
        Level::Plenty => context.badge(&model.subject).paint(),
        Level::Half => Tone::Caution,
        Level::Low => Tone::Danger,
    };
    let whose = if context.is_leader(&model.subject) { "♛ You" } else { "You" };
    let words = joined([whose.to_owned()].into_iter().chain(life), " ");
    let _ = labels.write_over(frame, cell, side, &words, tone)
        || labels.write_near(frame, cell, &words, tone);
    if Level::of(vitals.fuel, full.fuel) == Level::Low {
        labels.write_over(frame, cell, side, &format!("fuel {}", vitals.fuel), Tone::Caution);
    }
}

/// Where there is little room, the life comes before the name.
fn draw_name(
    frame: &mut Frame,
    labels: &mut Labels,
    context: DrawContext,
    name: &Name,
    (cell, side): (Rect, Prefer),
    is_large: bool,
) {
    let tone = context.badge(name).paint();
    let title = context.title_of(name);
    // A recording of 0.1.0 has neither captains nor hulls.
    if context.model.captains.is_empty() {
        labels.write_over(frame, cell, side, &title, tone);
        return;
    }
    let hull = context.model.hull(name, context.now);
    if is_large {
        let words = if hull.grounded.is_some() { format!("{title}, landed") } else { title };
        let _ = labels.write_over(frame, cell, side, &words, tone)
            || labels.write_beside(frame, cell, &words, tone);
        return;
    }
    let state = format!("{}{}%", if hull.grounded.is_some() { "landed " } else { "" }, hull.life);
    let over = [format!("{title} {state}"), state];
    if !over.iter().any(|words| labels.write_over(frame, cell, side, words, tone)) {
        // It is not in the ship's colour, since there it may be over another ship of that colour.
        labels.write_beside(frame, cell, &format!("{}%", hull.life), Tone::Text);
    }
}

/// Names the landmarks that are in view, and points from the edge to those that are not.
fn draw_landmarks(frame: &mut Frame, labels: &mut Labels, view: TagView) {
    let TagView { projection, context, .. } = view;
    let model = context.model;
    let mut pointed_at = modes::of(model).draw_names(frame, labels, view);
    for home in Landmark::homes(model) {
        home.draw_name(frame, labels, projection);
    }
    if !view.is_piloted {
        return;
    }
    pointed_at.extend(Landmark::leader(context));
    let is_new = |enemy: &Landmark| pointed_at.iter().all(|other| other.name != enemy.name);
    pointed_at.extend(Landmark::nearest_enemy(context).filter(is_new));
    if Level::of(model.vitals.fuel, Vitals::FULL.fuel) != Level::Plenty {
        pointed_at.extend(Landmark::nearest_planet(model));
    }
    for Landmark { place, name, livery, .. } in pointed_at {
        if projection.cell(place).is_none() {
            let arrow = arrow(projection.centre, place);
            let cells = projection.centre.distance(place);
            let is_west = projection.centre.offset_to(place).0 < 0;
            let words = if is_west {
                format!("{arrow}{cells} {name}")
            } else {
                format!("{name} {cells}{arrow}")
            };
            labels.write_near(frame, projection.edge_towards(place), &words, Tone::Paint(livery));
        }
    }
}
