//! Guests by SSH, whose screens the host draws: a crowd in flight, and a lobby at rest.

use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::report::{self, Timings, Unit};
use crate::server::Server;
use crate::ssh::{self, Guest};
use crate::terminal::judge_rest;

const GUESTS: usize = 100;
/// These come on top. They stay where they are and fire, since a shot's effect is easy to time.
const GUNNERS: usize = 20;
/// A gunner's 50 shots last this long.
const FLIGHT: Duration = Duration::from_secs(15);

const RACE: &str = "wars --pace live --goal 0 --countdown 0";

pub const BEAT: Duration = Duration::from_millis(200);
/// A key for each beat, or a dot for none: hunting, firing, flying by hand, and refuelling.
const FLYING: &str = "x..f.fx.g.fx...fddddwwwwffx..g.fr.......";
/// Longer than a phasor keeps a ship busy.
const RELOAD: Duration = Duration::from_millis(300);
/// A destroyed ship does not fire. Such keys are counted, so that they cannot hide slow ones.
const LONGEST_SHOT: Duration = Duration::from_secs(1);

pub fn run() {
    report::section("guests: OpenSSH clients at 80x24");
    if !ssh::is_installed() {
        return report::note("skipped", "it needs ssh to run");
    }
    fly_crowd();

    let host = Server::host("sense");
    let _guests = arrive(&host, "guest", GUESTS, "I am ready");
    judge_rest(&format!("a lobby of {GUESTS} guests"), host.process());
}

fn arrive(host: &Server, name: &str, count: usize, phrase: &str) -> Vec<Guest> {
    let guest = |number| Guest::arrive(host, &format!("{name}{number}"), phrase).unwatched();
    (0..count).map(guest).collect()
}

pub fn fly(guests: &mut [Guest], time: Duration, first_beat: usize) {
    let keys: Vec<_> = FLYING.split_inclusive(|_| true).collect();
    press_in_turn(guests, &keys, time, first_beat);
}

/// Each guest is at another point of the keys, and their presses are spread over the beat.
pub fn press_in_turn(guests: &mut [Guest], keys: &[&str], time: Duration, first_beat: usize) {
    let started = Instant::now();
    let gap = BEAT / guests.len() as u32;
    for turn in 0..time.div_duration_f64(gap).round() as usize {
        let (beat, guest) = (first_beat + turn / guests.len(), turn % guests.len());
        let key = keys[(beat + guest) % keys.len()];
        if key != "." {
            sleep((started + gap * turn as u32).saturating_duration_since(Instant::now()));
            guests[guest].press(key);
        }
    }
    sleep(time.saturating_sub(started.elapsed()));
}

fn fly_crowd() {
    let host = Server::host(RACE);
    let process = host.process();
    let empty = process.resident_kibibytes();
    let mut guests = arrive(&host, "guest", GUESTS, "Phasors");
    let share_since = |started: Instant, cpu_time: Duration| {
        100.0 * (process.cpu_time() - cpu_time).div_duration_f64(started.elapsed())
    };
    let (started, cpu_time) = (Instant::now(), process.cpu_time());
    fly(&mut guests, FLIGHT, 0);
    let label = format!("{GUESTS} flying: share of a core");
    report::figure(&label, share_since(started, cpu_time), 50.0, Unit::Percent);

    let gunners =
        (0..GUNNERS).map(|number| Guest::arrive(&host, &format!("gun{number}"), "Phasors"));
    let mut gunners: Vec<_> = gunners.collect();

    let received: Vec<_> = guests.iter().map(Guest::kilobytes_received).collect();
    let (started, cpu_time) = (Instant::now(), process.cpu_time());
    let shots: Vec<_> = thread::scope(|scope| {
        let firing = (0..).zip(&mut gunners).map(|(number, gunner)| {
            scope.spawn(move || fire(gunner, started + RELOAD * number / GUNNERS as u32))
        });
        let firing: Vec<_> = firing.collect();
        fly(&mut guests, FLIGHT, 0);
        firing.into_iter().flat_map(|gunner| gunner.join().expect("a gunner fires")).collect()
    });
    let seconds = started.elapsed().as_secs_f64();
    let label = format!("{GUESTS} flying and {GUNNERS} firing: share of a core");
    report::note(&label, Unit::Percent.show(share_since(started, cpu_time)));
    let each = (process.peak_kibibytes() - empty) * 1.024 / (GUESTS + GUNNERS) as f64;
    report::figure("  peak memory a guest", each, 1000.0, Unit::Kilobytes);

    let rates = guests.iter().zip(received).map(|(it, before)| it.kilobytes_received() - before);
    let rates: Vec<_> = rates.map(|kilobytes| kilobytes / seconds).collect();
    report::note("  a flying guest's traffic a second, mean", Unit::Kilobytes.show(mean(&rates)));
    report::figure("  the busiest guest's", most(&rates), 150.0, Unit::Kilobytes);

    let mut timings = Timings::default();
    for &time in shots.iter().flatten() {
        timings.add(time);
    }
    report::note("  key to drawn", &timings);
    report::note("  keys that fired nothing within a second", shots.len() - timings.count());
    report::figure("  99th percentile", timings.percentile(99), 5.0, Unit::Millis);
}

/// The time from each key to the gauge that counts its shot, which only the host's answer moves.
fn fire(gunner: &mut Guest, start: Instant) -> Vec<Option<Duration>> {
    let gauge = |gunner: &Guest, label| -> Option<u32> {
        gunner.text().split_once(label)?.1.split_whitespace().nth(1)?.parse().ok()
    };
    let mut shots = Vec::new();
    let mut next = start;
    while next < start + FLIGHT - RELOAD {
        while gunner.watch(next).is_some() {}
        if let (Some(1..), Some(left @ 1..)) = (gauge(gunner, "Life"), gauge(gunner, "Phasors")) {
            let pressed = Instant::now();
            gunner.press("f");
            let mut drawn = gunner.watch(pressed + LONGEST_SHOT);
            while drawn.is_some() && gauge(gunner, "Phasors") != Some(left - 1) {
                drawn = gunner.watch(pressed + LONGEST_SHOT);
            }
            shots.push(drawn.map(|drawn| drawn - pressed));
        }
        next = Instant::now() + RELOAD;
    }
    shots
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn most(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}
