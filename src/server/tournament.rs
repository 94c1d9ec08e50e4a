//! `--wait` and `--rounds` in a game whose players would otherwise start each game themselves.

use std::time::Duration;

use crate::base::{Time, seconds};
use crate::games::TournamentPlan;
use crate::host::Host;
use crate::host::referee::Direction;

/// People at screens get so long to see how a game ended.
const INTERMISSION: Duration = seconds(15);

pub struct Tournament {
    plan: TournamentPlan,
    has_begun: bool,
    /// When the next game starts, between two.
    next: Option<Time>,
}

impl Tournament {
    pub fn new(plan: TournamentPlan, host: &Host) -> Self {
        Self { plan, has_begun: host.is_under_way() || host.games_played() > 0, next: None }
    }

    pub fn is_over(&self, host: &Host) -> bool {
        self.plan.games.is_some_and(|games| host.games_played() >= games)
    }

    pub fn deadline(&self) -> Option<Time> {
        self.next
    }

    /// Starts the next game if it is due, and says whether it has.
    pub fn advance(&mut self, host: &mut Host, now: Time) -> bool {
        self.has_begun |= host.is_under_way();
        let is_steering = !self.is_over(host) && (self.plan.games.is_some() || !self.has_begun);
        host.set_tournament(is_steering);
        let here = host.room().players().filter(|(_, seat)| !seat.is_away());
        let (count, has_screens) =
            here.fold((0, false), |(count, any), (_, it)| (count + 1, any || it.is_at_screen()));
        let wanted = if self.has_begun { 2 } else { self.plan.players.max(2) };
        if !is_steering || host.is_under_way() || count < wanted || !host.room().has_people() {
            self.next = None;
            return false;
        }
        let pause = if self.has_begun && has_screens { INTERMISSION } else { Duration::ZERO };
        self.next.get_or_insert(now + pause);
        self.next.take_if(|due| *due <= now).is_some() && host.direct(Direction::Start, now).is_ok()
    }
}
