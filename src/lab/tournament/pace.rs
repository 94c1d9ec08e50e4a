//! How much a slow link costs a script at each pace.

use std::time::Duration;

use super::round::Round;
use super::{Table, Target, mean};
use crate::base::choices::Pace;
use crate::base::time::millis;
use crate::host::options::{Options, PACE};
use crate::wars::options::{GOAL, TIME, WAIT};

const ROUNDS: usize = 200;
const SCRIPTS: usize = 4;
/// What every script takes over a request, however near its host is.
const THINKING: Duration = millis(1);

/// The score of a script with a delay, among copies that have none. Its seat moves on each round.
fn score(pace: Pace, delay: Duration, number: usize, table: &mut Table) -> f64 {
    // Nothing waits at the other paces, so scripts fly as far in far less time.
    let time = if pace == Pace::Live { 120 } else { 5 };
    let options = Options::default().with(&PACE, pace).with(&GOAL, 0).with(&TIME, time);
    let mut round = Round::new(&options.with(&WAIT, SCRIPTS as u32), number);
    let seat = number % SCRIPTS;
    let delays = (0..SCRIPTS).map(|it| if it == seat { THINKING + delay } else { THINKING });
    let names: Vec<_> = delays.map(|delay| round.add_script(delay)).collect();
    round.finish(table).standing(&names[seat]).score.into()
}

pub fn measure(table: &mut Table) {
    let rounds = table.begin("StahrWars, timed rounds of four copies of a script", ROUNDS);
    for &pace in Pace::ALL {
        if !table.wants(pace.word()) {
            continue;
        }
        let [prompt, _, late] = [0, 5, 20].map(|delay| {
            let scores = (0..rounds).map(|number| score(pace, millis(delay), number, table));
            let score = mean(scores);
            table.number(&format!("{pace}: mean score with {delay} ms"), score, Target::None);
            score
        });
        let target = if pace == Pace::Live { Target::Between(-10.0, 10.0) } else { Target::None };
        table.share(&format!("{pace}: what 20 ms changes"), late / prompt - 1.0, target);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_classic_script_collects_treasure_at_every_pace() {
        for &pace in Pace::ALL {
            assert!(score(pace, millis(20), 0, &mut Table::default()) > 0.0, "{pace}");
        }
    }
}
