//! The options of a game.
//!
//! A game declares each option once, as a [`GameOption`]. The row in the menu and the record in a
//! save are made from that declaration, and it reads the value of its flag in `cli/flags.rs`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use crate::base::{Fallible, Mode, Pace, Switch, seconds};

/// The values that were chosen, by key. An option that is not here has its usual value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options(BTreeMap<&'static str, String>);

impl Options {
    pub fn get<T: Value>(&self, option: &GameOption<T>) -> T {
        let chosen = self.0.get(option.key).and_then(|text| text.parse().ok());
        chosen.unwrap_or_else(|| (option.usual)(self))
    }

    pub fn set<T: Value>(&mut self, option: &GameOption<T>, value: T) {
        self.0.insert(option.key, value.to_string());
    }

    pub fn with<T: Value>(mut self, option: &GameOption<T>, value: T) -> Self {
        self.set(option, value);
        self
    }

    pub fn is_chosen(&self, option: &dyn AnyOption) -> bool {
        self.0.contains_key(option.key())
    }

    /// Each key with its value, as text.
    pub fn chosen(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.0.iter().map(|(&key, text)| (key, text.as_str()))
    }
}

/// What an option can hold. It reads back whatever it writes.
pub trait Value: Copy + PartialEq + Display + FromStr<Err: Display> + 'static {}

impl<T: Copy + PartialEq + Display + FromStr<Err: Display> + 'static> Value for T {}

pub struct GameOption<T: Value> {
    /// Names the flag, `--KEY`, and the record in a save.
    pub key: &'static str,
    /// The value where none is chosen. It may depend on the other options.
    pub usual: fn(&Options) -> T,
    /// The name of its row in the menu.
    pub label: &'static str,
    pub choices: Choices<T>,
    /// How the menu shows a value, or `None` while the other options leave it without effect.
    pub describe: fn(T, &Options) -> Option<Description>,
}

/// The values that the menu steps through.
pub enum Choices<T: 'static> {
    /// The first follows the last.
    Ring(&'static [T]),
    /// Amounts, which stop at both ends.
    Scale(&'static [T]),
}

pub struct Description {
    pub value: String,
    /// A sentence or two, shown while the row is selected.
    pub note: String,
}

impl Description {
    pub fn new(value: impl ToString, note: impl Into<String>) -> Self {
        Self { value: value.to_string(), note: note.into() }
    }
}

/// A [`GameOption`] of any type of value, as the flags, the menu and saves see it.
pub trait AnyOption {
    fn key(&self) -> &'static str;
    fn label(&self) -> &'static str;
    /// Sets the value that `text` stands for, or says why it stands for none.
    fn parse_into(&self, text: &str, options: &mut Options) -> Fallible;
    /// Sets the value that is `steps` further along the menu's choices.
    fn step(&self, steps: i32, current: &Options, chosen: &mut Options);
    fn describe(&self, options: &Options) -> Option<Description>;
}

impl<T: Value> AnyOption for GameOption<T> {
    fn key(&self) -> &'static str {
        self.key
    }

    fn label(&self) -> &'static str {
        self.label
    }

    fn parse_into(&self, text: &str, options: &mut Options) -> Fallible {
        let value = text.parse::<T>().map_err(|why| why.to_string())?;
        options.set(self, value);
        Ok(())
    }

    fn step(&self, steps: i32, current: &Options, chosen: &mut Options) {
        let (Choices::Ring(values) | Choices::Scale(values)) = self.choices;
        let current = current.get(self);
        let from = values.iter().position(|&value| value == current).unwrap_or(0) as i32;
        let count = values.len() as i32;
        let to = match self.choices {
            Choices::Ring(_) => (from + steps).rem_euclid(count),
            Choices::Scale(_) => (from + steps).clamp(0, count - 1),
        };
        chosen.set(self, values[to as usize]);
    }

    fn describe(&self, options: &Options) -> Option<Description> {
        (self.describe)(options.get(self), options)
    }
}

