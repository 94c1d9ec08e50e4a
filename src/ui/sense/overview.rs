//! The screen for a room, and for anyone with no move left: every board at once, the standings,
//! and how to join.

use super::card_grid::{CardGrid, Words};
use super::mode::ModeScreen;
use super::person_state::{BoardsShown, PersonState};
use super::view::{Target, View, bind_more_players, draw_status};
use super::{log, rematch, standings, tile, tutorial};
use crate::sense::Phase;
use crate::sense::protocol::Request;
use crate::term::{Frame, Input, Keymap, Rect, Tone, lettering};
use crate::ui::command::Command;
use crate::ui::invitation::Invitation;
use crate::ui::messages;
use crate::ui::pictures::art::Size;

/// From this many rows there is a banner in large letters.
const ROWS_FOR_BANNER: i32 = 30;
const TILE_COLUMNS: i32 = 13;
/// The rows of a name in large letters.
const LETTERED_ROWS: i32 = 3;

#[derive(Clone)]
pub enum Action {
    CloseUp,
    Page,
    Give(Command),
}

struct Parts {
    banner: Rect,
    cards: CardGrid,
    name_rows: i32,
    standings: Rect,
    notes: Rect,
    invitation: Rect,
}

impl Parts {
    fn new(view: &View) -> Self {
        let mut area = view.area();
        let is_large = area.height >= ROWS_FOR_BANNER;
        let invitation = area.cut_bottom(invitation_rows(area, view));
        let standings = standings::cut_place(&mut area);
        let notes = area.cut_bottom(if view.scene.hosting.is_tutorial { 3 } else { 2 }).inset(1, 0);
        let banner = area.cut_top(if is_large { (area.height / 8).max(4) } else { 0 }).inset(2, 0);
        let cards = |name_rows| {
            let words = Words { columns: TILE_COLUMNS, rows: name_rows + tile::CAPTION_ROWS };
            CardGrid::new(area, view.game.players.len(), words)
        };
        // Over cards of middle size, names are lettered only if no card or name shrinks for it.
        let card = cards(LETTERED_ROWS).card;
        let is_whole = |name: &str| lettering::shortened(name, card.columns()) == name;
        let costs_nothing =
            card == cards(1).card && view.game.players.iter().all(|it| is_whole(it.name.as_str()));
        let is_lettered =
            card.size >= Size::Large || (card.size == Size::Full && is_large && costs_nothing);
        let name_rows = if is_lettered { LETTERED_ROWS } else { 1 };
        Self { banner, cards: cards(name_rows), name_rows, standings, notes, invitation }
    }
}

/// Those who play have joined already.
fn invitation_rows(area: Rect, view: &View) -> i32 {
    let invitation = Invitation::new(area, view.scene.hosting, &view.model.room, view.scene.theme);
    if view.game.me.is_some() { 0 } else { invitation.rows() }
}

pub fn keymap(view: &View) -> Keymap<Action> {
    let mut keys = Keymap::new();
    if rematch::may_be_dealt_in(view) {
        keys.char('r', Action::Give(Command::send_for_all(Request::Again)), "deal me in");
    }
    if view.game.phase == Phase::Playing {
        keys.char('b', Action::CloseUp, "one board");
    }
    bind_more_players(&mut keys, Parts::new(view).cards.pages(), Action::Page);
    view.bind_usual(&mut keys, Action::Give);
    keys
}

pub fn input(state: &mut PersonState, input: &Input, view: &View, out: &mut Vec<Command>) {
    let action = match (input, input.target()) {
        // The frame that was clicked on may be older than the game.
        (Input::Click(_), Some(Target::Player(player))) if view.game.position.is_in(player) => {
            state.choose_subject(player);
            Some(Action::CloseUp)
        }
        (Input::Scroll(_), _) => Some(Action::Page),
        _ => keymap(view).action(input),
    };
    match action {
        Some(Action::CloseUp) => state.boards_shown = Some(BoardsShown::OneBoard),
        Some(Action::Page) => state.pages_turned += 1,
        Some(Action::Give(command)) => out.push(command),
        None => {}
    }
}

pub fn draw(
    state: &PersonState,
    mode: &dyn ModeScreen,
    frame: &mut Frame,
    mut title: Rect,
    view: &View,
) {
    let game = view.game;
    let parts = Parts::new(view);
    draw_status(frame, &mut title, &status(view), Tone::Bar, view);
    draw_banner(frame, parts.banner, mode, view);

    // Nobody is at the keyboard of a room's screen, so its pages also turn with the game.
    let page = state.pages_turned + mode.page_of_boards(parts.cards.per_page(), view);
    parts.cards.draw_page_number(frame, title, page);
    let players: Vec<_> = game.position.player_ids().collect();
    for (place, player) in parts.cards.places(&players, page) {
        let tile = mode.tile(player, place.width - 1, view);
        tile.draw(frame, place, &parts.cards, parts.name_rows, view);
    }
    let mut side = parts.standings;
    if !view.model.is_by_eye {
        let legend = side.cut_bottom(1).inset(1, 0);
        frame.text(legend, "Darker is likelier black", Tone::Faint);
    }
    mode.draw_standings(frame, side, view);

    if view.scene.hosting.is_tutorial {
        messages::draw_lesson(frame, parts.notes, tutorial::lesson(state, view));
    } else {
        log::draw(frame, parts.notes, view, mode.remark(parts.notes.width - 1, view));
    }
    draw_invitation(frame, parts.invitation, view);
}

/// Tells those who only watch how friends can join, in the bottom of `room`.
pub fn draw_invitation(frame: &mut Frame, room: Rect, view: &View) {
    if view.game.me.is_none() {
        Invitation::new(view.area(), view.scene.hosting, &view.model.room, frame.theme)
            .draw(frame, room);
    }
}

fn status(view: &View) -> String {
    match view.game.me {
        _ if view.game.phase == Phase::Picking => "Waiting for picks".into(),
        Some(_) => "Your hunt is over".into(),
        None => (view.style.waiting)(view).0,
    }
}

fn draw_banner(frame: &mut Frame, mut area: Rect, mode: &dyn ModeScreen, view: &View) {
    if area.height == 0 {
        return;
    }
    area.cut_top(1);
    if let Some(left) = view.seconds_left() {
        let clock = area.cut_right(4 * area.height + 4);
        lettering::draw(frame, clock, &left.to_string(), Tone::Strong);
    }
    let words = match view.game.phase {
        Phase::Picking => "PICK A PICTURE".into(),
        _ => mode.banner(area.width, view),
    };
    lettering::draw(frame, area, &words, Tone::Accent);
}
