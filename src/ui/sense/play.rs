//! Keys and clicks in the middle of a game.

use super::desk::{Desk, Filter, Focus, Guess, Vantage, is_onlooker, subjects};
use super::gallery::{self, Grid, Look};
use super::hand_over::HandOver;
use super::keys::bind_pages;
use super::target::Target;
use super::{View, table};
use crate::pictures::picture::PictureId;
use crate::sense::legal::Move;
use crate::sense::protocol::Request;
use crate::term::input::{Input, Key, next_of};
use crate::term::keymap::Keymap;
use crate::ui::command::Command;
use crate::ui::prompt::bind_talk;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Move(i32, i32),
    Page(i32),
    Focus(Focus),
    Opponent(i32),
    AllBoards,
    Attack,
    CrossOff,
    Filter,
    Guess,
    EndTurn,
    Pass,
    Coach,
    Peek,
    Talk,
    Pause,
}

pub(super) fn keymap(desk: &Desk, view: &View) -> Keymap<Action> {
    let game = view.game;
    let mut keys = Keymap::new();
    if desk.focus == Focus::Confirming {
        // Enter has just opened this question, so one press too many must not answer it.
        keys.char('y', Action::Guess, "guess");
        keys.bind(&[Key::Esc, Key::Char('n')], Action::Focus(Focus::Guessing), "think again");
        return keys;
    }
    if view.waiting.is_some() {
        keys.bind(&[Key::Enter], Action::Pass, "pass on");
    }
    if game.allows(Move::EndTurn) {
        keys.char('e', Action::EndTurn, "end turn");
    }
    keys.arrows(Action::Move, "move");
    bind_focus_keys(&mut keys, desk, view);
    if is_onlooker(game) {
        keys.char('b', Action::AllBoards, "all boards");
    }
    if subjects(game).len() > 1 {
        keys.char('n', Action::Opponent(1), "next board");
        keys.char('p', Action::Opponent(-1), "previous board").quietly();
    }
    let count = desk.pictures(view.model, game).len();
    bind_pages(&mut keys, grid(desk, view).pages(count), Action::Page, view.scene);
    if view.is_shared() {
        keys.char('o', Action::Peek, "peek");
    }
    if view.model.may_use_coach() {
        keys.char('c', Action::Coach, "coach");
    }
    bind_talk(&mut keys, Action::Talk, view.scene.hosting_info);
    let filter = match desk.filter {
        Filter::Usual if view.model.is_by_eye => "hide crossed off",
        Filter::All => "hide ruled out",
        Filter::Usual | Filter::NotCrossedOff(_) => "show all",
    };
    keys.bind(&[Key::Esc], Action::Pause, "menu");
    keys.char('z', Action::Filter, filter);
    keys
}

fn bind_focus_keys(keys: &mut Keymap<Action>, desk: &Desk, view: &View) {
    let game = view.game;
    let may_guess = game.allows(Move::Guess(desk.subject()));
    let confirm = Action::Focus(Focus::Confirming);
    match desk.focus {
        Focus::Board => {
            // The key stays bound on a square that is known, so that the host says why not.
            if game.me.is_some_and(|me| !game.position.legal_attacks(me).is_empty()) {
                keys.bind(&[Key::Enter, Key::SPACE], Action::Attack, "attack");
            }
            if may_guess {
                keys.char('g', Action::Focus(Focus::Guessing), "guess");
            }
            keys.bind(&[Key::Tab, Key::BackTab], Action::Focus(Focus::Pictures), "pictures");
        }
        Focus::Pictures => {
            keys.bind(&[Key::Enter, Key::SPACE], Action::CrossOff, "cross off");
            if may_guess {
                keys.char('g', confirm, "guess this");
            }
            keys.bind(&[Key::Tab, Key::BackTab, Key::Esc], Action::Focus(Focus::Board), "board");
        }
        Focus::Guessing | Focus::Confirming => {
            keys.bind(&[Key::Enter, Key::SPACE, Key::Char('g')], confirm, "guess this");
            keys.bind(&[Key::Esc, Key::Tab], Action::Focus(Focus::Board), "do not guess");
        }
    }
}

fn grid(desk: &Desk, view: &View) -> Grid {
    Grid::new(table::layout(desk, view).gallery, desk.pictures(view.model, view.game).len())
}

