//! A spectator's choice of what to watch, which the camera can make by itself.

use super::scene::DrawContext;
use crate::term::pixels::Point;
use std::time::Duration;

use super::modes;
use super::projection::Offset;
use crate::base::{Name, Time, seconds};
use crate::wars::{Flash, Model, Place};

/// The camera stays on a ship for at least this long, or else nobody could follow what happens.
const SHORTEST_SHOT: Duration = seconds(4);
/// It looks for something better this often.
const GLANCE: Duration = seconds(1);
/// It stays on a wreck for this long.
const WRECK_TIME: Duration = seconds(2);
/// A hit counts as a fight for this long.
const FIGHT_TIME: Duration = seconds(3);
/// Another ship has to be this much more interesting to be worth a cut, or else twice as much.
const WORTH_A_CUT: u32 = 15;
/// The picture stands still while the ship is within this of its middle.
const SLACK: Offset = (3, 2);
/// With no objective, the map moves once the ship is further than this from its middle.
const MAP_CENTRE_REACH: u32 = 40;
/// In a crowd, only so many ships are considered.
const MOST_CONSIDERED: usize = 128;

#[derive(Default)]
pub struct Camera {
    /// None until it is known whether this is a replay.
    is_automatic: Option<bool>,
    centre: Option<Place>,
    map_centre: Option<Place>,
    /// Where the ship was last, and whether its coming there moved the picture.
    eye: Place,
    has_moved: bool,
    /// The latest hits, each with its time.
    hits: Vec<(Time, Place)>,
    next_glance: Time,
}

impl Camera {
    /// Whether it chooses the ship itself. For that it has to hear of the whole universe.
    pub fn is_automatic(&self, model: &Model) -> bool {
        self.is_automatic == Some(true) && model.hears_field
    }

    pub fn choose_by_hand(&mut self) {
        self.is_automatic = Some(false);
    }

    pub fn choose_automatically(&mut self) {
        self.is_automatic = Some(true);
        self.next_glance = Time::START;
    }

    pub fn forget_the_past(&mut self) {
        *self = Self { is_automatic: self.is_automatic, ..Self::default() };
    }

    pub fn centre(&self, model: &Model) -> Place {
        self.centre.unwrap_or(model.eye)
    }

    /// How far the picture is behind its centre, while the ship that has moved it glides.
    pub fn lag(&self, context: DrawContext) -> Point {
        let (east, south) = context.glides.lag(&context.model.subject, context.now);
        if self.has_moved { (east, south) } else { (0.0, 0.0) }
    }

    /// Where the ships gather, for the middle of the map. It moves seldom, so the map stays still.
    pub fn map_centre(&self, model: &Model) -> Place {
        self.map_centre.unwrap_or(model.eye)
    }

    /// A replay starts on the ship that was recorded, and a live game with the camera's choice.
    pub fn update(&mut self, model: &Model, is_replay: bool, now: Time) {
        self.is_automatic.get_or_insert(!is_replay);
        let (east, south) = model.eye.offset_to(self.centre(model));
        let is_cut = east.abs() > 3 * SLACK.0 || south.abs() > 3 * SLACK.1;
        let before = self.centre;
        self.centre = Some(if is_cut || !self.is_automatic(model) {
            model.eye
        } else {
            model.eye.shifted(east.clamp(-SLACK.0, SLACK.0), south.clamp(-SLACK.1, SLACK.1))
        });

        if std::mem::replace(&mut self.eye, model.eye) != model.eye {
            self.has_moved = self.centre != before;
        }

        let objective = modes::of(model).objectives(model).first().map(|it| it.place);
        let last =
            self.map_centre.filter(|map_centre| map_centre.distance(model.eye) <= MAP_CENTRE_REACH);
        self.map_centre = objective.or(last).or(Some(model.eye));

        let last_noted = self.hits.last().map(|&(time, _)| time);
        for &(time, flash) in model.flashes.iter().filter(|&&(time, _)| Some(time) > last_noted) {
            if let Flash::Hit { place, .. } = flash {
                self.hits.push((time, place));
            }
        }
        self.hits.retain(|&(time, _)| now - time < FIGHT_TIME);
    }

    /// The ship to cut to, if it is time for another. It is asked whenever the game has moved on,
    /// so a camera on a game that stands still costs no wake-ups.
    pub fn cut(&mut self, model: &Model, now: Time) -> Option<Name> {
        if !self.is_automatic(model) || model.winner.is_some() {
            return None;
        }
        let lingers = |name: &Name, at: Time| *name == model.subject && now - at < WRECK_TIME;
        if now < self.next_glance || model.wreck.as_ref().is_some_and(|it| lingers(&it.name, it.at))
        {
            return None;
        }
        self.next_glance = now + GLANCE;
        let names = model.leader.iter().chain(model.ships.keys().take(MOST_CONSIDERED));
        let rated = names.filter_map(|name| Some((self.interest(name, model)?, name)));
        let (best, name) = rated.max_by_key(|&(interest, _)| interest)?;
        let is_good_enough = |own: u32| best <= own + own.min(WORTH_A_CUT);
        if self.interest(&model.subject, model).is_some_and(is_good_enough) {
            return None;
        }
        self.next_glance = now + SHORTEST_SHOT;
        Some(name.clone())
    }

    /// How much is happening, or is about to, round a ship that is on the board.
    fn interest(&self, name: &Name, model: &Model) -> Option<u32> {
        let place = model.ships.get(name)?.place;
        // Something counts for more the nearer it is, and for nothing beyond `reach`.
        let nearness = |other: Place, reach: u32| reach.saturating_sub(place.distance(other));
        let team = model.team_of(name);
        let is_rival =
            |other: &Name| other != name && (team.is_none() || model.team_of(other) != team);
        let rivals = model.ships.iter().take(MOST_CONSIDERED).filter(|(other, _)| is_rival(other));
        let company: u32 = rivals.map(|(_, ship)| nearness(ship.place, 16)).sum();
        let fighting: u32 = self.hits.iter().map(|&(_, hit)| 2 * nearness(hit, 8)).sum();
        let at_stake = modes::of(model).interest(place, model);
        let lead = if model.leader.as_ref() == Some(name) { WORTH_A_CUT } else { 0 };
        let has_turn = model.turn.as_ref().is_some_and(|(due, _)| due == name);
        Some(company + fighting + at_stake + lead + if has_turn { 1000 } else { 0 })
    }
}
