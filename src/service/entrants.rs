//! Who counts in each game at a table, and so what its result means for the ratings.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::rc::Rc;
use std::time::Duration;

use super::person::SeatKey;
use super::results::ResultQueue;
use crate::base::{Mode, Name, Skill, Time, limits, seconds};
use crate::games::records::AccountId;
use crate::games::{self, FinishedGame, Player, modes};
use crate::host::Host;
use crate::host::play_log::{GameKey, PlayEvent};
use crate::host::room::Origin;
use crate::server::Observer;
use crate::wire::{Finish, GameResult, Placing};

/// A bot that comes later than this into a game is no opponent, since it would be an easy one.
/// Where rounds start unasked, a person who is in one for less than this has not played it.
const GRACE: Duration = seconds(15);

struct Entrant {
    name: Name,
    account: Option<AccountId>,
    skill: Option<Skill>,
    since: Time,
    /// They have been away since the server was restarted, which is no fault of theirs.
    is_excused: bool,
    presence: Presence,
}

/// In the order of their places, the last first. Whatever someone had scored, leaving is worse.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Presence {
    Left(Time),
    /// They are not rated, and nobody gains by it.
    Removed,
    Stayed,
}

struct Game {
    key: GameKey,
    mode: Mode,
    start: Time,
    /// Those with an account, and bots. Nobody else moves a rating.
    entrants: Vec<Entrant>,
}

impl Game {
    fn grace(&self) -> Duration {
        if games::runs_rounds(modes::info(self.mode).kind) { GRACE } else { Duration::ZERO }
    }

    fn players(&self, mut placings: Vec<Placing>, now: Time) -> Vec<Player> {
        let entrant = |name: &Name| self.entrants.iter().find(|it| it.name == *name);
        let unlisted: Vec<_> = self
            .entrants
            .iter()
            .filter(|it| placings.iter().all(|placing| placing.name != it.name))
            .collect();
        placings.extend(unlisted.into_iter().map(|it| Placing {
            name: it.name.clone(),
            place: 1,
            score: 0,
            gain: 0,
        }));
        let presence = |name: &Name| entrant(name).map_or(Presence::Stayed, |it| it.presence);
        let merit = |placing: &Placing| (presence(&placing.name), Reverse(placing.place));
        placings.sort_by_cached_key(|placing| Reverse(merit(placing)));
        let mut players = Vec::new();
        for (index, placing) in placings.iter().enumerate() {
            let entrant = entrant(&placing.name);
            if index >= limits::STANDINGS_TOLD && entrant.is_none() {
                continue;
            }
            let place = 1 + placings.partition_point(|other| merit(other) > merit(placing)) as u32;
            let has_played = |it: &&Entrant| {
                it.since - self.start <= GRACE
                    || (it.skill.is_none() && now - it.since >= self.grace())
            };
            let (account, skill) =
                entrant.filter(has_played).map_or((None, None), |it| (it.account, it.skill));
            players.push(Player {
                placing: Placing { place, ..placing.clone() },
                account,
                skill,
                is_rated: presence(&placing.name) != Presence::Removed,
            });
        }
        players
    }
}

pub struct Entrants {
    games: Vec<Game>,
    queue: Rc<RefCell<ResultQueue>>,
    entropy: fn() -> u128,
    /// Until its first game has ended, a table that came from a save knows nothing of its start.
    is_restored: bool,
}

/// What the database knows a game of a series by.
pub fn uid(series: &str, number: impl std::fmt::Display) -> String {
    format!("{series}-{number}")
}

impl Entrants {
    pub fn new(queue: Rc<RefCell<ResultQueue>>, entropy: fn() -> u128, is_restored: bool) -> Self {
        Self { games: Vec::new(), queue, entropy, is_restored }
    }

