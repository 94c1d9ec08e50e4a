//! The end of a classic game: the winner, and every player's picture and fate.

use std::cmp::Reverse;

use super::words::victory;
use crate::base::counted;
use crate::sense::modes::classic::turns;
use crate::sense::{Game, LoggedMove, Phase, PlayerId};
use crate::term::{Frame, Rect, Tone, lettering};
use crate::ui::sense::card_grid::{CardGrid, Words};
use crate::ui::sense::mode::EndingLayout;
use crate::ui::sense::standings;
use crate::ui::sense::view::{View, fitting};
use crate::ui::series::points;

/// A player's name over their picture, and its name and their fate under it.
const WORDS: Words = Words { columns: 19, rows: 3 };

/// The winner, and then the others from the last to go out.
fn players(game: &Game) -> Vec<PlayerId> {
    let has_played = |&player: &PlayerId| game.player(player).picture.is_some();
    let mut players: Vec<_> = game.position.player_ids().filter(has_played).collect();
    players.sort_by_key(|&it| Reverse(turns::went_out_at(game, it).unwrap_or(usize::MAX)));
    players
}

pub fn layout(view: &View) -> EndingLayout {
    let count = players(view.game).len();
    let mut area = view.area();
    let gap = i32::from(area.height >= 30);
    let notes = area.cut_bottom(2 + gap);
    area.cut_bottom(gap);
    let buttons = area.cut_bottom(1);
    area.cut_bottom(gap);
    let least_rows = if count <= 4 { 4 } else { 1 };
    let headline_rows = if gap > 0 { (area.height / 6 + 2).max(7) } else { least_rows };
    let headline = area.cut_top(headline_rows).inset(1, gap);

    // With no network, one game is often all, and its table would only repeat the result.
    let games_played = view.model.room.series.games_played;
    let has_points = games_played > u32::from(!view.scene.hosting.is_open);
    let standings = if has_points { standings::cut_place(&mut area) } else { Rect::default() };
    let words = if has_points && area.width < 80 { Words { columns: 13, ..WORDS } } else { WORDS };
    EndingLayout { headline, cards: CardGrid::new(area, count, words), standings, buttons, notes }
}

pub fn draw(frame: &mut Frame, layout: &EndingLayout, page: usize, view: &View) {
    lettering::draw(frame, layout.headline, &victory(view), Tone::Accent);

    for (place, player) in layout.cards.places(&players(view.game), page) {
        draw_player(frame, place, &layout.cards, player, view);
    }
    points::draw(frame, layout.standings, &view.model.room);
}

fn draw_player(frame: &mut Frame, mut area: Rect, cards: &CardGrid, id: PlayerId, view: &View) {
    let player = view.game.player(id);
    let Some(picture) = player.picture.map(|picture| &view.model.pictures[picture]) else { return };
    let is_winner = view.game.phase == Phase::Won(id);
    let score = match player.wins {
        0 => player.name.to_string(),
        wins => format!("{}: {}", player.name, counted(wins as usize, "win")),
    };
    cards.draw_name(frame, &mut area, &score, Tone::Hull(view.livery(id)));
    let place = cards.cut_card(&mut area);
    cards.card.draw(frame, place, picture.black, if is_winner { Tone::Hot } else { Tone::Paper });
    frame.centre(area.cut_top(1), &picture.name, Tone::Text);
    let fate = fitting(area.width - 1, [fate(view.game, id), short_fate(view.game, id).into()]);
    frame.centre(area.cut_top(1), &fate, Tone::Faint);
}

fn short_fate(game: &Game, player: PlayerId) -> &'static str {
    match turns::went_out_at(game, player).map(|logged| &game.moves[logged].1) {
        Some(LoggedMove::Found { .. }) => "found",
        Some(LoggedMove::Wrong) => "wrong guess",
        Some(_) => "left",
        None => "winner",
    }
}

pub fn fate(game: &Game, player: PlayerId) -> String {
    match turns::went_out_at(game, player).map(|logged| &game.moves[logged]) {
        Some((by, LoggedMove::Found { .. })) => format!("found by {}", game.name(*by)),
        Some((_, LoggedMove::Wrong)) => "guessed wrong".into(),
        Some(_) => "left".into(),
        None => "the last one in".into(),
    }
}
