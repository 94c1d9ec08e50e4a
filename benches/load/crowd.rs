//! News for thousands at once: what it costs the host in memory, and a quiet client in waiting.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use crate::client::{Client, Heard};
use crate::report::{self, Timings, Unit};
use crate::server::{PATIENCE, Server};
use crate::swarm::Swarm;

const CROWD: usize = 5000;
const GAP: Duration = Duration::from_millis(2);
const MOST_MEGABYTES: f64 = 100.0;
const LONGEST_WAIT_MILLIS: f64 = 250.0;

pub fn run() {
    start_a_game_of_all();
    end_a_round();
}

fn greeting(number: usize) -> Vec<String> {
    vec!["hi:2".into(), format!("j:player{number}")]
}

fn start_a_game_of_all() {
    report::section("crowd: new:* with 5000 in the lobby, who then all pick, and then all leave");
    let host = Server::host("sense");
    let mut swarm = Swarm::join(&host, CROWD, greeting, |_, _| {});
    let mut quiet = Client::new(host.connect());
    quiet.ask("watch:quiet");
    hear_from_all(&mut swarm, |event| event == "watcher:quiet:1");
    let wait = measure("new:*", &host, &mut quiet, || {
        swarm.send(0, "new:*");
        let mut changes = vec![0; CROWD];
        listen_until_all(&mut swarm, |client, event| {
            changes[client] += usize::from(event.starts_with("user:"));
            changes[client] == CROWD
        });
    });
    judge(wait, &host);
    // These have no target: the quiet client's request stands in line behind 5000 others.
    measure("all pick", &host, &mut quiet, || {
        ask_all(&mut swarm, "p:1");
        hear_from_all(&mut swarm, |event| event.starts_with("turn:"));
    });
    measure("all leave", &host, &mut quiet, || {
        ask_all(&mut swarm, "leave");
        swarm.settle(|_, _| {});
    });
}

fn end_a_round() {
    report::section("crowd: the end of a StahrWars round with 5000 clients who sent hi");
    let host = Server::host("wars --pace free --goal 1");
    let mut swarm = Swarm::join(&host, CROWD, greeting, |_, _| {});
    let mut quiet = Client::new(host.connect());
    quiet.ask("hi:2");
    quiet.ask("j:quiet");
    let mut winner = Client::new(host.connect());
    winner.ask("j:winner");
    let wait = measure("the round's end", &host, &mut quiet, || {
        win(&mut winner);
        // A client's gauges come last of what it is told about the new universe.
        let mut is_in_new_round = vec![false; CROWD];
        listen_until_all(&mut swarm, |client, event| {
            is_in_new_round[client] |= event.starts_with("round:2:");
            is_in_new_round[client] && event.starts_with("gauges:")
        });
    });
    judge(wait, &host);
}

/// Flies ahead in one new ship after another, until a treasure wins the round.
fn win(winner: &mut Client) {
    let started = Instant::now();
    loop {
        assert!(started.elapsed() < PATIENCE, "some treasure lies in the way");
        if winner.ask("m:3").iter().any(|event| event.starts_with("treasure:")) {
            return;
        }
        winner.ask("scuttle");
    }
}

fn ask_all(swarm: &mut Swarm, request: &str) {
    for client in 0..CROWD {
        swarm.send(client, request);
    }
}

fn hear_from_all(swarm: &mut Swarm, is_awaited: impl Fn(&str) -> bool) {
    listen_until_all(swarm, |_, event| is_awaited(event));
}

/// Listens until `is_last` has been true for an event of each client.
fn listen_until_all(swarm: &mut Swarm, mut is_last: impl FnMut(usize, &str) -> bool) {
    let started = Instant::now();
    let mut is_done = vec![false; CROWD];
    let mut left = CROWD;
    while left > 0 {
        assert!(started.elapsed() < PATIENCE, "{left} clients never hear the news");
        swarm.listen(PATIENCE, |client, heard| {
            if let Heard::Event(event) = heard
                && !is_done[client]
                && is_last(client, event)
            {
                is_done[client] = true;
                left -= 1;
            }
        });
    }
}

/// Times the quiet client's round trips for as long as `happening` takes, and returns the longest
/// in milliseconds.
fn measure(label: &str, host: &Server, quiet: &mut Client, happening: impl FnOnce()) -> f64 {
    let is_over = AtomicBool::new(false);
    let started = Instant::now();
    let cpu_before = host.process().cpu_time();
    let timings = thread::scope(|scope| {
        let pinging = scope.spawn(|| {
            let mut timings = Timings::default();
            while !is_over.load(Relaxed) && started.elapsed() < 2 * PATIENCE {
                let sent = Instant::now();
                quiet.ask("ping");
                timings.add(sent.elapsed());
                thread::sleep(GAP);
            }
            timings
        });
        happening();
        is_over.store(true, Relaxed);
        pinging.join().expect("the quiet client is answered")
    });
    let cpu = host.process().cpu_time() - cpu_before;
    let time = started.elapsed();
    report::note(label, format_args!("all have heard in {time:.2?}, for {cpu:.2?} of host CPU"));
    report::note("  the quiet client's round trips", &timings);
    let wait = timings.percentile(100);
    report::note("  its longest", Unit::Millis.show(wait));
    wait
}

fn judge(wait: f64, host: &Server) {
    report::figure("  the quiet client's longest wait", wait, LONGEST_WAIT_MILLIS, Unit::Millis);
    let peak = host.process().peak_kibibytes() * 1024.0 / 1e6;
    report::figure("  the host's peak memory", peak, MOST_MEGABYTES, Unit::Megabytes);
}
