//! The chase's part of the screens.

mod animations;
mod lessons;
mod players;
mod results;
mod reveal;
mod scoring;
mod words;

use animations::Animations;
use words::round;

use crate::base::Time;
use crate::sense::{ModeState, PlayerId};
use crate::term::{Frame, Hint, Input, Rect};
use crate::ui::command::Command;
use crate::ui::sense::layout::Layout;
use crate::ui::sense::mode::{EndingLayout, ModeScreen};
use crate::ui::sense::person_state::{News, PersonState};
use crate::ui::sense::rematch;
use crate::ui::sense::tile::Tile;
use crate::ui::sense::view::{ModeStyle, View};

#[derive(Default)]
pub struct ChaseScreen(Animations);

impl ModeScreen for ChaseScreen {
    fn style(&self) -> &'static ModeStyle {
        &words::STYLE
    }

    fn draw_players(&self, state: &PersonState, frame: &mut Frame, layout: &Layout, view: &View) {
        players::draw(frame, layout.players, layout.players_as, round(view), view);
        if let Some(me) = view.game.me {
            scoring::draw(state, frame, layout.score_row, me, view);
            scoring::pursuit(round(view), me, view).draw(frame, layout.danger, view);
        }
    }

    fn tile(&self, player: PlayerId, width: i32, view: &View) -> Tile {
        players::tile(player, width, self.0.progress(view.scene.now), view)
    }

    fn page_of_boards(&self, _: usize, view: &View) -> usize {
        round(view).turn as usize
    }

    fn banner(&self, _: i32, view: &View) -> String {
        match round(view) {
            round if round.is_last_turn() => "LAST TURN!".into(),
            round => format!("TURN {} OF {}", round.turn, round.last_turn),
        }
    }

    fn remark(&self, width: i32, view: &View) -> Option<String> {
        let round = Some(round(view)).filter(|round| round.turn > 0);
        match round.zip(view.game.me) {
            Some((round, me)) => Some(scoring::pursuit(round, me, view).headline),
            None => rematch::latecomers(view).or(round.map(|it| scoring::for_anyone(it, width))),
        }
    }

    fn draw_standings(&self, frame: &mut Frame, area: Rect, view: &View) {
        results::draw_standings(frame, area, 1.0, view);
    }

    fn ending(&self, view: &View) -> EndingLayout {
        results::layout(view)
    }

    fn draw_ending(&self, frame: &mut Frame, layout: &EndingLayout, page: usize, view: &View) {
        results::draw_round(frame, layout, page, self.0.progress(view.scene.now), view);
    }

    fn has_page(&self, view: &View) -> bool {
        self.0.shows_results(view)
    }

    fn page_hints(&self, view: &View) -> Vec<Hint> {
        results::keymap(view).hints
    }

    fn page_input(&mut self, input: &Input, view: &View, out: &mut Vec<Command>) {
        results::input(&mut self.0, input, view, out);
    }

    fn draw_page(&self, frame: &mut Frame, title: Rect, view: &View) {
        results::draw(&self.0, frame, title, view);
    }

    fn update(&mut self, _: Option<News>, view: &View) {
        self.0.follow(view);
    }

    fn is_covering(&self) -> bool {
        self.0.reveal.is_some()
    }

    fn draw_cover(&self, state: &PersonState, frame: &mut Frame, view: &View) {
        self.0.reveal.iter().for_each(|reveal| reveal.draw(state, frame, view));
    }

    fn skip(&mut self, view: &View) {
        self.0.motion = None;
        self.0.end_reveal(view);
    }

    fn takes_late_key(&mut self, input: &Input, now: Time) -> bool {
        self.0.take_late_key(input, now)
    }

    fn deadline(&self, view: &View) -> Option<Time> {
        self.0.deadline(view)
    }
}
