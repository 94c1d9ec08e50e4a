//! From a key or a click to the top screen.

use super::Frontend;
use crate::base::time::Time;
use crate::term::frame::Spots;
use crate::term::input::{Input, Key, RawInput, Spot};
use crate::ui::command::Command;
use crate::ui::questions;
use crate::ui::screen::Layer;

impl Frontend {
    /// A request that the raw input leads to waits in the joiner, until the owner carries it.
    pub fn take_raw_input(&mut self, raw_input: RawInput, now: Time) {
        self.is_stale = true;
        if let Some(input) = self.read(raw_input) {
            self.take_input(&input, now);
        }
    }

    /// The owner also gives the answers to commands here.
    pub fn take_input(&mut self, input: &Input, now: Time) {
        self.is_stale = true;
        if !matches!(input, Input::Hover(_)) {
            // What was under the pointer may be gone before the next frame says so.
            self.spots = Spots::default();
        }
        let mut commands = Vec::new();
        // A phone's keyboard may have no Ctrl.
        let is_way_out = self.is_too_small() && matches!(input, Input::Key(Key::Char('q' | 'Q')));
        if is_way_out || matches!(input, Input::Key(Key::Ctrl('c'))) {
            commands.push(self.quit_or_ask());
        } else if !self.is_too_small() {
            // In a terminal that is too small no screen is drawn, and nobody should move blind.
            self.stack.input(input, &self.ui_state.context(now), &mut commands);
        }
        for command in commands {
            self.execute(command, now);
        }
        if let Some(client_group) = self.client_group() {
            client_group.check_on_host(now);
        }
    }

    /// Reads a raw input against the last frame. The mouse means nothing where no spot is.
    fn read(&mut self, raw_input: RawInput) -> Option<Input> {
        Some(match raw_input {
            RawInput::Key(key) => {
                self.pointer = None;
                Input::Key(self.allow_for_layout(key))
            }
            RawInput::Held(key) if self.flies_ship(key) => Input::Key(key),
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
    fn allow_for_layout(&mut self, key: Key) -> Key {
        match key {
            Key::Char(c) if c.is_alphabetic() => self.types_cyrillic = ('Ѐ'..='ӿ').contains(&c),
            Key::Char('.') if self.types_cyrillic && self.flies_ship(Key::Char('/')) => {
                return Key::Char('/');
            }
            _ => {}
        }
        key
    }

    /// Whether the settings make `key` a control of a ship that is being flown.
    fn flies_ship(&self, key: Key) -> bool {
        let Some(active_game) = &self.ui_state.active_game else { return false };
        let people = active_game.session.view(&active_game.hosting_info).people;
        self.ui_state.settings.keys.find(key).is_some()
            && people.iter().any(|(_, model)| model.has_ships())
            && self.stack.top().is_some_and(|top| top.layer() == Layer::Page)
    }

    fn point_at(&mut self, x: i32, y: i32) -> Option<Spot> {
        self.pointer = Some((x, y));
        self.spots.at(x, y)
    }

    pub(super) fn has_asked_to_quit(&self) -> bool {
        self.stack.top().is_some_and(|top| top.asks_to_quit())
    }

    fn quit_or_ask(&mut self) -> Command {
        match self.cost_of_leaving() {
            Some(cost) if !self.has_asked_to_quit() => Command::open(questions::confirm_quit(cost)),
            _ => Command::Quit,
        }
    }
}
