//! Both games behind one face. Everything that has to choose between them is here, so that a new
//! game is added in this folder and in `ui`, and nowhere else.

pub mod address;
pub mod bot;
pub mod history;
pub mod launch;
pub mod model;

use crate::base::choices::{GameKind, Mode};
use crate::drawing::referee::DrawingReferee;
use crate::host::Host;
use crate::host::options::{AnyOption, CLOCK, Options};
use crate::host::referee::Referee;
use crate::pictures::picture::PictureSet;
use crate::sense::lobby::SenseReferee;
use crate::sense::options::SenseOptions;
use crate::wars::options::WarsOptions;
use crate::wars::rules::WarsReferee;
use crate::wire::protocol::Token;
use crate::wire::request::Syntax;
use crate::wire::series::{Activity, CurrentGame};
use crate::{sense, wars};

/// The options of one game, in the order of the menu.
pub fn options_of(kind: GameKind) -> &'static [&'static dyn AnyOption] {
    match kind {
        GameKind::Sense => sense::options::ALL,
        GameKind::Wars => wars::options::ALL,
    }
}

/// A game's own requests.
pub fn syntax_of(kind: GameKind) -> &'static [Syntax] {
    match kind {
        GameKind::Sense => sense::protocol::SYNTAX,
        GameKind::Wars => wars::protocol::SYNTAX,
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
pub struct GameConfig {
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

impl GameConfig {
    pub fn mode(&self) -> Mode {
        match self.kind {
            GameKind::Sense => self.options.get(&sense::options::MODE),
            GameKind::Wars => self.options.get(&wars::options::MODE),
        }
    }

    /// What a guest is told is next.
    pub fn in_words(&self, activity: Activity) -> String {
        let game = match self.mode() {
            Mode::Classic => "classic Shoddy Sense",
            Mode::Chase => "Shoddy Sense, the chase",
            Mode::Race => "StahrWars, the race",
            Mode::Conquest => "StahrWars, conquest",
        };
        let mut options = options_of(self.kind).iter();
        let clock = options.find(|option| option.key() == CLOCK.key);
        let clock = clock.filter(|&&clock| self.options.is_chosen(clock));
        match (activity, clock.and_then(|clock| clock.describe(&self.options))) {
            (Activity::Drawing, _) => format!("a drawing round, for {game}"),
            (_, Some(clock)) => format!("{game} (clock: {})", clock.value),
            (_, None) => game.into(),
        }
    }

    /// `is_open` says that others can join over the network.
    pub fn referee(
        &self,
        activity: Activity,
        pictures: PictureSet,
        is_open: bool,
        seed: u64,
    ) -> Box<dyn Referee> {
        match activity {
            Activity::Sense => Box::new(SenseReferee::new(
                SenseOptions::new(&self.options, is_open),
                pictures,
                seed,
            )),
            Activity::Wars => Box::new(WarsReferee::new(WarsOptions::new(&self.options), seed)),
            Activity::Drawing => Box::new(DrawingReferee::default()),
        }
    }

    pub fn new_host(&self, parts: HostParts) -> Host {
        self.new_host_of(self.kind.into(), parts)
    }

    pub fn new_host_of(&self, activity: Activity, parts: HostParts) -> Host {
        let referee = self.referee(activity, parts.pictures, parts.is_open, parts.seed);
        let mut host = Host::new(activity, referee, parts.password, parts.tokens);
        host.set_current_game(CurrentGame {
            mode: self.mode(),
            words: self.in_words(activity),
            ..CurrentGame::default()
        });
        host
    }
}
