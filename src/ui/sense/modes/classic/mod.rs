//! The classic game's part of the screens.

mod ending;
mod lessons;
mod players;
mod reveal;
mod review;
pub mod words;

use crate::ui::sense::backdrop::MOTION;
use std::cmp::Reverse;

use reveal::Reveal;
use review::Review;

use crate::base::Time;
use crate::sense::PlayerId;
use crate::term::{Frame, Hint, Input, Rect, lettering};
use crate::ui::command::Command;
use crate::ui::sense::layout::Layout;
use crate::ui::sense::mode::{EndingLayout, ModeScreen};
use crate::ui::sense::person_state::{News, PersonState};
use crate::ui::sense::rematch;
use crate::ui::sense::standings::{self, Row};
use crate::ui::sense::tile::Tile;
use crate::ui::sense::view::{ModeStyle, View};

#[derive(Default)]
pub struct ClassicScreen {
    /// It covers the page until it ends or a key skips it.
    reveal: Option<Reveal>,
    review: Option<Review>,
}

impl ModeScreen for ClassicScreen {
    fn style(&self) -> &'static ModeStyle {
        &words::STYLE
    }

    fn draw_players(&self, state: &PersonState, frame: &mut Frame, layout: &Layout, view: &View) {
        players::draw(frame, layout.players, layout.players_as, state.subject(), view);
        players::draw_danger(frame, layout.danger, layout.title, view);
    }

    fn tile(&self, player: PlayerId, width: i32, view: &View) -> Tile {
        players::tile(player, width, view)
    }

    fn page_of_boards(&self, per_page: usize, view: &View) -> usize {
        view.game.position.state.mover().map_or(0, |mover| mover.0 / per_page)
    }

    fn banner(&self, width: i32, view: &View) -> String {
        let Some(mover) = view.game.position.state.mover() else { return String::new() };
        format!("{}'s turn", lettering::shortened(view.game.name(mover).as_str(), width / 2))
    }

    fn remark(&self, _: i32, view: &View) -> Option<String> {
        rematch::latecomers(view)
    }

    /// The score is how many pictures a player could still have.
    fn draw_standings(&self, frame: &mut Frame, area: Rect, view: &View) {
        let mut left: Vec<_> =
            view.game.position.still_in().map(|it| (it, view.candidates(it))).collect();
        left.sort_by_key(|&(_, count)| Reverse(count));
        let row = |&(player, count): &(PlayerId, usize)| {
            let ahead = left.iter().filter(|&&(_, other)| other > count).count();
            Row { player, place: ahead + 1, score: count as u32, gain: 0 }
        };
        standings::draw(frame, area, "Best hidden", left.iter().map(row).collect(), 1.0, view);
    }

    fn ending(&self, view: &View) -> EndingLayout {
        ending::layout(view)
    }

    fn draw_ending(&self, frame: &mut Frame, layout: &EndingLayout, page: usize, view: &View) {
        ending::draw(frame, layout, page, view);
    }

    fn has_review(&self) -> bool {
        true
    }

    fn open_review(&mut self, view: &View) {
        self.review = Review::of(view);
    }

    fn has_page(&self, view: &View) -> bool {
        self.review.is_some() && view.game.is_over()
    }

    fn page_hints(&self, view: &View) -> Vec<Hint> {
        self.review.as_ref().map(|review| review.keymap(view).hints).unwrap_or_default()
    }

    fn page_input(&mut self, input: &Input, view: &View, _: &mut Vec<Command>) {
        self.review = self.review.take().and_then(|review| review.after(input, view));
    }

    fn draw_page(&self, frame: &mut Frame, title: Rect, view: &View) {
        if let Some(review) = &self.review {
            review.draw(frame, title, view);
        }
    }

    fn update(&mut self, news: Option<News>, view: &View) {
        let Some(News::Moves(moves)) = news else { return self.reveal = None };
        self.reveal = self.reveal.filter(|reveal| reveal.end() > view.scene.now);
        // Being knocked out is not cut short by whatever the others do next.
        if !self.reveal.is_some_and(|reveal| reveal.puts_me_out(view.game)) {
            self.reveal = Reveal::of(view.game, moves, view.scene.motion(MOTION)).or(self.reveal);
        }
    }

    fn begin_game(&mut self) {
        self.review = None;
    }

    fn is_covering(&self) -> bool {
        self.reveal.is_some()
    }

    fn draw_cover(&self, state: &PersonState, frame: &mut Frame, view: &View) {
        if let Some(reveal) = self.reveal {
            reveal.draw(state, frame, view);
        }
    }

    fn skip(&mut self, _: &View) {
        self.reveal = None;
    }

    fn deadline(&self, view: &View) -> Option<Time> {
        self.reveal.map(|reveal| reveal.deadline(view.scene.now))
    }
}
