//! Treasure, the goal, and a new universe once somebody reaches it.

use super::universe::Universe;
use super::{Arena, NO_SHIP};
use crate::base::choices::Pace;
use crate::base::name::Name;
use crate::base::time::Time;
use crate::host::log::GameResult;
use crate::host::room::{Room, SeatId};
use crate::wars::chart::Thing;
use crate::wars::protocol::Event;
use crate::wars::tuning;

pub struct Round {
    pub number: u32,
    /// The `round` event, made once for all who join.
    opening: String,
    ending: Option<Ending>,
}

struct Ending {
    winner: Name,
    announced: bool,
    /// When it is announced, and after that when the next round begins.
    due: Time,
}

impl Round {
    pub fn new(number: u32, universe: &Universe) -> Self {
        let opening = Event::Round { number, chart: universe.chart.encode(Thing::is_solid) };
        Self { number, opening: opening.to_string(), ending: None }
    }

    pub fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    pub fn due(&self) -> Option<Time> {
        self.ending.as_ref().map(|ending| ending.due)
    }
}

impl Arena {
    pub(super) fn gain(&mut self, seat: SeatId, amount: u32, room: &mut Room) {
        if amount == 0 {
            return;
        }
        let treasure = &mut self.captains[seat].vitals.treasure;
        *treasure = treasure.saturating_add(amount);
        room.tell(seat, Event::Treasure(amount));
        self.show_gauges(seat, room);
        self.scores_changed(room);
        self.check_goal(seat, room);
    }

    /// The end is announced by the next `advance`, once the winning request has its results.
    pub(super) fn check_goal(&mut self, seat: SeatId, room: &Room) {
        if self.options.goal > 0
            && self.captains[seat].vitals.treasure >= self.options.goal
            && !self.round.is_over()
        {
            self.round.ending =
                Some(Ending { winner: room.name(seat), announced: false, due: room.now });
            self.torpedoes.clear();
        }
    }

    pub(super) fn tell_round(&self, seat: SeatId, room: &mut Room) {
        room.tell(seat, &self.round.opening);
        if let Some(Ending { winner, announced: true, .. }) = &self.round.ending {
            room.tell(seat, Event::Won(winner.clone()));
        }
    }

    pub(super) fn advance_round(&mut self, room: &mut Room) {
        if let Some(ending) = self.round.ending.as_mut().filter(|ending| !ending.announced) {
            ending.announced = true;
            if self.options.pace != Pace::Free {
                ending.due = room.now + tuning::INTERMISSION;
            }
            let winner = ending.winner.clone();
            for seat in self.captains.ids() {
                let was_charging = self.captains[seat].sighting().charging;
                self.interrupt(seat, room);
                if was_charging {
                    self.show_ship(seat, room);
                }
            }
            self.suspend_turns();
            self.publish_bulletin(room);
            room.report(GameResult::Won { winner: winner.clone(), round: Some(self.round.number) });
            room.announce(Event::Won(winner));
        }
        if self.round.due().is_some_and(|due| due <= room.now) {
            self.next_round(room);
        }
    }

    fn next_round(&mut self, room: &mut Room) {
        self.universe = Universe::scattered(&mut self.dice);
        self.round = Round::new(self.round.number.saturating_add(1), &self.universe);
        room.announce(&self.round.opening);
        self.blank_sensors();
        let seats = self.captains.ids();
        for &seat in &seats {
            let captain = &mut self.captains[seat];
            captain.vitals = NO_SHIP;
            captain.ready = room.now;
            captain.kills = 0;
            captain.on_board = false;
        }
        for seat in seats {
            if room.seat(seat).is_away() {
                self.centre_followers(seat, room);
                self.show_gauges(seat, room);
            } else {
                self.send_new_ship(seat, room);
            }
        }
        self.turns.due = (self.options.pace == Pace::Turns).then_some(room.now);
        self.scores_changed(room);
        self.mark_unsaved(room);
    }
}
