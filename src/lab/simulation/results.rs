//! A tournament whose disks fill and whose host is killed, at random: each result counts once.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Storm;
use crate::base::{Csv, Pace, seconds, text};
use crate::games::{Setup, TournamentFiles};
use crate::system::SystemEvent;
use crate::tests::setups;
use crate::wars::options::{GOAL, ROUNDS, TIME};

const ROUNDS_PLAYED: usize = 6;
const FILES: [&str; 3] = ["save", "results", "recording"];

/// What the simulation has been through, which shows that it has tried something.
#[derive(Debug, Default)]
struct Mishaps {
    kills: usize,
    /// Restarts at which the results file had a round that the save lacked.
    saves_behind: usize,
    results_behind: usize,
}

fn setup() -> Setup {
    let files = TournamentFiles { results: Some("results".into()), ..Default::default() };
    let race = setups::wars("", Pace::Live).with(&GOAL, 0).with(&TIME, 12);
    Setup { files, ..setups::recorded(race.with(&ROUNDS, ROUNDS_PLAYED as u32)) }
}

impl Storm {
    fn result_rows(&self) -> Vec<Vec<String>> {
        let file = self.world.disk.get("results").unwrap();
        let text = text::decode(crate::base::journal::without_torn_end(&file));
        Csv::parse(&text).unwrap().rows.into_iter().skip(1).map(|row| row.cells).collect()
    }

    /// Fills or frees a disk, or stops the host now or in the middle of a write to come.
    fn cause_mishap(&mut self) {
        let host = self.host.pid;
        match self.rng.below(8) {
            0 => self.world.kill(host),
            1 => self.world.tell(host, [SystemEvent::Console("/quit".into())]),
            2 | 3 => self.world.processes[host].system.fuse.light(self.rng.below(40)),
            _ => self.world.disk.set_full(self.rng.choose(&FILES).unwrap(), self.rng.below(2) == 0),
        }
    }

    fn has_ended_well(&self) -> bool {
        self.world.processes[self.host.pid].outcome == Some(Ok(()))
            && !self.world.processes[self.host.pid].system.fuse.has_blown()
            && self.world.log(self.host.pid).contains("final standings")
    }
}

fn simulate(seeds: Range<u64>) -> Mishaps {
    let mut mishaps = Mishaps::default();
    for seed in seeds {
        let mut storm = Storm::new(setup(), usize::MAX, seed);
        // Every whole result that the file has ever held, by its round.
        let mut seen = BTreeMap::new();
        while !storm.has_ended_well() {
            let until = storm.world.now + seconds(1 + storm.rng.below(12) as u64);
            storm.world.wait(until - storm.world.now);
            for rows in storm.result_rows().chunk_by(|one, other| one[0] == other[0]) {
                if rows.len() >= storm.players.len() {
                    let first = seen.entry(rows[0][0].clone()).or_insert_with(|| rows.to_vec());
                    assert_eq!(first, rows, "seed {seed}");
                }
            }
            if storm.world.is_running(storm.host.pid) {
                storm.cause_mishap();
                // Nobody would be left to play the last round again, so one file has to take it.
                if storm.host.get().server.table().host.games_played() as usize + 2 >= ROUNDS_PLAYED
                {
                    storm.world.disk.set_full("save", false);
                }
            } else if !storm.has_ended_well() {
                mishaps.kills += 1;
                let owed = storm.world.log(storm.host.pid).contains("results are not in");
                mishaps.results_behind += usize::from(owed);
                // A host refuses to start while it cannot write what it owes.
                storm.world.disk.set_full("results", false);
                storm.restart_host();
                let log = storm.world.log(storm.host.pid);
                mishaps.saves_behind += usize::from(log.contains("the save lacked"));
            }
            assert!(
                storm.world.now.seconds_from(Default::default()) < 3600,
                "seed {seed} never ends"
            );
        }
        check_results(&storm);
    }
    mishaps
}

/// The file has each player once in each round, and the final table is its sum.
fn check_results(storm: &Storm) {
    let (rows, seed) = (storm.result_rows(), storm.seed);
    let rounds: Vec<_> = rows.iter().map(|row| row[0].parse::<usize>().unwrap()).collect();
    let expected = (1..=ROUNDS_PLAYED).flat_map(|round| vec![round; storm.players.len()]);
    assert_eq!(rounds, expected.collect::<Vec<_>>(), "seed {seed}");
    let host = storm.host.get();
    let host = &host.server.table().host;
    assert_eq!(host.games_played() as usize, ROUNDS_PLAYED, "seed {seed}");
    for total in host.scoreboard().rows() {
        let own = || rows.iter().filter(|row| row[2] == total.total.name.as_str());
        let sum = |column: usize| own().map(|row| row[column].parse::<u32>().unwrap()).sum::<u32>();
        assert_eq!(own().count(), ROUNDS_PLAYED, "seed {seed}");
        let shown = [total.score, total.kills, total.deaths, total.total.points, total.total.wins];
        assert_eq!([3, 4, 5, 6, 7].map(sum), shown, "seed {seed}");
    }
}

#[test]
fn full_disks_and_kills_lose_no_result_and_count_none_twice() {
    let mishaps = simulate(0..20);
    assert!(mishaps.kills > 40, "{mishaps:?}");
    assert!(mishaps.saves_behind > 2 && mishaps.results_behind > 2, "{mishaps:?}");
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_tournaments_on_failing_disks() {
    println!("{:?}", simulate(20..1020));
}
