//! The questions that the screen asks a mode. Each has a usual answer, so a mode may add nothing.

use super::figure::Figure;
use super::headline::Headline;
use super::labels::Labels;
use super::landmarks::Landmark;
use super::scene::DrawContext;
use crate::term::Frame;
use crate::ui::wars::scene::TagView;
use crate::wars::{Due, Model, Place, Team};

/// A place that is fought over.
pub struct Objective {
    pub place: Place,
    pub holder: Option<Team>,
}

pub trait ModeScreen {
    /// Shown under the countdown.
    fn aim(&self, model: &Model) -> String {
        match model.goal {
            0 => "Collect treasure".into(),
            goal => format!("Be first to $ {goal}"),
        }
    }

    /// The label of the key that flies to the mode's prize.
    fn prize_label(&self) -> &'static str {
        "collect"
    }

    /// The answer to that key when there is no prize.
    fn no_prize(&self) -> &'static str {
        "No treasure is in range"
    }

    /// The answer to that key when the ship is there already.
    fn at_prize(&self, _: &Model) -> Option<&'static str> {
        None
    }

    /// For the caption of a ship at this place, before any word on its supplies.
    fn warning(&self, _: Place, _: &Model) -> Option<&'static str> {
        None
    }

    /// For that caption, when nothing is pressing.
    fn tip(&self, _: Place, _: &Model) -> Option<&'static str> {
        None
    }

    /// A spectator's map is centred on the first.
    fn objectives(&self, _: &Model) -> Vec<Objective> {
        Vec::new()
    }

    /// The news, if any, since the objectives were as `_before`.
    fn headline(&self, _before: &[Objective], _: &Model, _watches: bool) -> Option<Headline> {
        None
    }

    /// How much the camera wants to see a ship at this place. A rival beside it counts for 15.
    fn interest(&self, _: Place, _: &Model) -> u32 {
        0
    }

    /// A wait that the mode shows, so that the screen is drawn again as it runs down.
    fn countdown(&self, _: &Model) -> Option<Due> {
        None
    }

    /// The rows in the panel: each a landmark, or else the words for its absence.
    fn rows(&self, _: DrawContext) -> Vec<(Option<Landmark>, &'static str)> {
        Vec::new()
    }

    /// Follows a team's score in the title.
    fn team_marks(&self, _: Team, _: &Model) -> String {
        String::new()
    }

    /// Where a captain's map is centred, if not on the ship.
    fn map_centre(&self, _: &Model) -> Option<Place> {
        None
    }

    /// The planets that have a mark on the map.
    fn planets(&self, _: &Model) -> Vec<Landmark> {
        Vec::new()
    }

    /// A place in open space that is marked on the map.
    fn site(&self, _: DrawContext) -> Option<Landmark> {
        None
    }

    /// What it adds to the view.
    fn figures(&self, _: &Model) -> Vec<(Place, Figure)> {
        Vec::new()
    }

    /// Names its landmarks in the view, and gives those to point at if they are out of it.
    fn draw_names(&self, _: &mut Frame, _: &mut Labels, _: TagView) -> Vec<Landmark> {
        Vec::new()
    }
}
