//! Keys and clicks in the middle of a game.

use super::desk::{Desk, Focus, subjects};
use super::hand_over::HandOver;
use super::{View, table};
use crate::sense::legal::Move;
use crate::sense::protocol::Request;
use crate::ui::command::Command;
use crate::ui::input::{Input, Key, Spot, next_of};
use crate::ui::keymap::Keymap;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Move(i32, i32),
    Page(i32),
    Focus(Focus),
    Opponent(i32),
    Attack,
    CrossOff,
    Tidy,
    KeepTidy,
    Zoom,
    Guess,
    EndTurn,
    Coach,
    Peek,
    Talk,
    Pause,
}

pub(super) fn keymap(desk: &Desk, view: &View) -> Keymap<Action> {
    let (game, mut keys) = (view.game, Keymap::new());
    if desk.focus == Focus::Confirming {
        keys.bind(&[Key::Enter, Key::Char('y')], Action::Guess, "guess");
        keys.bind(&[Key::Esc, Key::Char('n')], Action::Focus(Focus::Guessing), "think again");
        return keys;
    }
    let my_turn = game.allows(Move::Guess(desk.subject));
    let may_end_turn = game.allows(Move::EndTurn);
    if may_end_turn {
        keys.char('e', Action::EndTurn, "end turn");
    }
    keys.arrows(Action::Move, "move");
    match desk.focus {
        Focus::Board => {
            if my_turn && !may_end_turn {
                keys.bind(&[Key::Enter, Key::SPACE], Action::Attack, "attack");
            }
            if my_turn {
                keys.char('g', Action::Focus(Focus::Guessing), "guess");
            }
            keys.char('x', Action::Tidy, "rule out").bind(
                &[Key::Tab, Key::BackTab],
                Action::Focus(Focus::Pictures),
                "pictures",
            );
        }
        Focus::Pictures => {
            let crossing: &[Key] =
                if view.waiting.is_some() { &[Key::SPACE] } else { &[Key::Enter, Key::SPACE] };
            keys.bind(crossing, Action::CrossOff, "cross off");
            if my_turn {
                keys.char('g', Action::Focus(Focus::Confirming), "guess this");
            }
            keys.char('x', Action::Tidy, "rule out").bind(
                &[Key::Tab, Key::BackTab, Key::Esc],
                Action::Focus(Focus::Board),
                "board",
            );
        }
        Focus::Guessing | Focus::Confirming => {
            keys.bind(
                &[Key::Enter, Key::SPACE, Key::Char('g')],
                Action::Focus(Focus::Confirming),
                "guess this",
            );
            keys.bind(&[Key::Esc, Key::Tab], Action::Focus(Focus::Board), "do not guess").char(
                'x',
                Action::Tidy,
                "rule out",
            );
        }
    }
    if subjects(game).len() > 1 {
        keys.char('n', Action::Opponent(1), "next")
            .char('p', Action::Opponent(-1), "previous opponent")
            .quietly();
    }
    if view.is_shared() {
        keys.char('o', Action::Peek, "peek");
    }
    if view.model.may_use_coach() {
        keys.char('c', Action::Coach, "coach");
    }
    keys.char('t', Action::Talk, "talk");
    keys.char(
        'a',
        Action::KeepTidy,
        if desk.is_tidy { "stop ruling out by itself" } else { "always rule out" },
    )
    .quietly();
    keys.char(
        'z',
        Action::Zoom,
        if desk.put_away.is_some() { "show all" } else { "hide crossed off" },
    );
    keys.pages(Action::Page);
    keys.bind(&[Key::Esc], Action::Pause, "menu");
    keys
}

/// Moves the cursors to what the mouse is on, and gives what a click there does.
fn point(desk: &mut Desk, spot: Spot, is_click: bool) -> Option<Action> {
    let is_guessing = desk.focus == Focus::Guessing;
    let (player, action) = match spot {
        Spot::Square(player, square) if is_click || !is_guessing => {
            (desk.square, desk.focus) = (square, Focus::Board);
            (player, (!is_guessing).then_some(Action::Attack))
        }
        Spot::Picture(player, picture) => {
            (desk.picture, desk.focus) =
                (picture, if is_guessing { Focus::Guessing } else { Focus::Pictures });
            (
                player,
                Some(if is_guessing { Action::Focus(Focus::Confirming) } else { Action::CrossOff }),
            )
        }
        Spot::Guess(player) if is_click => {
            (player, Some(Action::Focus(if is_guessing { Focus::Board } else { Focus::Guessing })))
        }
        Spot::Player(player) if is_click => (player, None),
        _ => return None,
    };
    desk.subject = player;
    action.filter(|_| is_click)
}

pub(super) fn input(
    desk: &mut Desk,
    hand_over: &mut HandOver,
    input: &Input,
    view: &View,
    out: &mut Vec<Command>,
) {
    let action = match *input {
        Input::Hover(spot) => point(desk, spot, false),
        Input::Click(spot) => point(desk, spot, true),
        Input::Scroll(pages) if desk.focus != Focus::Confirming => Some(Action::Page(pages)),
        _ => keymap(desk, view).action(input),
    };
    let Some(action) = action else { return };
    let (model, game) = (view.model, view.game);
    let shown = desk.shown_pictures(model, game, desk.subject);
    let grid = table::grid(desk, model, game, view.scene);
    let opponent = game.name(desk.subject);
    desk.is_peeking = action == Action::Peek && !desk.is_peeking;
    match action {
        Action::Move(columns, rows) if desk.focus == Focus::Board => {
            desk.square = desk.square.shifted(columns, rows)
        }
        Action::Move(columns, rows) => {
            desk.picture = grid.step(&shown, desk.picture, columns, rows)
        }
        Action::Page(pages) => desk.picture = grid.turn_page(&shown, desk.picture, pages),
        Action::Focus(focus) => {
            let is_fresh_guess = focus == Focus::Guessing && desk.focus != Focus::Confirming;
            desk.focus = focus;
            if is_fresh_guess && desk.notes.is_crossed(opponent, desk.picture) {
                desk.picture = desk
                    .notes
                    .left(opponent, &model.pictures)
                    .first()
                    .copied()
                    .unwrap_or(desk.picture);
            }
        }
        Action::Opponent(steps) => desk.subject = next_of(&subjects(game), &desk.subject, steps),
        Action::Attack => out.push(view.send(Request::Attack(desk.square))),
        Action::CrossOff => desk.notes.toggle(opponent, desk.picture),
        Action::Tidy => desk.tidy(model, game, view.scene),
        Action::KeepTidy => {
            desk.is_tidy = !desk.is_tidy;
            desk.tidy(model, game, view.scene);
        }
        Action::Zoom => desk.put_away = desk.put_away.is_none().then(|| desk.notes.clone()),
        Action::Guess => {
            desk.focus = Focus::Board;
            out.push(view.send(Request::Guess(opponent.clone(), desk.picture)));
        }
        Action::EndTurn => out.push(view.send(Request::End)),
        Action::Coach => desk.shows_coach = !desk.shows_coach,
        Action::Peek => {}
        Action::Talk => out.push(Command::Talk(view.seat)),
        Action::Pause => out.push(view.pause()),
    }
    if matches!(action, Action::Attack | Action::Guess) {
        hand_over.note_move();
    }
    if action == Action::Guess {
        // Left where it is, the cursor would show the next player what was guessed.
        desk.picture = Default::default();
    }
    let shown = desk.shown_pictures(model, game, desk.subject);
    desk.picture = table::grid(desk, model, game, view.scene).step(&shown, desk.picture, 0, 0);
}
