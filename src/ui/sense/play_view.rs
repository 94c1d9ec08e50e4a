//! Draws the middle of a game: the players, one opponent's board and pictures, and one's own.

use super::board::{self, BoardView, SquareGrid};
use super::gallery::{self, Gallery};
use super::layout::{Contents, Layout};
use super::mode::ModeScreen;
use super::person_state::{Focus, PersonState};
use super::tutorial::LESSON_ROWS;
use super::view::{Target, View, draw_status, fitting};
use super::{log, tutorial};
use crate::sense::{Advice, Move, Suspect};
use crate::term::{Frame, Key, Rect, Spot, Tone};
use crate::ui::messages;
use crate::ui::pictures::art::Card;

const LOG_ROWS: i32 = 2;
const COACH_ROWS: i32 = 2;

fn shows_coach(state: &PersonState, view: &View) -> bool {
    state.shows_coach && view.model.may_use_coach()
}

pub fn layout(state: &PersonState, view: &View) -> Layout {
    let coach_rows = if shows_coach(state, view) { COACH_ROWS } else { 0 };
    let lesson_rows = if view.scene.hosting.is_tutorial { LESSON_ROWS } else { 0 };
    let contents = Contents {
        players: view.game.players.len(),
        has_own_picture: view.game.me.is_some(),
        card_columns: view.style.card_columns,
        has_score_row: view.style.shows_score_row && view.game.me.is_some(),
        note_rows: LOG_ROWS + coach_rows + lesson_rows,
    };
    Layout::new(view.area(), contents)
}

pub fn draw(
    state: &PersonState,
    mode: &dyn ModeScreen,
    frame: &mut Frame,
    mut title: Rect,
    view: &View,
) {
    let game = view.game;
    draw_turn(frame, &mut title, view);
    let layout = Layout { title, ..layout(state, view) };
    let coached =
        game.me_playing().or(game.position.state.mover()).filter(|_| shows_coach(state, view));
    let advice = coached.map(|player| Advice::new(&game.position, player, &view.model.pictures));
    let suspect = Suspect::new(&game.position, state.subject(), &view.model.pictures);

    mode.draw_players(state, frame, &layout, view);
    draw_board(state, frame, layout.board, &suspect, advice.as_ref(), view);
    draw_own_picture(state, frame, layout.own_picture, view);
    draw_gallery(state, frame, &layout, &suspect, view);

    let mut notes = layout.notes;
    if view.scene.hosting.is_tutorial {
        messages::draw_lesson(frame, notes.cut_top(LESSON_ROWS), tutorial::lesson(state, view));
    }
    if let Some(advice) = &advice {
        board::draw_legend(frame, &mut notes);
        frame.text(notes.cut_top(1), &advice_line(advice, view), Tone::Accent);
    }
    let reminder = log::reminder(state, view).or_else(|| (view.style.reminder)(view));
    log::draw(frame, notes, view, reminder);
    if state.focus == Focus::Confirming {
        draw_confirmation(state, frame, &suspect, view);
    }
}

/// Says at the end of the title whose turn it is.
fn draw_turn(frame: &mut Frame, title: &mut Rect, view: &View) {
    let game = view.game;
    let (status, tone) = if let Some(next) = view.waiting {
        (format!("Enter: pass to {}", next.room.me), Tone::Urgent)
    } else if game.allows(Move::EndTurn) {
        ("Right! Guess again, or end".into(), Tone::Urgent)
    } else if game.is_my_turn() && view.is_shared() {
        (format!("Your turn, {}", view.model.room.me), Tone::Urgent)
    } else if game.is_my_turn() {
        ("Your turn".into(), Tone::Urgent)
    } else {
        (view.style.waiting)(view)
    };
    let status_area = draw_status(frame, title, &status, tone, view);
    if view.waiting.is_some() {
        frame.spot(status_area, Spot::Key(Key::Enter));
    }
}

fn draw_board(
    state: &PersonState,
    frame: &mut Frame,
    area: Rect,
    suspect: &Suspect,
    advice: Option<&Advice>,
    view: &View,
) {
    let is_on_board = state.focus == Focus::Board;
    let advice = advice.filter(|_| is_on_board);
    let board = BoardView {
        board: view.game.position.board(suspect.player),
        pointer: is_on_board.then_some(state.square),
        tried: (!is_on_board).then(|| view.model.pictures[state.picture].black),
        rated: advice.map(|_| suspect),
        best: advice.and_then(|advice| advice.best().first()?.square()),
    };
    board.draw(frame, area);
}

