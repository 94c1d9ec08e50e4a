//! What the screen remembers between frames.

use super::badges::Badges;
use super::camera::Camera;
use super::glides::Glides;
use super::moments::Moments;
use super::pilot::Pilot;
use super::scene::{DrawContext, Scene};
use super::tutorial::Tutorial;
use crate::base::{PerPerson, PersonId, Time};
use crate::wars::{Model, Sector};

#[derive(Default)]
pub struct ScreenState {
    pub pilots: PerPerson<Pilot>,
    pub moments: PerPerson<Moments>,
    pub glides: PerPerson<Glides>,
    pub badges: Badges,
    /// The person whose ship is on screen, unless the screen is split.
    pub shown: PersonId,
    /// The sector being inspected, while the map is open in a window.
    pub inspected: Option<Sector>,
    /// On a split screen, whose map is open in place of their view.
    pub has_map_open: PerPerson<bool>,
    /// The person whose turn it is, if that is anyone at this terminal.
    pub due: Option<PersonId>,
    pub camera: Camera,
    pub tutorial: Tutorial,
    pub paused_at: Option<Time>,
}

impl ScreenState {
    /// The person whose turn has come, until they take the keyboard. Meanwhile, a key that the last
    /// person is still holding cannot spend any of the new turn.
    pub fn next_to_play<'a>(&self, scene: &Scene<'a>) -> Option<&'a Model> {
        let due = self.due?;
        (due != self.shown).then(|| scene.people[due])
    }

    pub fn context<'a>(&'a self, person: PersonId, scene: &Scene<'a>) -> DrawContext<'a> {
        let play_time = self.paused_at.unwrap_or(scene.now);
        DrawContext {
            model: scene.people[person],
            badges: &self.badges,
            glides: &self.glides[person],
            has_motion: scene.settings.motion,
            now: scene.now,
            play_time,
        }
    }
}
