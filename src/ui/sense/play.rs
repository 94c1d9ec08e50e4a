//! Keys and clicks in the middle of a game.

use super::gallery::{self, Look};
use super::hand_over::HandOver;
use super::person_state::{BoardsShown, Filter, Focus, Guess, PersonState, subjects};
use super::play_view;
use super::view::{Target, View, bind_pages};
use crate::pictures::PictureId;
use crate::sense::Move;
use crate::sense::protocol::Request;
use crate::term::{Input, Key, Keymap, next_of};
use crate::ui::command::Command;
use crate::ui::pictures::grid::Grid;
use crate::ui::prompt::bind_talk;

#[derive(Clone, PartialEq)]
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
    Pass,
    Coach,
    Peek,
    Give(Command),
}

pub fn keymap(state: &PersonState, view: &View) -> Keymap<Action> {
    let game = view.game;
    let mut keys = Keymap::new();
    if state.focus == Focus::Confirming {
        // Enter has just opened this question, so one press too many must not answer it.
        keys.char('y', Action::Guess, "guess");
        keys.bind(&[Key::Esc, Key::Char('n')], Action::Focus(Focus::Guessing), "think again");
        return keys;
    }
    if view.waiting.is_some() {
        keys.bind(&[Key::Enter], Action::Pass, "pass on");
    }
    if game.allows(Move::EndTurn) {
        keys.char('e', Action::Give(view.send(Request::End)), "end turn");
    }
    keys.arrows(Action::Move, "move");
    bind_focus_keys(&mut keys, state, view);
    if game.is_onlooker() {
        keys.char('b', Action::AllBoards, "all boards");
    }
    if subjects(game).len() > 1 {
        keys.char('n', Action::Opponent(1), "next board");
        keys.char('p', Action::Opponent(-1), "previous board").quietly();
    }
    bind_pages(&mut keys, grid(state, view).pages(), Action::Page, view.scene);
    if view.is_shared() {
        keys.char('o', Action::Peek, "peek");
    }
    if view.model.may_use_coach() {
        keys.char('c', Action::Coach, "coach");
    }
    bind_talk(&mut keys, Action::Give(Command::Talk(view.person)), view.scene.hosting);
    let filter = match state.filter {
        Filter::Usual if view.model.is_by_eye => "hide crossed off",
        Filter::All => "hide ruled out",
        Filter::Usual | Filter::NotCrossedOff(_) => "show all",
    };
    keys.esc(Action::Give(view.pause()), "menu");
    keys.char('z', Action::Filter, filter);
    keys
}

