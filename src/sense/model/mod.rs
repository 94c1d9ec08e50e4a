//! Shoddy Sense as one seat knows it, from that seat's events and nothing else.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::game::{Game, PendingMove, Player};
use super::mode::Opening;
use super::modes;
use super::position::{Phase, PlayerId};
use super::protocol::{Event, Request};
use crate::base::{Mode, Name, Time, limits, seconds};
use crate::pictures::PictureSet;
use crate::wire::protocol::Event as Shared;
use crate::wire::{Heard, RoomView, UserState, Voice};

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub room: RoomView,
    pub pictures: PictureSet,
    /// The game that this seat is in, is looking at, or has just seen end.
    pub game: Option<Game>,
    /// In a match of rounds, the round before that one, as it ended.
    pub last_round: Option<Game>,
    /// Those who wait to be dealt in to that game, or to the one for which this seat waits.
    pub latecomers: BTreeSet<Name>,
    /// The host has moved for this seat, and hardly waits for it until it hears from it.
    pub was_late: bool,
    /// The host wants players to rule out pictures themselves.
    pub is_by_eye: bool,
    host_allows_coach: bool,
    games_seen: u32,
}

impl Model {
    pub fn new(room: RoomView) -> Self {
        Self { room, ..Self::default() }
    }

    /// A model for a new connection to the same host.
    pub fn reopened(&self) -> Self {
        Self { games_seen: self.games_seen, ..Self::new(self.room.reopened()) }
    }

    /// Someone whose game a spectator could turn to now, from the last game if possible.
    pub fn player_to_follow(&self) -> Option<&Name> {
        if self.room.is_waiting() || self.game.as_ref().is_some_and(|game| !game.is_over()) {
            return None;
        }
        let busy = self.room.users.iter().filter(|(_, state)| **state == UserState::Busy);
        let is_new = |name| self.game.as_ref().is_none_or(|game| game.player_id(name).is_none());
        busy.map(|(name, _)| name).min_by_key(|&name| (is_new(name), name.is_bot()))
    }

    /// Whether anyone at the host is in a game.
    pub fn is_game_on(&self) -> bool {
        self.room.users.values().any(|&state| state == UserState::Busy)
    }

    /// Whether this seat waits to be dealt in.
    pub fn is_latecomer(&self) -> bool {
        self.latecomers.contains(&self.room.me)
    }

    pub fn may_use_coach(&self) -> bool {
        let is_me_or_bot = |player: &Player| player.name.is_bot() || player.name == self.room.me;
        let alone = |game: &Game| game.me.is_some() && game.players.iter().all(is_me_or_bot);
        self.host_allows_coach || self.game.as_ref().is_some_and(alone)
    }

    /// Takes one event. One that makes no sense, or is from a newer host, is ignored.
    pub fn apply(&mut self, event: &[u8], now: Time) {
        let Ok(line) = str::from_utf8(event) else { return };
        if let Some(Shared::Log(name, text)) =
            line.starts_with("log:").then(|| Shared::parse(line)).flatten()
        {
            return self.room.note(Voice::News, format!("{name}> {text}"), now);
        }
        let was_busy = self.is_busy();
        match self.room.apply(line, now) {
            Some(Heard::Event(line)) => {
                if let Some(event) = Event::parse(line) {
                    self.apply_event(event, now);
                }
            }
            Some(Heard::Done(raw)) => {
                self.was_late = false;
                if let Ok(request) = raw.read() {
                    self.note_done(request, now);
                }
            }
            None if was_busy && !self.is_busy() => self.forget_unfinished_game(),
            None => {}
        }
    }

    /// Takes in what the host has accepted from this seat, and tells in no event.
    fn note_done(&mut self, request: Request, now: Time) {
        match (request, &mut self.game) {
            (Request::Pick(picture), _) => {
                self.apply_event(Event::Has(self.room.me.clone(), picture), now);
            }
            (Request::Attack(square), Some(game)) => {
                game.keep_until_shown(PendingMove::Attack(square));
            }
            (Request::Guess(_, picture), Some(game)) => {
                game.keep_until_shown(PendingMove::Guess(picture));
            }
            (Request::Leave, _) => self.forget_unfinished_game(),
            _ => {}
        }
    }

