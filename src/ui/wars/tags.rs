//! The words in a view of space: names and life, damage, and the way to what is out of view.

use super::gauges::Level;
use super::labels::{Labels, Prefer};
use super::landmarks::Landmark;
use super::modes;
use super::projection::arrow;
use super::scene::DrawContext;
use crate::base::{Name, joined};
use crate::term::{Frame, Rect, Tone};
use crate::ui::wars::scene::TagView;
use crate::wars::{Flash, Heading, Model, Sighting, Vitals};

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
    let in_view =
        |(name, ship): (_, &Sighting)| Some((name, *ship, view.projection.cell(ship.place)?));
    let mut ships: Vec<_> = model.ships.iter().filter_map(in_view).collect();
    ships.retain(|&(_, _, cell)| !is_covered(cell));
    ships.sort_by_key(|(_, ship, _)| ship.place.distance(model.eye));
    for &(name, ship, cell) in ships.iter().take(MOST_NAMED) {
        // A label keeps out of the way that the ship fires.
        let side = if ship.heading == Heading::North { Prefer::Below } else { Prefer::Above };
        if view.is_piloted && *name == model.subject {
            draw_own_state(frame, labels, model, cell, side);
        } else {
            draw_name(frame, labels, view.context, name, cell, side);
        }
    }
    if let Some(cell) = view.projection.cell(model.eye).filter(|_| view.gain != 0) {
        let (sign, tone) = if view.gain > 0 { ('+', Tone::Treasure) } else { ('-', Tone::Threat) };
        labels.write_beside(frame, cell, &format!("{sign}${}", view.gain.abs()), tone);
    }
    for (_, flash) in model.flashes_at(now) {
        if let Flash::Hit { place, damage } = flash
            && let Some(cell) = view.projection.cell(place)
        {
            match damage {
                0 => labels.write_beside(frame, cell, "blocked", Tone::Halo),
                _ => labels.write_beside(frame, cell, &format!("-{damage}"), Tone::Beam),
            };
        }
    }
    draw_landmarks(frame, labels, view);
}

/// Life once the ship is damaged, and fuel once that is low. Teammates look alike, so in a
/// team it also says whose ship this is.
fn draw_own_state(frame: &mut Frame, labels: &mut Labels, model: &Model, cell: Rect, side: Prefer) {
    let (vitals, full) = (model.vitals, Vitals::FULL);
    let whose = (model.has_teams()).then(|| "You".to_owned());
    let life = (vitals.life < full.life).then(|| format!("{}%", vitals.life));
    let words = joined(whose.into_iter().chain(life), " ");
    if !words.is_empty() {
        let tone = match Level::of(vitals.life, full.life) {
            Level::Plenty if !model.has_teams() => Tone::Halo,
            // The usual colour could be taken for that of the blue team.
            Level::Plenty => Tone::Space,
            Level::Half => Tone::Beam,
            Level::Low => Tone::Danger,
        };
        labels.write_over(frame, cell, side, &words, tone);
    }
    if Level::of(vitals.fuel, full.fuel) == Level::Low {
        labels.write_over(frame, cell, side, &format!("fuel {}", vitals.fuel), Tone::Beam);
    }
}

/// Where there is little room, the life comes before the name.
fn draw_name(
    frame: &mut Frame,
    labels: &mut Labels,
    context: DrawContext,
    name: &Name,
    cell: Rect,
    side: Prefer,
) {
    let tone = context.badge(name).paint();
    let title = context.title_of(name);
    // A recording of 0.1.0 has neither captains nor hulls.
    if context.model.captains.is_empty() {
        labels.write_over(frame, cell, side, &title, tone);
        return;
    }
    let hull = context.model.hull(name, context.now);
    let state = format!("{}{}%", if hull.grounded.is_some() { "landed " } else { "" }, hull.life);
    let over = [format!("{title} {state}"), state];
    if !over.iter().any(|words| labels.write_over(frame, cell, side, words, tone)) {
        // It is not in the ship's colour, since there it may be over another ship of that colour.
        labels.write_beside(frame, cell, &format!("{}%", hull.life), Tone::Space);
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
