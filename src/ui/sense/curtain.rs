//! What hides one person's screen from the next at a shared terminal.

use std::time::Duration;

use super::{View, draw_status, story};
use crate::base::time::{Time, millis};
use crate::ui::command::Command;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Input, Key, Spot};
use crate::ui::keymap::Keymap;
use crate::ui::theme::Tone;

/// Keys that come sooner were typed ahead, by the last player.
const DEAF_FOR: Duration = millis(250);

#[derive(Clone, Copy, Debug)]
pub struct Curtain {
    listens_from: Time,
}

#[derive(Clone, Copy)]
pub enum Action {
    Lift,
    Pause,
}

impl Curtain {
    pub fn new(now: Time) -> Self {
        Self { listens_from: now + DEAF_FOR }
    }

    pub fn deadline(self, now: Time) -> Option<Time> {
        Some(self.listens_from).filter(|&then| then > now)
    }

    pub fn keymap() -> Keymap<Action> {
        let mut keys = Keymap::new();
        keys.bind(&[Key::Enter, Key::SPACE], Action::Lift, "go on").bind(
            &[Key::Esc],
            Action::Pause,
            "menu",
        );
        keys
    }

    pub(super) fn is_lifted_by(self, input: &Input, view: &View, out: &mut Vec<Command>) -> bool {
        match Self::keymap().action(input) {
            Some(Action::Lift) => return view.scene.now >= self.listens_from,
            Some(Action::Pause) => out.push(view.pause()),
            None => {}
        }
        false
    }

    pub(super) fn draw(&self, frame: &mut Frame, mut title: Rect, mut area: Rect, view: &View) {
        let name = &view.model.room.me;
        let (status, advice) = match view.game.must_pick() {
            true => (
                format!("{name} picks next"),
                "Everyone else: look away while a picture is picked.",
            ),
            false => (format!("{name} is next"), "The notes behind this curtain are private."),
        };
        draw_status(frame, &mut title, &status, false, view);
        story::draw(frame, area.cut_bottom(3).inset(1, 0), view, None);
        for x in 0..area.width {
            frame.fill_with(
                area.part(x, 0, 1, area.height),
                ['│', '░', ' ', '░'][x as usize % 4],
                Tone::Accent,
            );
        }
        frame.spot(area, Spot::Key(Key::Enter));
        let inside = frame.panel(area.centred(60, 9), "", Tone::Accent, Tone::Strong);
        frame.centre(inside.row(1), &format!("Pass the keyboard to {name}"), Tone::Strong);
        frame.centre(inside.row(3), advice, Tone::Text);
        if view.scene.now >= self.listens_from {
            frame.buttons(inside.row(5), &[(Key::Enter, &format!("I am {name}"))]);
        }
    }
}