fn bind_focus_keys(keys: &mut Keymap<Action>, state: &PersonState, view: &View) {
    let game = view.game;
    let may_guess = game.allows(Move::Guess(state.subject()));
    let confirm = Action::Focus(Focus::Confirming);
    match state.focus {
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

fn grid(state: &PersonState, view: &View) -> Grid {
    gallery::grid(
        play_view::layout(state, view).gallery,
        state.pictures(view.model, view.game).len(),
    )
}

/// Moves the cursors to what the mouse is on, and gives what a click there does.
fn point(state: &mut PersonState, target: Target, is_click: bool, view: &View) -> Option<Action> {
    let is_guessing = state.focus == Focus::Guessing;
    let action = match target {
        Target::Square(square) if is_click || !is_guessing => {
            state.square = square;
            state.focus = Focus::Board;
            // A spectator's click would only earn a refusal.
            (!is_guessing && !view.game.is_onlooker()).then_some(Action::Attack)
        }
        Target::Picture(picture) if is_guessing => {
            state.picture = picture;
            Some(Action::Focus(Focus::Confirming))
        }
        Target::Picture(picture) => {
            state.picture = picture;
            state.focus = Focus::Pictures;
            Some(Action::CrossOff)
        }
        // The frame that was clicked on may be older than the game.
        Target::Guess(player) | Target::Player(player)
            if !subjects(view.game).contains(&player) =>
        {
            None
        }
        Target::Guess(player) if is_click => {
            let is_taken_back = is_guessing && player == state.subject();
            state.choose_subject(player);
            let may_guess = view.game.allows(Move::Guess(player)) && !is_taken_back;
            Some(Action::Focus(if may_guess { Focus::Guessing } else { Focus::Board }))
        }
        Target::Player(player) if is_click => {
            state.choose_subject(player);
            None
        }
        _ => None,
    };
    // A picture that is falling away can be pointed at, but not crossed off or guessed.
    let is_falling = matches!(target, Target::Picture(picture)
        if !state.pictures(view.model, view.game).contains(&picture));
    action.filter(|_| is_click && !is_falling)
}

pub fn input(
    state: &mut PersonState,
    hand_over: &mut HandOver,
    input: &Input,
    view: &View,
    out: &mut Vec<Command>,
) {
    if matches!(input, Input::Key(_)) {
        state.fall = None;
    }
    let action = match *input {
        Input::Hover(_) => input.target().and_then(|it| point(state, it, false, view)),
        Input::Click(_) => input.target().and_then(|it| point(state, it, true, view)),
        Input::Scroll(pages) if state.focus != Focus::Confirming => Some(Action::Page(pages)),
        _ => keymap(state, view).action(input),
    };
    if let Some(action) = action {
        state.is_peeking = action == Action::Peek && !state.is_peeking;
        act(state, hand_over, action, view, out);
    }
    state.picture = gallery::nearest(&state.pictures(view.model, view.game), state.picture);
}

fn act(
    state: &mut PersonState,
    hand_over: &mut HandOver,
    action: Action,
    view: &View,
    out: &mut Vec<Command>,
) {
    let (model, game) = (view.model, view.game);
    let shown = state.pictures(model, game);
    let opponent = game.name(state.subject());
    // Where all move at once there is no result to read until everyone has moved.
    if matches!(action, Action::Attack | Action::Guess) && game.position.state.mover().is_some() {
        hand_over.note_move();
    }
    match action {
        Action::Move(columns, rows) if state.focus == Focus::Board => {
            state.square = state.square.shifted(columns, rows);
        }
        Action::Move(columns, rows) => {
            state.picture = gallery::step(grid(state, view), &shown, state.picture, columns, rows);
        }
        Action::Page(pages) => {
            state.picture = gallery::turn_page(grid(state, view), &shown, state.picture, pages);
        }
        Action::Focus(focus) => {
            let is_fresh_guess = focus == Focus::Guessing && state.focus != Focus::Confirming;
            let is_open =
                |&id: &PictureId| state.look(id, model, game, view.scene.now) == Look::Plain;
            if is_fresh_guess && !is_open(&state.picture) {
                state.picture = shown.iter().copied().find(is_open).unwrap_or(state.picture);
            }
            let is_obvious = is_fresh_guess && view.style.skips_obvious_choice && shown.len() == 1;
            state.focus = if is_obvious { Focus::Confirming } else { focus };
        }
        Action::Opponent(steps) => {
            state.choose_subject(next_of(&subjects(game), &state.subject(), steps));
        }
        Action::AllBoards => state.boards_shown = Some(BoardsShown::AllBoards),
        Action::Attack => {
            out.push(view.send(Request::Attack(state.square)));
        }
        Action::CrossOff => state.notes.toggle(opponent, state.picture),
        Action::Filter => {
            state.filter = match state.filter {
                Filter::Usual if model.is_by_eye => Filter::NotCrossedOff(state.notes.clone()),
                Filter::Usual => Filter::All,
                Filter::All | Filter::NotCrossedOff(_) => Filter::Usual,
            };
        }
        Action::Guess => {
            out.push(view.send(Request::Guess(opponent.clone(), state.picture)));
            state.last_guess = Some(Guess { target: opponent.clone(), picture: state.picture });
            state.focus = Focus::Board;
            // Left where it is, the cursor would show the next player what was guessed.
            state.picture = PictureId::default();
        }

        Action::Pass => hand_over.pass(view.scene.now),
        Action::Coach => state.shows_coach = !state.shows_coach,
        Action::Peek => {}
        Action::Give(command) => out.push(command),
    }
}
