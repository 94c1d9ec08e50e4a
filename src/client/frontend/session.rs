//! Where the models on screen come from: a host, or a recording.

use crate::base::{PerPerson, Time};
use crate::client::group::ClientGroup;
use crate::client::replay::Replay;
use crate::sense::SavedNotes;
use crate::ui::{GameView, HostingInfo};

static NO_NOTES: PerPerson<SavedNotes> = PerPerson::NOBODY;

pub enum Session {
    Live(Box<ClientGroup>),
    Replay(Box<Replay>),
}

impl Session {
    pub fn view<'a>(&'a self, hosting: &'a HostingInfo) -> GameView<'a> {
        match self {
            Self::Live(group) => GameView {
                people: group.models(),
                notes: group.notes(),
                hosting,
                banner: group.banner(),
                playback: None,
            },
            Self::Replay(replay) => GameView {
                people: replay.model().into_iter().collect(),
                notes: &NO_NOTES,
                hosting,
                banner: None,
                playback: Some(replay.playback()),
            },
        }
    }

    /// Says whether there is anything new to show.
    pub fn catch_up(&mut self, now: Time) -> bool {
        match self {
            Self::Live(group) => group.take_news(),
            Self::Replay(replay) => replay.advance(now),
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        match self {
            Self::Live(group) => group.deadline(),
            Self::Replay(replay) => replay.deadline(),
        }
    }

    /// The time that the models and screens go by. A replay has a clock of its own.
    pub fn model_time(&self, now: Time) -> Time {
        match self {
            Self::Live(_) => now,
            Self::Replay(replay) => replay.position(),
        }
    }

    /// When the models' time will be `time`, if it ever will.
    pub fn when(&self, time: Time) -> Option<Time> {
        match self {
            Self::Live(_) => Some(time),
            Self::Replay(replay) => replay.when(time),
        }
    }
}
