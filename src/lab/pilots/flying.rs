//! Flying and aiming by hand, from what is on screen.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::{Stroke, key};
use crate::lab::eye::{Offset, REACH, Sight};
use crate::term::Key;
use crate::wars::ship::LONGEST_MOVE;
use crate::wars::{Heading, Weapon};

pub const HERE: Offset = (0, 0);

pub fn distance(from: Offset, to: Offset) -> u32 {
    from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
}

pub fn length(to: Offset) -> u32 {
    distance(HERE, to)
}

pub fn step(from: Offset, heading: Heading, cells: u32) -> Offset {
    let (east, south) = heading.offset();
    (from.0 + east * cells as i32, from.1 + south * cells as i32)
}

pub fn nearest(places: impl IntoIterator<Item = Offset>) -> Option<Offset> {
    places.into_iter().min_by_key(|&at| length(at))
}

/// The bottom row is left out, since the caption may hide it.
pub fn is_in_view((east, south): Offset) -> bool {
    east.abs() <= REACH.0 && (-REACH.1..REACH.1).contains(&south)
}

/// Whether the cell stops a move or a shot.
pub fn is_taken(sight: &Sight, at: Offset) -> bool {
    [&sight.stars, &sight.planets, &sight.black_holes].iter().any(|things| things.contains(&at))
        || sight.enemies.iter().chain(&sight.allies).any(|ship| ship.at == at)
}

/// The way to face, if a shot from one cell would reach the other.
pub fn line_of_fire(sight: &Sight, from: Offset, to: Offset, weapon: Weapon) -> Option<Heading> {
    let cells = distance(from, to);
    let heading = *Heading::ALL.iter().find(|&&heading| step(from, heading, cells) == to)?;
    let is_clear = || (1..cells).all(|cell| !is_taken(sight, step(from, heading, cell)));
    ((1..=weapon.range()).contains(&cells) && is_clear()).then_some(heading)
}

/// The arrow that turns the ship, unless it faces that way, in which case the arrow would move it.
pub fn turn(from: Heading, to: Heading) -> Option<Stroke> {
    let arrow = match to {
        Heading::North => Key::Up,
        Heading::East => Key::Right,
        Heading::South => Key::Down,
        Heading::West => Key::Left,
    };
    (from != to).then_some(Stroke::Press(arrow))
}

/// A step for each cell of the shortest way to `goal`, with few turns. If that is out of view, the
/// way leads to the cell in view that is nearest to it.
pub fn way_to(sight: &Sight, facing: Heading, goal: Offset) -> Option<Vec<Heading>> {
    const CELL_COST: u32 = 16;
    let goal_in_view = (goal.0.clamp(-REACH.0, REACH.0), goal.1.clamp(-REACH.1, REACH.1 - 1));
    let mut came_by = BTreeMap::new();
    let mut frontier = BinaryHeap::from([(Reverse(0), 0, HERE, facing)]);
    while let Some((_, cost, at, facing)) = frontier.pop() {
        if came_by.contains_key(&at) {
            continue;
        }
        came_by.insert(at, facing);
        if at == goal || (goal != goal_in_view && distance(at, goal_in_view) <= 1) {
            return Some(trace_back(&came_by, at));
        }
        for &heading in Heading::ALL {
            let next = step(at, heading, 1);
            if is_in_view(next) && (next == goal || !is_taken(sight, next)) {
                let cost = cost + CELL_COST + u32::from(heading != facing);
                let estimate = cost + CELL_COST * distance(next, goal_in_view);
                frontier.push((Reverse(estimate), cost, next, heading));
            }
        }
    }
    None
}

fn trace_back(came_by: &BTreeMap<Offset, Heading>, mut at: Offset) -> Vec<Heading> {
    let mut way = Vec::new();
    while at != HERE {
        let heading = came_by[&at];
        way.push(heading);
        at = (at.0 - heading.offset().0, at.1 - heading.offset().1);
    }
    way.reverse();
    way
}

/// The arrows and digits that fly a way, or as much of it as can be typed ahead.
pub fn strokes_for(way: &[Heading], mut facing: Heading) -> Vec<Stroke> {
    const TYPED_AHEAD: usize = 6;
    let mut strokes = Vec::new();
    for straight in way.chunk_by(|one, next| one == next) {
        for cells in straight.chunks(LONGEST_MOVE as usize) {
            strokes.extend(turn(facing, cells[0]));
            strokes.push(key(char::from(b'0' + cells.len() as u8)));
            facing = cells[0];
        }
    }
    strokes.truncate(TYPED_AHEAD);
    strokes
}
