//! The keys of a replay, and how the bottom row shows where it is.

use std::fmt;
use std::time::Duration;

use super::input::Key;
use super::keymap::Keymap;
use crate::base::text::minutes_and_seconds;

pub const ROUND_BACK: Key = Key::PageUp;
pub const NEXT_ROUND: Key = Key::PageDown;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Pause,
    StepBack,
    Step,
    SeekBack,
    Seek,
    RoundBack,
    NextRound,
    Slower,
    Faster,
    Start,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Playback {
    pub position: Duration,
    pub length: Duration,
    /// None while it is paused.
    pub speed: Option<f64>,
}

impl Playback {
    pub fn keymap(&self) -> Keymap<Control> {
        let mut keys = Keymap::new();
        let toggle = if self.speed.is_some() { "pause" } else { "play" };
        keys.bind(&[Key::SPACE], Control::Pause, toggle);
        keys.char(',', Control::StepBack, "back");
        keys.char('.', Control::Step, "step");
        keys.char('[', Control::SeekBack, "-10 s");
        keys.char(']', Control::Seek, "+10 s");
        keys.char('-', Control::Slower, "slower");
        keys.bind(&[Key::Char('+'), Key::Char('=')], Control::Faster, "faster");
        keys.bind(&[ROUND_BACK], Control::RoundBack, "a round back").quietly();
        keys.bind(&[NEXT_ROUND], Control::NextRound, "to the next round").quietly();
        keys.bind(&[Key::Home], Control::Start, "to the start").quietly();
        keys.bind(&[Key::End], Control::End, "to the end").quietly();
        keys
    }
}

impl fmt::Display for Playback {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let clock = |time: Duration| minutes_and_seconds(time.as_secs());
        write!(f, " {}/{} ", clock(self.position), clock(self.length))?;
        match self.speed {
            Some(speed) => write!(f, "{speed}x "),
            None => f.write_str("paused "),
        }
    }
}
