//! Choosing the picture to hide, and waiting for the others to.

use super::gallery::{self, Gallery};
use super::person_state::PersonState;
use super::view::{Target, View, bind_pages, draw_status};
use super::{layout, log, tutorial};
use crate::base::{GameRng, Time};
use crate::pictures::PictureId;
use crate::sense::protocol::Request;
use crate::term::Spot;
use crate::term::{Frame, Input, Key, Keymap, Rect, Tone};
use crate::ui::command::Command;
use crate::ui::liveries;
use crate::ui::messages;
use crate::ui::pictures::art::Card;
use crate::ui::pictures::grid::Grid;

#[derive(Clone)]
pub enum Action {
    Move(i32, i32),
    Page(i32),
    Pick,
    Surprise,
    Give(Command),
}

struct Parts {
    side: Rect,
    heading: Rect,
    gallery: Rect,
    notes: Rect,
}

impl Parts {
    fn new(view: &View) -> Self {
        let mut area = view.area();
        let side = area.cut_left(layout::board_columns(layout::board_scale(area)));
        let heading = area.cut_top(1);
        let notes = area.cut_bottom(3).inset(1, 0);
        Self { side, heading, gallery: area, notes }
    }
}

fn grid(view: &View) -> Grid {
    gallery::grid(Parts::new(view).gallery, view.model.pictures.len())
}

pub fn keymap(view: &View) -> Keymap<Action> {
    let mut keys = Keymap::new();
    if view.game.must_pick() {
        keys.arrows(Action::Move, "move");
        keys.bind(&[Key::Enter, Key::SPACE], Action::Pick, "pick");
        keys.char('r', Action::Surprise, "pick at random");
    }
    bind_pages(&mut keys, grid(view).pages(), Action::Page, view.scene);
    view.bind_usual(&mut keys, Action::Give);
    keys
}

pub fn input(state: &mut PersonState, input: &Input, view: &View, out: &mut Vec<Command>) {
    let action = match (input, input.target()) {
        (_, Some(Target::Picture(id))) if view.game.must_pick() => {
            state.picture = id;
            matches!(input, Input::Click(_)).then_some(Action::Pick)
        }
        (&Input::Scroll(pages), _) => Some(Action::Page(pages)),
        _ => keymap(view).action(input),
    };
    let Some(action) = action else { return };
    let all = view.model.pictures.ids();
    match action {
        Action::Move(columns, rows) => {
            state.picture = gallery::step(grid(view), &all, state.picture, columns, rows);
        }
        Action::Page(pages) => {
            state.picture = gallery::turn_page(grid(view), &all, state.picture, pages)
        }
        Action::Pick => {
            out.push(view.send(Request::Pick(state.picture)));
            // Left where it is, the cursor would give the picture away later.
            state.picture = PictureId::default();
        }
        Action::Surprise => {
            // The microsecond at which a person presses a key is chance enough.
            let mut rng = GameRng::new((view.scene.now - Time::START).as_micros() as u64);
            out.extend(rng.choose(&all).map(|id| view.send(Request::Pick(id))));
        }
        Action::Give(command) => out.push(command),
    }
}

pub fn draw(state: &PersonState, frame: &mut Frame, mut title: Rect, view: &View) {
    let set = &view.model.pictures;
    let must_pick = view.game.must_pick();
    let Parts { mut side, mut heading, notes, .. } = Parts::new(view);
    if must_pick {
        let status = format!("{}, pick a picture", view.model.room.me);
        draw_status(frame, &mut title, &status, Tone::Urgent, view);
    } else {
        draw_status(frame, &mut title, "Waiting for picks", Tone::Bar, view);
    }

    let own = view.reader().and_then(|me| view.game.player(me).picture);
    if let Some(id) = if must_pick { Some(state.picture) } else { own } {
        side.cut_top(1);
        let card = Card::fitting(side.inset(1, 0));
        let place = side.cut_top(card.rows()).centred(card.columns(), card.rows());
        card.draw(frame, place, set[id].black, Tone::Paper);
        frame.spot(Rect { height: place.height + 1, ..place }, Spot::of(Target::Picture(id)));
        frame.centre(side.cut_top(1), &set[id].name, Tone::Strong);
    }
    side.cut_top(1);
    draw_players(frame, side.centred(side.width.min(32) - 4, side.height), view);

    frame.fill(heading, Tone::BarKey);
    let all = set.ids();
    let pictures = Gallery { has_focus: must_pick, ..Gallery::plain(set, &all, state.picture) };
    pictures.draw(frame, &mut heading, grid(view));
    let question = if must_pick { " Which picture will you hide?" } else { " The pictures" };
    frame.text(heading, question, Tone::BarKey);
    if view.scene.hosting.is_tutorial {
        messages::draw_lesson(frame, notes, tutorial::lesson(state, view));
    } else {
        log::draw(frame, notes, view, (view.style.reminder)(view));
    }
}

/// In turn order. If there are too many to list, those who are still picking come first.
fn draw_players(frame: &mut Frame, mut area: Rect, view: &View) {
    let game = view.game;
    let mut players: Vec<_> =
        game.position.player_ids().filter(|&it| game.is_in(it)).map(|it| game.player(it)).collect();
    if players.len() > area.height as usize {
        players.sort_by_key(|player| player.has_picked);
        let last_row = area.cut_bottom(1);
        let hidden = players.len() - area.height as usize;
        frame.text(last_row, &format!("and {hidden} more"), Tone::Faint);
    }
    for (mut line, player) in area.rows().zip(players) {
        if player.has_picked {
            frame.write_right(&mut line, " ready", Tone::Faint);
        } else {
            frame.write_right(&mut line, " picking", Tone::Accent);
        }
        frame.text(line, player.name.as_str(), liveries::paint(&player.name, &view.model.room));
    }
}
