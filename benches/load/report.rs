//! Printing figures beside their targets.

use std::fmt::{self, Display};
use std::fs;
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Unit {
    Times,
    Percent,
    Millis,
    Bytes,
    Kibibytes,
    Kilobytes,
    Megabytes,
    Count,
}

impl Unit {
    pub fn show(self, value: f64) -> String {
        match self {
            Self::Times => format!("{value:.2}x"),
            Self::Percent => format!("{value:.1}%"),
            Self::Millis => format!("{value:.2} ms"),
            Self::Bytes => format!("{value:.0} B"),
            Self::Kibibytes => format!("{value:.1} KiB"),
            Self::Kilobytes => format!("{value:.1} kB"),
            Self::Megabytes => format!("{value:.1} MB"),
            Self::Count => format!("{value:.0}"),
        }
    }
}

pub fn hardware() {
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let cpus = read("/proc/cpuinfo");
    let model = cpus.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    let model = model.map_or(std::env::consts::ARCH, |(_, name)| name.trim());
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let kernel = read("/proc/sys/kernel/osrelease");
    let load = read("/proc/loadavg");
    let load = load.split(' ').next().unwrap_or_default();
    println!("{model}, {cores} cores, Linux {}, load average {load}", kernel.trim());
}

pub fn section(title: &str) {
    println!("\n{title}");
}

/// Something that has no target.
pub fn note(label: &str, text: impl Display) {
    println!("  {label:<52}{text}");
}

pub fn figure(label: &str, value: f64, at_most: f64, unit: Unit) {
    let verdict = if value <= at_most { "met" } else { "MISSED" };
    note(
        label,
        format_args!("{:<12}at most {:<12}{verdict}", unit.show(value), unit.show(at_most)),
    );
}

pub fn figure_at_least(label: &str, value: f64, at_least: f64, unit: Unit) {
    let verdict = if value >= at_least { "met" } else { "MISSED" };
    note(
        label,
        format_args!("{:<12}at least {:<11}{verdict}", unit.show(value), unit.show(at_least)),
    );
}

pub fn percent(part: usize, whole: usize) -> String {
    Unit::Percent.show(100.0 * part as f64 / whole as f64)
}

/// Many timings of one thing.
#[derive(Default)]
pub struct Timings(Vec<Duration>);

impl Timings {
    pub fn add(&mut self, time: Duration) {
        self.0.push(time);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// In milliseconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        let rank =
            (self.count() * percent).div_ceil(100).checked_sub(1).expect("something was timed");
        self.0.clone().select_nth_unstable(rank).1.as_secs_f64() * 1e3
    }

    pub fn median(&self) -> f64 {
        self.percentile(50)
    }
}

impl Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "median {:.3} ms, 99% {:.3} ms, of {}",
            self.median(),
            self.percentile(99),
            self.count()
        )
    }
}
