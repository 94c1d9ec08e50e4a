//! The places that a captain steers by.

use super::badges::Badge;
use super::labels::{Labels, Prefer};
use super::projection::{Projection, SMALLEST_SCALE};
use super::scene::DrawContext;
use crate::base::Name;
use crate::term::Rect;
use crate::term::{Frame, Livery, Tone};
use crate::wars::{Model, Place};

pub struct Landmark {
    pub place: Place,
    pub mark: char,
    pub name: String,
    /// The tone of the mark, which is a patch of colour.
    pub patch: Tone,
    /// The colour of words about it.
    pub livery: Livery,
}

impl Landmark {
    pub fn badged(place: Place, badge: Badge, name: String) -> Self {
        Self { place, mark: badge.mark, name, patch: badge.hull(), livery: badge.livery }
    }

    pub fn of_ship(name: &Name, context: DrawContext) -> Option<Self> {
        let place = context.model.place_of(name)?;
        Some(Self::badged(place, context.badge(name), context.title_of(name)))
    }

    /// None if the followed ship leads.
    pub fn leader(context: DrawContext) -> Option<Self> {
        let leader = context.model.leader.as_ref()?;
        Self::of_ship(leader, context).filter(|_| *leader != context.model.subject)
    }

    pub fn nearest_enemy(context: DrawContext) -> Option<Self> {
        let model = context.model;
        let contact = model.nearest_enemy()?;
        let place = contact.place;
        let mut on_the_map = model.whereabouts.iter();
        let in_that_sector = || {
            let found =
                on_the_map.find(|&(name, &at)| at == place.sector() && model.is_enemy(name));
            found.map(|(name, _)| name)
        };
        Some(match contact.name.or_else(in_that_sector) {
            Some(name) => Self::badged(place, context.badge(name), context.title_of(name)),
            None => {
                let name = format!("in {}", place.sector());
                Self { place, mark: '?', name, patch: Tone::Danger, livery: Livery::Red }
            }
        })
    }

    pub fn nearest_planet(model: &Model) -> Option<Self> {
        let (place, name) = (nearest_planet(model)?, "Planet".into());
        Some(Self {
            place,
            mark: '●',
            name,
            patch: Tone::Paint(Livery::Green),
            livery: Livery::Green,
        })
    }

    pub fn homes(model: &Model) -> impl Iterator<Item = Self> {
        model.teams.iter().map(|standing| {
            let name = format!("{} home", standing.team.title());
            Self::badged(standing.home, Badge { mark: '⌂', ..Badge::of_team(standing.team) }, name)
        })
    }

    pub fn draw_name(&self, frame: &mut Frame, labels: &mut Labels, projection: Projection) {
        if let Some(cell) = projection.room(self.place) {
            // A large beacon has a ring round it.
            let ring = i32::from(projection.scale > SMALLEST_SCALE);
            let cell = Rect { y: cell.y - ring, height: cell.height + 2 * ring, ..cell };
            labels.write_over(frame, cell, Prefer::Below, &self.name, self.paint());
        }
    }

    pub const fn paint(&self) -> Tone {
        Tone::Paint(self.livery)
    }
}

pub fn nearest_planet(model: &Model) -> Option<Place> {
    model.planets.iter().copied().min_by_key(|planet| planet.distance(model.eye))
}
