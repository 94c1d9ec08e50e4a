//! The keys of a replay, and how the bottom row shows where it is.

use std::fmt;
use std::time::Duration;

use crate::base::minutes_and_seconds;
use crate::term::{Key, Keymap};

pub const ROUND_BACK: Key = Key::PageUp;
pub const NEXT_ROUND: Key = Key::PageDown;
pub const LAST_DEATH: Key = Key::Char('b');
pub const NEXT_DEATH: Key = Key::Char('n');

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Pause,
    StepBack,
    Step,
    SeekBack,
    Seek,
    RoundBack,
    NextRound,
    LastDeath,
    NextDeath,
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
    /// The ship that is followed is destroyed at some time.
    pub has_deaths: bool,
}

impl Playback {
    pub fn keymap(&self) -> Keymap<Control> {
        let mut keys = Keymap::new();
        let is_at_end = self.position >= self.length && self.speed.is_none();
        let toggle = match self.speed {
            Some(_) => "pause",
            None if is_at_end => "again",
            None => "play",
        };
        // The bottom row has no room for all, so at the end it names only those that lead back.
        keys.bind(&[Key::SPACE], Control::Pause, toggle);
        keys.bind(&[ROUND_BACK], Control::RoundBack, "round back").quietly_if(!is_at_end);
        keys.bind(&[NEXT_ROUND], Control::NextRound, "next round").quietly();
        if self.has_deaths {
            keys.bind(&[NEXT_DEATH], Control::NextDeath, "next death").quietly();
            keys.bind(&[LAST_DEATH], Control::LastDeath, "death before").quietly();
        }
        keys.char(',', Control::StepBack, "back");
        keys.char('.', Control::Step, "step").quietly_if(is_at_end);
        keys.char('[', Control::SeekBack, "-10 s").quietly_if(is_at_end);
        keys.char(']', Control::Seek, "+10 s").quietly_if(is_at_end);
        keys.char('-', Control::Slower, "slower").quietly_if(is_at_end);
        let plus = [Key::Char('+'), Key::Char('=')];
        keys.bind(&plus, Control::Faster, "faster").quietly_if(is_at_end);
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
