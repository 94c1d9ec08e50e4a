//! A guided first round, with no goal. It only adds words: the rules and the drone are real.

use std::time::Duration;

use super::scene::Scene;
use crate::base::{Time, seconds};
use crate::ui::controls::{Control, MAP, Side};
use crate::wars::modes::race::tuning;
use crate::wars::{Model, Vitals, Weapon};

/// The drone may be far away or out of fuel, so a pupil waits no longer than this for its shot.
const PATIENCE: Duration = seconds(15);
/// Enough to show that a hoard has to be worked cell by cell.
const TO_TAKE_FROM_A_HOARD: u32 = 3;

#[derive(Clone, Copy, Default, PartialEq)]
enum Lesson {
    #[default]
    Fly,
    Collect,
    Land,
    RaiseShields,
    TakeFire,
    LowerShields,
    Map,
    Hoard,
    Hunt,
    Fight,
    Done,
}

#[derive(Default)]
pub struct Tutorial {
    lesson: Lesson,
    /// When the lesson began.
    since: Time,
    /// The ship's supplies when it was last looked at.
    last_seen: Option<Vitals>,
    /// How many treasures the pupil has taken from hoards in the lesson on them.
    taken_from_hoards: u32,
}

impl Tutorial {
    /// Moves on to the next lesson once the player has done what this one asks.
    pub fn follow(&mut self, model: &Model, is_map_open: bool, now: Time) {
        let vitals = model.vitals;
        let full = Vitals::FULL;
        let before = self.last_seen.replace(vitals).unwrap_or(vitals);
        if self.lesson == Lesson::Hoard && vitals.treasure > before.treasure && is_in_hoard(model) {
            self.taken_from_hoards += 1;
        }
        let is_shot = vitals.shields < before.shields;
        let has_won = model.wreck.as_ref().is_some_and(|wreck| {
            wreck.at > self.since && wreck.killer.as_ref() == Some(&model.room.me)
        });
        let has_fired = vitals.phasors < before.phasors || vitals.torpedoes < before.torpedoes;
        self.lesson = match self.lesson {
            Lesson::Fly if vitals.fuel + 4 <= full.fuel => Lesson::Collect,
            Lesson::Collect if vitals.treasure > 0 => Lesson::Land,
            Lesson::Land if vitals.fuel == full.fuel => Lesson::RaiseShields,
            Lesson::RaiseShields if vitals.shields_up => Lesson::TakeFire,
            Lesson::TakeFire if is_shot || now >= self.since + PATIENCE => Lesson::LowerShields,
            Lesson::TakeFire if !vitals.shields_up => Lesson::RaiseShields,
            Lesson::LowerShields if !vitals.shields_up => Lesson::Map,
            Lesson::Map if is_map_open => Lesson::Hoard,
            Lesson::Hoard if self.taken_from_hoards >= TO_TAKE_FROM_A_HOARD => Lesson::Hunt,
            Lesson::Hunt if has_fired => Lesson::Fight,
            Lesson::Fight if has_won => Lesson::Done,
            _ => return,
        };
        self.since = now;
    }

    pub fn deadline(&self) -> Option<Time> {
        (self.lesson == Lesson::TakeFire).then(|| self.since + PATIENCE)
    }

    pub fn lesson(&self, scene: &Scene) -> Option<String> {
        if !scene.hosting.is_tutorial {
            return None;
        }
        let keys = &scene.settings.keys;
        let key = |control| keys.key(Side::Left, control);
        let (star, planet) = if scene.theme.has_pixels() { ("", "") } else { (" (*)", " ()") };
        Some(match self.lesson {
            Lesson::Fly => format!(
                "Your ship is in the middle. Steer with the {}: one press turns it, the \
                 next moves it. Fly a few cells, and stay off the burning stars{star}.",
                keys.steering(Side::Right)
            ),
            Lesson::Collect => format!(
                "Treasure ($) wins the round. Fly over one, or click it, or press {} to let \
                 the autopilot look for some.",
                key(Control::Treasure)
            ),
            Lesson::Land => format!(
                "Each cell burns a fuel pod. Land on a planet{planet} to restore everything: {} flies \
                 to the nearest.",
                key(Control::Planet)
            ),
            Lesson::RaiseShields => format!(
                "The drone is about to shoot at you. Shields stop any hit: press {} to raise them.",
                key(Control::Shields)
            ),
            Lesson::TakeFire => "Keep them up. The drone is lining up its shot…".into(),
            Lesson::LowerShields => format!(
                "Each hit that they block costs a shield, and behind them you can neither move nor fire. \
                 Press {} again to lower them.",
                key(Control::Shields)
            ),
            Lesson::Map => format!(
                "The map on the right has you in its middle. The rows under it give the way \
                 to what matters, in cells. Press {MAP} to look closer, then Esc."
            ),
            Lesson::Hoard => format!(
                "Most treasure comes in hoards, which are announced to all before they appear. \
                 {} flies there and collects, but never fights. Take {} from a hoard.",
                key(Control::Treasure),
                TO_TAKE_FROM_A_HOARD - self.taken_from_hoards
            ),
            Lesson::Hunt => format!(
                "Hits steal treasure. Press {} to hunt down the drone, then {} for the phasor or \
                 {} for a torpedo.",
                key(Control::Hunt),
                key(Control::Phasor),
                key(Control::Torpedo)
            ),
            Lesson::Fight => format!(
                "Keep at it: {} lines you up again. A torpedo does {} damage and a phasor {}, so \
                 destroy the drone to finish.",
                key(Control::Hunt),
                Weapon::Torpedo.damage(),
                Weapon::Phasor.damage()
            ),
            Lesson::Done => format!(
                "Well done! That is all, but for {}, the hyperspace escape. Real opponents dodge, \
                 and fight you for the hoards. Esc leads to the menu.",
                key(Control::Hyperspace)
            ),
        })
    }
}

fn is_in_hoard(model: &Model) -> bool {
    model.hoard.is_some_and(|hoard| hoard.place.distance(model.eye) <= tuning::HOARD_REACH)
}
