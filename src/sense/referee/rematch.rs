//! Who is in a match's next game, and when it can start.

use super::one_match::Match;
use crate::host::room::{Room, SeatId};
use crate::sense::rules::SeatedPlayer;

/// Which of those who have not asked for a rematch can hold it up.
#[derive(Clone, Copy, PartialEq)]
pub enum WaitFor {
    ThoseWhoAreHere,
    Nobody,
}

/// Each seat of the rematch with its wins so far, in turn order. None while it is held up.
pub fn players(last: &Match, wait: WaitFor, room: &Room) -> Option<Vec<(SeatId, u32)>> {
    let is_bot = |seated: &SeatedPlayer| room.seat(seated.seat).name.is_bot();
    let (ready, undecided): (Vec<_>, Vec<_>) =
        last.seats.players().partition(|(_, seated)| seated.wants_rematch || is_bot(seated));
    let latecomers = last.seats.latecomers_here(room);
    // While all who have asked are away, as after a restart, nobody is being kept waiting.
    let is_anyone_waiting = !latecomers.is_empty()
        || ready.iter().any(|(_, it)| it.wants_rematch && !room.seat(it.seat).is_away());
    let is_held_up = undecided.iter().any(|(_, seated)| match wait {
        WaitFor::ThoseWhoAreHere => !is_anyone_waiting || !room.seat(seated.seat).is_away(),
        WaitFor::Nobody => false,
    });
    let is_wanted = ready.iter().any(|(_, seated)| seated.wants_rematch)
        || (undecided.is_empty() && latecomers.iter().any(|&it| !room.name(it).is_bot()));
    if is_held_up || !is_wanted {
        return None;
    }

    let rules = last.rules();
    let mut seats: Vec<_> =
        ready.iter().map(|&(player, seated)| (seated.seat, rules.wins(player))).collect();
    // The first turn moves on by one. It has done so already if its player has gone.
    let went_first = rules.player_ids().find(|&player| rules.picture(player).is_some());
    if ready.first().is_some_and(|&(first, _)| went_first == Some(first)) {
        seats.rotate_left(1);
    }
    let is_new = |seat: &SeatId| ready.iter().all(|(_, seated)| seated.seat != *seat);
    seats.extend(latecomers.into_iter().filter(is_new).map(|seat| (seat, 0)));
    (seats.len() >= 2).then_some(seats)
}
