//! Everyone in the round, the leader first: their points, and who has yet to move.

use super::words::{doing, round};
use crate::base::counted;
use crate::sense::{GuessResult, PlayerId, Round};
use crate::term::{Frame, Rect, Tone, columns};
use crate::ui::pictures::art::{Card, Size};
use crate::ui::sense::board;
use crate::ui::sense::layout::{LINE_COLUMNS, PlayersAs};
use crate::ui::sense::players::{card_places, count_tone};
use crate::ui::sense::tile::Tile;
use crate::ui::sense::view::{View, fitting};

/// The columns of the longest that [`doing`] says, and a space.
const DOING_COLUMNS: i32 = 11;

pub fn draw(frame: &mut Frame, area: Rect, style: PlayersAs, round: &Round, view: &View) {
    let players = round.standings();
    match style {
        PlayersAs::Cards => {
            for (place, player) in card_places(area, players.len()).zip(players) {
                draw_card(frame, place, round, player, view);
            }
        }
        PlayersAs::List { columns } => draw_list(frame, area, columns, round, view),
    }
}

/// The mark of having yet to move, the name, and at the end of `line` the points.
fn draw_name(frame: &mut Frame, mut line: Rect, round: &Round, player: PlayerId, view: &View) {
    let mark = if view.game.awaits(player) { "►" } else { "" };
    frame.text(line.cut_left(1), mark, Tone::Accent);
    let tone =
        if round.hunt(player).has_left { Tone::Faint } else { Tone::Paint(view.livery(player)) };
    frame.write_right(&mut line, &format!(" {} ", round.hunt(player).points), Tone::Strong);
    frame.text(line, &view.name_or(player, "You"), tone);
}

/// With the board of the player's quarry.
fn draw_card(frame: &mut Frame, mut area: Rect, round: &Round, player: PlayerId, view: &View) {
    area.cut_right(1);
    draw_name(frame, area.cut_top(1).cut_left(18), round, player, view);
    area.cut_left(1);
    let (card, quarry) = (Card::bare(Size::Medium), round.quarry(player));
    let place = area.cut_left(card.columns());
    match view.game.found_picture(quarry) {
        Some(picture) => card.draw(frame, place, view.model.pictures[picture].black, Tone::Paper),
        None => board::draw_small(frame, place, card, view.game.position.board(quarry), None),
    }
    area.cut_left(1);
    frame.text(
        area.cut_top(1),
        &format!("→ {}", view.name_or(quarry, "you")),
        Tone::Paint(view.livery(quarry)),
    );
    if round.hunt(player).is_on() {
        let left = view.candidates(quarry);
        frame.text(area.row(0), &counted(left, "picture"), count_tone(left));
    }
    area.cut_top(2);
    let (doing, tone) = doing(round, player, view);
    frame.paragraph(&mut area, &doing, tone);
}

/// In columns, each read from the top.
fn draw_list(frame: &mut Frame, area: Rect, across: i32, round: &Round, view: &View) {
    let mut players = round.standings();
    let (width, down) = (area.width / across, area.height.max(1));
    let place = |index: i32| area.part(index / down * width, index % down, width, 1);
    let capacity = (across * down) as usize;
    if players.len() > capacity {
        // Too many to list: oneself and those who have yet to move are shown.
        players.sort_by_key(|&player| (view.game.me != Some(player), !view.game.awaits(player)));
        let hidden = players.split_off(capacity - 1).len();
        frame.text(place(capacity as i32 - 1), &format!(" and {hidden} more"), Tone::Faint);
    }
    let longest_name = players.iter().map(|&it| columns(&view.name_or(it, "You"))).max();
    for (index, player) in (0..).zip(players) {
        let mut line = place(index);
        if width < LINE_COLUMNS {
            draw_name(frame, line, round, player, view);
            continue;
        }
        let name_columns = (longest_name.unwrap_or(0) + 7).min(width - DOING_COLUMNS);
        draw_name(frame, line.cut_left(name_columns), round, player, view);
        line.cut_left(1);
        let (doing, tone) = doing(round, player, view);
        frame.text(line, &doing, tone);
    }
}

/// The board on which a player hunts, among all the boards.
pub fn tile(player: PlayerId, width: i32, progress: f64, view: &View) -> Tile {
    let round = round(view);
    let (hunt, hider) = (round.hunt(player), round.quarry(player));
    let left = view.candidates(hider);
    let state = match view.game.found_picture(hider) {
        Some(picture) => (view.model.pictures[picture].name.clone(), Tone::Text),
        None if hunt.is_on() => (counted(left, "picture"), count_tone(left)),
        None => ("got away".into(), Tone::Faint),
    };
    let (hunter, (doing, tone)) = (view.name_or(player, "you"), doing(round, player, view));
    let wordings = [
        format!("hunted by {hunter}: {doing}"),
        format!("by {hunter}: {doing}"),
        format!("{hunter}: {doing}"),
        format!("by {hunter}"),
    ];
    let is_fresh = view.game.last_turn().iter().any(|&(by, _)| by == player);
    Tile {
        hider,
        is_closed: hunt.guess == Some(GuessResult::Missed) || hunt.has_left,
        turned: if is_fresh { progress } else { 1.0 },
        captions: [state, (fitting(width, wordings), tone)],
    }
}
