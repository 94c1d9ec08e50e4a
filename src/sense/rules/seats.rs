//! The seats of those who play one match, watch it, or wait to be dealt in.

use crate::host::Priority;
use crate::host::room::{Room, SeatId};
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;

#[derive(Clone, Copy, Debug)]
pub struct SeatedPlayer {
    pub seat: SeatId,
    /// The player has not gone back to the lobby.
    pub is_present: bool,
    pub wants_rematch: bool,
    /// The host had to make the player's last move, and its clock holds that against them.
    pub was_late: bool,
}

impl SeatedPlayer {
    pub fn new(seat: SeatId) -> Self {
        Self { seat, is_present: true, wants_rematch: false, was_late: false }
    }
}

#[derive(Default)]
pub struct Seats {
    /// In the game's order. A player who has declined, gone, or moved on to another game is `None`.
    players: Vec<Option<SeatedPlayer>>,
    pub spectators: Vec<SeatId>,
    /// Those who wait to be dealt in, the first to ask first.
    pub latecomers: Vec<SeatId>,
}

impl Seats {
    pub fn get(&self, player: PlayerId) -> Option<SeatedPlayer> {
        self.players.get(player.0).copied().flatten()
    }

    pub fn set(&mut self, player: PlayerId, seated: Option<SeatedPlayer>) {
        self.players.resize(self.players.len().max(player.0 + 1), None);
        self.players[player.0] = seated;
    }

    pub fn players(&self) -> impl Iterator<Item = (PlayerId, SeatedPlayer)> {
        (0..)
            .map(PlayerId)
            .zip(&self.players)
            .filter_map(|(player, seated)| Some((player, (*seated)?)))
    }

    pub fn is_present(&self, player: PlayerId) -> bool {
        self.get(player).is_some_and(|seated| seated.is_present)
    }

    pub fn present(&self) -> impl Iterator<Item = SeatId> {
        self.players.iter().flatten().filter(|seated| seated.is_present).map(|seated| seated.seat)
    }

    /// The latecomers who could sit down now.
    pub fn latecomers_here(&self, room: &Room) -> Vec<SeatId> {
        self.latecomers.iter().copied().filter(|&seat| !room.seat(seat).is_away()).collect()
    }

    /// How many people play, if they have nobody but each other to keep waiting.
    pub fn people_if_all_at_one_terminal(&self, room: &Room) -> Option<u32> {
        let seats = self.present().map(|seat| room.seat(seat));
        let mut people = seats.filter(|seat| !seat.name.is_bot());
        let party = people.next()?.party?;
        let mut count = 1;
        for person in people {
            if person.party != Some(party) {
                return None;
            }
            count += 1;
        }
        Some(count)
    }

    /// Sends lines to the players who are present and to the spectators.
    pub fn send(&self, lines: &[u8], room: &mut Room) {
        room.tell_many(self.present().chain(self.spectators.iter().copied()), lines, Priority::Now);
    }

    /// Sends an event to all who could be in the next game, and to the spectators.
    pub fn send_to_all(&self, event: Event, room: &mut Room) {
        let mut seats: Vec<_> = self.players().map(|(_, seated)| seated.seat).collect();
        seats.extend(self.spectators.iter().chain(&self.latecomers));
        seats.sort_unstable();
        seats.dedup();
        room.tell_many(seats, format!("{event}\n").as_bytes(), Priority::Now);
    }
}
