//! The one line along the bottom of a view of space.

use super::Scene;
use super::controls::{Control, Side};
use super::helm::{FlightPlan, Helm};
use crate::ui::theme::Tone;
use crate::wars::model::Model;
use crate::wars::navigation;
use crate::wars::ship::LONGEST_MOVE;
use crate::wars::tuning;

/// With no more than this to spare on the way to a planet, it is time to go there.
const LOW_FUEL_MARGIN: u32 = 6;

pub struct Caption {
    pub text: String,
    pub tone: Tone,
}

impl Caption {
    fn warning(text: impl Into<String>) -> Self {
        Self { text: text.into(), tone: Tone::Urgent }
    }

    fn status(text: impl Into<String>) -> Self {
        Self { text: text.into(), tone: Tone::Selected }
    }

    /// What a player most needs to know just now.
    pub fn most_pressing(
        helm: &Helm,
        plan: Option<&FlightPlan>,
        model: &Model,
        side: Side,
        scene: &Scene,
    ) -> Option<Self> {
        if let Some(remark) = helm.remark(scene.now) {
            return Some(Self::warning(remark.text()));
        }
        if let Some(plan) = plan {
            return Some(Self::status(plan.label));
        }
        if let Some(caption) = Self::about_the_ship(model, side, scene) {
            return Some(caption);
        }
        if model.actions() == Some(tuning::ACTIONS) {
            let tip = format!("Arrows move {LONGEST_MOVE} cells; 1 or 2 move fewer");
            return Some(Self::status(tip));
        }
        let follows_nobody = model.room.is_watching() && model.subject == model.room.me;
        follows_nobody.then(|| Self::status("Nobody is flying yet"))
    }

    fn about_the_ship(model: &Model, side: Side, scene: &Scene) -> Option<Self> {
        let key = |control| scene.settings.keys.key(side, control);
        let Some(ship) = model.ship() else {
            let is_destroyed = model.vitals.life == 0;
            return is_destroyed.then(|| Self::warning("Destroyed! A new ship is on its way"));
        };
        if model.room.is_watching() {
            return None;
        }
        if ship.charging {
            return Some(Self::status("Charging for hyperspace…"));
        }
        if ship.shields_up {
            return Some(Self::status(format!(
                "Shields up: {} lowers them",
                key(Control::Shields)
            )));
        }
        let fuel = model.vitals.fuel;
        let text = match navigation::fuel_to_planet(model, ship.place, fuel) {
            None => format!("Fuel will not reach a planet: {} scuttles", key(Control::Scuttle)),
            Some(needed) if needed > 0 && fuel - needed <= LOW_FUEL_MARGIN => {
                format!("Low fuel: {} flies to a planet", key(Control::Planet))
            }
            Some(_) => return None,
        };
        Some(Self::warning(text))
    }
}
