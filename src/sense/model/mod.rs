//! Shoddy Sense as one seat knows it, from that seat's events and nothing else.

mod chase;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::chase::Round;
use super::legal::Move;
use super::position::{Deed, Phase, PlayerId, Position};
use super::protocol::{Event, Request};
use crate::base::limits;
use crate::base::name::Name;
use crate::base::square::Square;
use crate::base::time::{Time, seconds};
use crate::pictures::picture::{PictureId, PictureSet};
use crate::wire::protocol::UserState;
use crate::wire::view::{Heard, RoomView};

#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    pub name: Name,
    pub has_picked: bool,
    /// One's own, one that was guessed, or any after the end.
    pub picture: Option<PictureId>,
    pub wins: u32,
    pub wants_rematch: bool,
    /// When the seat is given up, should the player still be away.
    pub kept_until: Option<Time>,
}

/// A move in a chase that the host has taken, and will show once everyone has moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PendingMove {
    Attack(Square),
    Guess(PictureId),
}

/// A classic game, or one round of a chase.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Tells this game from the last one that the seat was told of.
    pub number: u32,
    /// The game was under way when this seat joined, so it may be one that the seat has seen.
    pub is_resumed: bool,
    pub players: Vec<Player>,
    /// None for someone who is only watching.
    pub me: Option<PlayerId>,
    pub phase: Phase,
    pub position: Position,
    pub deeds: Vec<(PlayerId, Deed)>,
    /// In a chase: the index of the first deed of the last turn that was shown.
    pub last_shown: usize,
    pub pending_move: Option<PendingMove>,
    /// In a chase: the turns in which the host has moved for me. Turn 0 is the pick.
    forced_turns: BTreeSet<u32>,
}

impl Game {
    pub fn player(&self, player: PlayerId) -> &Player {
        &self.players[player.0]
    }

    pub fn name(&self, player: PlayerId) -> &Name {
        &self.player(player).name
    }

    pub fn player_id(&self, name: &Name) -> Option<PlayerId> {
        self.players.iter().position(|player| player.name == *name).map(PlayerId)
    }

    pub fn chase(&self) -> Option<&Round> {
        self.position.chase()
    }

    /// For a chase, whether the whole match is.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won(_))
    }

    /// Who I am in the game, while I am still in.
    pub fn me_playing(&self) -> Option<PlayerId> {
        self.me.filter(|&me| !self.is_over() && self.is_in(me))
    }

    /// Whether the player is neither out nor has left.
    pub fn is_in(&self, player: PlayerId) -> bool {
        self.position.is_in(player) && !self.chase().is_some_and(|it| it.hunt(player).has_left)
    }

    /// Several players may share a chase.
    pub fn winners(&self) -> Vec<PlayerId> {
        match (self.phase, self.chase()) {
            (Phase::Won(_), Some(round)) => round.leaders(),
            (Phase::Won(winner), None) => vec![winner],
            _ => Vec::new(),
        }
    }

    /// Whether the first picks have all been made. To leave before that is to decline.
    pub fn has_begun(&self) -> bool {
        self.phase != Phase::Picking || self.chase().is_some_and(|round| round.number > 1)
    }

    /// Whether the table is waiting for this player's pick or move.
    pub fn awaits(&self, player: PlayerId) -> bool {
        match self.phase {
            Phase::Picking => self.is_in(player) && !self.player(player).has_picked,
            _ => self.position.is_due(player),
        }
    }

    pub fn must_pick(&self) -> bool {
        self.me_playing().is_some_and(|me| !self.player(me).has_picked)
    }

    pub fn is_my_turn(&self) -> bool {
        self.me.is_some_and(|me| self.position.is_due(me))
    }

    /// Whether I may make this move.
    pub fn allows(&self, wanted: Move) -> bool {
        self.me.is_some_and(|me| self.position.is_legal(me, wanted))
    }

    /// The index of the deed that put a player out of a classic game.
    pub fn went_out_at(&self, player: PlayerId) -> Option<usize> {
        self.deeds.iter().position(|(by, deed)| deed.puts_out(*by) == Some(player))
    }

    /// A player's picture, if a right guess has made it known to all.
    pub fn found_picture(&self, player: PlayerId) -> Option<PictureId> {
        self.deeds.iter().find_map(|(_, deed)| match *deed {
            Deed::Found { target, picture } if target == player => Some(picture),
            _ => None,
        })
    }

    /// How the boards stood just before a deed, and in a classic game, whose turn it was.
    pub fn position_before(&self, deed: usize) -> Position {
        let mut position = Position::new(self.players.len());
        for (index, (by, done)) in self.deeds.iter().enumerate().take(deed + 1) {
            if *done != Deed::Left {
                position.give_turn(*by);
            }
            if index < deed {
                position.record(*by, done);
            }
        }
        position
    }

    fn record(&mut self, by: &Name, deed: Deed) -> Option<()> {
        let by = self.player_id(by)?;
        // A square is attacked at most twice, and a player goes out once.
        // Attacks are limited apart, since each holds a shade for every player.
        let is_attack = |deed: &Deed| matches!(deed, Deed::Attack { .. });
        let attacks = || self.deeds.iter().filter(|(_, earlier)| is_attack(earlier)).count();
        if is_attack(&deed) && attacks() >= 2 * Square::COUNT {
            return None;
        }
        if self.deeds.len() < 2 * Square::COUNT + self.players.len() {
            self.position.record(by, &deed);
            self.deeds.push((by, deed));
        }
        Some(())
    }

    fn player_mut(&mut self, name: &Name) -> Option<&mut Player> {
        self.players.iter_mut().find(|player| player.name == *name)
    }
}

