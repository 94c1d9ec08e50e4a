//! One game at the host, with the seats of those who play it and watch it.

use std::io::Write;

use super::pacing::Invitation;
use super::save;
use crate::base::name::Name;
use crate::base::slab::id;
use crate::base::time::Time;
use crate::host::outbox::Priority;
use crate::host::room::{Room, SeatId};
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::{HostedGame, Outcome};

id!(MatchId);

/// A table outlasts its game for as long as a rematch is possible.
pub struct Match {
    pub game: HostedGame,
    /// In the game's order. A player who has declined, gone, or moved on to another game is `None`.
    players: Vec<Option<SeatedPlayer>>,
    pub spectators: Vec<SeatId>,
    /// Those who wait to be dealt in, the first to ask first.
    pub latecomers: Vec<SeatId>,
    /// Everything played so far, from which a save rebuilds the game.
    pub entries: Vec<Entry>,
    /// The events so far, as first sent.
    pub history: Vec<u8>,
    /// When the host stops waiting for the move that is due.
    pub deadline: Option<Time>,
    /// When picking began, or in a chase, the turn.
    pub started: Time,
    /// The turns of this round of a chase in which the host has moved for a player.
    pub forced_turns: Vec<(PlayerId, u32)>,
    /// None for a rematch, which all have asked for, and for a game from a save.
    pub invitation: Option<Invitation>,
}

#[derive(Clone, Copy, Debug)]
pub struct SeatedPlayer {
    pub seat: SeatId,
    /// The player has not gone back to the lobby.
    pub is_present: bool,
    pub wants_rematch: bool,
    /// The host of a chase had to make the player's last move.
    pub was_late: bool,
}

impl SeatedPlayer {
    pub fn new(seat: SeatId) -> Self {
        Self { seat, is_present: true, wants_rematch: false, was_late: false }
    }
}

/// One step of a game.
#[derive(Clone, Debug)]
pub enum Entry {
    Move(PlayerId, Outcome),
    /// A round of a chase begins with this ring.
    Deal(Vec<Name>),
}

impl Match {
    /// Nobody is seated yet.
    pub fn new(game: HostedGame) -> Self {
        Self {
            players: Vec::new(),
            game,
            spectators: Vec::new(),
            latecomers: Vec::new(),
            entries: Vec::new(),
            history: Vec::new(),
            deadline: None,
            started: Time::START,
            forced_turns: Vec::new(),
            invitation: None,
        }
    }

    pub fn seated(&self, player: PlayerId) -> Option<SeatedPlayer> {
        self.players.get(player.0).copied().flatten()
    }

    pub fn set_seated(&mut self, player: PlayerId, seated: Option<SeatedPlayer>) {
        self.players.resize(self.game.players().len(), None);
        self.players[player.0] = seated;
    }

    /// Adds a step to the table and to the save.
    pub fn keep(&mut self, id: MatchId, entry: Entry, room: &mut Room) {
        save::record_entry(id, &entry, room);
        self.entries.push(entry);
    }

    pub fn seated_players(&self) -> impl Iterator<Item = (PlayerId, SeatedPlayer)> {
        self.game.player_ids().filter_map(|player| Some((player, self.seated(player)?)))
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
