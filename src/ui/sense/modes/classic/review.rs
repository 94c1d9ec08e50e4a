//! After a game: each move again, with what was left and what the coach makes of it.
//! It knows only what was public, so a wrong guess keeps its secret here too.

use crate::base::counted;
use crate::pictures::PictureId;
use crate::sense::modes::classic::hindsight::{self, TurningPoint};
use crate::sense::modes::classic::turns;
use crate::sense::{Advice, LoggedMove, Move, Phase, PlayerId, Position, Suspect};
use crate::term::{Frame, Input, Key, Keymap, Rect, Spot, Tone, cycled};
use crate::ui::pictures::grid::Grid;
use crate::ui::sense::board::{self, BoardView};
use crate::ui::sense::gallery::{self, Gallery};
use crate::ui::sense::view::{View, bind_pages};
use crate::ui::sense::{layout, log};

pub struct Review {
    /// The indexes of the moves that were moves.
    moves: Vec<usize>,
    /// An index into `moves`.
    shown: usize,
    turning_point: Option<TurningPoint>,
    /// How many boards on from the one that the move was most about.
    boards_on: usize,
    /// Its page of pictures is the one shown.
    cursor: PictureId,
}

#[derive(Clone, Copy)]
pub enum Action {
    Step(i32),
    GoTo(usize),
    Page(i32),
    Opponent,
    Close,
}

/// One move of the game, as things stood when it was made.
struct PastMove<'a> {
    mover: PlayerId,
    logged: &'a LoggedMove,
    position: Position,
    /// The opponent whose board is shown.
    suspect: Suspect,
    /// `None` for a wrong guess whose target is a secret.
    played: Option<Move>,
}

struct Parts {
    board: Rect,
    moves: Rect,
    heading: Rect,
    gallery: Rect,
    words: Rect,
}

impl Parts {
    fn new(view: &View) -> Self {
        let mut area = view.area();
        let scale = layout::board_scale(area);
        let words = area.cut_top(3).inset(1, 0);
        let mut side = area.cut_left(layout::board_columns(scale));
        let board = side.cut_top(layout::board_rows(scale));
        side.cut_top(1);
        let heading = area.cut_top(1);
        Self { board, moves: side.inset(1, 0), heading, gallery: area, words }
    }
}

impl Review {
    /// Opens at the turning point. `None` if nobody moved.
    pub fn of(view: &View) -> Option<Self> {
        let moves = &view.game.moves;
        let moves: Vec<_> =
            (0..moves.len()).filter(|&logged| moves[logged].1 != LoggedMove::Left).collect();
        let turning_point = hindsight::turning_point(view.game, &view.model.pictures);
        let mut review =
            Self { moves, shown: 0, turning_point, boards_on: 0, cursor: PictureId::default() };
        review.shown = review.turning_move().unwrap_or(0);
        (!review.moves.is_empty()).then_some(review)
    }

    /// The turning point as an index into `moves`.
    fn turning_move(&self) -> Option<usize> {
        let point = self.turning_point?;
        self.moves.iter().position(|&logged| logged == point.logged)
    }

