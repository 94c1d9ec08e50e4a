//! What every instrument is drawn from.

use super::badges::{Badge, Badges};
use crate::base::name::Name;
use crate::base::time::Time;
use crate::wars::model::{Due, Model};

/// The game as it is seen from one ship, at one moment.
#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub model: &'a Model,
    pub badges: &'a Badges,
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
