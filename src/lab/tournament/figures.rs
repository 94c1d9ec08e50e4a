//! Printing each figure beside its target.

use std::fmt;
use std::time::Duration;

pub const SEED: u64 = 1;

#[derive(Clone, Copy)]
pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    Between(f64, f64),
    /// The figure is there to compare others with.
    None,
}

impl Target {
    fn is_met(self, figure: f64) -> Option<bool> {
        match self {
            Self::AtLeast(least) => Some(figure >= least),
            Self::AtMost(most) => Some(figure <= most),
            Self::Between(least, most) => Some((least..=most).contains(&figure)),
            Self::None => None,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::AtLeast(least) => write!(f, "at least {least:.0}"),
            Self::AtMost(most) => write!(f, "at most {most:.0}"),
            Self::Between(least, most) => write!(f, "{least:.0} to {most:.0}"),
            Self::None => Ok(()),
        }
    }
}

/// Prints the rows, and knows which of them were asked for.
#[derive(Default)]
pub struct Printer {
    pub rounds: Option<usize>,
    pub word: String,
    /// The path of the executable.
    pub parlor: String,
    pub slowest_move: Duration,
}

impl Printer {
    /// Prints a heading, and gives the number of rounds for each row under it.
    pub fn begin(&self, heading: &str, usual_rounds: usize) -> usize {
        let rounds = self.rounds.unwrap_or(usual_rounds);
        println!("{heading}, {rounds} for each row");
        rounds
    }

    pub fn wants(&self, row: &str) -> bool {
        row.contains(&self.word)
    }

    pub fn row(&self, what: &str, figure: &str, target: &str, is_met: Option<bool>) {
        let verdict = is_met.map_or("", |is_met| if is_met { "met" } else { "MISSED" });
        println!("  {what:62}{figure:>22}   {target:14}{verdict}");
    }

    pub fn number(&self, what: &str, figure: f64, target: Target) {
        self.row(what, &format!("{figure:.1}"), &target.to_string(), target.is_met(figure));
    }

    /// The target is in percent.
    pub fn share(&self, what: &str, share: f64, target: Target) {
        let percent = 100.0 * share;
        self.row(what, &format!("{percent:.1}%"), &target.to_string(), target.is_met(percent));
    }

    /// The median, which the target is for, and the middle 80%.
    pub fn spread(&self, what: &str, values: impl Iterator<Item = f64>, target: Target) {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        let [low, median, high] = [10, 50, 90].map(|percent| values[values.len() * percent / 100]);
        let figure = format!("{median:.1} ({low:.1} to {high:.1})");
        self.row(what, &figure, &target.to_string(), target.is_met(median));
    }
}

pub fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

pub fn share_of<T>(items: &[T], counts: impl Fn(&T) -> bool) -> f64 {
    mean(items.iter().map(|item| f64::from(counts(item))))
}
