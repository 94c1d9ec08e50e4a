//! The middle of a game: a board and the pictures for each opponent there is room for.

use super::art::{self, Size};
use super::board::{self, BoardView};
use super::desk::{Desk, Focus, subjects};
use super::gallery::{Gallery, Grid};
use super::{Scene, View, draw_status, story};
use crate::sense::coach::Advice;
use crate::sense::legal::Move;
use crate::sense::model::{Game, Model};
use crate::sense::position::PlayerId;
use crate::ui::command::MIN_WIDTH;
use crate::ui::frame::{Frame, columns};
use crate::ui::geometry::Rect;
use crate::ui::input::{Key, Spot};
use crate::ui::messages;
use crate::ui::theme::Tone;

/// A picture at full size, under its caption.
const CARD_ROWS: i32 = Size::Full.rows() + 1;
/// From this height, the cards and the story get a strip of their own along the bottom.
const ROOMY_ROWS: i32 = 34;

fn strip_rows(area: Rect) -> i32 {
    if area.height >= ROOMY_ROWS { CARD_ROWS + 1 } else { 2 }
}

fn boards_across(area: Rect, game: &Game) -> usize {
    ((area.width / MIN_WIDTH) as usize).min(subjects(game).len()).max(1)
}

/// The layout of the pictures beside the board that is in front.
pub(super) fn grid(desk: &Desk, model: &Model, game: &Game, scene: &Scene) -> Grid {
    let mut area = super::below_title(scene);
    area.cut_bottom(strip_rows(area));
    area.width /= boards_across(area, game) as i32;
    area.cut_left(board::COLUMNS);
    let shown = desk.shown_pictures(model, game, desk.subject).len();
    Grid::new(area, scene.theme, shown, &model.pictures)
}

pub(super) fn draw(
    desk: &Desk,
    frame: &mut Frame,
    title: Rect,
    mut area: Rect,
    view: &View,
    lesson: Option<&str>,
) {
    let game = view.game;
    draw_title(desk, frame, title, view);
    let coached = game
        .me_playing()
        .or(game.position.turn)
        .filter(|_| desk.shows_coach && view.model.may_use_coach());
    let advice = coached.map(|player| Advice::new(&game.position, player, &view.model.pictures));

    let is_roomy = area.height >= ROOMY_ROWS;
    let mut strip = area.cut_bottom(strip_rows(area));
    frame.fill(area, Tone::Table);
    let subjects = subjects(game);
    let across = boards_across(area, game);
    let front = subjects.iter().position(|&player| player == desk.subject).unwrap_or(0);
    let first = (front / across * across).min(subjects.len().saturating_sub(across));
    for (index, &player) in (0..).zip(subjects.iter().skip(first).take(across)) {
        let width = area.width / across as i32;
        draw_opponent(
            desk,
            frame,
            area.part(index * width, 0, width, area.height),
            player,
            advice.as_ref(),
            view,
        );
    }

    let is_browsing = desk.focus != Focus::Board;
    let mut cards = strip.cut_left(board::COLUMNS * if is_roomy { 2 } else { 1 });
    frame.fill(cards, Tone::Table);
    if is_roomy {
        draw_own(desk, frame, cards.cut_left(board::COLUMNS), view);
    } else {
        // The card reaches up under the board, and its caption shares the line of the button.
        cards = Rect::new(
            cards.x,
            area.y + board::ROWS,
            cards.width,
            cards.bottom() - area.y - board::ROWS,
        );
        cards.cut_top(i32::from(cards.height > CARD_ROWS));
    }
    if is_browsing && (is_roomy || !desk.is_peeking) {
        let picture = &view.model.pictures[desk.picture];
        let room = draw_caption(frame, cards, &picture.name);
        art::draw(frame, room, picture.black, Size::Full, Tone::Paper);
    } else if !is_roomy {
        draw_own(desk, frame, cards, view);
    }

    if let Some(lesson) = lesson {
        messages::draw_lesson(frame, strip.cut_top(strip.height.min(3)), lesson);
        if !is_roomy {
            // The lesson has taken both rows, so the story borrows the border above them.
            strip = Rect { y: area.bottom() - 1, height: 1, ..strip };
            frame.fill(strip, Tone::Text);
        }
    }
    if let Some(advice) = &advice {
        frame.text(strip.cut_bottom(1).inset(1, 0), &counsel(desk, advice, view), Tone::Accent);
    }
    story::draw(frame, strip.inset(1, 0), view, game.me.filter(|_| !view.is_shared()));
    if desk.focus == Focus::Confirming {
        draw_confirmation(desk, frame, view);
    }
}

fn draw_title(desk: &Desk, frame: &mut Frame, mut title: Rect, view: &View) {
    let game = view.game;
    let me = &view.model.room.me;
    let whose_turn = game
        .position
        .turn
        .map(|player| format!("{}'s turn", game.name(player)))
        .unwrap_or_default();
    let status = match (view.waiting, game.me) {
        (Some(next), _) => format!("Enter: pass to {}", next.room.me),
        _ if game.is_my_turn() && game.position.has_guessed() => {
            "Right! Guess again, or end".into()
        }
        _ if game.is_my_turn() && view.is_shared() => format!("Your turn, {me}"),
        _ if game.is_my_turn() => "Your turn".into(),
        (None, Some(_)) if game.me_playing().is_none() => format!("You are out. {whose_turn}"),
        (None, _) => whose_turn,
    };
    let mut status_area = title;
    draw_status(frame, &mut title, &status, game.is_my_turn() || view.waiting.is_some(), view);
    if view.waiting.is_some() {
        frame.spot(status_area.cut_right(status_area.width - title.width), Spot::Key(Key::Enter));
    }
    let tab = |player| {
        let left = desk.notes.left(game.name(player), &view.model.pictures).len();
        let (open, close) = if player == desk.subject { ('[', ']') } else { (' ', ' ') };
        (player, format!(" {open}{} {left} left{close}", game.name(player)))
    };
    let mut tabs: Vec<_> = subjects(game).into_iter().take(200).map(tab).collect();
    if tabs.iter().map(|(_, label)| columns(label)).sum::<i32>() > title.width {
        let front = tabs.iter().position(|&(player, _)| player == desk.subject).unwrap_or(0);
        tabs.rotate_left(front);
    }
    for (player, label) in tabs {
        frame.link(
            &mut title,
            &label,
            if player == desk.subject { Tone::BarKey } else { Tone::Bar },
            Spot::Player(player),
        );
    }
}

