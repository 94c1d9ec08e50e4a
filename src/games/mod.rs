//! Both games behind one face. Everything that has to choose between them is here, so that a new
//! game is added in this folder and in `ui`, and nowhere else.

pub mod address;
pub mod bot;
pub mod model;
pub mod plan;

use crate::base::choices::{GameKind, Mode};
use crate::host::Host;
use crate::host::options::{AnyOption, Options};
use crate::host::protocol::Token;
use crate::host::referee::Referee;
use crate::sense::lobby::Lobby;
use crate::sense::options::SenseOptions;
use crate::sense::picture::PictureSet;
use crate::wars::options::WarsOptions;
use crate::wars::rules::Arena;
use crate::{sense, wars};

/// The options of one game, in the order of the menu.
pub fn options_of(kind: GameKind) -> &'static [&'static dyn AnyOption] {
    match kind {
        GameKind::Sense => sense::options::ALL,
        GameKind::Wars => wars::options::ALL,
    }
}

/// The options of every game. One that they share is listed once.
pub fn all_options() -> Vec<&'static dyn AnyOption> {
    let mut all: Vec<&dyn AnyOption> = Vec::new();
    for &option in GameKind::ALL.iter().flat_map(|&kind| options_of(kind)) {
        if !all.iter().any(|listed| listed.key() == option.key()) {
            all.push(option);
        }
    }
    all
}

/// Which game is played, and how.
#[derive(Clone, Debug, PartialEq)]
pub struct Terms {
    pub kind: GameKind,
    pub options: Options,
}

/// What a new [`Host`] is made from, besides its terms.
pub struct HostParts {
    /// Empty for a game that has none, and where a save brings its own.
    pub pictures: PictureSet,
    /// Others can join over the network.
    pub is_open: bool,
    pub password: Option<String>,
    pub seed: u64,
    pub tokens: Box<dyn FnMut() -> Token>,
}

impl Terms {
    pub fn mode(&self) -> Mode {
        match self.kind {
            GameKind::Sense => self.options.get(&sense::options::MODE),
            GameKind::Wars => self.options.get(&wars::options::MODE),
        }
    }

    pub fn new_host(&self, parts: HostParts) -> Host {
        let referee: Box<dyn Referee> = match self.kind {
            GameKind::Sense => {
                let options = SenseOptions::new(&self.options, parts.is_open);
                Box::new(Lobby::new(options, parts.pictures, parts.seed))
            }
            GameKind::Wars => Box::new(Arena::new(WarsOptions::new(&self.options), parts.seed)),
        };
        Host::new(self.kind, referee, parts.password, parts.tokens)
    }
}
