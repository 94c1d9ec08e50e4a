//! Seeded play through the real host, with each figure printed beside its target.
//!
//! `cargo bench --features lab --bench tournament -- [PART] [ROUNDS] [WORD]`
//! plays one part, with so many rounds
//! for each row, and in StahrWars only the rows that have the word.

mod bots;
mod conquest;
mod pace;
mod race;
mod round;
mod sense;

use std::fmt;
use std::time::Duration;

use super::chase;

const SEED: u64 = 1;

type Part = (&'static str, fn(&mut Table));

const PARTS: [Part; 6] = [
    ("sense", sense::measure),
    ("chase", measure_chase),
    ("bots", bots::measure),
    ("race", race::measure),
    ("conquest", conquest::measure),
    ("pace", pace::measure),
];

#[derive(Clone, Copy)]
enum Target {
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
struct Table {
    rounds: Option<usize>,
    word: String,
    slowest_move: Duration,
}

impl Table {
    /// Prints a heading, and gives the number of rounds for each row under it.
    fn begin(&self, heading: &str, usual_rounds: usize) -> usize {
        let rounds = self.rounds.unwrap_or(usual_rounds);
        println!("{heading}, {rounds} for each row");
        rounds
    }

    fn wants(&self, row: &str) -> bool {
        row.contains(&self.word)
    }

    fn row(&self, what: &str, figure: &str, target: &str, is_met: Option<bool>) {
        let verdict = is_met.map_or("", |is_met| if is_met { "met" } else { "MISSED" });
        println!("  {what:62}{figure:>22}   {target:14}{verdict}");
    }

    fn number(&self, what: &str, figure: f64, target: Target) {
        self.row(what, &format!("{figure:.1}"), &target.to_string(), target.is_met(figure));
    }

    /// The target is in percent.
    fn share(&self, what: &str, share: f64, target: Target) {
        let percent = 100.0 * share;
        self.row(what, &format!("{percent:.1}%"), &target.to_string(), target.is_met(percent));
    }

    /// The median, which the target is for, and the middle 80%.
    fn spread(&self, what: &str, values: impl Iterator<Item = f64>, target: Target) {
        let mut values: Vec<_> = values.collect();
        values.sort_by(f64::total_cmp);
        let [low, median, high] = [10, 50, 90].map(|percent| values[values.len() * percent / 100]);
        let figure = format!("{median:.1} ({low:.1} to {high:.1})");
        self.row(what, &figure, &target.to_string(), target.is_met(median));
    }
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len();
    values.sum::<f64>() / count as f64
}

fn share_of<T>(items: &[T], counts: impl Fn(&T) -> bool) -> f64 {
    mean(items.iter().map(|item| f64::from(counts(item))))
}

fn measure_chase(table: &mut Table) {
    println!("Shoddy Sense, the chase");
    for (what, figure, target, is_met) in chase::figures(&mut table.slowest_move) {
        table.row(&what, &figure, &target, Some(is_met));
    }
}

/// Plays the tournament of `cargo bench`.
pub fn run() {
    let mut table = Table::default();
    let mut parts = &PARTS[..];
    // Cargo adds a flag of its own.
    for argument in std::env::args().skip(1).filter(|argument| !argument.starts_with('-')) {
        if let Some(index) = PARTS.iter().position(|(name, _)| *name == argument) {
            parts = &PARTS[index..=index];
        } else if let Ok(rounds @ 1..) = argument.parse() {
            table.rounds = Some(rounds);
        } else {
            table.word = argument;
        }
    }
    for (_, measure) in parts {
        measure(&mut table);
    }
    let slowest = table.slowest_move.as_secs_f64() * 1000.0;
    table.number("the slowest move of any bot, in ms", slowest, Target::AtMost(5.0));
}
