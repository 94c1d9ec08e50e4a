//! How a round has ended: everyone's picture, and the standings. The last round ends the match.

use super::animations::Animations;
use super::lessons;
use super::words::{headline, round, waiting_for};
use crate::sense::PlayerId;
use crate::sense::protocol::Request;
use crate::term::confetti::draw_confetti;
use crate::term::{Frame, Input, Key, Keymap, Rect, Tone, lettering};
use crate::ui::command::Command;
use crate::ui::messages;
use crate::ui::sense::backdrop::draw_turning;
use crate::ui::sense::card_grid::{CardGrid, Words};
use crate::ui::sense::mode::EndingLayout;
use crate::ui::sense::view::{View, bind_more_players, draw_status, draw_untimed_status, fitting};
use crate::ui::sense::{log, overview, rematch, standings};

/// A player's name over their picture, and its name and their fate under it.
const WORDS: Words = Words { columns: 13, rows: 3 };

#[derive(Clone)]
pub enum Action {
    Close,
    Page,
    Give(Command),
}

/// The keys between two rounds. At the end of a match, those of any ending apply.
pub fn keymap(view: &View) -> Keymap<Action> {
    let mut keys = Keymap::new();
    if view.game.me.is_some() {
        keys.bind(&[Key::Enter, Key::SPACE], Action::Close, "next round");
    }
    if rematch::may_be_dealt_in(view) {
        keys.char('r', Action::Give(Command::send_for_all(Request::Again)), "deal me in");
    }
    if let Some(last) = view.last_round() {
        bind_more_players(&mut keys, layout(&last).cards.pages(), Action::Page);
    }
    view.bind_usual(&mut keys, Action::Give);
    keys
}

pub fn input(animations: &mut Animations, input: &Input, view: &View, out: &mut Vec<Command>) {
    match keymap(view).action(input) {
        Some(Action::Close) => animations.close_results(),
        Some(Action::Page) => animations.results_page += 1,
        Some(Action::Give(command)) => out.push(command),
        None => {}
    }
}

/// The round before the one for which the players are picking.
pub fn draw(animations: &Animations, frame: &mut Frame, mut title: Rect, view: &View) {
    let Some(last) = view.last_round() else { return };
    let parts = layout(&last);
    if view.game.me.is_some() {
        draw_untimed_status(frame, &mut title, "Enter: next round", Tone::Urgent, &last);
        frame.buttons(parts.buttons, &[(Key::Enter, "Next round")]);
    } else {
        draw_status(frame, &mut title, &waiting_for(view), Tone::Bar, &last);
        overview::draw_invitation(frame, parts.buttons, view);
    }
    draw_round(frame, &parts, animations.results_page, animations.progress(view.scene.now), &last);
    parts.cards.draw_page_number(frame, title, animations.results_page);
    if view.scene.hosting.is_tutorial {
        messages::draw_lesson(frame, parts.notes, lessons::RESULTS);
    } else {
        let remark = rematch::latecomers(view);
        log::draw(frame, parts.notes.inset(1, 0), &last, remark);
    }
}

pub fn layout(view: &View) -> EndingLayout {
    let mut area = view.area();
    let gap = i32::from(area.height >= 30);
    let notes = area.cut_bottom(2);
    let buttons = area.cut_bottom(1 + 2 * gap).inset(0, gap);
    let least_rows = if view.game.players.len() <= 4 { 4 } else { 1 };
    let headline_rows = if gap > 0 { area.height / 8 + 2 } else { least_rows };
    let headline = area.cut_top(headline_rows);
    let standings = standings::cut_place(&mut area);
    let cards = CardGrid::new(area, view.game.players.len(), WORDS);
    EndingLayout { headline, cards, standings, buttons, notes }
}

/// The pictures turn over and the points are counted as `progress` goes from 0 to 1.
pub fn draw_round(
    frame: &mut Frame,
    parts: &EndingLayout,
    page: usize,
    progress: f64,
    view: &View,
) {
    let round = round(view);
    if view.game.is_over() && !round.is_scoreless() {
        draw_confetti(frame, parts.headline, progress);
    }
    let words = headline(view);
    let margin = i32::from(parts.headline.height > 4);
    lettering::draw(frame, parts.headline.inset(1, margin), &words, Tone::Accent);

    for (place, player) in parts.cards.places(&round.standings(), page) {
        draw_player(frame, place, &parts.cards, player, progress, view);
    }

    draw_standings(frame, parts.standings, progress, view);
}

fn draw_player(
    frame: &mut Frame,
    mut area: Rect,
    cards: &CardGrid,
    player: PlayerId,
    progress: f64,
    view: &View,
) {
    let (game, round) = (view.game, round(view));
    let picture = game.player(player).picture.map(|picture| &view.model.pictures[picture]);
    cards.draw_name(frame, &mut area, game.name(player).as_str(), Tone::Hull(view.livery(player)));
    let place = cards.cut_card(&mut area);
    let has_won = game.is_over() && round.place(player) == 1 && !round.is_scoreless();
    match picture {
        Some(picture) if progress >= 1.0 && has_won => {
            cards.card.draw(frame, place, picture.black, Tone::Hot);
        }
        _ => draw_turning(frame, place, cards.card, picture, progress),
    }
    frame.centre(area.cut_top(1), picture.map_or("", |picture| &picture.name), Tone::Text);
    let hunter = view.name_or(round.hunter(player), "you");
    let (wordings, tone) = match round.found_in(player) {
        Some(_) => ([format!("found by {hunter}"), "found".into()], Tone::Faint),
        None => ([format!("got away from {hunter}"), "got away".into()], Tone::Accent),
    };
    frame.centre(area.cut_top(1), &fitting(area.width - 1, wordings), tone);
}

pub fn draw_standings(frame: &mut Frame, area: Rect, progress: f64, view: &View) {
    let round = round(view);
    let rows = round.standings().into_iter().map(|player| {
        let hunt = round.hunt(player);
        standings::Row { player, place: round.place(player), score: hunt.points, gain: hunt.gain() }
    });
    standings::draw(frame, area, "Points", rows.collect(), progress, view);
}
