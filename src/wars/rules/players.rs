//! The players, each with one ship.

use std::fmt::Display;
use std::ops::{Index, IndexMut};

use crate::base::name::Name;
use crate::base::slab::{IdMap, Slab, id};
use crate::base::time::Time;
use crate::host::room::{Room, SeatId};
use crate::wars::protocol::{Event, Sighting};
use crate::wars::ship::Vitals;
use crate::wars::space::{Heading, Place};

id!(
    /// A player in the arena. Once that player has left, the id may be given to another.
    PlayerId
);

/// A player's place in the order of joining. Unlike an id, it is never used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seniority(u64);

/// The supplies of a player who is owed a new ship.
pub const NO_SHIP: Vitals = Vitals { life: 0, ..Vitals::FULL };

#[derive(Clone, Debug)]
pub struct Player {
    pub name: Name,
    pub seat: SeatId,
    pub seniority: Seniority,
    /// Where the ship is, or last was.
    pub place: Place,
    pub heading: Heading,
    pub vitals: Vitals,
    pub kills: u32,
    /// False while the ship is destroyed or its player is away.
    pub is_on_board: bool,
    /// The ship is busy until this moment, and can only turn.
    pub ready_at: Time,
    pub task: Option<Task>,
}

/// An order that has begun. Its request is answered when it is done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Moving { cells_left: u32 },
    ChargingForHyperspace,
}

impl Player {
    pub fn is_charging(&self) -> bool {
        self.task == Some(Task::ChargingForHyperspace)
    }

    pub fn sighting(&self) -> Sighting {
        Sighting {
            place: self.place,
            heading: self.heading,
            shields_up: self.vitals.shields_up,
            charging: self.is_charging(),
        }
    }

    pub fn location(&self) -> Event {
        Event::Location(self.place, self.heading)
    }

    pub fn is_away(&self, room: &Room) -> bool {
        room.seat(self.seat).is_away()
    }

    pub fn tell(&self, event: impl Display, room: &mut Room) {
        room.tell(self.seat, event);
    }
}

#[derive(Debug, Default)]
pub struct Players {
    players: Slab<PlayerId, Player>,
    by_seat: IdMap<SeatId, PlayerId>,
    last_to_join: Seniority,
}

impl Players {
    /// Adds a player who has no ship yet.
    pub fn add(&mut self, seat: SeatId, name: Name) -> PlayerId {
        self.last_to_join.0 += 1;
        let id = self.players.add(Player {
            name,
            seat,
            seniority: self.last_to_join,
            place: Place::default(),
            heading: Heading::North,
            vitals: NO_SHIP,
            kills: 0,
            is_on_board: false,
            ready_at: Time::START,
            task: None,
        });
        self.by_seat.insert(seat, id);
        id
    }

    pub fn remove(&mut self, id: PlayerId) {
        if let Some(player) = self.players.remove(id) {
            self.by_seat.remove(player.seat);
        }
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(id)
    }

    /// The player in this seat. A spectator's seat has none.
    pub fn in_seat(&self, seat: SeatId) -> Option<PlayerId> {
        self.by_seat.get(seat).copied()
    }

    pub fn len(&self) -> usize {
        self.by_seat.len()
    }

    /// In the order of their seats.
    pub fn iter(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.by_seat.iter().map(|(_, &id)| (id, &self.players[id]))
    }

    pub fn ids(&self) -> Vec<PlayerId> {
        self.iter().map(|(id, _)| id).collect()
    }
}

impl Index<PlayerId> for Players {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.players[id]
    }
}

impl IndexMut<PlayerId> for Players {
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        &mut self.players[id]
    }
}
