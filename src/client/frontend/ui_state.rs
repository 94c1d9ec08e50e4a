//! What the screens of one terminal look at.

use crate::ui::keys_down::KeysDown;
use std::collections::HashMap;

use super::session::Session;
use crate::base::{PersonId, Time};
use crate::term::{Abilities, Key, Rect, TextField, Theme};
use crate::ui::command::{MIN_HEIGHT, MIN_WIDTH};
use crate::ui::{Context, GameView, HostingInfo, MenuData, Settings};

/// What a frontend keeps from entering a game until leaving it.
pub struct ActiveGame {
    pub session: Session,
    pub hosting: HostingInfo,
    /// The height of the stack beneath the game's screen.
    pub floor: usize,
    /// What each person had typed when they stopped talking.
    pub drafts: HashMap<PersonId, TextField>,
}

pub struct UiState {
    pub abilities: Abilities,
    pub size: (u16, u16),
    pub settings: Settings,
    pub menu_data: MenuData,
    pub game: Option<ActiveGame>,
    pub keys_down: KeysDown,
}

impl UiState {
    pub fn context(&self, now: Time) -> Context<'_> {
        let (width, height) = self.size;
        let game = self.game.as_ref();
        Context {
            now: game.map_or(now, |game| game.session.model_time(now)),
            settings: &self.settings,
            theme: Theme::new(self.abilities, self.settings.scheme),
            area: Rect::new(0, 0, width.into(), i32::from(height) - 1),
            menu_data: &self.menu_data,
            keys_down: &self.keys_down,
            game: self.game(),
        }
    }

    pub fn game(&self) -> Option<GameView<'_>> {
        self.game.as_ref().map(|game| game.session.view(&game.hosting))
    }

    /// What leaving would cost, if it is worth asking first.
    pub fn cost_of_leaving(&self) -> Option<&'static str> {
        if self.menu_data.sheet_failure.is_some() {
            return Some("Your last changes could not be saved, and will be lost.");
        }
        let game = self.game.as_ref()?;
        match &game.session {
            Session::Live(group) => game.hosting.cost_of_stopping.or(group.cost_of_leaving()),
            Session::Replay(_) => None,
        }
    }

    /// Whether the settings make `key` a control of a ship in this game.
    pub fn is_ship_control(&self, key: Key) -> bool {
        self.settings.keys.find(key).is_some()
            && self.game().is_some_and(|game| game.people.values().any(|model| model.has_ships()))
    }

    pub fn is_too_small(&self) -> bool {
        let (width, height) = self.size;
        i32::from(width) < MIN_WIDTH || i32::from(height) < MIN_HEIGHT
    }
}
