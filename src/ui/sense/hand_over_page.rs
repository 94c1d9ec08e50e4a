//! What hides one person's screen from the next at a shared terminal.

use super::hand_over::{HandOver, Situation};
use super::log;
use super::view::{View, draw_status};
use crate::term::{Frame, Input, Key, Keymap, Rect, Spot, Tone, lettering};
use crate::ui::command::Command;
use crate::ui::liveries;

#[derive(Clone, Copy)]
pub enum Action {
    Lift,
    Pause,
}

pub fn keymap() -> Keymap<Action> {
    let mut keys = Keymap::new();
    keys.bind(&[Key::Enter, Key::SPACE], Action::Lift, "go on");
    keys.esc(Action::Pause, "menu");
    keys
}

pub fn input(hand_over: &mut HandOver, input: &Input, view: &View, out: &mut Vec<Command>) {
    match keymap().action(input) {
        Some(Action::Lift) => hand_over.lift(Situation::of(view.model), view.scene.now),
        Some(Action::Pause) => out.push(view.pause()),
        None => {}
    }
}

pub fn draw(hand_over: &HandOver, frame: &mut Frame, mut title: Rect, view: &View) {
    let name = &view.model.room.me;
    let (status, advice) = if view.game.must_pick() {
        (format!("{name} picks next"), "Everyone else: look away while a picture is picked.")
    } else {
        (format!("{name} is next"), "The notes behind this curtain are private.")
    };
    draw_status(frame, &mut title, &status, Tone::Bar, view);
    let mut area = view.area();
    log::draw(frame, area.cut_bottom(3).inset(1, 0), view, None);
    for (x, fold) in (0..area.width).zip(['│', '░', ' ', '░'].into_iter().cycle()) {
        frame.fill_with(area.part(x, 0, 1, area.height), fold, Tone::CrossedOff);
    }
    frame.spot(area, Spot::Key(Key::Enter));

    let name_rows = (area.height / 4).max(5);
    let mut sign = area.centred(area.width * 3 / 4, name_rows + 8);
    frame.fill(sign, Tone::Text);
    sign.cut_top(1);
    lettering::draw(
        frame,
        sign.cut_top(name_rows).inset(2, 0),
        name.as_str(),
        liveries::paint(name, &view.model.room),
    );
    frame.centre(sign.row(1), &format!("Pass the keyboard to {name}"), Tone::Strong);
    frame.centre(sign.row(3), advice, Tone::Text);
    if hand_over.hidden_until().is_some_and(|lifts_from| view.scene.now >= lifts_from) {
        frame.buttons(sign.row(5), &[(Key::Enter, &format!("I am {name}"))]);
    }
}
