//! Today's puzzle, at one's own terminal.

use super::world::{Pid, World};
use crate::base::Square;
use crate::games::Launch;
use crate::puzzle::Move;
use crate::puzzle::rules::{Puzzle, Secret};
use crate::system::Calendar;

/// The keys that solve a puzzle with the best squares, from its first screen.
pub fn keys_to_solve(mut puzzle: Puzzle) -> String {
    let (mut keys, mut at) = (String::new(), Square::at(4, 4));
    while let Some(best) = puzzle.position.best_square() {
        keys += &"Right ".repeat((best.column() - at.column()).rem_euclid(10) as usize);
        keys += &"Down ".repeat((best.row() - at.row()).rem_euclid(10) as usize);
        keys += "Enter ";
        puzzle.play(Move::Attack(best));
        at = best;
    }
    keys + "Enter Enter Enter"
}

impl World {
    fn todays_puzzle(&self) -> Puzzle {
        Puzzle::new(self.system().today(), Secret::default())
    }

    fn solve_puzzle(&mut self) -> Pid {
        let pid = self.start(Launch::Puzzle);
        self.press(pid, &keys_to_solve(self.todays_puzzle()));
        self.expect(pid, "on par");
        pid
    }
}

#[test]
fn the_best_squares_make_par_and_leave_lines_that_give_nothing_away() {
    let mut world = World::new();
    let ann = world.solve_puzzle();
    world.frame(ann, "puzzle_solved", "", "Solved in");
    world.press(ann, "v");
    world.expect(ann, "no square was better");
    world.press(ann, "Ctrl-c");
    let par = world.todays_puzzle().par();
    assert_eq!(
        world.log(ann),
        format!("parlor puzzle 2027-01-15\n{} {par}, on par", "■".repeat(par as usize))
    );
}

#[test]
fn there_is_one_try_which_goes_on_after_a_kill_and_the_review_shows_a_better_square() {
    let mut world = World::new();
    let ann = world.start(Launch::Puzzle);
    world.press(ann, "Up Up Up Up Left Left Left Left Enter");
    world.frame(ann, "puzzle", "Right Down", "score 1");
    world.kill(ann);

    let ann = world.menu();
    world.click(ann, "Today's puzzle (go on)");
    world.expect(ann, "score 1");
    for step in 0..100 {
        let to_next = if step % 10 == 9 { "Down Right Enter" } else { "Right Enter" };
        world.press(ann, if world.shows(ann, "attack ") { to_next } else { "Enter" });
    }
    world.expect(ann, "□");
    let best = world.todays_puzzle().position.best_square().unwrap();
    world.frame(ann, "puzzle_review", "v", &format!("as good as {best}"));
    let again = world.start(Launch::Puzzle);
    world.expect(again, "over par");
}

#[test]
fn a_guess_that_is_not_sure_is_asked_about_and_a_wrong_one_costs_two() {
    let mut world = World::new();
    let puzzle = world.todays_puzzle();
    let ann = world.start(Launch::Puzzle);
    world.resize(ann, 200, 55);
    world.click(ann, &puzzle.hidden_names()[1]);
    world.press(ann, "Enter");
    world.expect(ann, "score 0");
    for (slot, answer) in [("A", "No, A is not"), ("B", "Yes, B is")] {
        world.click(ann, &puzzle.hidden_names()[1]);
        world.click(ann, &format!("{slot} is the"));
        world.expect(ann, answer);
        world.expect(ann, "score 2");
    }
}

#[test]
fn a_streak_outlasts_a_weekend_and_is_among_the_bests() {
    let mut world = World::new();
    for (days, streak) in [(0, "streak 1 day"), (3, "streak 2 days"), (5, "streak 1 day")] {
        world.disk.days_passed.set(days);
        let ann = world.solve_puzzle();
        world.expect(ann, streak);
    }
    let menu = world.menu();
    world.click(menu, "History");
    world.click(menu, "Bests");
    world.expect_words(menu, "Longest puzzle streak 2 days");
}

#[test]
fn on_a_full_disk_a_move_is_refused_and_not_shown() {
    let mut world = World::new();
    let ann = world.start(Launch::Puzzle);
    world.disk.is_full.set(true);
    world.press(ann, "Enter");
    world.expect(ann, "That did not work");
    world.disk.is_full.set(false);
    world.press(ann, "Enter");
    world.expect(ann, "score 0");
    world.press(ann, "Enter");
    world.expect(ann, "score 1");
}
