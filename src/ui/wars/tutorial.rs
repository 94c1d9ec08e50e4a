//! A guided first round. It only adds words: the rules and the opponent are real.

use super::Scene;
use super::controls::{Control, MAP, Side};
use crate::wars::model::Model;
use crate::wars::ship::{Vitals, Weapon};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tutorial {
    #[default]
    Fly,
    Collect,
    Land,
    RaiseShields,
    LowerShields,
    Map,
    Hunt,
    Fight,
    Done,
}

impl Tutorial {
    /// Moves on to the next lesson once the player has done what this one asks.
    pub fn follow(&mut self, model: &Model, is_map_open: bool) {
        let vitals = model.vitals;
        let full = Vitals::FULL;
        *self = match *self {
            _ if model.winner.is_some() => Self::Done,
            Self::Fly if vitals.fuel + 4 <= full.fuel => Self::Collect,
            Self::Collect if vitals.treasure > 0 => Self::Land,
            Self::Land if vitals.fuel == full.fuel => Self::RaiseShields,
            Self::RaiseShields if vitals.shields_up => Self::LowerShields,
            Self::LowerShields if !vitals.shields_up => Self::Map,
            Self::Map if is_map_open => Self::Hunt,
            Self::Hunt if vitals.phasors < full.phasors || vitals.torpedoes < full.torpedoes => {
                Self::Fight
            }
            step => step,
        };
    }

    pub fn lesson(self, scene: &Scene) -> Option<String> {
        if !scene.venue.is_tutorial {
            return None;
        }
        let keys = &scene.settings.keys;
        let key = |control| keys.key(Side::Left, control);
        Some(match self {
            Self::Fly => format!(
                "Your ship is the arrow in the middle. Steer with the {}: one press turns it, the \
                 next moves it. Fly a few cells, and stay off the stars (*).",
                keys.steering(Side::Right)
            ),
            Self::Collect => format!(
                "Treasure ($) wins the round. Fly over one, or click it, or press {} and the \
                 autopilot fetches the nearest.",
                key(Control::Treasure)
            ),
            Self::Land => format!(
                "Each cell burns a fuel pod. Land on a planet () to restore everything: {} flies \
                 to the nearest.",
                key(Control::Planet)
            ),
            Self::RaiseShields => {
                format!("Shields stop any hit. Press {} to raise them.", key(Control::Shields))
            }
            Self::LowerShields => format!(
                "Behind shields you can neither move nor fire. Press {} again to lower them.",
                key(Control::Shields)
            ),
            Self::Map => format!(
                "The map on the right counts the opponents in each sector. Press {MAP} to look \
                 closer, then Esc."
            ),
            Self::Hunt => format!(
                "Hits steal treasure. Press {} to hunt down the drone, then {} for the phasor or \
                 {} for a torpedo.",
                key(Control::Hunt),
                key(Control::Phasor),
                key(Control::Torpedo)
            ),
            Self::Fight => format!(
                "Keep at it: {} lines you up again. A torpedo does {} damage and a phasor {}, and \
                 the bounty for a wreck wins this round.",
                key(Control::Hunt),
                Weapon::Torpedo.damage(),
                Weapon::Phasor.damage()
            ),
            Self::Done => format!(
                "That is all, but for {}, the hyperspace escape. Real opponents shoot back: Esc \
                 leads to the menu.",
                key(Control::Hyperspace)
            ),
        })
    }
}
