//! Which key does what. The bottom row and the help are made from the same list, so they are true.

use super::frame::{Frame, columns};
use super::geometry::Rect;
use super::input::{Input, Key, Spot};
use super::theme::Tone;
use crate::base::joined;

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The keys as the bottom row names them.
    short: String,
    /// The keys as the help names them.
    long: String,
    label: String,
    /// What a click on the hint presses.
    key: Option<Key>,
    in_bar: bool,
}

impl Hint {
    fn is_esc(&self) -> bool {
        self.key == Some(Key::Esc)
    }

    /// What it takes of the bottom row.
    fn columns(&self) -> i32 {
        columns(&self.short) + columns(&self.label) + 3
    }
}

#[derive(Clone, Debug)]
pub struct Keymap<A> {
    bindings: Vec<(Key, A)>,
    pub hints: Vec<Hint>,
}

impl<A: Clone> Keymap<A> {
    pub fn new() -> Self {
        Self { bindings: Vec::new(), hints: Vec::new() }
    }

    /// Keys for one action. The first binding of a key wins.
    pub fn bind(&mut self, keys: &[Key], action: A, label: &str) -> &mut Self {
        let free: Vec<Key> = keys.iter().copied().filter(|&key| self.get(key).is_none()).collect();
        if let Some(&key) = free.first() {
            self.bindings.extend(free.iter().map(|&key| (key, action.clone())));
            let (short, long) = (key.to_string(), joined(free, " "));
            let (label, key) = (label.into(), Some(key));
            self.hints.push(Hint { short, long, label, key, in_bar: true });
        }
        self
    }

    pub fn char(&mut self, key: char, action: A, label: &str) -> &mut Self {
        self.bind(&[Key::Char(key)], action, label)
    }

    pub fn esc(&mut self, action: A, label: &str) -> &mut Self {
        self.bind(&[Key::Esc], action, label)
    }

    /// Related actions under one name.
    pub fn group(
        &mut self,
        name: &str,
        keys: impl IntoIterator<Item = (Key, A)>,
        label: &str,
    ) -> &mut Self {
        self.bindings.extend(keys);
        let (short, long, label) = (name.into(), name.into(), label.into());
        self.hints.push(Hint { short, long, label, key: None, in_bar: true });
        self
    }

    /// The arrow keys. `action` is given the columns and rows that each moves by.
    pub fn arrows(&mut self, action: impl Fn(i32, i32) -> A, label: &str) -> &mut Self {
        let arrows = [(Key::Up, 0, -1), (Key::Down, 0, 1), (Key::Left, -1, 0), (Key::Right, 1, 0)];
        self.group("arrows", arrows.map(|(key, columns, rows)| (key, action(columns, rows))), label)
    }

    /// PgUp and PgDn, which only the help lists. `action` is given the pages to turn.
    pub fn pages(&mut self, action: impl Fn(i32) -> A) -> &mut Self {
        let keys = [(Key::PageUp, action(-1)), (Key::PageDown, action(1))];
        self.group("PgUp PgDn", keys, "turn the page").quietly()
    }

    /// Keeps the last binding out of the bottom row. The help still lists it.
    pub fn quietly(&mut self) -> &mut Self {
        if let Some(hint) = self.hints.last_mut() {
            hint.in_bar = false;
        }
        self
    }

    pub fn quietly_if(&mut self, is_quiet: bool) -> &mut Self {
        if is_quiet { self.quietly() } else { self }
    }

    /// These hints, and then those of `beneath` whose keys are not taken here.
    pub fn hints_over(self, mut beneath: Vec<Hint>) -> Vec<Hint> {
        beneath.retain(|hint| hint.key.is_none_or(|key| self.get(key).is_none()));
        [self.hints, beneath].concat()
    }

    fn get(&self, key: Key) -> Option<A> {
        self.bindings.iter().find(|(bound, _)| *bound == key.folded()).map(|(_, it)| it.clone())
    }

