//! Reading keys and the mouse against the last frame.

use crate::term::{Input, Key, RawInput, Spot, Spots};

#[derive(Default)]
pub struct InputReader {
    pub pointer: Option<(i32, i32)>,
    /// What the last frame put where, so that a click means what the person saw.
    pub spots: Spots,
    /// Whether the last letter that was typed was Cyrillic.
    types_cyrillic: bool,
}

impl InputReader {
    /// `flies_ship` says whether a key now steers a ship. The mouse means nothing where no spot is.
    pub fn read(&mut self, input: RawInput, flies_ship: impl Fn(Key) -> bool) -> Option<Input> {
        Some(match input {
            RawInput::Key(key) | RawInput::Down(key) => {
                self.pointer = None;
                Input::Key(self.allow_for_layout(key, flies_ship))
            }
            RawInput::Up(_) | RawInput::AllUp | RawInput::Found(_) => return None,
            RawInput::Held(key) if flies_ship(key) => Input::Key(key),
            RawInput::Held(_) => return None,
            RawInput::Paste(text) => Input::Paste(text),
            RawInput::Scroll(rows) => Input::Scroll(rows),
            RawInput::Point(x, y) => Input::Hover(self.point_at(x, y)?),
            RawInput::Drag(x, y) => Input::Drag(self.point_at(x, y)?),
            RawInput::Click(x, y) => match self.point_at(x, y)? {
                Spot::Key(key) => Input::Key(key),
                spot => Input::Click(spot),
            },
        })
    }

    /// A Russian layout has its full stop on the key for `/`. Only the letters show that it is on.
    pub fn allow_for_layout(&mut self, key: Key, flies_ship: impl Fn(Key) -> bool) -> Key {
        match key {
            Key::Char(c) if c.is_alphabetic() => self.types_cyrillic = ('Ѐ'..='ӿ').contains(&c),
            Key::Char('.') if self.types_cyrillic && flies_ship(Key::Char('/')) => {
                return Key::Char('/');
            }
            _ => {}
        }
        key
    }

    fn point_at(&mut self, x: i32, y: i32) -> Option<Spot> {
        self.pointer = Some((x, y));
        self.spots.at(x, y)
    }
}
