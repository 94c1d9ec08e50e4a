//! Text between a terminal's marks for the start and the end of a paste. The end may never come.

use std::time::Duration;

use super::meaning::TerminalEvent;
use super::scan::ESC_WAIT;
use crate::base::{Time, seconds};
use crate::term::input::{Key, RawInput};

const END: &[u8] = b"\x1b[201~";
const CTRL_C: u8 = 0x03;

/// The rest of a longer paste is dropped.
pub const MOST_BYTES: usize = 64 << 10;
/// How long a paste may stall before it is taken to have ended.
const TIMEOUT: Duration = seconds(1);
/// A key or a mouse report is no longer than this.
const TYPED_BYTES: usize = 16;

#[derive(Debug)]
pub struct Paste {
    bytes: Vec<u8>,
    /// How many bytes of [`END`] have just been seen.
    matched: usize,
    last_arrival: Time,
    deadline: Time,
}

impl Paste {
    pub fn new(now: Time) -> Self {
        Self { bytes: Vec::new(), matched: 0, last_arrival: now, deadline: now + TIMEOUT }
    }

    pub fn deadline(&self) -> Time {
        self.deadline
    }

    /// A few bytes after a pause are someone trying the keys, and must not keep the paste open.
    pub fn note_arrival(&mut self, length: usize, now: Time) {
        let is_flowing = length > TYPED_BYTES || now - self.last_arrival < ESC_WAIT;
        self.last_arrival = now;
        // Neither must a Ctrl-C that is held down.
        if is_flowing && !self.bytes.ends_with(&[CTRL_C, CTRL_C]) {
            self.deadline = now + TIMEOUT;
        }
    }

    /// Gives the text once this byte has ended it.
    pub fn push(&mut self, byte: u8) -> Option<String> {
        if byte != END[self.matched] {
            self.keep(&END[..self.matched]);
            self.matched = 0;
        }
        if byte == END[self.matched] {
            self.matched += 1;
        } else {
            self.keep(&[byte]);
        }
        (self.matched == END.len()).then(|| String::from_utf8_lossy(&self.bytes).into())
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes.iter().take(MOST_BYTES - self.bytes.len()));
    }

    /// The text so far. A Ctrl-C in it came from someone who found the keyboard dead, and acts.
    pub fn give_up(self) -> Vec<TerminalEvent> {
        let text = self.bytes.split(|&byte| byte == CTRL_C).next().unwrap_or_default();
        let text = String::from_utf8_lossy(text).into();
        let mut events = vec![TerminalEvent::RawInput(RawInput::Paste(text))];
        // One asks whether to quit, and a second answers.
        let presses = self.bytes.iter().filter(|&&byte| byte == CTRL_C).take(2);
        events.extend(presses.map(|_| TerminalEvent::from(Key::Ctrl('c'))));
        events
    }
}
