//! The screen of today's puzzle: attacking, naming, and afterwards the result and the review.

mod layout;
mod play;
mod result;

use layout::Target;
use play::{Pointer, Table};

use super::command::Command;
use super::game_screen::Attention;
use super::menu_data::draw_wait;
use super::screen::{Context, Dialog, Flow, Screen};
use crate::base::{Square, counted};
use crate::games::records::Query;
use crate::pictures::PictureId;
use crate::puzzle::{Attempt, Move, Position, Step};
use crate::term::{Frame, Hint, Input, Key, Keymap, Tone, cycled, title_bar};

pub const BLURB: &str = "Find three hidden pictures in as few attacks as you can. One try a day, of about three minutes.";
const ABOUT: &str = "Three different pictures are hidden: A, B and C. An attack shows one square of all three, and \
    costs 1. Pictures that it rules out fall away, so the best square is black in half of those that are left. Name \
    each hidden picture; a wrong guess costs 2. Par is what the best squares would take.";

/// The menu's row, which says how today stands.
pub fn label(context: &Context) -> String {
    let state = match &context.menu_data.records.puzzle {
        Some(attempt) if attempt.position.is_solved() => {
            format!("{}, par {}", attempt.position.score(), attempt.par)
        }
        Some(attempt) if !attempt.position.steps.is_empty() => "go on".into(),
        Some(attempt) if attempt.streak > 0 => format!("streak {}", attempt.streak),
        _ => return "Today's puzzle".into(),
    };
    format!("Today's puzzle ({state})")
}

pub fn open(out: &mut Vec<Command>) -> Flow {
    // The day may have changed since the menu was filled.
    out.push(Query::Puzzle.into());
    Flow::Open(Box::new(PuzzleScreen::default()))
}

#[derive(smart_default::SmartDefault)]
pub struct PuzzleScreen {
    #[default(Square::at(4, 4))]
    square: Square,
    /// The place in the gallery of the picture to name. None while a square is being chosen.
    naming: Option<usize>,
    page: usize,
    /// Which attack the review shows, if it is open.
    reviewed: Option<usize>,
    /// The steps that there were when it last looked.
    steps_seen: usize,
}

#[derive(Clone, Copy)]
enum Action {
    Move(i32, i32),
    Attack,
    StartNaming,
    Name,
    Page(i32),
    Review(i32),
    Back,
}

/// Whether attacking can tell no more.
fn is_sure(position: &Position) -> bool {
    position.best_square().is_none()
}

/// The place of each attack among the steps, and its square.
fn attacks(position: &Position) -> Vec<(usize, Square)> {
    let attack = |(index, step): (usize, &Step)| match *step {
        Step::Attack { square, .. } => Some((index, square)),
        Step::Guess { .. } => None,
    };
    position.steps.iter().enumerate().filter_map(attack).collect()
}

impl PuzzleScreen {
    fn keymap(&self, context: &Context) -> Keymap<Action> {
        let mut keys = Keymap::new();
        let Some(Attempt { position, .. }) = &context.menu_data.records.puzzle else {
            keys.esc(Action::Back, "back");
            return keys;
        };
        let mut way_back = "back";
        if self.reviewed.is_some() {
            let steps = [(Key::Left, -1), (Key::Right, 1)];
            keys.group(
                "←→",
                steps.map(|(key, step)| (key, Action::Review(step))),
                "another attack",
            );
        } else if position.is_solved() {
            if !attacks(position).is_empty() {
                keys.char('v', Action::Review(0), "review");
            }
        } else if self.naming.is_some() {
            keys.arrows(Action::Move, "move").bind(&[Key::Enter], Action::Name, "name it");
        } else {
            keys.arrows(Action::Move, "move").bind(&[Key::Enter], Action::Attack, "attack");
            keys.char('g', Action::StartNaming, "guess");
            way_back = "finish later";
        }
        keys.bind(&[Key::Tab], Action::Page(1), "more pictures").quietly();
        keys.pages(Action::Page).esc(Action::Back, way_back);
        keys
    }

    /// A guess that may be wrong is asked about first.
    fn name(attempt: &Attempt, picture: PictureId) -> Command {
        let position = &attempt.position;
        let mut slots = position.open_slots();
        slots.retain(|&slot| position.allows(Move::Guess(slot, picture)));
        let guess =
            |slot| Command::from(Query::PuzzleMove(attempt.day, Move::Guess(slot, picture)));
        if let Some(&slot) = slots.iter().find(|&&slot| position.candidates(slot).len() == 1) {
            return guess(slot);
        }
        let name = &position.pictures[picture].name;
        let choices = slots.into_iter().map(|slot| {
            (
                format!("{slot} is the {name} (1 chance in {})", position.candidates(slot).len()),
                guess(slot),
            )
        });
        Command::open(
            Dialog::new("Guess?", "A wrong guess costs 2.")
                .choice("Not yet", None)
                .choices(choices),
        )
    }

