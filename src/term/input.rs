//! Keys, and the things that the mouse can point at.

use std::any::Any;
use std::fmt;
use std::rc::Rc;
use std::str::FromStr;

use super::completion::Completion;
use super::theme::Finding;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Alt(char),
    Up,
    Down,
    Left,
    Right,
    /// Left with Ctrl or Alt.
    WordLeft,
    WordRight,
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    pub const SPACE: Self = Self::Char(' ');

    const NAMED: [(Self, &str); 15] = [
        (Self::SPACE, "Space"),
        (Self::Up, "Up"),
        (Self::Down, "Down"),
        (Self::Left, "Left"),
        (Self::Right, "Right"),
        (Self::Enter, "Enter"),
        (Self::Esc, "Esc"),
        (Self::Tab, "Tab"),
        (Self::BackTab, "Shift-Tab"),
        (Self::Backspace, "Backspace"),
        (Self::Delete, "Delete"),
        (Self::Home, "Home"),
        (Self::End, "End"),
        (Self::PageUp, "PgUp"),
        (Self::PageDown, "PgDn"),
    ];

    /// Caps Lock does not change what a key does, and neither does Ctrl or Alt with an arrow.
    pub fn folded(self) -> Self {
        match self {
            Self::Char(c) => Self::Char(c.to_lowercase().next().unwrap_or(c)),
            Self::WordLeft => Self::Left,
            Self::WordRight => Self::Right,
            other => other,
        }
    }

    /// Folded, and for a letter of another alphabet, the key in its place on a US keyboard.
    pub fn by_place(self) -> Self {
        const LAYOUTS: [(&str, &str); 3] = [
            ("ёйцукенгшщзхъфывапролджэячсмитьбю", "`qwertyuiop[]asdfghjkl;'zxcvbnm,."),
            // Where Ukrainian and Belarusian differ from Russian.
            ("іїєў", "s]'o"),
            ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
        ];
        let mut places = LAYOUTS.iter().flat_map(|(own, us)| own.chars().zip(us.chars()));
        match (self, self.folded()) {
            // Shift with the key for `;`.
            (Self::Char('Ж'), _) => Self::Char(':'),
            (_, Self::Char(c)) => {
                Self::Char(places.find(|&(own, _)| own == c).map_or(c, |(_, us)| us))
            }
            (_, other) => other,
        }
    }

    /// What this key is with Ctrl or Alt held, which makes an editing key take a whole word.
    pub fn by_words(self) -> Self {
        match self {
            Self::Left => Self::WordLeft,
            Self::Right => Self::WordRight,
            Self::Backspace => Self::Ctrl('w'),
            Self::Delete => Self::Alt('d'),
            other => other,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self, Self::NAMED.iter().find(|(key, _)| key == self)) {
            (_, Some((_, name))) => f.write_str(name),
            (Self::Ctrl(c), _) => write!(f, "Ctrl-{}", c.to_ascii_uppercase()),
            (Self::Alt(c), _) => write!(f, "Alt-{}", c.to_ascii_uppercase()),
            (Self::Char(c), _) => write!(f, "{c}"),
            _ => Ok(()),
        }
    }
}

impl FromStr for Key {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        let named =
            Self::NAMED.iter().find(|(_, it)| it.eq_ignore_ascii_case(name)).map(|&(key, _)| key);
        named.or_else(|| name.parse().ok().map(|c| Self::Char(c).folded())).ok_or(())
    }
}

/// A value of a screen's own type, which the toolkit only carries.
#[derive(Clone, Debug)]
pub struct Payload(Rc<dyn Any>);

impl Payload {
    pub fn new(value: impl Any) -> Self {
        Self(Rc::new(value))
    }

    pub fn get<T: Any + Clone>(&self) -> Option<T> {
        self.0.downcast_ref().cloned()
    }
}

/// What a part of the screen stands for.
#[derive(Clone, Debug)]
pub enum Spot {
    /// A button. A click on it arrives as this key.
    Key(Key),
    Row(usize),
    /// The arrows on either side of a choice in a row.
    Step(usize, i32),
    /// Something of the screen's own, such as a square of a board.
    Custom(Payload),
    /// A part with nothing on it, for a screen that needs to know when the mouse is there.
    Margin,
}

impl Spot {
    pub fn of(value: impl Any) -> Self {
        Self::Custom(Payload::new(value))
    }

    /// What [`Self::of`] was given, if it is a `T`.
    pub fn get<T: Any + Clone>(&self) -> Option<T> {
        if let Self::Custom(payload) = self { payload.get() } else { None }
    }
}

/// What the terminal reports.
#[derive(Clone, Debug, PartialEq)]
pub enum RawInput {
    Key(Key),
    /// A repeat of a key that confirms things, such as Enter. Other keys repeat as presses.
    Held(Key),
    /// A press, or a repeat, of a key whose release will be reported.
    Down(Key),
    Up(Key),
    /// No more releases will come for the keys that are down, as when the window loses the focus.
    AllUp,
    Found(Finding),
    Paste(String),
    Point(i32, i32),
    Click(i32, i32),
    /// The mouse has moved with its left button held.
    Drag(i32, i32),
    /// Down is positive.
    Scroll(i32),
}

/// A [`RawInput`], read against what is on the screen.
#[derive(Clone, Debug)]
pub enum Input {
    Key(Key),
    Paste(String),
    /// What was typed or chosen on a screen that has just closed.
    Answer(Payload),
    /// The answer to a `CompletePath`.
    Completion(Completion),
    Hover(Spot),
    Click(Spot),
    /// The mouse has moved over this with its left button held.
    Drag(Spot),
    Scroll(i32),
}

impl Input {
    /// What the mouse has moved onto or clicked, if it is a `T`.
    pub fn target<T: Any + Clone>(&self) -> Option<T> {
        if let Self::Hover(spot) | Self::Click(spot) = self { spot.get() } else { None }
    }
}

/// `index` moved by `steps` through `count` things, round the ends.
pub fn cycled(index: usize, steps: i32, count: usize) -> usize {
    (index as i64 + i64::from(steps)).rem_euclid(count.max(1) as i64) as usize
}

/// The item `steps` on from `current`, round the ends.
pub fn next_of<T: Clone + PartialEq>(items: &[T], current: &T, steps: i32) -> T {
    let index = items
        .iter()
        .position(|item| item == current)
        .map_or(0, |index| cycled(index, steps, items.len()));
    items.get(index).unwrap_or(current).clone()
}
