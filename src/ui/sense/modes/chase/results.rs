//! How a round has ended: everyone's picture, and the standings. The last round ends the match.

use super::animations::Animations;
use super::lessons;
use super::words::{headline, round, waiting_for};
use crate::sense::modes::chase::round::Round;
use crate::sense::position::PlayerId;
use crate::term::confetti::draw_confetti;
use crate::term::frame::Frame;
use crate::term::geometry::Rect;
use crate::term::input::{Input, Key};
use crate::term::keymap::Keymap;
use crate::term::lettering;
use crate::term::theme::Tone;
use crate::ui::command::Command;
use crate::ui::messages;
use crate::ui::prompt::bind_talk;
use crate::ui::sense::backdrop::draw_turning;
use crate::ui::sense::card_grid::{CardGrid, Words};
use crate::ui::sense::keys::bind_more_players;
use crate::ui::sense::view::View;
use crate::ui::sense::view::{draw_status, draw_untimed_status, fitting};
use crate::ui::sense::{log, overview, rematch, standings};

/// A player's name over their picture, and its name and their fate under it.
const WORDS: Words = Words { columns: 13, rows: 3 };

#[derive(Clone, Copy)]
pub enum Action {
    Close,
    Page,
    DealMeIn,
    Talk,
    Pause,
}

/// The keys between two rounds. At the end of a match, those of any ending apply.
pub fn keymap(view: &View) -> Keymap<Action> {
    let mut keys = Keymap::new();
    if view.game.me.is_some() {
        keys.bind(&[Key::Enter, Key::SPACE], Action::Close, "next round");
    }
    if rematch::may_be_dealt_in(view) {
        keys.char('r', Action::DealMeIn, "deal me in");
    }
    if let Some(last) = view.last_round() {
        bind_more_players(&mut keys, Parts::new(&last).cards.pages(), Action::Page);
    }
    bind_talk(&mut keys, Action::Talk, view.scene.hosting_info);
    keys.bind(&[Key::Esc], Action::Pause, "menu");
    keys
}

pub fn input(animations: &mut Animations, input: &Input, view: &View, out: &mut Vec<Command>) {
    match keymap(view).action(input) {
        Some(Action::Close) => animations.close_results(),
        Some(Action::Page) => animations.results_page += 1,
        Some(Action::DealMeIn) => rematch::ask(view, out),
        Some(Action::Talk) => out.push(Command::Talk(view.person)),
        Some(Action::Pause) => out.push(view.pause()),
        None => {}
    }
}

/// The round before the one for which the players are picking.
pub fn draw(animations: &Animations, frame: &mut Frame, mut title: Rect, view: &View) {
    let Some(last) = view.last_round() else { return };
    let parts = Parts::new(&last);
    if view.game.me.is_some() {
        draw_untimed_status(frame, &mut title, "Enter: next round", Tone::Urgent, &last);
        frame.buttons(parts.buttons, &[(Key::Enter, "Next round")]);
    } else {
        draw_status(frame, &mut title, &waiting_for(view), Tone::Bar, &last);
        overview::draw_invitation(frame, parts.buttons, view);
    }
    parts.draw(frame, title, animations.results_page, animations.progress(view.scene.now), &last);
    if view.scene.hosting_info.is_tutorial {
        messages::draw_lesson(frame, parts.notes, lessons::RESULTS);
    } else {
        let remark = rematch::latecomers(view);
        log::draw(frame, parts.notes.inset(1, 0), &last, remark);
    }
}

pub struct Parts {
    headline: Rect,
    pub cards: CardGrid,
    standings: Rect,
    pub buttons: Rect,
    pub notes: Rect,
}

impl Parts {
    pub fn new(view: &View) -> Self {
        let mut area = view.area();
        let gap = i32::from(area.height >= 30);
        let notes = area.cut_bottom(2);
        let buttons = area.cut_bottom(1 + 2 * gap).inset(0, gap);
        let headline_rows = if gap > 0 {
            area.height / 8 + 2
        } else if view.game.players.len() <= 4 {
            4
        } else {
            3
        };
        let headline = area.cut_top(headline_rows);
        let standings = standings::cut_place(&mut area);
        let cards = CardGrid::new(area, view.game.players.len(), WORDS);
        Self { headline, cards, standings, buttons, notes }
    }

    /// The pictures turn over and the points are counted as `progress` goes from 0 to 1.
    pub fn draw(&self, frame: &mut Frame, title: Rect, page: usize, progress: f64, view: &View) {
        let round = round(view);
        if view.game.is_over() && !round.is_scoreless() {
            draw_confetti(frame, self.headline, progress);
        }
        let words = headline(view);
        let margin = i32::from(self.headline.height > 4);
        lettering::draw(frame, self.headline.inset(1, margin), &words, Tone::TableAccent);
        frame.fill(self.cards.area, Tone::Tray);
        for (place, player) in self.cards.places(&round.standings(), page) {
            self.draw_player(frame, place, round, player, progress, view);
        }
        self.cards.draw_page_number(frame, title, page);
        draw_standings(frame, self.standings, progress, view);
    }

    fn draw_player(
        &self,
        frame: &mut Frame,
        mut area: Rect,
        round: &Round,
        player: PlayerId,
        progress: f64,
        view: &View,
    ) {
        let game = view.game;
        let picture = game.player(player).picture.map(|picture| &view.model.pictures[picture]);
        self.cards.draw_name(frame, &mut area, game.name(player).as_str(), Tone::Heading);
        let place = self.cards.cut_card(&mut area);
        let has_won = game.is_over() && round.place(player) == 1 && !round.is_scoreless();
        match picture {
            Some(picture) if progress >= 1.0 && has_won => {
                self.cards.card.draw(frame, place, picture.black, Tone::Hot);
            }
            _ => draw_turning(frame, place, self.cards.card, picture, progress),
        }
        frame.centre(area.cut_top(1), picture.map_or("", |picture| &picture.name), Tone::Tray);
        let hunter = view.name_or(round.hunter(player), "you");
        let (wordings, tone) = match round.found_in(player) {
            Some(_) => ([format!("found by {hunter}"), "found".into()], Tone::TrayFaint),
            None => ([format!("got away from {hunter}"), "got away".into()], Tone::TrayAlarm),
        };
        frame.centre(area.cut_top(1), &fitting(area.width - 1, wordings), tone);
    }
}

pub fn draw_standings(frame: &mut Frame, area: Rect, progress: f64, view: &View) {
    let round = round(view);
    let rows = round.standings().into_iter().map(|player| {
        let hunt = round.hunt(player);
        standings::Row { player, place: round.place(player), score: hunt.points, gain: hunt.gain() }
    });
    standings::draw(frame, area, "Points", rows.collect(), progress, view);
}