    fn shown_move<'a>(&self, view: &View<'a>) -> Option<PastMove<'a>> {
        let index = self.moves[self.shown];
        let (mover, logged) = view.game.moves.get(index)?;
        let position = turns::position_before(view.game, index);
        let opponents: Vec<_> = position.opponents(*mover).collect();
        let played = match (logged, &opponents[..]) {
            (&LoggedMove::Attack { square, .. }, _) => Some(Move::Attack(square)),
            (&LoggedMove::Found { target, .. }, _) | (LoggedMove::Wrong, &[target]) => {
                Some(Move::Guess(target))
            }
            _ => None,
        };
        let first = opponents.iter().position(|&player| played == Some(Move::Guess(player)));
        let subject = *opponents.iter().cycle().nth(first.unwrap_or(0) + self.boards_on)?;
        let suspect = Suspect::new(&position, subject, &view.model.pictures);
        Some(PastMove { mover: *mover, logged, position, suspect, played })
    }

    fn pictures(&self, view: &View) -> (Grid, Vec<PictureId>) {
        let pictures = self.shown_move(view).map(|past| past.suspect.pictures).unwrap_or_default();
        (gallery::grid(Parts::new(view).gallery, pictures.len()), pictures)
    }

    pub fn keymap(&self, view: &View) -> Keymap<Action> {
        let mut keys = Keymap::new();
        keys.bind(&[Key::Right, Key::Enter, Key::SPACE], Action::Step(1), "next move");
        keys.bind(&[Key::Left, Key::Backspace], Action::Step(-1), "previous");
        keys.bind(&[Key::Home], Action::GoTo(0), "first");
        keys.bind(&[Key::End], Action::GoTo(self.moves.len() - 1), "last move").quietly();
        if view.game.players.len() > 2 {
            keys.char('n', Action::Opponent, "next board");
        }
        keys.bind(&[Key::Esc, Key::Char('v')], Action::Close, "back");
        let (grid, _) = self.pictures(view);
        bind_pages(&mut keys, grid.pages(), Action::Page, view.scene);
        if let Some(turning_move) = self.turning_move() {
            keys.char('p', Action::GoTo(turning_move), "turning point");
        }
        keys
    }

    /// Gives the review back, unless the input closes it.
    pub fn after(mut self, input: &Input, view: &View) -> Option<Self> {
        let action = match *input {
            Input::Scroll(steps) => Some(Action::Step(steps)),
            Input::Click(Spot::Row(row)) => Some(Action::GoTo(row)),
            _ => self.keymap(view).action(input),
        };
        match action {
            Some(Action::Step(steps)) => self.go_to(cycled(self.shown, steps, self.moves.len())),
            Some(Action::GoTo(index)) => self.go_to(index),
            Some(Action::Page(pages)) => {
                let (grid, pictures) = self.pictures(view);
                self.cursor = gallery::turn_page(grid, &pictures, self.cursor, pages);
            }
            Some(Action::Opponent) => self.boards_on += 1,
            Some(Action::Close) => return None,
            None => {}
        }
        Some(self)
    }

    fn go_to(&mut self, index: usize) {
        self.shown = index.min(self.moves.len() - 1);
        self.boards_on = 0;
        self.cursor = PictureId::default();
    }

    pub fn draw(&self, frame: &mut Frame, mut title: Rect, view: &View) {
        let Some(past) = self.shown_move(view) else { return };
        let PastMove { mover, logged, suspect, played, .. } = &past;
        let set = &view.model.pictures;
        let advice = Advice::new(&past.position, *mover, set);
        let better = played.and_then(|played| advice.better_than(played));
        let Parts { board, mut moves, mut heading, gallery, words } = Parts::new(view);

        let step = format!("Review: move {} of {}", self.shown + 1, self.moves.len());
        frame.link(&mut title.cut_right(3), " ► ", Tone::BarKey, Spot::Key(Key::Right));
        frame.write_right(&mut title, &step, Tone::Bar);
        frame.link(&mut title.cut_right(3), " ◄ ", Tone::BarKey, Spot::Key(Key::Left));

        let told = log::tell(*mover, logged, words.width, view);
        log::draw_line(frame, words.row(0), &told, Tone::Strong);
        frame.text(words.row(1), &verdict(&past, &advice, better, view), Tone::Text);
        if let Some(point) = self.turning_point
            && point.logged == self.moves[self.shown]
        {
            frame.text(words.row(2), &turning_words(point, view), Tone::Accent);
        }

        let attacked = played.and_then(Move::square);
        let board_view = BoardView {
            board: past.position.board(suspect.player),
            pointer: attacked,
            tried: None,
            rated: Some(suspect),
            best: better.and_then(Move::square),
        };
        board_view.draw(frame, board);
        board::draw_legend(frame, &mut moves);
        self.draw_moves(frame, moves, view);

        frame.fill(heading, Tone::BarKey);
        let pictures = Gallery::plain(set, &suspect.pictures, self.cursor);
        Gallery { split_at: attacked, ..pictures }.draw(
            frame,
            &mut heading,
            gallery::grid(gallery, pictures.shown.len()),
        );
        if let Some(square) = attacked {
            gallery::draw_split(frame, &mut heading, square, suspect.split(square));
        }
        let name = view.game.name(suspect.player);
        frame.text(heading, &format!(" {name} could have {}", suspect.count()), Tone::BarKey);
    }

    /// Lists the moves around the one that is shown.
    fn draw_moves(&self, frame: &mut Frame, area: Rect, view: &View) {
        let rows = area.height as usize;
        let first = self.shown.saturating_sub(rows / 2).min(self.moves.len().saturating_sub(rows));
        for (line, (index, &logged)) in area.rows().zip(self.moves.iter().enumerate().skip(first)) {
            let Some((by, logged)) = view.game.moves.get(logged) else { continue };
            let what = match logged {
                LoggedMove::Attack { square, .. } => square.to_string(),
                LoggedMove::Found { target, .. } => format!("found {}", view.game.name(*target)),
                LoggedMove::Wrong | LoggedMove::Left => "guessed wrong".into(),
            };
            let is_turning = self.turning_move() == Some(index);
            let remark = if is_turning && line.width > 30 { ", the turning point" } else { "" };
            let tone = if index == self.shown {
                Tone::Selected
            } else if is_turning {
                Tone::Accent
            } else {
                Tone::Text
            };
            frame.fill(line, tone);
            let words = format!("{:>2} {} {what}{remark}", index + 1, view.game.name(*by));
            frame.text(line, &words, tone);
            frame.spot(line, Spot::Row(index));
        }
    }
}

fn verdict(past: &PastMove, advice: &Advice, better: Option<Move>, view: &View) -> String {
    let Some(played) = past.played else {
        return "Whom and what they guessed stays a secret.".into();
    };
    let chance = |choice| advice.chance(choice).map(log::percent);
    let Some(better) = better else {
        let praise = if *past.logged == LoggedMove::Wrong { "Bad luck" } else { "Well played" };
        return match chance(played) {
            Some(chance) => format!("{praise}: as good as any move, with {chance} to win."),
            None => format!("{praise}: as good as any move."),
        };
    };
    let name = log::describe(better, view.game);
    match (chance(better), chance(played), better) {
        (Some(better), Some(played), _) => {
            format!("Better: {name}, with {better} to win against {played}.")
        }
        (_, _, Move::Guess(target)) => {
            let count = past.position.board(target).candidates(&view.model.pictures).len();
            format!("Better: {name}, who could have only {}.", counted(count, "picture"))
        }
        _ => format!("Better: {name}."),
    }
}

fn turning_words(point: TurningPoint, view: &View) -> String {
    let Phase::Won(winner) = view.game.phase else { return String::new() };
    let winner = view.game.name(winner);
    match point.chances {
        Some([before, after]) => {
            let (before, after) = (log::percent(before), log::percent(after));
            format!("The turning point: {winner}'s chance went from {before} to {after}.")
        }
        None => format!("The turning point: no move did more for {winner}."),
    }
}