#[derive(Clone, Debug)]
pub struct Model {
    pub room: RoomView,
    pub pictures: PictureSet,
    /// The game that this seat is in, is looking at, or has just seen end.
    pub game: Option<Game>,
    /// In a chase, the round before that one, as it ended.
    pub last_round: Option<Game>,
    /// Those who wait to be dealt in at that game's table, or at the one where this seat waits.
    pub latecomers: BTreeSet<Name>,
    /// The host has moved for this seat in a chase, and hardly waits for it until it hears from it.
    pub was_late: bool,
    /// The host wants players to rule out pictures themselves.
    pub is_by_eye: bool,
    host_allows_coach: bool,
    games_seen: u32,
}

impl Model {
    pub fn new(room: RoomView) -> Self {
        Self {
            room,
            pictures: PictureSet::default(),
            game: None,
            last_round: None,
            latecomers: BTreeSet::new(),
            was_late: false,
            is_by_eye: false,
            host_allows_coach: false,
            games_seen: 0,
        }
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
        let was_busy = self.is_busy();
        match self.room.apply(line, now) {
            Some(Heard::Event(line)) => {
                if let Some(event) = Event::parse(line) {
                    self.apply_event(event, now);
                }
            }
            Some(Heard::Done(raw)) => {
                self.was_late = false;
                if let Ok(request) = Request::parse(&raw) {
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
        let known = |picture| self.pictures.get(picture).map(|_| picture);
        match (event, &mut self.game) {
            (Event::Picture(_, picture), _) => self.pictures.push(picture),
            (Event::ByEye, _) => self.is_by_eye = true,
            (Event::Coach, _) => self.host_allows_coach = true,
            (Event::Game(names), _) if names.len() >= 2 && self.pictures.len() >= 2 => {
                self.last_round = None;
                self.begin(Position::new(names.len()), names);
            }
            (Event::Chase { round, rounds, ring }, _) => self.begin_round(round, rounds, ring)?,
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
            (Event::Game(_), _) | (_, None) => {}
            (
                event @ (Event::Total(..)
                | Event::Step(_)
                | Event::Moved(_)
                | Event::Forced(_)
                | Event::Probe { .. }
                | Event::Caught { .. }
                | Event::Missed(_)
                | Event::Points(..)),
                Some(_),
            ) => self.apply_to_round(event)?,
            (Event::Left(name), Some(game)) if game.chase().is_some() => {
                game.record_leaving(&name)?
            }
            (
                Event::Turn(_) | Event::Shot { .. } | Event::Found { .. } | Event::Wrong(_),
                Some(game),
            ) if game.chase().is_some() => {}
            (Event::Tied(names), Some(_)) => {
                self.apply_event(Event::Won(names.first().cloned()), now)?
            }
            (Event::Picked(name), Some(game)) => game.player_mut(&name)?.has_picked = true,
            (Event::Turn(name), Some(game)) => {
                game.position.give_turn(game.player_id(&name)?);
                game.phase = Phase::Playing;
                self.room.clock = None;
            }
            (Event::Shot { by, square, mut shades }, Some(game)) => {
                shades.resize(game.players.len(), None);
                shades.shrink_to_fit();
                game.record(&by, Deed::Attack { square, shades })?;
            }
            (Event::Found { name, by, picture }, Some(game)) => {
                game.player_mut(&name)?.picture = Some(known(picture)?);
                game.record(&by, Deed::Found { target: game.player_id(&name)?, picture })?;
            }
            (Event::Wrong(name), Some(game)) => game.record(&name, Deed::Wrong)?,
            (Event::Left(name), Some(game)) => {
                // Had this seat asked to leave, the echo of that would still be awaited.
                if name == self.room.me && game.must_pick() && !self.room.is_waiting() {
                    self.room
                        .news("You did not pick in time, and so sit this game out.".into(), now);
                }
                game.record(&name, Deed::Left)?;
            }
            (Event::Has(name, picture), Some(game)) => {
                game.player_mut(&name)?.picture = known(picture)
            }
            (Event::Score(name, wins), Some(game)) => game.player_mut(&name)?.wins = wins,
            (Event::Away(name, left), Some(game)) => {
                game.player_mut(&name)?.kept_until = Some(now + seconds(left.into()));
            }
            (Event::Won(Some(name)), Some(game)) => {
                game.phase = Phase::Won(game.player_id(&name)?);
                game.position.turn = None;
                self.room.clock = None;
            }
            (Event::Won(None), Some(_)) => {
                self.forget_unfinished_game();
                self.room.news("The game was called off: too few were left to play.".into(), now);
            }
        }
        Some(())
    }

    fn begin(&mut self, position: Position, names: Vec<Name>) {
        let me = names.iter().position(|name| *name == self.room.me).map(PlayerId);
        let new_player = |name| Player {
            name,
            has_picked: false,
            picture: None,
            wins: 0,
            wants_rematch: false,
            kept_until: None,
        };
        self.games_seen = self.games_seen.wrapping_add(1);
        if self.room.settled {
            self.room.forget_news();
        }
        self.room.clock = None;
        self.latecomers.clear();
        self.game = Some(Game {
            number: self.games_seen,
            is_resumed: !self.room.settled,
            players: names.into_iter().map(new_player).collect(),
            me,
            phase: Phase::Picking,
            position,
            deeds: Vec::new(),
            last_shown: 0,
            pending_move: None,
            forced_turns: BTreeSet::new(),
        });
    }
}
