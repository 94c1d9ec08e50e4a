//! The card before someone's first game of a mode with other people: its goal, and a few keys.

use crate::base::limits::TIME_TO_READ;
use crate::base::text::capitalised;
use crate::base::{GameKind, Mode, PersonId, Time};
use crate::games::{Model, modes};
use crate::term::{Frame, Hint, Input, Key, Keymap, Tone, wrap};
use crate::ui::command::Command;
use crate::ui::controls::{Control, Side};
use crate::ui::screen::Context;
use crate::ui::settings::{Preference, Settings};

const WIDTH: i32 = 60;
const KEY_COLUMNS: i32 = 18;

pub struct RuleCard {
    mode: Mode,
    until: Time,
    is_host_told: bool,
}

fn keymap() -> Keymap<()> {
    let mut keys = Keymap::new();
    keys.bind(&[Key::Enter, Key::SPACE, Key::Esc], (), "ready");
    keys
}

fn keys_of(mode: Mode, settings: &Settings) -> Vec<(String, &'static str)> {
    let key = |control| settings.keys.key(Side::Left, control).to_string();
    let fixed = |keys: &[(&str, &'static str)]| {
        keys.iter().map(|&(key, does)| (key.into(), does)).collect()
    };
    match modes::info(mode).kind {
        _ if mode == Mode::Drawing => fixed(&[
            ("arrows, Space", "paint, or drag with the mouse"),
            ("n", "name your drawing"),
            ("f", "finish"),
        ]),
        GameKind::Sense => fixed(&[
            ("arrows", "move, or point with the mouse"),
            ("Enter", "hide a picture, then attack a square"),
            ("g", "guess"),
        ]),
        GameKind::Wars => vec![
            (settings.keys.steering(Side::Right), "fly"),
            (key(Control::Phasor), "fire"),
            (
                key(Control::Treasure),
                if modes::info(mode).has_teams { "fly to a beacon" } else { "collect the hoard" },
            ),
            (key(Control::Planet), "fly to a planet, for fuel and repairs"),
        ],
    }
}

fn first_model<'a>(context: &'a Context) -> Option<&'a Model> {
    context.game.as_ref()?.people.get(PersonId::FIRST).copied()
}

/// Asks the host to hold a countdown, or to go on with it.
fn tell_host(is_reading: bool, context: &Context) -> Option<Command> {
    Some(Command::send(PersonId::FIRST, first_model(context)?.request_to_hold(is_reading)?))
}

impl RuleCard {
    /// Someone who plays offline has the tutorials, and all the time that they want.
    pub fn if_needed(context: &Context) -> Option<Self> {
        let hosting = context.game.as_ref()?.hosting;
        let mode = first_model(context)?.mode_about_to_begin()?;
        let is_needed =
            hosting.is_open && !hosting.is_replay && !context.settings.learned.contains(&mode);
        is_needed.then(|| Self { mode, until: context.now + TIME_TO_READ, is_host_told: false })
    }

    fn close(&self, context: &Context, out: &mut Vec<Command>) {
        out.extend(tell_host(false, context));
        out.push(Command::Prefer(Preference::Learned(self.mode)));
    }

    /// Says whether the card stays.
    pub fn input(&self, input: &Input, context: &Context, out: &mut Vec<Command>) -> bool {
        keymap().action(input).map(|()| self.close(context, out)).is_none()
    }

    /// Says whether the card stays.
    pub fn tick(&mut self, context: &Context, out: &mut Vec<Command>) -> bool {
        if let Some(request) = tell_host(true, context).filter(|_| !self.is_host_told) {
            self.is_host_told = true;
            out.push(request);
        }
        if context.now >= self.until {
            self.close(context, out);
        }
        context.now < self.until
    }

    pub const fn deadline(&self) -> Time {
        self.until
    }

    pub fn hints() -> Vec<Hint> {
        keymap().hints
    }

    pub fn draw(&self, frame: &mut Frame, context: &Context) {
        let (info, keys) = (modes::info(self.mode), keys_of(self.mode, context.settings));
        let height = wrap(info.goal, WIDTH).len() + keys.len() + 3;
        let mut inside = frame.window(&capitalised(info.title), WIDTH, height as i32);
        frame.buttons(inside.cut_bottom(1), &[(Key::Enter, "Ready to play")]);
        frame.paragraph(&mut inside, info.goal, Tone::Strong);
        inside.cut_top(1);
        for (mut line, (key, does)) in inside.rows().zip(keys) {
            frame.write_right(&mut line.cut_left(KEY_COLUMNS), &format!("{key}   "), Tone::Accent);
            frame.text(line, does, Tone::Text);
        }
    }
}
