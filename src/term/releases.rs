//! Pairing presses with releases, on a terminal that reports them.
//!
//! kitty's keyboard protocol makes a shell unusable, and a link that dies leaves it on. So it is on
//! only in flight.

use super::input::{Key, RawInput};

/// All of the protocol, and reports of the focus, since a window that loses that hears no releases.
const ON: &str = "\x1b[=31u\x1b[?1004h";
pub const OFF: &str = "\x1b[=0u\x1b[?1004l";
/// The flags for releases, and for sending letters as sequences too.
const NEEDED_FLAGS: i32 = 2 | 8;
/// More are left over from releases that never came.
const MOST_DOWN: usize = 16;

#[derive(Debug, Default)]
pub struct Releases {
    /// The terminal has answered a question on the protocol.
    has_protocol: bool,
    is_requested: bool,
    is_answer_due: bool,
    are_reported: bool,
    /// Each bare key that is down, with what its press meant.
    down: Vec<(Key, Key)>,
}

impl Releases {
    pub fn of_console() -> Self {
        Self { are_reported: true, ..Self::default() }
    }

    /// What to write, if the terminal is not yet as it should be.
    pub fn request(&mut self, is_flying: bool) -> Option<&'static str> {
        if !self.has_protocol || self.is_requested == is_flying {
            return None;
        }
        (self.is_requested, self.is_answer_due) = (is_flying, true);
        Some(if is_flying { ON } else { OFF })
    }

    /// The terminal may have been reset, or given back and taken again.
    pub fn forget_request(&mut self) {
        self.is_requested = false;
    }

    pub fn awaits_answer(&self) -> bool {
        self.is_answer_due
    }

    /// The answer comes in its place among the keys, so it says exactly which have releases.
    pub fn take_flags(&mut self, flags: i32) -> Option<RawInput> {
        let were_reported = self.are_reported;
        self.are_reported = flags & NEEDED_FLAGS == NEEDED_FLAGS;

        (self.has_protocol, self.is_answer_due) = (true, false);
        (were_reported && !self.are_reported).then_some(RawInput::AllUp)
    }

    pub fn press(&mut self, key: Key, bare: Key) -> RawInput {
        if !self.are_reported || matches!(key, Key::Ctrl(_) | Key::Alt(_) | Key::Enter) {
            return RawInput::Key(key);
        }
        self.down.retain(|&(other, _)| other != bare.folded());
        self.down.truncate(MOST_DOWN);
        self.down.insert(0, (bare.folded(), key));
        RawInput::Down(key)
    }

    pub fn release(&mut self, bare: Key) -> Option<RawInput> {
        let index = self.down.iter().position(|&(other, _)| other == bare.folded())?;
        Some(RawInput::Up(self.down.remove(index).1))
    }
}