fn draw_gallery(
    state: &PersonState,
    frame: &mut Frame,
    layout: &Layout,
    suspect: &Suspect,
    view: &View,
) {
    let (model, game) = (view.model, view.game);
    let name = game.name(suspect.player);
    let is_guessing = matches!(state.focus, Focus::Guessing | Focus::Confirming);
    let is_unknown = game.position.board(suspect.player).shade(state.square).is_none();
    let lights_square = state.focus == Focus::Board && is_unknown && !model.is_by_eye;
    let gallery = Gallery {
        set: &model.pictures,
        shown: &state.pictures_on_screen(model, game),
        look: &|picture| state.look(picture, model, game, view.scene.now),
        cursor: state.picture,
        has_focus: state.focus != Focus::Board,
        split_at: lights_square.then_some(state.square),
    };

    let mut heading = layout.heading;
    frame.fill(heading, Tone::BarKey);
    if game.me_playing().is_some() && !game.is_onlooker() && !is_guessing {
        let tone = if game.allows(Move::Guess(suspect.player)) { Tone::Button } else { Tone::Bar };
        let spot = Spot::of(Target::Guess(suspect.player));
        frame.link(&mut heading.cut_right(7), " Guess ", tone, spot);
    }
    gallery.draw(frame, &mut heading, gallery::grid(layout.gallery, gallery.shown.len()));
    if is_guessing {
        frame.fill(heading, Tone::Urgent);
        let wordings =
            [format!(" Guess: which picture does {name} have?"), format!(" Guess {name}'s")];
        return frame.text(heading, &fitting(heading.width, wordings), Tone::Urgent);
    }
    // Looking is the game, so only the coach counts.
    if lights_square && shows_coach(state, view) {
        gallery::draw_split(frame, &mut heading, state.square, suspect.split(state.square));
    }
    let count = suspect.pictures.len();
    let crossed = gallery.shown.iter().filter(|&&id| state.notes.is_crossed(name, id)).count();
    let mut wordings = Vec::new();
    if crossed > 0 {
        wordings.push(format!(" {name} could have {count}, {crossed} crossed off"));
        wordings.push(format!(" {name}: {count}, {crossed} crossed off"));
    }
    wordings.push(format!(" {name} could have {count}"));

    wordings.push(format!(" {name}: {count}"));
    // The last column parts the title from the split.
    frame.text(heading, &fitting(heading.width - 1, wordings), Tone::BarKey);
}

/// The coach's line.
fn advice_line(advice: &Advice, view: &View) -> String {
    let Some(&best) = advice.best().first() else { return String::new() };
    let best = log::describe(best, view.game);
    match advice.best_chance().filter(|_| view.game.is_my_turn()) {
        Some(chance) => format!("Best: {best}. You win {}.", log::percent(chance)),
        None => format!("Best: {best}."),
    }
}

fn draw_confirmation(state: &PersonState, frame: &mut Frame, suspect: &Suspect, view: &View) {
    let name = view.game.name(suspect.player);
    let picture = &view.model.pictures[state.picture];
    let area = view.area();
    let card = Card::fitting(area.centred(area.width / 3, area.height * 3 / 5));
    let mut inside = frame.window("Guess", card.columns() + 36, card.rows() + 2);
    frame.buttons(inside.cut_bottom(1), &[(Key::Char('y'), "Guess"), (Key::Esc, "Think again")]);
    card.draw(frame, inside.cut_left(card.columns()), picture.black, Tone::Paper);
    let mut words = inside.centred(inside.width - 4, 10);
    frame.paragraph(&mut words, &format!("Does {name} have \"{}\"?\n", picture.name), Tone::Strong);
    let outcomes = (view.style.guess_outcomes)(suspect.player, view);
    frame.paragraph(&mut words, &outcomes, Tone::Text);
    let (odds, tone) = match suspect.pictures.len() {
        // To tell whether the board allows the picture is the player's own job.
        _ if view.model.is_by_eye => return,
        _ if !suspect.pictures.contains(&state.picture) => {
            ("Careful: the board rules this picture out.".into(), Tone::Alarm)
        }
        1 => ("It is the only one left.".into(), Tone::Accent),
        count => (format!("A gamble: 1 chance in {count}."), Tone::Alarm),
    };
    frame.paragraph(&mut words, &odds, tone);
}

fn draw_own_picture(state: &PersonState, frame: &mut Frame, area: Rect, view: &View) {
    let game = view.game;
    let Some(me) = game.me else { return draw_key(frame, area) };
    let Some(picture) = game.player(me).picture else { return };
    let picture = &view.model.pictures[picture];
    let grid = SquareGrid::new(area);
    let middle = grid.squares.centred(grid.squares.width, 3);
    if state.may_show_secrets(view) {
        // The paper round it keeps its black squares from melting into the ground.
        let Rect { x, y, width, .. } = grid.heading;
        frame.fill(Rect::new(x - 1, y, width + 2, grid.squares.height + 1), Tone::ShadedPaper);
        frame.centre(grid.heading, &format!("yours: {}", picture.name), Tone::ShadedPaper);
        board::draw_own(frame, grid, picture.black, game.position.board(me));
    } else {
        // It is named, since the next person may already be reaching for the keyboard.
        frame.text(grid.heading, &format!("{}'s", game.name(me)), Tone::Strong);
        frame.fill(grid.squares, Tone::Button);
        frame.centre(middle.row(0), "o to peek", Tone::Button);
        frame.spot(grid.squares, Spot::Key(Key::Char('o')));
    }
    if !game.position.is_in(me) {
        let band = grid.squares.part(0, grid.squares.height - 3, grid.squares.width, 3);
        frame.fill(band, Tone::Danger);
        frame.centre(band.row(1), "YOU ARE OUT", Tone::Danger);
    }
}

/// A spectator has no picture, and gets a key to the board in its place.
fn draw_key(frame: &mut Frame, area: Rect) {
    let marks = [
        ("██", Tone::Ink, " black"),
        ("X ", Tone::Pencil, " white"),
        ("· ", Tone::Unknown, " not attacked"),
    ];
    let lines = area.inset(3, 1).rows().step_by(2);
    for (mut line, (mark, tone, meaning)) in lines.zip(marks) {
        frame.write(&mut line, mark, tone);
        frame.text(line, meaning, Tone::Text);
    }
}
