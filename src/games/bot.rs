//! A computer player, in whichever game.

use super::config::GameConfig;
use super::model::Model;
use crate::base::{GameKind, Name, Pace, Skill, Time};
use crate::host::options::PACE;
use crate::{sense, wars};

#[derive(Clone)]
pub enum Bot {
    Sense(sense::bot::Bot),
    Wars(wars::bot::Bot),
}

impl Bot {
    pub fn new(config: &GameConfig, skill: Skill, seed: u64) -> Self {
        match config.kind {
            GameKind::Sense => {
                let pace = config.options.get(&PACE);
                Self::Sense(sense::bot::Bot::new(sense::bot::strategy(skill), pace, seed))
            }
            GameKind::Wars => Self::Wars(wars::bot::Bot::new(wars::style::Style::of(skill), seed)),
        }
    }

    /// The harmless opponent of a tutorial.
    pub fn drone(kind: GameKind, seed: u64) -> Self {
        match kind {
            GameKind::Sense => {
                Self::Sense(sense::bot::Bot::new(sense::bot::sparring, Pace::Live, seed))
            }
            GameKind::Wars => Self::Wars(wars::bot::Bot::new(wars::style::Style::DRONE, seed)),
        }
    }

    /// The request that it makes now, if any.
    pub fn decide(&mut self, model: &Model, now: Time) -> Option<String> {
        match self {
            Self::Sense(bot) => Some(bot.act(model.sense()?, now)?.to_string()),
            Self::Wars(bot) => Some(bot.act(model.wars()?, now)?.to_string()),
        }
    }

    /// When it next decides something although it has heard nothing.
    pub fn deadline(&self) -> Option<Time> {
        match self {
            Self::Sense(bot) => bot.deadline(),
            Self::Wars(bot) => bot.deadline(),
        }
    }

    /// Whether it would play on for ever, with no person there to start a game.
    pub fn is_tireless(&self) -> bool {
        matches!(self, Self::Wars(_))
    }
}

/// An endless list, so that one is always free.
pub fn names() -> impl Iterator<Item = Name> {
    const NAMES: [&str; 12] = [
        "Bolt", "Cog", "Dot", "Echo", "Fuse", "Gizmo", "Hex", "Ion", "Jolt", "Kilo", "Lumen", "Mho",
    ];
    let plain = NAMES.map(|name| format!("~{name}"));
    let numbered = (2..).flat_map(|number| NAMES.map(|name| format!("~{name}{number}")));
    plain.into_iter().chain(numbered).filter_map(|name| name.parse().ok())
}
