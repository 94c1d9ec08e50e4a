//! Choosing the picture to hide, and waiting for the others to.

use super::art::{self, Size};
use super::desk::Desk;
use super::gallery::{Gallery, Grid};
use super::{View, board, draw_status, story, tutorial};
use crate::base::dice::Dice;
use crate::base::time::Time;
use crate::sense::position::PlayerId;
use crate::sense::protocol::Request;
use crate::ui::command::Command;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Input, Key, Spot};
use crate::ui::keymap::Keymap;
use crate::ui::messages;
use crate::ui::theme::Tone;

#[derive(Clone, Copy)]
pub enum Action {
    Move(i32, i32),
    Page(i32),
    Pick,
    Surprise,
    Talk,
    Pause,
}

pub(super) fn keymap(view: &View) -> Keymap<Action> {
    let mut keys = Keymap::new();
    if view.game.must_pick() {
        keys.arrows(Action::Move, "move").bind(&[Key::Enter, Key::SPACE], Action::Pick, "pick");
        keys.char('r', Action::Surprise, "pick at random");
        keys.pages(Action::Page);
    }
    keys.char('t', Action::Talk, "talk").bind(&[Key::Esc], Action::Pause, "menu");
    keys
}

pub(super) fn input(desk: &mut Desk, input: &Input, view: &View, out: &mut Vec<Command>) {
    let action = match *input {
        Input::Hover(Spot::Picture(_, id)) | Input::Click(Spot::Picture(_, id)) => {
            desk.picture = id;
            (matches!(input, Input::Click(_)) && view.game.must_pick()).then_some(Action::Pick)
        }
        Input::Scroll(pages) => Some(Action::Page(pages)),
        _ => keymap(view).action(input),
    };
    let all = view.model.pictures.ids();
    let mut area = super::below_title(view.scene);
    area.cut_bottom(2);
    area.cut_left(board::COLUMNS);
    let grid = Grid::new(area, view.scene.theme, all.len(), &view.model.pictures);
    match action {
        Some(Action::Move(columns, rows)) => {
            desk.picture = grid.step(&all, desk.picture, columns, rows)
        }
        Some(Action::Page(pages)) => desk.picture = grid.turn_page(&all, desk.picture, pages),
        // The cursor goes home, or it would give the picture away later.
        Some(Action::Pick) => out.push(view.send(Request::Pick(std::mem::take(&mut desk.picture)))),
        Some(Action::Surprise) => {
            // The microsecond at which a person presses a key is chance enough.
            let mut dice = Dice::new((view.scene.now - Time::START).as_micros() as u64);
            out.extend(dice.choose(&all).map(|id| view.send(Request::Pick(id))));
        }
        Some(Action::Talk) => out.push(Command::Talk(view.seat)),
        Some(Action::Pause) => out.push(view.pause()),
        None => {}
    }
}

pub(super) fn draw(desk: &Desk, frame: &mut Frame, mut title: Rect, mut area: Rect, view: &View) {
    let (game, set, must_pick) = (view.game, &view.model.pictures, view.game.must_pick());
    let status = if must_pick {
        format!("{}, pick a picture", view.model.room.me)
    } else {
        "Waiting for picks".into()
    };
    draw_status(frame, &mut title, &status, must_pick, view);
    let notes = area.cut_bottom(2);
    if view.scene.venue.is_tutorial {
        messages::draw_lesson(frame, notes, tutorial::PICKING);
    } else {
        story::draw(frame, notes.inset(1, 0), view, game.me);
    }
    frame.fill(area, Tone::Table);
    let mut side = area.cut_left(board::COLUMNS);
    let own = game.me.and_then(|me| game.player(me).picture).filter(|_| !view.is_shared());
    let card = side.cut_top(Size::Full.rows() + 2);
    if let Some(id) = must_pick.then_some(desk.picture).or(own) {
        art::draw(frame, card.inset(2, 1), set[id].black, Size::Full, Tone::Paper);
        frame.centre(card.row(card.height - 1), &set[id].name, Tone::TableStrong);
    }
    side.cut_top(1);
    let mut players: Vec<_> = game.position.still_in().map(|player| game.player(player)).collect();
    players.sort_by_key(|player| player.has_picked && game.players.len() > side.height as usize);
    for (mut line, player) in side.inset(2, 0).rows().zip(players) {
        let (state, tone) = if player.has_picked {
            (" ready", Tone::TableFaint)
        } else {
            (" picking", Tone::TableStrong)
        };
        frame.write_right(&mut line, state, tone);
        frame.text(line, player.name.as_str(), Tone::Table);
    }
    let gallery = Gallery {
        title: if must_pick { "Which picture will you hide?" } else { "The pictures" }.into(),
        footer: "",
        player: PlayerId::default(),
        set,
        shown: &set.ids(),
        is_crossed: &|_| false,
        cursor: desk.picture,
        has_focus: must_pick,
        square: None,
    };
    gallery.draw(frame, area);
}
