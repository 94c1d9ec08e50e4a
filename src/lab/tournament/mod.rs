//! Seeded play through the real host, with each figure printed beside its target.
//!
//! `cargo bench --features lab --bench tournament -- [PART] [ROUNDS] [WORD]`
//! plays one part, with so many rounds for each row, and in StahrWars only the rows with the word.

mod bots;
mod conquest;
mod dull;
mod figures;
mod pace;
mod race;
mod round;
mod sense;

use self::figures::{Printer, Target};
use super::chase;

type Part = (&'static str, fn(&mut Printer));

const PARTS: [Part; 7] = [
    ("sense", sense::measure),
    ("chase", measure_chase),
    ("bots", bots::measure),
    ("race", race::measure),
    ("conquest", conquest::measure),
    ("pace", pace::measure),
    ("dull", dull::measure),
];

fn measure_chase(table: &mut Printer) {
    println!("Shoddy Sense, the chase");
    for (what, figure, target, is_met) in chase::figures(&mut table.slowest_move) {
        table.row(&what, &figure, &target, Some(is_met));
    }
}

/// Plays the tournament of `cargo bench`. Takes the path of the executable.
pub fn run(parlor: &str) {
    if let [flag, mind, host, port, name] = &std::env::args().skip(1).collect::<Vec<_>>()[..]
        && flag == "--as"
    {
        // The runner ends a program by closing its link.
        return drop(super::entries::play(mind, &format!("{host}:{port}"), name));
    }
    let mut table = Printer { parlor: parlor.into(), ..Printer::default() };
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
