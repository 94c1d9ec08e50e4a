//! What a person at the keyboard feels: starting, keys, memory, and rest.

use std::thread::sleep;
use std::time::Duration;

use crate::process::Process;
use crate::pty::Pty;
use crate::report::{self, Timings, Unit};
use crate::server::Server;

const STARTS: usize = 11;
const PRESSES: usize = 100;
/// For flashes and messages to fade, and a guest's link to be checked, before rest is expected.
const SETTLING: Duration = Duration::from_secs(3);
/// At pace `live`, hoards come and go for 40 seconds after the last order, and each has its news.
const LAST_HOARD: Duration = Duration::from_secs(55);
const REST: Duration = Duration::from_secs(3);
/// A curtain ignores keys at first.
const CURTAIN: Duration = Duration::from_millis(400);

const ENTER: &str = "\r";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";

struct Hotseat {
    name: &'static str,
    arguments: &'static str,
    /// Gets from the first frame into play.
    begin: fn(&mut Pty),
    /// Pressed by turns. Each changes the screen and uses nothing up.
    keys: [&'static str; 4],
    /// How long the game goes on by itself after the last key.
    plays_on: Duration,
}

const GAMES: [Hotseat; 3] = [
    Hotseat {
        name: "sense",
        arguments: "sense --players Ann,Bob --seed 1",
        begin: pick_pictures,
        keys: [RIGHT, DOWN, LEFT, UP],
        plays_on: Duration::ZERO,
    },
    Hotseat {
        name: "wars",
        arguments: "wars --players Ann,Bob --seed 1",
        begin: |_| {},
        keys: ["w", "a", "s", "d"],
        plays_on: Duration::ZERO,
    },
    Hotseat {
        name: "wars, split screen",
        arguments: "wars --players Ann,Bob --pace live --countdown 0 --seed 1",
        begin: |_| {},
        keys: ["w", "a", "s", "d"],
        plays_on: LAST_HOARD,
    },
];

/// Enter lifts each curtain, and picks the first picture.
fn pick_pictures(pty: &mut Pty) {
    let is_in_play = (0..8).any(|_| {
        sleep(CURTAIN);
        pty.press(ENTER);
        pty.text().contains("Your turn")
    });
    assert!(is_in_play, "the game never begins:\n{}", pty.text());
}

pub fn run() {
    report::section("terminal: hotseat games on a pseudo-terminal of 200x60");
    GAMES.iter().for_each(measure);
    for game in ["sense", "wars"] {
        let host = Server::host(&format!("{game} --bots 5"));
        judge_rest(&format!("{game}, headless with 5 bots"), host.process());
    }
}

fn measure(&Hotseat { name, arguments, begin, keys, plays_on }: &Hotseat) {
    let mut starts = Timings::default();
    let mut presses = Timings::default();
    for _ in 0..STARTS {
        starts.add(Pty::start(arguments).first_frame());
    }
    report::figure(
        &format!("{name}: first frame, median of {STARTS}"),
        starts.median(),
        20.0,
        Unit::Millis,
    );

    let mut pty = Pty::start(arguments);
    pty.first_frame();
    begin(&mut pty);
    for key in keys.iter().cycle().take(PRESSES) {
        presses.add(pty.press(key));
    }
    report::note(&format!("{name}: key to drawn"), &presses);
    report::figure("  median", presses.median(), 2.0, Unit::Millis);

    let megabytes = pty.process().resident_kibibytes() * 1024.0 / 1e6;
    report::figure(&format!("{name}: resident memory"), megabytes, 8.0, Unit::Megabytes);
    sleep(plays_on);
    judge_rest(name, pty.process());
}

pub fn judge_rest(name: &str, process: Process) {
    sleep(SETTLING);
    let before = process.wake_ups();
    sleep(REST);
    let label = format!("{name}: wake-ups in {} s idle", REST.as_secs());
    report::figure(&label, (process.wake_ups() - before) as f64, 0.0, Unit::Count);
}
