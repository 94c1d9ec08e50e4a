//! How someone stands with a day's puzzle, and the lines that they can show to others.

use std::collections::BTreeSet;

use super::position::{Position, Step};
use crate::base::{Day, Name, counted};

/// The merit from which a square is about as good as the best.
const GOOD_SQUARE: usize = 90;

#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    pub day: Day,
    pub position: Position,
    pub par: u32,
    /// In days.
    pub streak: usize,
    /// On a server: who has solved it and their scores, the best first.
    pub scores: Vec<(Name, u32)>,
}

impl Attempt {
    /// Such as "6, 1 over par".
    pub fn outcome(&self) -> String {
        match (self.position.score(), self.par) {
            (score, par) if score == par => format!("{score}, on par"),
            (score, par) if score > par => format!("{score}, {} over par", score - par),
            (score, par) => format!("{score}, {} under par", par - score),
        }
    }

    /// They name no square and no picture. There are none until the puzzle is solved.
    pub fn lines_to_paste(&self) -> Vec<String> {
        if !self.position.is_solved() {
            return Vec::new();
        }
        let marks =
            self.position.steps.iter().enumerate().filter_map(|(index, step)| match *step {
                Step::Attack { square, .. } => {
                    Some(if self.position.after(index).merit(square) >= GOOD_SQUARE {
                        '■'
                    } else {
                        '□'
                    })
                }
                Step::Guess { is_right, .. } => (!is_right).then_some('×'),
            });
        let mut lines = vec![
            format!("parlor puzzle {}", self.day),
            format!("{} {}", marks.collect::<String>(), self.outcome()).trim_start().into(),
        ];
        lines
            .extend((self.streak > 1).then(|| format!("{} in a row", counted(self.streak, "day"))));
        lines
    }
}

/// The days in a row on which the puzzle was solved. A weekend without it breaks no streak, and
/// neither does today.
pub fn streak(solved: &BTreeSet<Day>, today: Day) -> usize {
    let days = std::iter::successors(Some(today), |day| Some(day.before()));
    let run = days.take_while(|day| solved.contains(day) || day.is_weekend() || *day == today);
    run.filter(|day| solved.contains(day)).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_missed_weekday_breaks_a_streak() {
        // Day 0 was a Thursday.
        let streak =
            |solved: &[i32], today| streak(&solved.iter().map(|&it| Day(it)).collect(), Day(today));
        assert_eq!(streak(&[0, 1, 4], 4), 3);
        assert_eq!(streak(&[0, 1, 3, 4], 4), 4);
        assert_eq!(streak(&[0, 1], 4), 2);
        assert_eq!(streak(&[0, 1], 5), 0);
        assert_eq!(streak(&[0, 4], 4), 1);
    }
}
