//! Tells a held Enter or Ctrl-C from one that is pressed again, so that holding confirms nothing.
//!
//! A terminal reports no releases. A held key arrives once, again after about half a second, and
//! then in a quick stream. That second arrival looks just like a second press until a third
//! follows it, so it is kept back for as long as a third would take.

use std::time::Duration;

use super::input::{Key, RawInput};
use crate::base::{Time, millis};

const CONFIRMING_KEYS: [Key; 2] = [Key::Enter, Key::Ctrl('c')];
/// The longest that a keyboard waits before it starts to repeat.
const LONGEST_DELAY: Duration = millis(1100);
/// The longest between two repeats.
const LONGEST_INTERVAL: Duration = millis(120);
/// So many further presses at one instant were typed ahead. More were a held key.
const MOST_TYPED_AHEAD: usize = 2;

#[derive(Debug, Default)]
pub struct RepeatFilter {
    /// The last input but for motion, if it was a key that confirms.
    last: Option<(Key, Time)>,
    is_held: bool,
    /// A press that may be a repeat, and what has arrived behind it.
    kept_back: Vec<RawInput>,
}

impl RepeatFilter {
    /// Gives the inputs that can be acted on now.
    pub fn take(&mut self, input: RawInput, now: Time) -> Vec<RawInput> {
        let mut ready = self.advance(now);
        match input {
            RawInput::Key(key) if CONFIRMING_KEYS.contains(&key) => {
                self.press(key, now, &mut ready)
            }
            // A hand that brushes the mouse has not let go of the key, and the rest are no presses.
            RawInput::Point(..) | RawInput::Found(_) | RawInput::Up(_) | RawInput::AllUp => {
                if self.kept_back.is_empty() {
                    ready.push(input)
                } else {
                    self.kept_back.push(input)
                }
            }
            _ => {
                self.last = None;
                ready.append(&mut self.kept_back);
                ready.push(input);
            }
        }
        ready
    }

    fn press(&mut self, key: Key, now: Time, ready: &mut Vec<RawInput>) {
        let press = RawInput::Key(key);
        let pause = match self.last.replace((key, now)) {
            Some((last, time)) if last == key => now - time,
            _ => Duration::MAX,
        };
        let waiting = self.kept_back.iter().filter(|&input| *input == press).count();
        let is_typed_ahead = pause.is_zero() && waiting < MOST_TYPED_AHEAD;
        let is_in_stream = self.is_held || (waiting > 0 && !is_typed_ahead);
        self.is_held = is_in_stream && pause < LONGEST_INTERVAL;
        if self.is_held {
            ready.extend(self.kept_back.drain(..).filter(|input| *input != press));
            ready.push(RawInput::Held(key));
        } else if pause <= LONGEST_DELAY {
            self.kept_back.push(press);
        } else {
            ready.append(&mut self.kept_back);
            ready.push(press);
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        let (_, time) = self.last.filter(|_| !self.kept_back.is_empty())?;
        Some(time + LONGEST_INTERVAL)
    }

    /// Gives what was kept back, once no repeat has followed it.
    pub fn advance(&mut self, now: Time) -> Vec<RawInput> {
        if self.deadline().is_some_and(|due| due <= now) {
            std::mem::take(&mut self.kept_back)
        } else {
            Vec::new()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTER: RawInput = RawInput::Key(Key::Enter);

    /// What becomes of inputs at these milliseconds, with the repeats left out.
    fn filter_events(inputs: impl IntoIterator<Item = (u64, RawInput)>) -> Vec<(u64, RawInput)> {
        let mut inputs = inputs.into_iter().peekable();
        let mut repeats = RepeatFilter::default();
        let mut passed = Vec::new();
        for moment in 0..4000 {
            let now = Time::START + millis(moment);
            let mut ready = repeats.advance(now);
            while let Some((_, input)) = inputs.next_if(|&(time, _)| time == moment) {
                ready.extend(repeats.take(input, now));
            }
            ready.retain(|input| !matches!(input, RawInput::Held(_)));
            passed.extend(ready.into_iter().map(|input| (moment, input)));
        }
        assert_eq!(repeats.deadline(), None);
        passed
    }

    fn enter_at(times: impl IntoIterator<Item = u64>) -> Vec<(u64, RawInput)> {
        times.into_iter().map(|time| (time, ENTER)).collect()
    }

    #[test]
    fn a_held_key_acts_once_at_any_usual_delay_and_rate() {
        for (delay, interval) in [(30, 30), (250, 33), (500, 90), (660, 40), (1000, 110)] {
            let repeats = (delay..2000).step_by(interval);
            assert_eq!(filter_events(enter_at([0].into_iter().chain(repeats))), enter_at([0]));
        }
    }

    #[test]
    fn a_held_key_acts_once_when_a_link_delivers_it_in_bursts() {
        let bursts = [[0; 5], [300; 5], [600; 5]].concat();
        assert_eq!(filter_events(enter_at(bursts)), enter_at([0]));
    }

    #[test]
    fn every_press_of_a_finger_acts() {
        assert_eq!(filter_events(enter_at([0, 200, 400, 2000])), enter_at([0, 320, 520, 2000]));
        assert_eq!(filter_events(enter_at([0, 0, 0])), enter_at([0, 120, 120]));
    }

    #[test]
    fn a_press_after_letting_go_acts() {
        assert_eq!(filter_events(enter_at([0, 500, 530, 560, 800])), enter_at([0, 920]));
    }

    #[test]
    fn other_keys_repeat_and_keep_their_order() {
        let down = || RawInput::Key(Key::Down);
        let pressed = [(0, ENTER), (200, ENTER), (210, down()), (240, down()), (250, ENTER)];
        let passed = [(0, ENTER), (210, ENTER), (210, down()), (240, down()), (250, ENTER)];
        assert_eq!(filter_events(pressed), passed);
    }

    #[test]
    fn moving_the_mouse_does_not_let_a_repeat_through() {
        let pressed = [(0, ENTER), (500, ENTER), (510, RawInput::Point(1, 1)), (530, ENTER)];
        assert_eq!(filter_events(pressed), [(0, ENTER), (530, RawInput::Point(1, 1))]);
    }
}
