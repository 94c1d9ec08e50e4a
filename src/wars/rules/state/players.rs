//! The players, each with one ship.

use std::time::Duration;

use derive_more::{Index, IndexMut};
use smart_default::SmartDefault;

use crate::base::slab::Id;
use crate::base::{IdMap, Name, Slab, Time, id};
use crate::host::room::{Room, SeatId};
use crate::wars::protocol::Sighting;
use crate::wars::ship::Vitals;
use crate::wars::space::{Heading, Place, Sector};
use crate::wars::team::Team;

id!(
    /// A player. Once that player has left, the id may be given to another.
    PlayerId
);

/// The supplies of a player who is owed a new ship.
pub const NO_SHIP: Vitals = Vitals { life: 0, ..Vitals::FULL };

#[derive(Clone, Debug, SmartDefault)]
pub struct Player {
    pub name: Name,
    /// A derelict has none: it is the ship of a player who has left.
    pub seat: Option<SeatId>,
    /// Unlike an id, it is never used again.
    pub join_order: u64,
    /// Where the ship is, or last was.
    pub place: Place,
    #[default(Heading::North)]
    pub heading: Heading,
    #[default(NO_SHIP)]
    pub vitals: Vitals,
    /// None in a mode without teams, and for a bot in reserve.
    pub team: Option<Team>,
    pub kills: u32,
    pub deaths: u32,
    /// The player has moved or fired in this round.
    pub has_flown: bool,
    /// Bots leave the ship alone until then. It is `None` once the ship has acted.
    pub protected_until: Option<Time>,
    pub grounded_until: Time,
    /// The ship is being repaired during its next turn.
    pub misses_turn: bool,
    /// The ship has been hit since its last turn.
    pub was_hit: bool,
    /// False while the ship is destroyed, or its player has been away for a while.
    pub is_on_board: bool,
    /// The player has missed a turn since their link ended.
    pub was_away_for_turn: bool,
    /// The ship left the board whole, because its player was away.
    pub has_sat_out: bool,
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

    pub fn start_round(&mut self, now: Time) {
        (self.vitals, self.ready_at, self.kills, self.deaths) = (NO_SHIP, now, 0, 0);
        (self.has_flown, self.is_on_board, self.has_sat_out) = (false, false, false);
    }

    /// Moves the ship's own clocks on, after a pause.
    pub fn postpone(&mut self, delay: Duration) {
        for time in [&mut self.ready_at, &mut self.grounded_until] {
            *time = *time + delay;
        }
        self.protected_until = self.protected_until.map(|until| until + delay);
    }

    pub fn sector_on_board(&self) -> Option<Sector> {
        self.is_on_board.then(|| self.place.sector())
    }

    pub fn sighting(&self) -> Sighting {
        Sighting {
            place: self.place,
            heading: self.heading,
            shields_up: self.vitals.shields_up,
            charging: self.is_charging(),
        }
    }

    pub fn is_away(&self, room: &Room) -> bool {
        self.seat.is_none_or(|seat| room.seat(seat).is_away())
    }
}

#[derive(Debug, Default, Index, IndexMut)]
pub struct Players {
    #[index]
    #[index_mut]
    players: Slab<PlayerId, Player>,
    by_seat: IdMap<SeatId, PlayerId>,
    derelicts: Vec<PlayerId>,
    last_to_join: u64,
}

impl Players {
    /// Adds a player who has no ship yet.
    pub fn add(&mut self, seat: SeatId, name: Name) -> PlayerId {
        self.last_to_join += 1;
        let player =
            Player { name, seat: Some(seat), join_order: self.last_to_join, ..Player::default() };
        let id = self.players.add(player);
        self.by_seat.insert(seat, id);
        id
    }

    /// Turns a player into a derelict. Only the host can give out a name like the one it gets.
    pub fn abandon(&mut self, id: PlayerId) {
        let player = &mut self.players[id];
        if let Some(seat) = player.seat.take() {
            self.by_seat.remove(seat);
            self.derelicts.push(id);
            player.name = format!("~Derelict{}", id.index() + 1).parse().expect("a valid name");
        }
    }

    pub fn derelicts(&self) -> &[PlayerId] {
        &self.derelicts
    }

    /// Forgets a derelict.
    pub fn remove(&mut self, id: PlayerId) {
        self.players.remove(id);
        self.derelicts.retain(|&other| other != id);
    }

    /// The player in this seat. A spectator's seat has none.
    pub fn in_seat(&self, seat: SeatId) -> Option<PlayerId> {
        self.by_seat.get(seat).copied()
    }

    /// Derelicts are not counted.
    pub fn len(&self) -> usize {
        self.by_seat.len()
    }

    /// The players in the order of their seats, without the derelicts.
    pub fn iter(&self) -> impl Iterator<Item = (PlayerId, &Player)> {
        self.by_seat.iter().map(|(_, &id)| (id, &self.players[id]))
    }

    pub fn members_of(&self, team: Team) -> impl Iterator<Item = PlayerId> {
        self.iter().filter(move |(_, player)| player.team == Some(team)).map(|(id, _)| id)
    }

    /// Where their ships are, if those are on the board.
    pub fn places(&self) -> Vec<Place> {
        self.iter().filter(|(_, it)| it.is_on_board).map(|(_, it)| it.place).collect()
    }

    /// The host's one test of who is an enemy.
    pub fn are_enemies(&self, one: PlayerId, other: PlayerId) -> bool {
        let team = self[one].team;
        one != other && (team.is_none() || self[other].team != team)
    }

    pub fn ids(&self) -> Vec<PlayerId> {
        self.iter().map(|(id, _)| id).collect()
    }
}
