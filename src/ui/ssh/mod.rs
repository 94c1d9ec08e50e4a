//! The screens that only a guest by SSH has.

pub mod reception;

use super::command::Command;
use super::dialog::Dialog;
use super::screen::GameView;
use crate::base::name::Name;
use crate::base::person::PersonId;

/// The seat that a guest asks for, in place of any that they have.
#[derive(Clone, Debug, PartialEq)]
pub enum SeatRequest {
    Play(Name),
    Watch(Name),
    /// The seat whose screen showed this code, as it was typed.
    Return(String),
}

/// How a guest comes back after a broken link.
#[derive(Clone, Debug, PartialEq)]
pub enum WayBack {
    PublicKey,
    Code(String),
    /// A spectator has nothing to come back to, nor has anyone once the evening is over.
    NotNeeded,
}

impl WayBack {
    /// For the bottom row. It is always on screen, since nobody knows when a link will break.
    pub fn reminder(&self) -> Option<String> {
        match self {
            Self::Code(code) => Some(format!("code {code} ")),
            Self::PublicKey | Self::NotNeeded => None,
        }
    }

    /// It completes a sentence such as "If your link breaks, …".
    pub fn steps(&self, name: &Name) -> Option<String> {
        match self {
            Self::PublicKey => Some("ssh again from this computer".into()),
            Self::Code(code) => Some(format!("ssh again as {name} and give the code {code}")),
            Self::NotNeeded => None,
        }
    }

    pub fn advice(&self, name: &Name) -> Option<String> {
        self.steps(name).map(|steps| format!("If your link breaks, {steps}."))
    }
}

/// Ends the menu of a game with a guest's choices. A guest has no main menu to leave for.
pub fn finish_game_menu(dialog: Dialog, game: &GameView) -> Dialog {
    let change_of_role = game.people.get(PersonId::FIRST).map(|model| {
        let name = model.room().me.clone();
        if model.room().is_watching() {
            ("Take a seat, and play".into(), Command::SeatRequest(SeatRequest::Play(name)))
        } else {
            ("Give up my seat, and watch".into(), Command::SeatRequest(SeatRequest::Watch(name)))
        }
    });
    dialog
        .choice("Settings for this visit", Some(Command::OpenSettings))
        .choices(change_of_role)
        .choice("Leave", Some(Command::Leave))
}