    fn act(
        &mut self,
        action: Action,
        attempt: &Attempt,
        context: &Context,
        out: &mut Vec<Command>,
    ) -> Flow {
        let position = &attempt.position;
        let pictures = play::pictures_left(position);
        let gallery = layout::Layout::new(context.area, pictures.len()).gallery;
        match (action, self.naming) {
            (Action::Move(columns, rows), None) => self.square = self.square.shifted(columns, rows),
            (Action::Move(columns, rows), Some(index)) => {
                self.naming = Some(cycled(index, columns + rows * gallery.columns, pictures.len()));
            }
            (Action::Attack, _) => {
                out.push(Query::PuzzleMove(attempt.day, Move::Attack(self.square)).into())
            }
            (Action::StartNaming, _) => {
                self.naming = Some(self.page % gallery.pages() * gallery.capacity())
            }
            (Action::Name, index) => {
                out.extend(
                    pictures
                        .get(index.unwrap_or(0))
                        .map(|&(picture, _)| Self::name(attempt, picture)),
                );
            }
            (Action::Page(step), Some(index)) => {
                self.naming = Some(
                    cycled(index / gallery.capacity(), step, gallery.pages()) * gallery.capacity(),
                );
            }
            (Action::Page(step), None) => self.page = self.page.wrapping_add_signed(step as isize),
            (Action::Review(step), _) => {
                self.reviewed =
                    Some(cycled(self.reviewed.unwrap_or(0), step, attacks(position).len()));
            }
            (Action::Back, _) if self.reviewed.is_some() => self.reviewed = None,
            (Action::Back, Some(_)) if !is_sure(position) => self.naming = None,
            (Action::Back, _) => return Flow::Close,
        }
        Flow::Stay
    }

    fn advice(&self, position: &Position) -> String {
        let answer = match position.steps.last() {
            Some(&Step::Guess { slot, picture, is_right }) => {
                let name = &position.pictures[picture].name;
                if is_right {
                    format!("Yes, {slot} is the {name}. ")
                } else {
                    format!("No, {slot} is not the {name}, which costs 2. ")
                }
            }
            Some(Step::Attack { .. }) | None => String::new(),
        };
        answer
            + match self.naming {
                _ if is_sure(position) => "One picture is left for each. Press Enter to name it.",
                Some(_) => "Choose a picture to name. A wrong guess costs 2.",
                None if position.steps.is_empty() => {
                    "Three of these are hidden. Attack a square that is black in about half.\nEach attack costs 1, and par is what the best squares would cost."
                }
                None => "Look for a square that splits the pictures of A, of B and of C.",
            }
    }
}

impl Screen for PuzzleScreen {
    fn input(&mut self, input: &Input, context: &Context, out: &mut Vec<Command>) -> Flow {
        let action = self.keymap(context).action(input);
        let Some(attempt) = &context.menu_data.records.puzzle else {
            return if action.is_some() { Flow::Close } else { Flow::Stay };
        };
        let is_click = matches!(input, Input::Click(_));
        match input.target().filter(|_| !attempt.position.is_solved()) {
            Some(Target::Square(square)) if !is_sure(&attempt.position) => {
                (self.square, self.naming) = (square, None);
                if is_click {
                    return self.act(Action::Attack, attempt, context, out);
                }
            }
            Some(Target::Picture(picture)) if is_click => out.push(Self::name(attempt, picture)),
            _ => {}
        }
        let scroll =
            if let Input::Scroll(rows) = *input { Some(Action::Page(rows.signum())) } else { None };
        action.or(scroll).map_or(Flow::Stay, |action| self.act(action, attempt, context, out))
    }

    fn update(&mut self, context: &Context) -> Attention {
        if let Some(Attempt { position, .. }) = &context.menu_data.records.puzzle
            && std::mem::replace(&mut self.steps_seen, position.steps.len()) != position.steps.len()
        {
            self.naming = (is_sure(position) && !position.is_solved()).then_some(0);
            (self.page, self.reviewed) = (0, None);
        }
        Attention::NotNeeded
    }

    fn hints(&self, context: &Context) -> Vec<Hint> {
        self.keymap(context).hints
    }

    fn about(&self, _: &Context) -> Option<&'static str> {
        Some(ABOUT)
    }

    fn draw(&self, frame: &mut Frame, context: &Context) {
        let mut below = context.area;
        let mut bar = title_bar(frame, below.cut_top(1), "Today's puzzle");
        let Some(attempt) = &context.menu_data.records.puzzle else {
            return draw_wait(frame, below, context.menu_data);
        };
        let position = &attempt.position;
        let streak = if attempt.streak > 0 {
            format!("streak {}   ", counted(attempt.streak, "day"))
        } else {
            String::new()
        };
        frame.write(&mut bar, &format!(", {}", attempt.day), Tone::Bar);
        frame.write_right(
            &mut bar,
            &format!("{streak}score {}   par {} ", position.score(), attempt.par),
            Tone::BarKey,
        );
        frame.fill(below, Tone::Text);
        if let Some((index, square)) =
            self.reviewed.and_then(|it| attacks(position).get(it).copied())
        {
            let then = position.after(index);
            let best = then.best_square().filter(|_| then.merit(square) < 100);
            let number = self.reviewed.unwrap_or(0) + 1;
            let advice = match (best, then.merit(square)) {
                (Some(best), merit) => format!(
                    "Attack {number}: {square} was {merit}% as good as {best}, which is lit in each picture."
                ),
                (None, 100) => format!("Attack {number}: no square was better than {square}."),
                (None, _) => format!(
                    "Attack {number}: all three were certain already, so {square} told nothing."
                ),
            };
            let pointer = Pointer::Review { played: square, best: best.unwrap_or(square) };
            Table { position: &then, pointer, page: self.page, advice }.draw(frame, context.area);
        } else if position.is_solved() {
            result::draw(frame, below, attempt, context);
        } else {
            let pointer = self.naming.map_or(Pointer::Square(self.square), Pointer::Picture);
            Table { position, pointer, page: self.page, advice: self.advice(position) }
                .draw(frame, context.area);
        }
    }
}
