//! The one line under the ship in a view of space.

use super::gauges::Level;
use super::keys::team_key;
use super::modes;
use super::pilot::{FlightPlan, Pilot};
use super::scene::{DrawContext, Scene};
use crate::term::Tone;
use crate::ui::controls::{Control, Side};
use crate::wars::autopilot::OUT_OF_REACH;
use crate::wars::navigation::{self, Shortage};
use crate::wars::ship::LONGEST_MOVE;
use crate::wars::{RoundStage, Vitals, tuning};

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
        pilot: &Pilot,
        plan: Option<&FlightPlan>,
        context: DrawContext,
        side: Side,
        scene: &Scene,
    ) -> Option<Self> {
        let model = context.model;
        if !matches!(model.stage, RoundStage::Playing(_)) || model.winner.is_some() {
            return None;
        }
        let Some(ship) = model.ship() else {
            let is_destroyed = model.vitals.life == 0;
            return is_destroyed.then(|| Self::warning("Destroyed! A new ship is on its way"));
        };
        let key = |control| scene.settings.keys.key(side, control);
        let hull = model.hull(&model.subject, context.now);
        let shortage = navigation::shortage(ship, model);
        let remedy = match shortage {
            Some(Shortage::Stranded) => format!("{} scuttles", key(Control::Scuttle)),
            _ => format!("{} flies to a planet", key(Control::Planet)),
        };
        Some(if pilot.remark(context.now) == Some(OUT_OF_REACH) {
            Self::warning(format!("{OUT_OF_REACH}: {remedy}"))
        } else if let Some(remark) = pilot.remark(context.now) {
            Self::warning(remark)
        } else if let Some(due) = hull.grounded {
            let doing = if plan.is_some() { "Autopilot: landed" } else { "Landed" };
            Self::status(format!("{doing}, lift-off in {}", context.wait_for(due)))
        } else if let Some(plan) = plan {
            Self::status(plan.label)
        } else if ship.charging {
            Self::status("Charging for hyperspace…")
        } else if ship.shields_up {
            Self::status(format!("Shields up: {} lowers them", key(Control::Shields)))
        } else if navigation::has_enemy_in_sights(model) {
            Self::warning("In your sights: fire!")
        } else if let Some(warning) = modes::of(model).warning(ship.place, model) {
            Self::warning(warning)
        } else if let Some(shortage) = shortage {
            Self::warning(match shortage {
                Shortage::Low => format!("Low fuel: {remedy}"),
                Shortage::Stranded => format!("No planet in reach: {remedy}"),
            })
        } else if let Some(need) = need_of_a_planet(model.vitals) {
            Self::warning(format!("{need}: {remedy}"))
        } else if model.actions() == Some(tuning::ACTIONS) {
            Self::status(format!("Arrows turn, then move {LONGEST_MOVE}; 1 or 2 move less"))
        } else if let Some(tip) = modes::of(model).tip(ship.place, model) {
            Self::status(tip)
        } else if let Some(key) = team_key(side, model, scene) {
            Self::status(format!("Until you fly, {key} changes team"))
        } else if hull.protected.is_some() && model.room.users.keys().any(|name| name.is_bot()) {
            Self::status(if model.loss.is_some() {
                "A new ship: bots spare it until you act"
            } else {
                "Bots wait for your first move"
            })
        } else {
            return None;
        })
    }
}

fn need_of_a_planet(vitals: Vitals) -> Option<&'static str> {
    if Level::of(vitals.life, Vitals::FULL.life) == Level::Low {
        Some("Badly damaged")
    } else {
        (vitals.phasors == 0).then_some("No phasors left")
    }
}
