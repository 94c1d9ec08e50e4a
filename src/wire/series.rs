//! The events of the series. Only a client that sent `hi` is sent them.

use smart_default::SmartDefault;

use crate::base::encoding::{displayed, lines, record};
use crate::base::{GameKind, Mode, Name, Time, words};

words!(
    /// What the host is running.
    Activity { Sense = "sense", Wars = "wars", Drawing = "drawing" }
);

impl Activity {
    /// The game that `host` names meanwhile. Drawings are for Shoddy Sense.
    pub fn kind(self) -> GameKind {
        match self {
            Self::Sense | Self::Drawing => GameKind::Sense,
            Self::Wars => GameKind::Wars,
        }
    }
}

impl From<GameKind> for Activity {
    fn from(kind: GameKind) -> Self {
        match kind {
            GameKind::Sense => Self::Sense,
            GameKind::Wars => Self::Wars,
        }
    }
}

/// What is played, and who has chosen it.
#[derive(Clone, Debug, PartialEq, SmartDefault)]
pub struct CurrentGame {
    /// How often the game has been changed.
    pub number: u32,
    #[default(Mode::Classic)]
    pub mode: Mode,
    /// Whoever hosts at a screen, and so chooses and starts the games.
    pub host: Option<Name>,
    /// The game, its mode and its clock, for people to read.
    pub words: String,
}

/// How far a party has come.
#[derive(Clone, Debug, PartialEq)]
pub struct PartyNews {
    /// It is 0 in the lobby.
    pub step: u32,
    pub steps: u32,
    /// What follows, as part of a sentence.
    pub next: String,
    /// When it follows, once this step is over.
    pub due: Option<Time>,
}

impl PartyNews {
    pub fn event(&self, now: Time) -> Event {
        Event::Party(
            self.step,
            self.steps,
            self.due.map(|due| due.seconds_from(now) as u32),
            self.next.clone(),
        )
    }
}

/// How one player did in a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Placing {
    pub name: Name,
    pub place: u32,
    pub score: u32,
    /// The points that this adds to the scoreboard.
    pub gain: u32,
}

/// One player's row in the scoreboard.
#[derive(Clone, Debug, PartialEq)]
pub struct Total {
    pub name: Name,
    pub points: u32,
    pub wins: u32,
}

displayed!(Activity);
record!(CurrentGame { number, mode, host, words });
record!(Placing { name, place, score, gain });
record!(Total { name, points, wins });

lines!(Event {
    /// The last game is forgotten, and what follows is as on joining.
    "play" => Play(activity: Activity),
    /// It ends every welcome.
    "plan" => Plan(game: CurrentGame),
    /// Whether a player is ready for the next game.
    "eager" => Eager(player: Name, is_ready: bool),
    "renamed" => Renamed(old: Name, new: Name),
    /// Tells the game whose result follows from every other. Only screens get it.
    "id" => GameId(id: String),
    "result" => Result(mode: Mode, placings: Vec<Placing>),
    /// How many games have been played, and the leaders, the best first.
    "tally" => Scoreboard(games: u32, leaders: Vec<Total>),
    "party" => Party(step: u32, steps: u32, seconds: Option<u32>, next: String),
    /// Something true of one person's evening. Only screens get it, just before the end.
    "feat" => Feat(name: Name, words: String),
    /// The host has ended the series.
    "over" => Over,
});
