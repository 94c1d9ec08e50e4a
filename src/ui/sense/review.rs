//! After a game: each turn again, with what was left and the best move beside the one played.
//! It knows only what was public, so a wrong guess keeps its secret here too.

use super::board::{self, BoardView};
use super::gallery::{Gallery, Grid};
use super::{View, story};
use crate::base::text::counted;
use crate::sense::coach::Advice;
use crate::sense::legal::Move;
use crate::sense::model::Game;
use crate::sense::picture::PictureId;
use crate::sense::position::Deed;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Input, Key, Spot, cycled};
use crate::ui::keymap::Keymap;
use crate::ui::theme::Tone;

pub struct Review {
    /// The deeds that were moves.
    turns: Vec<usize>,
    turn: usize,
    opponent: usize,
    /// Its page of pictures is the one shown.
    cursor: PictureId,
}

#[derive(Clone, Copy)]
pub enum Action {
    Step(i32),
    Page(i32),
    Opponent,
    Close,
}

pub fn describe(play: Move, game: &Game) -> String {
    match play {
        Move::Attack(square) => square.to_string(),
        Move::Guess(player) => format!("guess at {}", game.name(player)),
        Move::EndTurn => "end the turn".into(),
    }
}

impl Review {
    /// `None` if nobody moved.
    pub fn of(game: &Game) -> Option<Self> {
        let turns: Vec<_> =
            (0..game.deeds.len()).filter(|&index| game.deeds[index].1 != Deed::Left).collect();
        (!turns.is_empty()).then_some(Self {
            turns,
            turn: 0,
            opponent: 0,
            cursor: Default::default(),
        })
    }

    pub fn keymap() -> Keymap<Action> {
        let mut keys = Keymap::new();
        keys.bind(&[Key::Right, Key::Enter, Key::SPACE], Action::Step(1), "next move");
        keys.bind(&[Key::Left, Key::Backspace], Action::Step(-1), "previous move");
        keys.pages(Action::Page);
        keys.char('n', Action::Opponent, "next opponent").bind(
            &[Key::Esc, Key::Char('v')],
            Action::Close,
            "back",
        );
        keys
    }

    pub(super) fn is_closed_by(&mut self, input: &Input, view: &View) -> bool {
        let scrolled =
            if let Input::Scroll(steps) = *input { Some(Action::Step(steps)) } else { None };
        match Self::keymap().action(input).or(scrolled) {
            Some(Action::Step(steps)) => self.turn = cycled(self.turn, steps, self.turns.len()),
            Some(Action::Page(pages)) => self.turn_page(pages, view),
            Some(Action::Opponent) => self.opponent += 1,
            Some(Action::Close) => return true,
            None => {}
        }
        false
    }

    fn turn_page(&mut self, pages: i32, view: &View) {
        let (index, set) = (self.turns[self.turn], &view.model.pictures);
        let Some(&(mover, _)) = view.game.deeds.get(index) else { return };
        let position = view.game.position_before(index);
        let Some(opponent) =
            position.opponents(mover).collect::<Vec<_>>().into_iter().cycle().nth(self.opponent)
        else {
            return;
        };
        let shown = position.board(opponent).candidates(set);
        let mut area = super::below_title(view.scene);
        area.cut_bottom(2);
        area.cut_left(board::COLUMNS);
        let grid = Grid::new(area, view.scene.theme, shown.len(), set);
        self.cursor = grid.turn_page(&shown, self.cursor, pages);
    }

    pub(super) fn draw(&self, frame: &mut Frame, mut title: Rect, mut area: Rect, view: &View) {
        let (game, set, index) = (view.game, &view.model.pictures, self.turns[self.turn]);
        let Some((mover, deed)) = game.deeds.get(index) else { return };
        let position = game.position_before(index);
        let advice = Advice::new(&position, *mover, set);
        let Some(suspect) = advice.suspects.get(self.opponent % advice.suspects.len().max(1))
        else {
            return;
        };
        let played = match *deed {
            Deed::Attack { square, .. } => Some(Move::Attack(square)),
            Deed::Found { target, .. } => Some(Move::Guess(target)),
            // With one opponent, everyone knows at whom the guess was.
            Deed::Wrong | Deed::Left => {
                Some(Move::Guess(suspect.player)).filter(|_| advice.suspects.len() == 1)
            }
        };
        let best = advice.best();
        let best = played.filter(|&played| advice.is_best(played)).or(best.first().copied());
        let square = |play| if let Some(Move::Attack(square)) = play { Some(square) } else { None };

        let mut steps = title.cut_right(27);
        frame.link(&mut steps, " ◄ ", Tone::BarKey, Spot::Key(Key::Left));
        frame.link(&mut steps.cut_right(3), " ► ", Tone::BarKey, Spot::Key(Key::Right));
        frame.centre(
            steps,
            &format!("Review: move {} of {}", self.turn + 1, self.turns.len()),
            Tone::Bar,
        );
        let mut words = area.cut_bottom(2).inset(1, 0);
        frame.text(
            words.cut_top(1),
            &story::tell(view.model, game, *mover, deed, None),
            Tone::Text,
        );
        let verdict = match best {
            _ if best == played => "That was as good as any move.".into(),
            Some(best) => format!("Better: {}.", describe(best, game)),
            None => String::new(),
        };
        frame.text(words, &verdict, Tone::Accent);

        frame.fill(area, Tone::Table);
        let mut side = area.cut_left(board::COLUMNS);
        let (player, board) = (suspect.player, position.board(suspect.player));
        let view = BoardView {
            player,
            board,
            pointer: square(played),
            heat: Some(suspect),
            best: square(best),
        };
        view.draw(frame, side.cut_top(board::ROWS));
        let mut side = side.inset(1, 1);
        for (label, play) in [("[] played", played), ("<> best", best)] {
            let Some(play) = play else { continue };
            frame.text(
                side.cut_top(1),
                &format!("{label}: {}", describe(play, game)),
                Tone::TableStrong,
            );
            let split = square(Some(play))
                .map(|it| suspect.split(it))
                .map(|[black, white]| format!("{black} black, {white} white"));
            let chance = advice.chance(play).map(|chance| format!("wins {:.0}%", chance * 100.0));
            for detail in [split, chance].into_iter().flatten() {
                frame.text(side.cut_top(1), &format!("   {detail}"), Tone::Table);
            }
        }
        let gallery = Gallery {
            title: format!(
                "{} could have {}",
                game.name(player),
                counted(suspect.count(), "picture")
            ),
            footer: board::HEAT_KEY,
            player,
            set,
            shown: &suspect.pictures,
            is_crossed: &|_| false,
            cursor: self.cursor,
            has_focus: false,
            square: square(played),
        };
        gallery.draw(frame, area);
    }
}