fn draw_opponent(
    desk: &Desk,
    frame: &mut Frame,
    mut area: Rect,
    player: PlayerId,
    advice: Option<&Advice>,
    view: &View,
) {
    let (game, name, is_front) = (view.game, view.game.name(player), player == desk.subject);
    let mut side = area.cut_left(board::COLUMNS);
    let pointer = (desk.focus == Focus::Board).then_some(desk.square);
    let best = advice.and_then(|advice| match advice.best().first() {
        Some(&Move::Attack(square)) => Some(square),
        _ => None,
    });
    let heat =
        advice.and_then(|advice| advice.suspects.iter().find(|suspect| suspect.player == player));
    BoardView { player, board: game.position.board(player), pointer, heat, best }
        .draw(frame, side.cut_top(board::ROWS));
    if game.me_playing().is_some() {
        let tone = if game.is_my_turn() { Tone::BarKey } else { Tone::TableFaint };
        frame.link(&mut side.row(0), "[Guess]", tone, Spot::Guess(player));
    }
    let title = match (desk.focus, pointer) {
        (Focus::Guessing | Focus::Confirming, _) if is_front => {
            format!("Guess: which picture does {name} have?")
        }
        (_, Some(square)) => format!("{name} could have (• black at {square})"),
        _ => format!("{name} could have"),
    };
    let has_crossed = desk.notes.left(name, &view.model.pictures).len() < view.model.pictures.len();
    let footer = match () {
        () if advice.is_some() => board::HEAT_KEY,
        () if has_crossed && !desk.is_tidy && game.me.is_some() => {
            "press a to rule out after every attack"
        }
        () => "",
    };
    let gallery = Gallery {
        title,
        footer,
        player,
        set: &view.model.pictures,
        shown: &desk.shown_pictures(view.model, game, player),
        is_crossed: &|id| desk.notes.is_crossed(name, id),
        cursor: desk.picture,
        has_focus: is_front && desk.focus != Focus::Board,
        square: pointer,
    };
    gallery.draw(frame, area);
}

/// Writes a card's caption, clear of the button beside it, and gives the room below.
fn draw_caption(frame: &mut Frame, mut area: Rect, caption: &str) -> Rect {
    let mut line = area.cut_top(1).part(8, 0, board::COLUMNS - 9, 1);
    frame.write_right(&mut line, caption, Tone::TableStrong);
    board::without_labels(area).part(0, 0, Size::Full.columns(), Size::Full.rows())
}

fn draw_own(desk: &Desk, frame: &mut Frame, area: Rect, view: &View) {
    let Some((me, picture)) = view.game.me.and_then(|me| Some((me, view.game.player(me).picture?)))
    else {
        return;
    };
    let (picture, board) = (&view.model.pictures[picture], view.game.position.board(me));
    if view.is_shared() && !desk.is_peeking {
        let back = draw_caption(frame, area, "yours");
        frame.fill_with(back, '░', Tone::Unknown);
        frame.centre(back.row(4), " o to peek ", Tone::Paper);
        frame.spot(back, Spot::Key(Key::Char('o')));
    } else {
        let room = draw_caption(frame, area, &format!("yours: {}", picture.name));
        board::draw_own(frame, room, picture.black, board);
    }
}

/// The coach's line.
fn counsel(desk: &Desk, advice: &Advice, view: &View) -> String {
    let suspect = advice.suspects.iter().find(|suspect| suspect.player == desk.subject);
    let split = suspect
        .filter(|it| view.game.position.board(it.player).shade(desk.square).is_none())
        .map(|suspect| {
            let [black, _] = suspect.split(desk.square);
            format!("{} is black in {black} of {}. ", desk.square, suspect.count())
        });
    let best = advice
        .best()
        .first()
        .map(|&play| format!("Best: {}.", super::review::describe(play, view.game)));
    let chance = advice
        .best_chance()
        .filter(|_| view.game.is_my_turn())
        .map(|it| format!(" You win {:.0}%.", it * 100.0));
    [split, best, chance].into_iter().flatten().collect()
}

fn draw_confirmation(desk: &Desk, frame: &mut Frame, view: &View) {
    let (name, picture) = (view.game.name(desk.subject), &view.model.pictures[desk.picture]);
    let mut inside = frame.window("Guess", 60, 14);
    frame.buttons(inside.cut_bottom(1), &[(Key::Enter, "Guess"), (Key::Esc, "Think again")]);
    art::draw_card(frame, inside.cut_left(24).cut_top(12), picture.black, Size::Full);
    let mut words = inside.inset(2, 1);
    frame.paragraph(&mut words, &format!("Does {name} have \"{}\"?\n", picture.name), Tone::Strong);
    frame.paragraph(&mut words, &format!("If so, {name} is out.\nIf not, you are.\n"), Tone::Text);
    if !view.game.position.board(desk.subject).allows(picture.black) {
        frame.paragraph(&mut words, "Careful: the board rules this picture out.", Tone::Alarm);
    }
}
