//! What a game's screens are given, and what they have to offer.

use super::command::Command;
use super::keys_down::KeysDown;
use super::server::TableNumber;
use super::settings::Settings;
use super::ssh::WayBack;
use crate::base::{PerPerson, PersonId, Time};
use crate::term::{Frame, Hint, Input, Motion, Rect, Theme};
use std::time::Duration;

/// What is true of the occasion, and is no part of any game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HostingInfo {
    /// The addresses to give to friends, the likeliest first.
    pub addresses: Vec<String>,
    /// The fingerprint of the key of a host at this terminal.
    pub host_key: Option<String>,
    /// Others come and go, so there is a lobby to return to.
    pub is_open: bool,
    /// Bots can be added and players removed.
    pub is_in_charge: bool,
    pub is_tutorial: bool,
    /// Nothing that is sent has any effect.
    pub is_replay: bool,
    /// Where leaving stops the host too: what that would cost, if it is worth asking first.
    pub cost_of_stopping: Option<&'static str>,
    /// On a server: the table, and whether it is private.
    pub table: Option<(TableNumber, bool)>,
    /// None unless the person is a host's guest by SSH.
    pub way_back: Option<WayBack>,
    /// That of the second SSH key of a host at this terminal.
    pub ecdsa_fingerprint: Option<String>,
}

/// Everything that a game's screens may look at.
pub struct Scene<'a, M> {
    /// A model for each person at this terminal. Never empty.
    pub people: PerPerson<&'a M>,
    pub now: Time,
    pub hosting: &'a HostingInfo,
    pub settings: &'a Settings,
    pub theme: Theme,
    /// A replay stands still.
    pub is_paused: bool,
    pub keys_down: &'a KeysDown,
    /// Where the game is drawn, so that a key can be read against the layout that is on screen.
    pub area: Rect,
}

impl<'a, M> Scene<'a, M> {
    /// The first person's model. What is public is the same in all of them.
    pub fn first(&self) -> &'a M {
        self.people[PersonId::FIRST]
    }

    /// One that begins now. With motion turned off, it is over at once.
    pub fn motion(&self, length: Duration) -> Motion {
        Motion::new(self.now, if self.settings.motion { length } else { Duration::ZERO })
    }
}

/// Whether a change in the game calls for someone's attention.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attention {
    NotNeeded,
    TurnHasCome,
}

/// The screens of one game.
pub trait GameScreen {
    type Model;

    /// A few words on how to play, for the help.
    const ABOUT: &'static str;

    /// Those words, for a game whose modes each have their own.
    fn about(&self, _: &Scene<Self::Model>) -> &'static str {
        Self::ABOUT
    }

    /// Catches up with the models. It is called before anything else is, and can send nothing.
    fn update(&mut self, scene: &Scene<Self::Model>) -> Attention;

    /// Gives the commands that are due without a key being pressed, such as the autopilot's.
    fn tick(&mut self, scene: &Scene<Self::Model>, out: &mut Vec<Command>);

    fn input(&mut self, input: &Input, scene: &Scene<Self::Model>, out: &mut Vec<Command>);

    fn hints(&self, scene: &Scene<Self::Model>) -> Vec<Hint>;

    fn draw(&self, frame: &mut Frame, scene: &Scene<Self::Model>);

    /// When it will look different, or have something to send, although nothing has happened.
    fn deadline(&self, scene: &Scene<Self::Model>) -> Option<Time>;

    /// Whether keys now act from press to release.
    fn is_flying(&self, _: &Scene<Self::Model>) -> bool {
        false
    }

    /// Whether `?` is a character of some text, and not the key for the help.
    fn is_typing(&self, _: &Scene<Self::Model>) -> bool {
        false
    }
}