/// Moves the cursors to what the mouse is on, and gives what a click there does.
fn point(desk: &mut Desk, target: Target, is_click: bool, view: &View) -> Option<Action> {
    let is_guessing = desk.focus == Focus::Guessing;
    let action = match target {
        Target::Square(square) if is_click || !is_guessing => {
            desk.square = square;
            desk.focus = Focus::Board;
            // A spectator's click would only earn a refusal.
            (!is_guessing && !is_onlooker(view.game)).then_some(Action::Attack)
        }
        Target::Picture(picture) if is_guessing => {
            desk.picture = picture;
            Some(Action::Focus(Focus::Confirming))
        }
        Target::Picture(picture) => {
            desk.picture = picture;
            desk.focus = Focus::Pictures;
            Some(Action::CrossOff)
        }
        // The frame that was clicked on may be older than the game.
        Target::Guess(player) | Target::Player(player)
            if !subjects(view.game).contains(&player) =>
        {
            None
        }
        Target::Guess(player) if is_click => {
            let is_taken_back = is_guessing && player == desk.subject();
            desk.choose_subject(player);
            let may_guess = view.game.allows(Move::Guess(player)) && !is_taken_back;
            Some(Action::Focus(if may_guess { Focus::Guessing } else { Focus::Board }))
        }
        Target::Player(player) if is_click => {
            desk.choose_subject(player);
            None
        }
        _ => None,
    };
    // A picture that is falling away can be pointed at, but not crossed off or guessed.
    let is_falling = matches!(target, Target::Picture(picture)
        if !desk.pictures(view.model, view.game).contains(&picture));
    action.filter(|_| is_click && !is_falling)
}

pub(super) fn input(
    desk: &mut Desk,
    hand_over: &mut HandOver,
    input: &Input,
    view: &View,
    out: &mut Vec<Command>,
) {
    if matches!(input, Input::Key(_)) {
        desk.fall = None;
    }
    let action = match *input {
        Input::Hover(_) => input.target().and_then(|it| point(desk, it, false, view)),
        Input::Click(_) => input.target().and_then(|it| point(desk, it, true, view)),
        Input::Scroll(pages) if desk.focus != Focus::Confirming => Some(Action::Page(pages)),
        _ => keymap(desk, view).action(input),
    };
    if let Some(action) = action {
        desk.is_peeking = action == Action::Peek && !desk.is_peeking;
        act(desk, hand_over, action, view, out);
    }
    desk.picture = gallery::nearest(&desk.pictures(view.model, view.game), desk.picture);
}

fn act(
    desk: &mut Desk,
    hand_over: &mut HandOver,
    action: Action,
    view: &View,
    out: &mut Vec<Command>,
) {
    let (model, game) = (view.model, view.game);
    let shown = desk.pictures(model, game);
    let opponent = game.name(desk.subject());
    // In a chase there is no result to read until everyone has moved.
    if matches!(action, Action::Attack | Action::Guess) && game.chase().is_none() {
        hand_over.note_move();
    }
    match action {
        Action::Move(columns, rows) if desk.focus == Focus::Board => {
            desk.square = desk.square.shifted(columns, rows);
        }
        Action::Move(columns, rows) => {
            desk.picture = grid(desk, view).step(&shown, desk.picture, columns, rows);
        }
        Action::Page(pages) => {
            desk.picture = grid(desk, view).turn_page(&shown, desk.picture, pages);
        }
        Action::Focus(focus) => {
            let is_fresh_guess = focus == Focus::Guessing && desk.focus != Focus::Confirming;
            let is_open =
                |&id: &PictureId| desk.look(id, model, game, view.scene.now) == Look::Plain;
            if is_fresh_guess && !is_open(&desk.picture) {
                desk.picture = shown.iter().copied().find(is_open).unwrap_or(desk.picture);
            }
            // A chase has a guess in every round, and mostly with nothing left to choose.
            let is_obvious = is_fresh_guess && game.chase().is_some() && shown.len() == 1;
            desk.focus = if is_obvious { Focus::Confirming } else { focus };
        }
        Action::Opponent(steps) => {
            desk.choose_subject(next_of(&subjects(game), &desk.subject(), steps));
        }
        Action::AllBoards => desk.vantage = Some(Vantage::AllBoards),
        Action::Attack => {
            out.push(view.send(Request::Attack(desk.square)));
        }
        Action::CrossOff => desk.notes.toggle(opponent, desk.picture),
        Action::Filter => {
            desk.filter = match desk.filter {
                Filter::Usual if model.is_by_eye => Filter::NotCrossedOff(desk.notes.clone()),
                Filter::Usual => Filter::All,
                Filter::All | Filter::NotCrossedOff(_) => Filter::Usual,
            };
        }
        Action::Guess => {
            out.push(view.send(Request::Guess(opponent.clone(), desk.picture)));
            desk.last_guess = Some(Guess { target: opponent.clone(), picture: desk.picture });
            desk.focus = Focus::Board;
            // Left where it is, the cursor would show the next player what was guessed.
            desk.picture = PictureId::default();
        }
        Action::EndTurn => out.push(view.send(Request::End)),
        Action::Pass => hand_over.pass(view.scene.now),
        Action::Coach => desk.shows_coach = !desk.shows_coach,
        Action::Peek => {}
        Action::Talk => out.push(Command::Talk(view.person)),
        Action::Pause => out.push(view.pause()),
    }
}
