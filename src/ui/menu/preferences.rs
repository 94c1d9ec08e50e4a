//! Changing the settings.

use super::page::Page;
use crate::base::limits;
use crate::games::launch::parse_person;
use crate::term::{Change, Input, Key, Row, Scheme, TextField, next_of};
use crate::ui::command::Command;
use crate::ui::controls::{Bindings, Control, Side};
use crate::ui::keyboard::Keyboard;
use crate::ui::screen::{Context, Flow};
use crate::ui::settings::{Preference, on_or_off};

#[derive(Clone, Copy, PartialEq)]
pub enum Id {
    Name,
    Ascii,
    Theme,
    Motion,
    Bell,
    Keyboard,
    Side,
    Key(Control),
}

pub struct Preferences {
    name: TextField,
    side: Side,
    /// The control whose new key is the next one pressed.
    awaiting: Option<Control>,
}

impl Preferences {
    pub fn new(context: &Context) -> Self {
        Self {
            name: TextField::with_default(context.name().as_str(), limits::NAME_CHARS),
            side: Side::Left,
            awaiting: None,
        }
    }
}

impl Page for Preferences {
    type Id = Id;

    fn heading(&self) -> &'static str {
        "Settings"
    }

    fn rows(&self, context: &Context) -> Vec<Row<Id>> {
        let settings = context.settings;
        let first = if context.menu_data.is_guest {
            let note = match context.menu_data.membership.as_ref().and_then(|it| it.account) {
                Some(_) => {
                    "Choose ASCII if lines and blocks look garbled. The server keeps all your settings but this one."
                }
                None => {
                    "Choose ASCII if lines and blocks look garbled. Settings last for this visit."
                }
            };
            let characters = if context.theme.ascii { "ASCII" } else { "Unicode" };
            Row::choice(Id::Ascii, "Characters", characters).note(note)
        } else {
            let note = format!("Settings are kept in {}", context.menu_data.settings_path);
            Row::text(Id::Name, "Name", &self.name).note(&note)
        };
        let keyboard_note =
            "Puts the StahrWars keys in their usual places. Keys that you have set are kept.";
        let mut rows = vec![
            first,
            Row::choice(Id::Theme, "Theme", settings.scheme)
                .note("Auto is dark or light, as your terminal is. Plain has no colour."),
            Row::choice(Id::Motion, "Motion", on_or_off(settings.motion))
                .note("Off: nothing glides, falls, flutters or turns over."),
            Row::choice(Id::Bell, "Bell", on_or_off(settings.bell))
                .note("Rings when your turn comes."),
            Row::choice(Id::Keyboard, "Keyboard", settings.keyboard.title())
                .note(keyboard_note)
                .apart(),
            Row::choice(Id::Side, "Keys of", format!("the {} captain", self.side))
                .note("For StahrWars. Someone alone has both sets."),
        ];
        rows.extend(Control::ALL.iter().map(|&control| {
            let key = match self.awaiting {
                Some(awaited) if awaited == control => "press the new key…".into(),
                _ => settings.keys.key(self.side, control).to_string(),
            };
            let note = "Enter, then the new key. One that is in use swaps places; \
                m, t, n, 1 to 3, : and ? are taken.";
            Row::button(Id::Key(control), &format!("  {:13}{key}", control.label())).note(note)
        }));
        rows
    }

    fn intercept(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> bool {
        let Some(control) = self.awaiting else { return false };
        let Input::Key(key) = input else { return true };
        let key = key.by_place();
        if key == Key::Esc {
            self.awaiting = None;
        } else if !Bindings::is_reserved(key) {
            let keys = &context.settings.keys;
            // A control that has the new key already is given the old one.
            if let Some((side, other)) = keys.find(key) {
                let old_key = keys.key(self.side, control);
                out.push(Command::Prefer(Preference::Key(side, other, old_key)));
            }
            out.push(Command::Prefer(Preference::Key(self.side, control, key)));
            self.awaiting = None;
        }
        true
    }

    fn change(&mut self, change: Change<Id>, context: &Context, out: &mut Vec<Command>) -> Flow {
        let settings = context.settings;
        match change {
            Change::Edited(_, field) => {
                if let Ok(name) = parse_person(&field.text()) {
                    out.push(Command::Prefer(Preference::Name(name)));
                }
                self.name = field;
            }
            Change::Stepped(Id::Theme, steps) => out.push(Command::Prefer(Preference::Theme(
                next_of(Scheme::ALL, &settings.scheme, steps),
            ))),
            Change::Stepped(Id::Ascii, _) => out.push(Command::UseAscii(!context.theme.ascii)),
            Change::Stepped(Id::Motion, _) => {
                out.push(Command::Prefer(Preference::Motion(!settings.motion)))
            }
            Change::Stepped(Id::Bell, _) => {
                out.extend([Command::Prefer(Preference::Bell(!settings.bell)), Command::Bell])
            }
            Change::Stepped(Id::Keyboard, steps) => {
                let keyboard = next_of(Keyboard::ALL, &settings.keyboard, steps);
                out.push(Command::Prefer(Preference::Keyboard(keyboard)));
            }
            Change::Stepped(_, steps) => self.side = next_of(Side::ALL, &self.side, steps),
            Change::Pressed(Id::Key(control)) => self.awaiting = Some(control),
            Change::Pressed(_) | Change::Back => {}
        }
        Flow::Stay
    }
}
