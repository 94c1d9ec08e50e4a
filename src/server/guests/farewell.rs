//! What stays in a guest's terminal after the visit: why it ended, and how they did.

use crate::base::{limits, sentence};
use crate::client::summary;
use crate::games::Model;
use crate::system::ExitStatus;
use crate::ui::WayBack;

/// How a visit ends.
#[derive(Debug, PartialEq)]
pub enum Departure {
    Chosen,
    /// The connection has ended, so nothing more can be said.
    Gone,
    Flooded,
    /// For this reason, such as being removed.
    Failed(String),
    HostEnded,
    /// The host has stopped with the game saved.
    HostPaused,
}

impl Departure {
    pub fn ending(&self) -> ExitStatus {
        match self {
            Self::Chosen | Self::HostEnded | Self::HostPaused => ExitStatus::Well,
            Self::Gone | Self::Flooded | Self::Failed(_) => ExitStatus::Badly,
        }
    }
}

/// `model` is none for a guest who had no seat.
pub fn last_words(departure: &Departure, model: Option<&Model>, way_back: &WayBack) -> Vec<String> {
    let steps = model.and_then(|model| way_back.steps(&model.room().me));
    let mut lines = Vec::new();
    match departure {
        Departure::Chosen | Departure::Gone => lines.push(match model {
            Some(model) => format!("Thanks for coming, {}.", model.room().me),
            None => "Goodbye.".into(),
        }),
        Departure::Failed(why) => lines.push(sentence(why)),
        Departure::HostEnded => lines.push("The host has ended the evening.".into()),
        Departure::HostPaused => {
            lines.push("The host has stopped, with the game saved.".into());
            lines.extend(steps.map(|steps| format!("When it is back, {steps}.")));
        }
        Departure::Flooded => {
            let most = limits::GUEST_INPUTS_WAITING;
            lines.push(format!("Your terminal sent over {most} keys faster than they are taken."));
            lines.extend(steps.map(|steps| format!("To get your seat back, {steps}.")));
        }
    }
    if let Some(model) = model {
        lines.extend(summary::for_one(model));
    }
    lines
}
