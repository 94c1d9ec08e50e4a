//! How long a chase waits, and what the host does for those who are late or away.

use std::time::Duration;

use super::round::Round;
use crate::base::{Time, seconds};
use crate::sense::position::PlayerId;
use crate::sense::protocol::Event;
use crate::sense::rules::clock::{Clock, MOST_CLOCKS, Overdue, Wait};
use crate::sense::rules::{Outcome, Rules, SeatedPlayer};

/// Someone who was late for their last move is waited for no longer than this, or than a quarter
/// of the clock. It is time enough to show that they are back.
const GRACE: Duration = seconds(3);

#[derive(Default)]
pub struct ChaseClock {
    /// The round, the player and the turn of each move that the host has lately made.
    forced: Vec<(u32, PlayerId, u32)>,
}

impl Clock for ChaseClock {
    fn start(&mut self, wait: &mut Wait) {
        wait.countdown.started = wait.room.now;
        wait.set(limit(wait));
        self.update(wait);
    }

    fn wake(&mut self, wait: &mut Wait) -> Overdue {
        Overdue { players: wait.rules.due(), have_declined: false }
    }

    fn update(&mut self, wait: &mut Wait) {
        wait.countdown.wake = end_of_waiting(wait);
        let Some(end) = wait.countdown.wake else { return };
        if end > wait.room.now && wait.countdown.deadline.is_some_and(|deadline| end < deadline) {
            wait.countdown.deadline = Some(end);
            wait.show();
        }
    }

    /// The first person back in a deserted match gets a whole clock, and so do the others.
    fn returned(&mut self, wait: &mut Wait) {
        if wait.countdown.wake.is_none() { self.start(wait) } else { self.update(wait) }
    }

    /// A player who was late is waited for again.
    fn heard_from(&mut self, player: PlayerId, wait: &mut Wait) {
        let Some(seated) = wait.seats.get(player).filter(|it| it.was_late) else { return };
        wait.seats.set(player, Some(SeatedPlayer { was_late: false, ..seated }));
        let end = limit(wait).map(|limit| wait.countdown.started + limit);
        if end > wait.countdown.deadline && wait.rules.due().contains(&player) {
            wait.countdown.deadline = end;
            wait.show();
        }
        self.update(wait);
    }

    fn forcing(&mut self, player: PlayerId, outcome: Outcome, wait: &mut Wait) {
        let Some(seated) = wait.seats.get(player) else { return };
        if matches!(outcome, Outcome::Attack(_)) && !wait.room.seat(seated.seat).is_away() {
            wait.seats.set(player, Some(SeatedPlayer { was_late: true, ..seated }));
        }
        let round = Round::of(wait.rules.position());
        self.forced.retain(|&(number, ..)| number == round.number);
        self.forced.push((round.number, player, round.turn));
        wait.room.tell(seated.seat, Event::Forced(round.turn));
    }

    fn reminders(&self, player: PlayerId, rules: &dyn Rules) -> Vec<Event> {
        let own = (Round::of(rules.position()).number, player);
        let forced = self.forced.iter().filter(|&&(round, player, _)| (round, player) == own);
        forced.map(|&(.., turn)| Event::Forced(turn)).collect()
    }
}

/// How long the turn or the picks that are open may take.
fn limit(wait: &Wait) -> Option<Duration> {
    let (round, each) = (Round::of(wait.rules.position()), wait.options.clock?);
    // A later pick also allows for a look at how the last round ended.
    let each = if round.turn == 0 && round.number > 1 { each * 3 / 2 } else { each };
    // People at one terminal move one after another.
    let clocks = wait.seats.people_if_all_at_one_terminal(wait.room).unwrap_or_else(|| {
        let parties = wait.seats.present().map(|seat| wait.room.party_of(seat).len());
        (parties.max().unwrap_or(1) as u32).min(MOST_CLOCKS)
    });
    Some(each * clocks)
}

/// None if there is no limit, or if all the people are away, so that nobody is kept waiting.
fn end_of_waiting(wait: &Wait) -> Option<Time> {
    let seats = wait.seats.present().map(|seat| wait.room.seat(seat));
    let mut people = seats.filter(|seat| !seat.name.is_bot()).peekable();
    if people.peek().is_some() && people.all(|seat| seat.is_away()) {
        return None;
    }
    let (started, deadline) = (wait.countdown.started, wait.countdown.deadline);
    let mut end = None;
    for seated in wait.rules.due().into_iter().filter_map(|player| wait.seats.get(player)) {
        let own_end = if wait.room.seat(seated.seat).is_away() {
            started.max(wait.returning_until)
        } else if seated.was_late {
            started + GRACE.min(wait.options.clock? / 4)
        } else {
            deadline?
        };
        end = end.max(Some(own_end));
    }
    end.map(|end| deadline.map_or(end, |deadline| deadline.min(end)))
}
