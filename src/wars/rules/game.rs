//! What a rule has to work with. It can change the world and report that, but send nothing itself.

use super::broadcast::Broadcaster;
use super::change::Change;
use super::mode::{ModeContext, ModeRules, NewRules};
use super::save::Saver;
use super::state::players::PlayerId;
use super::state::world::World;
use crate::base::{Pace, Time};
use crate::host::play_log::{GameKey, PlayEvent};
use crate::host::room::{Room, SeatId};
use crate::wire::GameResult;

/// The parts of a referee.
pub struct RefereeParts {
    pub world: World,
    pub mode: Box<dyn ModeRules>,
    pub new_rules: NewRules,
    pub broadcaster: Broadcaster,

    pub saver: Saver,
}

/// There is one game at a time.
const THE_ROUND: GameKey = 0;

/// Those parts, for the length of one call from the host.
pub struct Game<'a> {
    pub world: &'a mut World,
    pub mode: &'a mut Box<dyn ModeRules>,
    pub now: Time,
    new_rules: &'a NewRules,
    broadcaster: &'a mut Broadcaster,

    saver: &'a mut Saver,
    room: &'a mut Room,
}

impl<'a> Game<'a> {
    pub fn new(parts: &'a mut RefereeParts, room: &'a mut Room) -> Self {
        let RefereeParts { world, mode, new_rules, broadcaster, saver } = parts;
        Self { world, mode, now: room.now, new_rules, broadcaster, saver, room }
    }

    /// The change is passed on at once, since what is sent depends on how the world then stands.
    pub fn emit(&mut self, change: Change) {
        self.broadcaster.send(change, self.world, &**self.mode, self.room);
    }

    /// Lets the mode change the world, and emits what it reports.
    pub fn run_mode<T>(
        &mut self,
        run: impl FnOnce(&mut dyn ModeRules, &mut ModeContext) -> T,
    ) -> T {
        let mut cx = ModeContext { world: self.world, now: self.now, changes: Vec::new() };
        let answer = run(&mut **self.mode, &mut cx);
        for change in cx.changes {
            self.emit(change);
        }
        answer
    }

    pub fn reset_mode(&mut self) {
        *self.mode = (self.new_rules)(&self.world.options);
    }

    pub fn pace(&self) -> Pace {
        self.world.options.pace
    }

    pub fn room(&self) -> &Room {
        self.room
    }

    pub fn is_away(&self, id: PlayerId) -> bool {
        self.world.players[id].is_away(self.room)
    }

    pub fn takes_part(&self, id: PlayerId) -> bool {
        self.world.takes_part(id, self.room)
    }

    pub fn has_captain_at_screen(&self) -> bool {
        let viewers = &self.broadcaster.sensors.viewers;
        let mut seats = self.world.players.iter().filter_map(|(_, player)| player.seat);
        seats.any(|seat| viewers.contains(seat) && self.room.seat(seat).is_at_screen())
    }

    /// Whether the others have been told that the ship is on the board.
    pub fn has_been_seen(&self, id: PlayerId) -> bool {
        self.broadcaster.sensors.has_shown(id)
    }

    /// When this player may next give an order or begin a turn, if that is not now.
    pub fn throttled_until(&self, id: PlayerId) -> Option<Time> {
        self.broadcaster.throttle.retry_at(id, self.now)
    }

    pub fn earliest_next_round(&mut self) -> Time {
        if self.room.has_audience() {
            self.broadcaster.throttle.spend_on_round(self.now)
        } else {
            self.now
        }
    }

    /// Has the host try the player's waiting request again at once.
    pub fn wake(&mut self, id: PlayerId) {
        if let Some(seat) = self.world.players[id].seat {
            self.room.wake(seat);
        }
    }

    pub fn log(&mut self, line: String) {
        self.room.log(line);
    }

    /// A round with no end has no result, so nobody is in it for one.
    pub fn note_playing(&mut self, seat: SeatId) {
        let world = &*self.world;
        let can_end = world.options.goal > 0 || world.options.time.is_some();
        let takes_part = world.players.in_seat(seat).is_some_and(|id| !world.is_in_reserve(id));
        if can_end && takes_part && !self.room.seat(seat).is_away() && world.round.is_playing() {
            self.room.note_playing(seat, THE_ROUND);
        }
    }

    pub fn note_left(&mut self, id: PlayerId) {
        self.room.note(PlayEvent::Left(self.world.players[id].name.clone()));
    }

    pub fn mark_unsaved(&mut self) {
        self.saver.schedule(self.room);
    }

    pub fn save(&mut self) {
        self.saver.write(self.world, &**self.mode, self.room);
    }

    /// The save and the result go together, so that no restart can count a round twice.
    pub fn report(&mut self, result: GameResult) {
        self.save();
        self.room.report(THE_ROUND, result);
    }
}
