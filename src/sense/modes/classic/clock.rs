//! How long a classic game waits.

use std::time::Duration;

use super::turns::TIME_TO_PICK;
use crate::base::{millis, seconds};
use crate::host::{AnyOption, Description, GameOption, options};
use crate::sense::options::SenseOptions;
use crate::sense::position::PlayerId;
use crate::sense::rules::clock::{Clock, MOST_CLOCKS, Overdue, Wait};

/// From so many people, a hosted game has this clock unless another is chosen.
const CROWD: usize = 3;
const CROWD_CLOCK: Duration = seconds(45);

pub const CLOCK: GameOption<options::Clock> = GameOption {
    describe: |_, chosen| {
        let note = format!(
            "Hosted for {CROWD} people or more, a turn has {} s. Otherwise it has no limit.",
            CROWD_CLOCK.as_secs()
        );
        if chosen.is_chosen(&options::CLOCK) {
            options::CLOCK.describe(chosen)
        } else {
            Some(Description::new("if needed", &note))
        }
    },
    ..options::CLOCK
};

/// In a huge game the host acts for this many late players at a time, and serves others between.
const LATE_AT_A_TIME: usize = 16;

/// Whether the host's clock limits a pick. Otherwise [`TIME_TO_PICK`] does, or nothing.
fn clock_times_picks(options: SenseOptions) -> bool {
    options.clock.is_some_and(|clock| clock <= TIME_TO_PICK || !options.is_open)
}

/// How long one person has to pick.
fn time_to_pick(options: SenseOptions) -> Option<Duration> {
    if clock_times_picks(options) { options.clock } else { options.is_open.then_some(TIME_TO_PICK) }
}

/// Whether one idle player would keep several people waiting, who could not nudge them.
fn is_crowded(wait: &Wait) -> bool {
    let screens = wait.seats.present().filter(|&seat| wait.room.seat(seat).is_at_screen());
    wait.options.is_clock_free
        && screens.take(CROWD).count() == CROWD
        && wait.seats.people_if_all_at_one_terminal(wait.room).is_none()
}

pub struct ClassicClock;

impl Clock for ClassicClock {
    fn start(&mut self, wait: &mut Wait) {
        if wait.rules.has_begun() {
            return wait.set(wait.options.clock.or(is_crowded(wait).then_some(CROWD_CLOCK)));
        }
        wait.countdown.started = wait.room.now;
        // People at one terminal pick one after another.
        let people = wait.seats.people_if_all_at_one_terminal(wait.room).unwrap_or(1);
        wait.set(time_to_pick(wait.options).map(|each| each * people));
    }

    /// If the next person at that terminal has yet to pick, the clock starts again.
    fn picked(&mut self, by: PlayerId, wait: &mut Wait) {
        let (Some(seated), Some(end)) = (wait.seats.get(by), wait.countdown.deadline) else {
            return;
        };
        let Some(each) = time_to_pick(wait.options) else { return };
        let (now, party) = (wait.room.now, wait.room.party_of(seated.seat));
        let new_end = (now + each).min(wait.countdown.started + each * MOST_CLOCKS);
        let is_yet_to_pick = party.len() > 1
            && wait.seats.players().any(|(player, mate)| {
                mate.is_present
                    && wait.rules.picture(player).is_none()
                    && party.contains(&mate.seat)
            });
        if now < end && new_end > end && is_yet_to_pick {
            wait.set(Some(new_end - now));
        }
    }

    fn wake(&mut self, wait: &mut Wait) -> Overdue {
        if wait.countdown.deadline.is_some_and(|end| end > wait.room.now) {
            wait.show();
            return Overdue::default();
        }
        let mut players = wait.rules.due();
        players.retain(|&player| wait.seats.get(player).is_some());
        if players.len() > LATE_AT_A_TIME {
            players.truncate(LATE_AT_A_TIME);
            wait.countdown.wake = Some(wait.room.now + millis(1));
        }
        let have_declined = !wait.rules.has_begun() && !clock_times_picks(wait.options);
        Overdue { players, have_declined }
    }
}