    pub fn action(&self, input: &Input) -> Option<A> {
        match input {
            // A letter that is bound as itself comes before the key in its place.
            Input::Key(key) => self.get(*key).or_else(|| self.get(key.by_place())),
            _ => None,
        }
    }
}

pub const HELP: Key = Key::Char('?');

/// Draws as many hints as fit, and the key for the help if the screen has one.
pub fn draw_bar(frame: &mut Frame, mut line: Rect, hints: &[Hint], has_help: bool) {
    frame.fill(line, Tone::Bar);
    if has_help {
        draw_hint(frame, &mut line.cut_right(8), "?", "help", Some(HELP));
    }
    let in_bar = || hints.iter().filter(|hint| hint.in_bar);
    // Room is kept for Esc, since someone with only a mouse has no other way to the menu.
    let mut kept = in_bar().find(|hint| hint.is_esc()).map_or(0, Hint::columns);
    for hint in in_bar() {
        if hint.is_esc() {
            kept = 0;
        }
        if hint.columns() + kept <= line.width {
            draw_hint(frame, &mut line, &hint.short, &hint.label, hint.key);
        }
    }
}

fn draw_hint(frame: &mut Frame, line: &mut Rect, keys: &str, label: &str, key: Option<Key>) {
    let area = line.part(0, 0, columns(keys) + columns(label) + 3, 1);
    let is_lit = key.is_some() && frame.is_hovered(area);
    frame.write(line, &format!(" {keys}"), if is_lit { Tone::Selected } else { Tone::BarKey });
    frame.write(line, &format!(" {label} "), if is_lit { Tone::Selected } else { Tone::Bar });
    if let Some(key) = key {
        frame.spot(area, Spot::Key(key));
    }
}

/// Esc itself only closes the help, so a click on what it does needs a spot of its own.
#[derive(Clone)]
pub struct EscInHelp;

/// Every key in force, in two columns, under a few words on the screen. A click presses one.
pub fn draw_help(frame: &mut Frame, about: &str, hints: &[Hint]) {
    const WIDTH: i32 = 74;
    let rows = (hints.len() as i32 + 2) / 2;
    let about_rows = super::frame::wrap(about, WIDTH).len() as i32;
    let mut inside = frame.window("Help", WIDTH, about_rows + 1 + rows);
    frame.spot(frame.area(), Spot::Key(Key::Esc));
    let keys = inside.cut_bottom(rows);
    frame.paragraph(&mut inside, about, Tone::Text);
    let listed = hints.iter().map(|hint| (hint.long.as_str(), hint.label.as_str(), hint.key));
    for (index, (names, label, key)) in (0..).zip(listed.chain([("Ctrl-C", "quit", None)])) {
        let mut line = keys.part(index / rows * WIDTH / 2, index % rows, WIDTH / 2 - 1, 1);
        let spot =
            key.map(|key| if key == Key::Esc { Spot::of(EscInHelp) } else { Spot::Key(key) });
        let names_room = line.cut_left(columns(names).max(11) + 1);
        frame.text(names_room, names, Tone::Accent);
        match spot {
            Some(spot) => {
                frame.spot(names_room, spot.clone());
                frame.link(&mut line, label, Tone::Text, spot);
            }
            None => frame.text(line, label, Tone::Text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_of_other_alphabets_act_by_their_place_unless_they_are_bound() {
        let mut keys = Keymap::new();
        for key in ['f', 'g', '.', ':', 'п'] {
            keys.char(key, key, "");
        }
        let action = |key| keys.action(&Input::Key(key));
        for (typed, meant) in "аАφюЖп".chars().zip("fff.:п".chars()) {
            assert_eq!(action(Key::Char(typed)), Some(meant));
        }
        assert_eq!([action(Key::Char('я')), action(Key::Alt('f'))], [None, None]);
    }
}
