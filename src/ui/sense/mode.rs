//! What a mode adds to the screens. Its words are in its [`ModeStyle`].

use super::layout::Layout;
use super::person_state::{News, PersonState};
use super::tile::Tile;
use super::view::{ModeStyle, View};
use crate::base::Time;
use crate::sense::PlayerId;
use crate::term::{Frame, Hint, Input, Rect};
use crate::ui::command::Command;
use crate::ui::sense::card_grid::CardGrid;

/// Where the parts of a result go.
pub struct EndingLayout {
    pub headline: Rect,
    pub cards: CardGrid,
    pub standings: Rect,
    pub buttons: Rect,
    pub notes: Rect,
}

/// It is given only games of its own mode. What it keeps is public, and so belongs to the terminal.
pub trait ModeScreen {
    fn style(&self) -> &'static ModeStyle;

    /// While a player has moves to make: everyone, and how this person's own chances stand.
    fn draw_players(&self, state: &PersonState, frame: &mut Frame, layout: &Layout, view: &View);

    // Among all the boards.

    /// Its captions get `width` columns.
    fn tile(&self, player: PlayerId, width: i32, view: &View) -> Tile;

    /// How far the game has turned the pages.
    fn page_of_boards(&self, per_page: usize, view: &View) -> usize;

    fn banner(&self, width: i32, view: &View) -> String;

    /// The one thing that this person most needs to know.
    fn remark(&self, width: i32, view: &View) -> Option<String>;

    fn draw_standings(&self, frame: &mut Frame, area: Rect, view: &View);

    // At the end.

    fn ending(&self, view: &View) -> EndingLayout;

    fn draw_ending(&self, frame: &mut Frame, layout: &EndingLayout, page: usize, view: &View);

    fn has_review(&self) -> bool {
        false
    }

    fn open_review(&mut self, _: &View) {}

    // A page of its own, in place of the shared ones.

    fn has_page(&self, view: &View) -> bool;

    fn page_hints(&self, view: &View) -> Vec<Hint>;

    fn page_input(&mut self, input: &Input, view: &View, out: &mut Vec<Command>);

    fn draw_page(&self, frame: &mut Frame, title: Rect, view: &View);

    // Animations, which a replay does without.

    /// Catches up with the game. `news` is None while no board or result is in view.
    fn update(&mut self, news: Option<News>, view: &View);

    /// Someone at this terminal has a new game or round.
    fn begin_game(&mut self) {}

    /// Whether an animation covers the page.
    fn is_covering(&self) -> bool;

    fn draw_cover(&self, state: &PersonState, frame: &mut Frame, view: &View);

    /// A key has been pressed, which ends any animation.
    fn skip(&mut self, view: &View);

    /// Whether the input was meant for a page that has only just gone.
    fn takes_late_key(&mut self, _: &Input, _: Time) -> bool {
        false
    }

    fn deadline(&self, view: &View) -> Option<Time>;
}