    fn enter(&mut self, key: GameKey, entrant: Entrant, mode: Mode) {
        let index = self.games.iter().position(|game| game.key == key).unwrap_or_else(|| {
            self.games.push(Game { key, mode, start: entrant.since, entrants: Vec::new() });
            self.games.len() - 1
        });
        let entrants = &mut self.games[index].entrants;
        let counts = entrant.account.is_some() || entrant.skill.is_some();
        if let Some(known) = entrants.iter_mut().find(|it| it.name == entrant.name) {
            known.is_excused &= entrant.is_excused;
        } else if counts && entrants.len() < limits::ENTRANTS {
            entrants.push(entrant);
        }
    }

    fn leave(&mut self, name: &Name, presence: Presence, now: Time) {
        for game in &mut self.games {
            let grace = game.grace();
            let Some(index) = game
                .entrants
                .iter()
                .position(|it| it.name == *name && it.presence == Presence::Stayed)
            else {
                continue;
            };
            match &mut game.entrants[index] {
                it if now - it.since < grace => drop(game.entrants.remove(index)),
                it if it.is_excused => it.presence = Presence::Removed,
                it => it.presence = presence,
            }
        }
    }

    fn finish(&mut self, key: GameKey, result: &GameResult, uid: String, now: Time) {
        let Some(index) = self.games.iter().position(|game| game.key == key) else { return };
        let game = self.games.remove(index);
        let placings = result.awards().into_iter().map(|award| Placing {
            name: award.standing.name,
            place: award.standing.place,
            score: award.standing.score,
            gain: award.points,
        });
        let mut players = game.players(placings.collect(), now);
        if result.finish == Finish::Scoreless {
            players.iter_mut().for_each(|it| it.is_rated &= it.placing.place > 1);
        }
        self.record(&game, uid, Some(result.finish), players, now);
    }

    /// Only those who left it are rated, since nobody knows how the rest would have done.
    fn drop_game(&self, game: &Game, now: Time) {
        let mut players = game.players(Vec::new(), now);
        players.iter_mut().for_each(|it| it.is_rated &= it.placing.place > 1);
        if players.iter().any(|it| it.is_rated && it.account.is_some()) {
            self.record(game, format!("{:032x}", (self.entropy)()), None, players, now);
        }
    }

    fn record(
        &self,
        game: &Game,
        uid: String,
        finish: Option<Finish>,
        players: Vec<Player>,
        now: Time,
    ) {
        if players.iter().any(|player| player.account.is_some()) {
            let mut queue = self.queue.borrow_mut();
            let ((date, day), seconds) =
                (queue.date, (!self.is_restored).then(|| (now - game.start).as_secs() as u32));
            queue.push(FinishedGame { uid, date, day, mode: game.mode, finish, seconds, players });
        }
    }
}

impl Observer for Entrants {
    fn observe(&mut self, host: &mut Host, now: Time) {
        for event in host.take_play_log() {
            let is_end = matches!(event, PlayEvent::Finished { .. } | PlayEvent::Dropped(_));
            match event {
                PlayEvent::Entered { game, name, origin, key, is_away } => {
                    let skill = if let Origin::Bot(skill) = origin { Some(skill) } else { None };
                    let account = key.and_then(|key| SeatKey(key).account());
                    self.enter(
                        game,
                        Entrant {
                            name,
                            account,
                            skill,
                            since: now,
                            is_excused: is_away && self.is_restored,
                            presence: Presence::Stayed,
                        },
                        host.current_game().mode,
                    );
                }
                PlayEvent::Left(name) => self.leave(&name, Presence::Left(now), now),
                PlayEvent::Removed(name) => self.leave(&name, Presence::Removed, now),
                PlayEvent::Finished { game, result, number } => {
                    self.finish(game, &result, uid(&host.scoreboard().id, number), now)
                }
                PlayEvent::Dropped(key) => {
                    let is_dropped = |game: &mut Game| key.is_none_or(|key| key == game.key);
                    let dropped: Vec<_> = self.games.extract_if(.., is_dropped).collect();
                    dropped.iter().for_each(|game| self.drop_game(game, now));
                }
            }
            self.is_restored &= !is_end;
        }
    }
}
