//! How much a slow link costs a script at each pace.

use std::time::Duration;

use super::figures::{Printer, Target, mean};
use super::round::Round;
use crate::base::{Pace, millis};
use crate::host::Options;
use crate::host::options::PACE;
use crate::lab::pilots::script::Looks;
use crate::wars::options::{GOAL, TIME, WAIT};

const ROUNDS: usize = 200;
const SCRIPTS: usize = 4;
/// What every script takes over a request, however near its host is.
const THINKING: Duration = millis(1);

/// The score of a script with a delay, among copies that have none. Its seat moves on each round.
fn score(pace: Pace, looks: Looks, delay: Duration, number: usize, table: &mut Printer) -> f64 {
    let options = Options::default().with(&PACE, pace).with(&WAIT, SCRIPTS as u32);
    let options = match pace {
        Pace::Live => options.with(&GOAL, 0).with(&TIME, 300),
        Pace::Turns | Pace::Free => options.with(&GOAL, 1000),
    };
    let mut round = Round::new(&options, number);
    let seat = number % SCRIPTS;
    let delays = (0..SCRIPTS).map(|it| if it == seat { THINKING + delay } else { THINKING });
    let names: Vec<_> = delays.map(|delay| round.add_script(looks, delay)).collect();
    round.finish(table).standing(&names[seat]).score.into()
}

pub fn measure(table: &mut Printer) {
    let rounds = table.begin("StahrWars, four copies of a script", ROUNDS);
    let fair = Target::Between(-10.0, 10.0);
    let cases = [
        ("turns", Pace::Turns, Looks::OneByOne, fair),
        ("live, looks in one packet", Pace::Live, Looks::InOnePacket, fair),
        ("live, looks one by one", Pace::Live, Looks::OneByOne, Target::None),
        ("free", Pace::Free, Looks::OneByOne, Target::None),
    ];
    for (what, pace, looks, target) in cases {
        if !table.wants(what) {
            continue;
        }
        let [prompt, _, late] = [0, 5, 20].map(|delay| {
            let score = mean((0..rounds).map(|it| score(pace, looks, millis(delay), it, table)));
            table.number(&format!("{what}: mean score with {delay} ms"), score, Target::None);
            score
        });
        table.share(&format!("{what}: what 20 ms changes"), late / prompt - 1.0, target);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_link_costs_a_classic_script_little_at_turns_and_much_at_free() {
        let scores = |pace| {
            [0, 20].map(millis).map(|delay| {
                let table = &mut Printer::default();
                mean((0..SCRIPTS).map(|it| score(pace, Looks::OneByOne, delay, it, table)))
            })
        };
        let ([prompt, late], [fast, slow]) = (scores(Pace::Turns), scores(Pace::Free));
        // So few rounds can tell only a large effect from chance.
        assert!(late > prompt / 2.0, "{prompt} and {late}");
        assert!(slow < fast / 2.0, "{fast} and {slow}");
    }
}