impl GameOption<Switch> {
    /// The declaration of an option that is off unless its flag is given.
    pub const fn switch(
        key: &'static str,
        label: &'static str,
        describe: fn(Switch, &Options) -> Option<Description>,
    ) -> Self {
        Self { key, usual: |_| Switch::Off, label, choices: Choices::Ring(Switch::ALL), describe }
    }
}

/// Holds the chosen mode. `games` makes its row of the menu from the list of modes.
pub const MODE: GameOption<Mode> = GameOption {
    key: "mode",
    usual: |_| Mode::Classic,
    label: "Mode",
    choices: Choices::Ring(Mode::ALL),
    describe: |_, _| None,
};

/// Both games have rounds, and each gives the number its own meaning. With 0 none is chosen.
pub const ROUNDS: GameOption<u32> = GameOption {
    key: "rounds",
    usual: |_| 0,
    label: "Rounds",
    choices: Choices::Scale(&[0]),
    describe: |_, _| None,
};

/// The players that a tournament's first game waits for. The menu leaves it out.
pub const WAIT: GameOption<u32> = GameOption { key: "wait", label: "Wait", ..ROUNDS };

/// Both games have a pace. In Shoddy Sense it only decides whether bots seem to think.
pub const PACE: GameOption<Pace> = GameOption {
    key: "pace",
    usual: |_| Pace::Live,
    label: "Pace",
    choices: Choices::Ring(Pace::ALL),
    describe: |pace, _| {
        let note = match pace {
            Pace::Live => "Everyone flies at once. Two people at this terminal get a split screen.",
            Pace::Turns => {
                "Captains take turns of four actions. Up to eight can share this terminal."
            }
            Pace::Free => "No waits at all: for trying out a script.",
        };
        Some(Description::new(pace, note))
    },
};

/// Both games have a clock.
pub const CLOCK: GameOption<Clock> = GameOption {
    key: "clock",
    usual: |_| Clock::None,
    label: "Clock",
    choices: Choices::Scale(&[
        Clock::None,
        Clock::Seconds(10),
        Clock::Seconds(20),
        Clock::Seconds(30),
        Clock::Seconds(60),
        Clock::Seconds(120),
    ]),
    describe: |clock, _| {
        let value = match clock {
            Clock::None => "none".to_owned(),
            Clock::Seconds(limit) => format!("{limit} s a turn"),
        };
        Some(Description::new(value, "When it runs out, the turn is played or ended for you."))
    },
};

/// A limit on each turn.
#[derive(Clone, Copy, Debug, derive_more::Display, PartialEq)]
pub enum Clock {
    #[display("none")]
    None,
    Seconds(u32),
}

impl Clock {
    pub fn limit(self) -> Option<Duration> {
        match self {
            Self::None => None,
            Self::Seconds(limit) => Some(seconds(limit.into())),
        }
    }
}

impl FromStr for Clock {
    type Err = String;

    fn from_str(text: &str) -> Fallible<Self> {
        match text.parse() {
            _ if text == "none" => Ok(Self::None),
            Ok(0) => Err("--clock is at least 1 second; leave it out for no clock".into()),
            Ok(limit) => Ok(Self::Seconds(limit)),
            Err(why) => Err(format!("{why}")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stepped<T: Value>(option: &GameOption<T>, steps: i32) -> T {
        let mut options = Options::default();
        option.step(steps, &Options::default(), &mut options);
        options.get(option)
    }

    #[test]
    fn a_ring_goes_round_and_a_scale_stops_at_its_ends() {
        assert_eq!(stepped(&PACE, -1), Pace::Free);
        assert_eq!(stepped(&CLOCK, -1), Clock::None);
        assert_eq!(stepped(&CLOCK, 99), Clock::Seconds(120));
    }

    #[test]
    fn text_that_stands_for_no_value_changes_nothing() {
        let mut options = Options::default().with(&CLOCK, Clock::Seconds(5));
        assert!(CLOCK.parse_into("0", &mut options).is_err());
        assert!(CLOCK.parse_into("soon", &mut options).is_err());
        assert_eq!(options.get(&CLOCK), Clock::Seconds(5));
    }
}
