//! Keeps frames from queueing in a slow link, and from flooding a fast one.
//!
//! Buffers on the way take minutes of frames without complaint. So after every so many bytes the far
//! end is asked for an answer, and frames are held back while too many answers are due.

use super::input::RawInput;
use std::collections::VecDeque;
use std::time::Duration;

use super::theme::Finding;
use crate::base::{Time, millis, seconds};

/// A screen of text changes by less than this, so only animations bring many questions.
const BYTES_A_QUESTION: usize = 2000;
/// Enough for a fast link with a long round trip.
const MOST_DUE: usize = 8;
/// An answer that takes this much longer than the quickest has waited in a queue.
const QUEUED: Duration = millis(40);
/// When a frame takes this long to cross, a ship has flown a cell meanwhile.
const LATE: Duration = millis(100);
/// So many late answers, less those that came in time between them, are more than a hiccup.
const LATE_ANSWERS: u32 = 6;
/// An answer that has not come by then is lost.
const PATIENCE: Duration = seconds(3);

/// The bytes a second that the smallest screen may take, and that each further cell adds.
const LEAST_RATE: f64 = 120e3;
const RATE_A_CELL: f64 = 90.0;
const FEWEST_CELLS: i32 = 80 * 24;
/// A screen that has been still may be this far ahead of its rate.
const CREDIT: Duration = millis(200);
/// What a key brings about is shown at once, if that comes within this time.
const ANSWER_TO_A_KEY: Duration = millis(25);
/// The same key again within this time is held down, and nobody waits for each repeat.
const REPEAT: Duration = millis(60);

#[derive(Debug, Default)]
pub struct Pacer {
    /// When all that has been sent would have been earned at the steady rate.
    paid_until: Time,
    key_awaited_until: Time,
    last_input: Option<(RawInput, Time)>,
    unasked_bytes: usize,
    /// When each unanswered question was sent.
    due: VecDeque<Time>,
    /// None until the far end has shown that it answers at all.
    quickest: Option<Duration>,
    /// How many answers may be due besides one.
    spare: usize,
    late_answers: u32,
}

impl Pacer {
    pub fn note_input(&mut self, input: &RawInput, now: Time) {
        let last = self.last_input.replace((input.clone(), now));
        let is_repeat = last.is_some_and(|(last, then)| last == *input && now - then < REPEAT);
        if !is_repeat {
            self.key_awaited_until = now + ANSWER_TO_A_KEY;
        }
    }

    /// Says whether to send a question after these bytes.
    pub fn note_frame(&mut self, bytes: usize, cells: i32, now: Time) -> bool {
        let rate = LEAST_RATE + RATE_A_CELL * f64::from((cells - FEWEST_CELLS).max(0));
        self.paid_until = self.paid_until.max(now) + Duration::from_secs_f64(bytes as f64 / rate);
        self.unasked_bytes += bytes;
        if self.quickest.is_none() || self.unasked_bytes < BYTES_A_QUESTION {
            return false;
        }
        self.note_question(now);
        true
    }

    /// The first question goes before any frame, and so measures an empty link.
    pub fn note_question(&mut self, now: Time) {
        self.due.retain(|&sent| now < sent + PATIENCE);
        self.due.push_back(now);
        self.unasked_bytes = 0;
    }

    pub fn note_answer(&mut self, now: Time) -> Option<Finding> {
        let round_trip = now - self.due.pop_front()?;
        let quickest = *self.quickest.insert(round_trip.min(self.quickest.unwrap_or(round_trip)));
        let delay = round_trip - quickest;
        self.spare = if delay < QUEUED { (self.spare + 1).min(MOST_DUE - 1) } else { 0 };
        // The questions that were sent with this one have been held up by the same hiccup.
        if delay < LATE {
            self.late_answers = self.late_answers.saturating_sub(1);
        } else if self.due.is_empty() {
            self.late_answers += 1;
        }
        (self.late_answers >= LATE_ANSWERS).then(|| {
            self.late_answers = 0;
            Finding::Slow
        })
    }

    /// Until when frames are held back, unless an answer or a key comes first.
    pub fn held_until(&self, now: Time) -> Option<Time> {
        let is_full = self.quickest.is_some() && self.due.len() > self.spare;
        let for_link = self.due.back().filter(|_| is_full).map(|&sent| sent + PATIENCE);
        let debt = (self.paid_until - now).saturating_sub(CREDIT);
        let for_rate = (now >= self.key_awaited_until).then(|| now + debt);
        for_link.max(for_rate).filter(|&until| until > now)
    }

    pub fn awaits_answer(&self) -> bool {
        !self.due.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Outcome {
        frames: usize,
        /// From sending a frame to its arrival, after the first two seconds.
        longest_delay: Duration,
        is_slow: bool,
    }

    /// Offers a frame of 6 kB every 20 ms for ten seconds, to a link that queues without limit.
    fn offer(bytes_a_millisecond: u64, one_way: Duration) -> Outcome {
        let mut outcome = Outcome { frames: 0, longest_delay: Duration::ZERO, is_slow: false };
        let (mut pacer, mut free_at) = (Pacer::default(), Time::START);
        pacer.note_question(Time::START);
        let mut answers = VecDeque::from([Time::START + 2 * one_way]);
        for moment in 0..10_000 {
            let now = Time::START + millis(moment);
            while answers.front().is_some_and(|&comes| comes <= now) {
                answers.pop_front();
                outcome.is_slow |= pacer.note_answer(now) == Some(Finding::Slow);
            }
            let has_begun = moment % 20 == 0 && now > Time::START + 2 * one_way;
            if has_begun && pacer.held_until(now).is_none() {
                free_at = free_at.max(now) + millis(6000 / bytes_a_millisecond);
                outcome.frames += 1;
                if moment > 2000 {
                    outcome.longest_delay = outcome.longest_delay.max(free_at + one_way - now);
                }
                answers
                    .extend(pacer.note_frame(6000, 160 * 46, now).then_some(free_at + 2 * one_way));
            }
        }
        outcome
    }

    #[test]
    fn a_slow_link_gets_fewer_frames_and_none_waits_behind_another() {
        let outcome = offer(30, millis(10));
        assert_eq!(outcome.longest_delay, millis(210));
        assert!(outcome.is_slow && outcome.frames >= 40, "{}", outcome.frames);
    }

    #[test]
    fn a_fast_link_gets_nearly_every_frame_however_long_it_is() {
        let outcome = offer(6000, millis(60));
        assert!(!outcome.is_slow && outcome.frames >= 470, "{}", outcome.frames);
    }

    #[test]
    fn a_terminal_that_never_answers_is_asked_once_and_never_waited_for() {
        let mut pacer = Pacer::default();
        pacer.note_question(Time::START);
        assert!(!pacer.note_frame(10_000, 80 * 24, Time::START));
        assert_eq!(pacer.held_until(Time::START), None);
    }

    #[test]
    fn a_screen_that_is_ahead_of_its_rate_waits_unless_a_key_is_pressed() {
        let mut pacer = Pacer::default();
        pacer.note_frame(60_000, 80 * 24, Time::START);
        assert_eq!(pacer.held_until(Time::START), Some(Time::START + millis(300)));
        pacer.note_input(&RawInput::Scroll(1), Time::START);
        assert_eq!(pacer.held_until(Time::START), None);
    }
}
