//! Measures the real executable on loopback, beside a bare echo server under the same load.
//!
//! `cargo bench --bench load [-- SECTION...]` prints each figure beside its target. Nothing here
//! uses the library: it knows parlor only as a client or a terminal does.

mod chart;
mod classic;
mod client;
mod crowd;
mod echo;
mod fight;
mod flood;
mod guests;
mod live;
mod pilot;
mod process;
mod pty;
mod report;
mod runner;
mod sense;
mod server;
mod service;
mod soak;
mod ssh;
mod swarm;
mod terminal;

use std::process::ExitCode;
use std::time::Duration;

const SECTIONS: [(&str, fn()); 10] = [
    ("classic", classic::run),
    ("live", live::run),
    ("sense", sense::run),
    ("terminal", terminal::run),
    ("fight", fight::run),
    ("flood", flood::run),
    ("crowd", crowd::run),
    ("guests", guests::run),
    ("server", service::run),
    ("runner", runner::run),
];

const USAGE: &str = "use: cargo bench --bench load -- [classic] [live] [sense] [terminal] [fight] [flood] \
                     [crowd] [guests] [server] [runner] | soak [SECONDS]";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> =
        arguments.iter().map(String::as_str).filter(|&word| word != "--bench").collect();
    let is_section = |word: &&str| SECTIONS.iter().any(|(name, _)| name == word);
    match words[..] {
        [echo::FLAG] => echo::serve(),
        [runner::FLAG, _, port, name] => runner::ask_as_entry(port, name),
        // `cargo test --all-targets` runs benchmarks too, unoptimised and without `--bench`.
        _ if words.len() == arguments.len() => {
            println!("The load benchmark runs only under cargo bench.")
        }
        _ if !cfg!(target_os = "linux") => {
            println!("The load benchmark reads /proc, so it runs only on Linux.")
        }
        ["soak"] => measure([|| soak::run(soak::USUAL_TIME)]),
        ["soak", seconds] if seconds.parse::<u32>().is_ok() => {
            measure(seconds.parse().map(|seconds| move || soak::run(Duration::from_secs(seconds))))
        }
        _ if words.iter().all(is_section) => measure(
            SECTIONS
                .iter()
                .filter(|(name, _)| words.is_empty() || words.contains(name))
                .map(|(_, run)| run),
        ),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn measure(sections: impl IntoIterator<Item = impl Fn()>) {
    process::raise_descriptor_limit();
    report::hardware();
    for run in sections {
        run();
    }
}
