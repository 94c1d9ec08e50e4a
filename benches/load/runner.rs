//! The match runner: its speed, what a request costs it, its memory and its verdicts.

use std::io::{BufRead, BufReader, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crate::process::Process;
use crate::report::{self, Unit};
use crate::server::{Home, PARLOR, Server};

/// Makes the benchmark's own executable an entry.
pub const FLAG: &str = "--entry";
const ROUND_SECONDS: u32 = 360;
const SHIP: &str = "ship=python3 ship.py";

fn parlor(flags: &str, entries: &[&str], home: &Home) -> Command {
    let mut command = Command::new(PARLOR);
    command.args(flags.split(' ')).args(entries.iter().flat_map(|entry| ["--enter", entry]));
    command.current_dir(home.path()).env("HOME", home.path());
    command
}

fn output(mut command: Command) -> String {
    let output = command.output().expect("parlor starts");
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success() && !printed.contains(" In game "), "{output:?}");
    printed
}

/// Game time over real time.
fn speed(entries: &[&str], games: u32, jobs: u32, home: &Home) -> f64 {
    let bots = 4 - entries.len();
    let flags = format!(
        "wars --seed 1 --goal 0 --time {ROUND_SECONDS} --bots {bots} --games {games} --jobs {jobs}"
    );
    let started = Instant::now();
    output(parlor(&flags, entries, home));
    f64::from(games * ROUND_SECONDS) / started.elapsed().as_secs_f64()
}

pub fn run() {
    report::section("runner: races of four at pace live, six minutes each");
    let home = Home::new();
    for (game, file) in [("wars", "ship.py"), ("sense", "sense.py")] {
        let starter = output(parlor(&format!("{game} --starter python"), &[], &home));
        fs::write(home.path().join(file), starter).expect("the starter is written");
    }
    let [one, two] = [1, 2].map(|jobs| speed(&[SHIP], 20, jobs, &home));
    report::figure_at_least(
        "the Python starter and three bots, against real time",
        one,
        100.0,
        Unit::Times,
    );
    report::figure_at_least("  two jobs against one", two / one, 1.7, Unit::Times);
    let [one, two] = [1, 2].map(|jobs| speed(&[], 60, jobs, &home));
    report::figure_at_least("four bots, against real time", one, 1500.0, Unit::Times);
    report::figure_at_least("  two jobs against one", two / one, 1.7, Unit::Times);
    measure_requests(&home);

    let [few, many] = [1000, 20_000].map(|games| peak_kibibytes(games, &home));
    report::note(
        "peak memory for 1,000 games; for 20,000",
        format_args!("{few:.0} KiB; {many:.0} KiB"),
    );
    let copies = ["a=python3 -S sense.py", "b=python3 -S sense.py"];
    let is_called_different = |seed: &u32| {
        output(parlor(&format!("sense --games 20 --seed {seed}"), &copies, &home))
            .contains("is better")
    };
    let wrong = (1..=100).filter(is_called_different).count();
    report::figure(
        "of 100 runs, those that call two copies different",
        wrong as f64,
        10.0,
        Unit::Count,
    );
}

fn peak_kibibytes(games: u32, home: &Home) -> f64 {
    let flags =
        format!("sense --bots 2 --skill easy --jobs 1 --games {games} --results {games}.csv");
    let mut child = parlor(&flags, &[], home).stdout(Stdio::null()).spawn().expect("parlor starts");
    let mut peak = 0.0;
    while child.try_wait().expect("it can be waited for").is_none() {
        peak = Process(child.id()).peak_so_far().unwrap_or(peak);
        thread::sleep(Duration::from_millis(10));
    }
    peak
}

/// The two take turns, since a machine's speed drifts.
fn measure_requests(home: &Home) {
    let own = env::current_exe().expect("the benchmark can find itself");
    let (entry, echo) = (format!("asker='{}' {FLAG}", own.display()), Server::echo());
    let mut costs = [0.0; 2];
    for _ in 0..5 {
        let printed =
            output(parlor("wars --only 1 --bots 1 --skill easy --time 100", &[&entry], home));
        costs[0] +=
            printed.lines().last().and_then(|it| it.trim().parse::<f64>().ok()).expect("its cost");
        costs[1] += cost_of_a_request(&echo.connect(), echo.process());
    }
    let [runner, echo] = costs.map(|sum| sum / 5.0);
    report::note("CPU time for a request", format_args!("{runner:.2} us, echo {echo:.2} us"));
    report::figure("  against the echo", runner / echo, 1.5, Unit::Times);
}

fn ask(request: &str, lines: &mut BufReader<&TcpStream>) -> bool {
    lines.get_mut().write_all(request.as_bytes()).expect("the request is sent");
    lines.lines().map_while(Result::ok).any(|line| line == request.trim_end())
}

/// In microseconds, with one request at a time.
fn cost_of_a_request(link: &TcpStream, server: Process) -> f64 {
    const REQUESTS: usize = 40_000;
    let (mut lines, before) = (BufReader::new(link), server.cpu_time());
    for request in ["r:n\n", "me:v\n", "r:e\n", "me:l\n", "wait:1\n"].iter().cycle().take(REQUESTS)
    {
        assert!(ask(request, &mut lines), "no echo of {request}");
    }
    (server.cpu_time() - before).as_secs_f64() * 1e6 / REQUESTS as f64
}

/// Prints what a request costs the runner that has started it.
pub fn ask_as_entry(port: &str, name: &str) {
    let port = port.parse().expect("a port");
    let link = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).expect("the runner listens");
    ask(&format!("j:{name}\n"), &mut BufReader::new(&link));
    println!("{}", cost_of_a_request(&link, Process::parent()));
    while ask("wait:60000\n", &mut BufReader::new(&link)) {}
}
