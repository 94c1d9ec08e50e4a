//! Which game is played and how, and the host that this makes.

use super::modes;
use crate::base::{Fallible, GameKind, Mode};
use crate::drawing::referee::DrawingReferee;
use crate::host::login::Login;
use crate::host::options::{CLOCK, PACE, ROUNDS, WAIT};
use crate::host::referee::Referee;
use crate::host::{AnyOption, Host, ModeInfo, Options};
use crate::pictures::PictureSet;
use crate::sense::referee::SenseReferee;
use crate::wire::{Activity, CurrentGame, Syntax, Token};
use crate::{sense, wars};

/// What the first screen says of a game.
pub fn blurb(kind: GameKind) -> &'static str {
    match kind {
        GameKind::Sense => {
            "Battleship meets Guess Who: probe their hidden picture, then risk a guess. \
             By Cathy J. Fitzpatrick."
        }
        GameKind::Wars => "Space combat for treasure, in a universe of 256 sectors. By M. Stahr.",
    }
}

pub const PARTY_BLURB: &str =
    "A whole evening of about 40 minutes, which runs itself: drawing, a chase and StahrWars.";

pub fn has_pictures(kind: GameKind) -> bool {
    kind == GameKind::Sense
}

/// Whether one round follows another by itself, so that a host can run a tournament alone.
pub fn runs_rounds(kind: GameKind) -> bool {
    kind == GameKind::Wars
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
    for option in modes::all().flat_map(modes::options) {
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

/// The games that a table starts by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TournamentPlan {
    /// Those that the first game waits for.
    pub players: u32,
    /// With none, it starts only the first.
    pub games: Option<u32>,
}

/// What a new [`Host`] is made from, besides its configuration.
pub struct HostParts {
    /// Empty for a game that has none, and where a save brings its own.
    pub pictures: PictureSet,
    /// Others can join over the network.
    pub is_open: bool,
    pub login: Login,
    pub seed: u64,
    pub tokens: Box<dyn FnMut() -> Token>,
}

impl GameConfig {
    pub fn info(&self) -> &'static ModeInfo {
        modes::chosen(self.kind, &self.options)
    }

    pub fn mode(&self) -> Mode {
        self.info().mode
    }

    /// Whether `--rounds` is the length of one game, and not a count of games.
    pub fn has_own_rounds(&self) -> bool {
        self.kind == GameKind::Sense && sense::modes::of(self.mode()).has_own_rounds
    }

    /// None in StahrWars, whose referee runs its rounds.
    pub fn tournament_plan(&self) -> Option<TournamentPlan> {
        let (players, rounds) = (self.options.get(&WAIT), self.options.get(&ROUNDS));
        let games = match self.kind {
            GameKind::Wars => return None,
            GameKind::Sense if self.has_own_rounds() => (players > 0 && rounds > 0).then_some(1),
            GameKind::Sense => (rounds > 0).then_some(rounds),
        };
        (players > 0 || games.is_some()).then_some(TournamentPlan { players, games })
    }

    /// Whether it has a last round.
    pub fn is_tournament(&self) -> bool {
        let has_rounds = runs_rounds(self.kind) && self.options.get(&ROUNDS) > 0;
        has_rounds || self.tournament_plan().is_some()
    }

    /// Why this many people cannot play it at one terminal, if so.
    pub fn check_people(&self, people: usize) -> Fallible {
        match self.kind {
            GameKind::Sense => Ok(()),
            GameKind::Wars => wars::options::check_crew(people, self.options.get(&PACE)),
        }
    }

    /// What a guest is told is next.
    pub fn in_words(&self, activity: Activity) -> String {
        let game = self.info().title;
        let mut options = self.info().options.iter();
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
                sense::modes::of(self.mode()).options(&self.options, is_open),
                pictures,
                seed,
            )),
            Activity::Wars => Box::new(wars::modes::of(self.mode()).referee(&self.options, seed)),
            Activity::Drawing => Box::new(DrawingReferee::new(seed)),
        }
    }

    pub fn new_host(&self, activity: Activity, parts: HostParts) -> Host {
        let referee = self.referee(activity, parts.pictures, parts.is_open, parts.seed);
        let mut host = Host::new(activity, referee, parts.login, parts.tokens);
        host.set_current_game(CurrentGame {
            mode: self.mode(),
            words: self.in_words(activity),
            ..CurrentGame::default()
        });
        host
    }
}
