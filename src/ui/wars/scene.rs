//! What the screen is drawn from, and which kind of screen that calls for.

use super::badges::{Badge, Badges};
use super::glides::Glides;
use super::projection::Projection;
use crate::base::{Name, Pace, PersonId, Time};
use crate::wars::{Due, Model, Place, Sector, Team};

pub type Scene<'a> = crate::ui::game_screen::Scene<'a, Model>;

/// A replay is watched, also if it is of a captain's own events.
pub fn is_spectator(scene: &Scene) -> bool {
    scene.hosting.is_replay || scene.first().room.is_watching()
}

pub fn is_split(scene: &Scene) -> bool {
    scene.people.len() > 1 && scene.first().pace != Pace::Turns && !is_spectator(scene)
}

/// What the mouse can point at.
#[derive(Clone, Copy)]
pub enum Target {
    /// In the view of this seat.
    Cell(PersonId, Place),
    Sector(Sector),
    /// A team for this person to change to.
    Team(PersonId, Team),
}

/// The game as it is seen from one ship, at one moment.
#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub model: &'a Model,
    pub badges: &'a Badges,
    pub glides: &'a Glides,
    pub has_motion: bool,
    pub now: Time,
    /// The time as the game's clocks have it, which stands still during a pause.
    pub play_time: Time,
}

impl DrawContext<'_> {
    pub fn badge(self, name: &Name) -> Badge {
        self.badges.of(name, self.model)
    }

    pub fn is_leader(self, name: &Name) -> bool {
        self.model.leader.as_ref() == Some(name)
    }

    /// The name, with a crown if it is the leader's.
    pub fn title_of(self, name: &Name) -> String {
        if self.is_leader(name) { format!("♛ {name}") } else { name.to_string() }
    }

    /// How long until something is due: "8 s", or "2 t" in turns.
    pub fn wait_for(self, due: Due) -> String {
        match due {
            Due::At(time) => format!("{} s", time.seconds_from(self.play_time)),
            Due::InTurns(turns) => format!("{turns} t"),
        }
    }
}

/// A view of space, as its words need to know it.
#[derive(Clone, Copy)]
pub struct TagView<'a> {
    pub projection: Projection,
    pub context: DrawContext<'a>,
    /// Someone at this terminal flies the followed ship.
    pub is_piloted: bool,
    /// The treasure that has just been won, or lost if it is negative.
    pub gain: i64,
}