    fn is_busy(&self) -> bool {
        self.room.users.get(&self.room.me) == Some(&UserState::Busy)
    }

    fn forget_unfinished_game(&mut self) {
        if self.game.as_ref().is_some_and(|game| !game.is_over()) {
            self.game = None;
            self.last_round = None;
        }
        self.room.clock = None;
    }

    /// Gives `None` for an event that names an unknown player or picture.
    fn apply_event(&mut self, event: Event, now: Time) -> Option<()> {
        for mode in modes::ALL.iter().filter(|_| self.pictures.len() >= 2) {
            let last = self.game.as_ref().filter(|game| game.mode == mode.info.mode);
            if let Some(opening) = mode.model.open(&event, last, self.pictures.len()) {
                self.begin(mode.info.mode, opening);
                return Some(());
            }
        }
        let known = |picture| self.pictures.get(picture).map(|_| picture);
        match (event, &mut self.game) {
            (Event::Picture(_, picture), _) => self.pictures.push(picture),
            (Event::ByEye, _) => self.is_by_eye = true,
            (Event::Coach, _) => self.host_allows_coach = true,
            (Event::Late(name, false), _) => {
                self.latecomers.remove(&name);
            }
            (Event::Late(name, true), _) => {
                // The limit keeps a hostile host from filling this client's memory.
                if self.latecomers.len() < limits::CONNECTIONS {
                    self.latecomers.insert(name);
                }
            }
            (Event::Ready(name), game) => {
                if name != self.room.me {
                    self.room.news(format!("{name} wants a rematch."), now);
                }
                game.as_mut()?.player_mut(&name)?.wants_rematch = true;
            }
            (_, None) => {}
            (Event::Tied(names), Some(_)) => {
                self.apply_event(Event::Won(names.first()?.clone()), now)?
            }
            (Event::Picked(name), Some(game)) => game.player_mut(&name)?.has_picked = true,
            (Event::Has(name, picture), Some(game)) => {
                game.player_mut(&name)?.picture = known(picture)
            }
            (Event::Score(name, wins), Some(game)) => game.player_mut(&name)?.wins = wins,
            (Event::Away(name, left), Some(game)) => {
                game.player_mut(&name)?.kept_until = Some(now + seconds(left.into()));
            }
            (Event::Won(name), Some(game)) => {
                game.phase = Phase::Won(game.player_id(&name)?);
                game.position.state.stop();
                self.room.clock = None;
            }
            (Event::CalledOff, Some(_)) => {
                self.forget_unfinished_game();
                self.room.news("The game was called off: too few were left to play.".into(), now);
            }
            (event, Some(game)) => {
                let model = modes::of(game.mode).model;
                model.apply(game, &event, &self.pictures, &mut self.room, now)?;
                if let Event::Forced(turn) = event {
                    self.was_late = turn > 0;
                }
            }
        }
        Some(())
    }

    fn begin(&mut self, mode: Mode, Opening { names, position, continues }: Opening) {
        self.last_round = self.game.take().filter(|_| continues);
        let me = names.iter().position(|name| *name == self.room.me).map(PlayerId);
        let new_player = |name| Player { name, ..Player::default() };
        self.games_seen = self.games_seen.wrapping_add(1);
        if self.room.settled {
            self.room.forget_news();
        }
        self.room.clock = None;
        self.latecomers.clear();
        self.game = Some(Game {
            mode,
            number: self.games_seen,
            is_resumed: !self.room.settled,
            players: names.into_iter().map(new_player).collect(),
            me,
            phase: Phase::Picking,
            position,
            moves: Vec::new(),
            last_shown: 0,
            pending_move: None,
            forced_turns: BTreeSet::new(),
        });
    }
}
