//! One game at the host, with the seats of those who play it and watch it.

use std::io::Write;

use super::pacing::Invitation;
use crate::base::name::Name;
use crate::base::slab::id;
use crate::base::time::Time;
use crate::host::outbox::Priority;
use crate::host::room::{Room, SeatId};
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::{HostedGame, Outcome};

id!(TableId);

/// A table outlasts its game for as long as a rematch is possible.
pub struct Table {
    pub game: HostedGame,
    /// In turn order. A player who has declined, gone, or moved on to another game is `None`.
    players: Vec<Option<SeatedPlayer>>,
    pub spectators: Vec<SeatId>,
    /// Everything played so far, from which a save rebuilds the game.
    pub outcomes: Vec<(PlayerId, Outcome)>,
    /// The events so far, as first sent.
    pub history: Vec<u8>,
    /// When the host stops waiting for the move that is due.
    pub deadline: Option<Time>,
    /// When picking began.
    pub started: Time,
    /// None for a rematch, which all have asked for, and for a game from a save.
    pub invitation: Option<Invitation>,
}

#[derive(Clone, Copy, Debug)]
pub struct SeatedPlayer {
    pub seat: SeatId,
    /// The player has not gone back to the lobby.
    pub is_present: bool,
    pub wants_rematch: bool,
}

impl Table {
    /// Takes each player's name and wins so far, in turn order. Nobody is seated yet.
    pub fn new(players: Vec<(Name, u32)>) -> Self {
        Self {
            players: vec![None; players.len()],
            game: HostedGame::new(players),
            spectators: Vec::new(),
            outcomes: Vec::new(),
            history: Vec::new(),
            deadline: None,
            started: Time::START,
            invitation: None,
        }
    }

    pub fn seated(&self, player: PlayerId) -> Option<SeatedPlayer> {
        self.players[player.0]
    }

    pub fn set_seated(&mut self, player: PlayerId, seated: Option<SeatedPlayer>) {
        self.players[player.0] = seated;
    }

    pub fn seated_players(&self) -> impl Iterator<Item = (PlayerId, SeatedPlayer)> {
        self.game.position().player_ids().filter_map(|player| Some((player, self.seated(player)?)))
    }

    pub fn is_present(&self, player: PlayerId) -> bool {
        self.seated(player).is_some_and(|seated| seated.is_present)
    }

    pub fn present_seats(&self) -> impl Iterator<Item = SeatId> {
        self.players.iter().flatten().filter(|seated| seated.is_present).map(|seated| seated.seat)
    }

    /// Sends lines to the players who are present and to the spectators.
    pub fn tell(&self, lines: &[u8], room: &mut Room) {
        let seats = self.present_seats().chain(self.spectators.iter().copied());
        room.tell_many(seats, lines, Priority::Now);
    }

    /// Tells the events, and keeps them for those who come later.
    pub fn publish(&mut self, events: &[Event], room: &mut Room) {
        let start = self.history.len();
        for event in events {
            // Writing to a Vec cannot fail.
            let _ = writeln!(self.history, "{event}");
        }
        self.tell(&self.history[start..], room);
    }
}
