//! What the screen is drawn from, and which kind of screen that calls for.

use crate::base::choices::Pace;
use crate::wars::model::Model;

pub type Scene<'a> = crate::ui::game_screen::Scene<'a, Model>;

/// A replay is watched, also if it is of a captain's own events.
pub fn is_spectator(scene: &Scene) -> bool {
    scene.hosting_info.is_replay || scene.first().room.is_watching()
}

pub fn is_split(scene: &Scene) -> bool {
    scene.people.len() > 1 && scene.first().pace != Pace::Turns && !is_spectator(scene)
}
