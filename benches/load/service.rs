//! A standing server that has 10,000 people and a million results, with guests by OpenSSH.

use std::path::Path;
use std::process::Command;
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::client::Client;
use crate::guests::{self, BEAT};
use crate::report::{self, Timings, Unit};
use crate::server::{Home, Server};
use crate::ssh::{self, Guest};
use crate::terminal::judge_rest;

const TABLES: usize = 50;
const AT_A_TABLE: usize = 4;
/// As long as a round of StahrWars, whose replay is in memory until it ends.
const PLAY: Duration = Duration::from_secs(360);
const DUELS: usize = 12;

const DOWN: &str = "\x1b[B";
/// A key of Shoddy Sense for each beat, or a dot for none: looking about, attacking, and a rematch.
const THINKING: [&str; 12] =
    ["\x1b[C", ".", DOWN, ".", ".", "\x1b[C", ".", "\r", ".", ".", "r", "."];

/// Every result is a duel between two of the people, and each has played this week.
const PAST: &str = "
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10000)
    INSERT INTO accounts (name, code_hash, address, date) SELECT 'old' || i, randomblob(32), '', 0 FROM n;
    INSERT INTO keys SELECT randomblob(32), id, name FROM accounts;
    INSERT INTO ratings SELECT id, kind, 1000 + random() % 400, 80, 0.06, 100, 50,
        unixepoch('now', 'localtime', '-6 days', 'weekday 1') / 86400, random() % 50, 3, 1
        FROM accounts, (SELECT 'sense' AS kind UNION SELECT 'wars');
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1000000)
    INSERT INTO games SELECT i, lower(hex(randomblob(12))) || '-1', i, 'classic', 'won', 60 FROM n;
    INSERT INTO placings SELECT id, side, 'old', (id * (1 + 6 * side) + side * (id / 10000)) % 10000 + 1, side + 1, 0, 0, 5
        FROM games, (SELECT 0 AS side UNION SELECT 1)";

pub fn run() {
    report::section("server: 10,000 people and a million results");
    if !ssh::is_installed() {
        return report::note("skipped", "it needs ssh to run");
    }
    let data = Home::new();
    drop(Server::standing(data.path()));
    let database = rusqlite::Connection::open(data.path().join("parlor.db"));
    database.and_then(|it| it.execute_batch(PAST)).expect("the past can be made up");

    let started = Instant::now();
    let server = Server::standing(data.path());
    report::figure(
        "from the command to listening",
        started.elapsed().as_secs_f64() * 1e3,
        1000.0,
        Unit::Millis,
    );
    judge_rest("nobody there", server.process());
    let empty = server.process().resident_kibibytes();
    let mut guests: Vec<_> =
        (0..TABLES * AT_A_TABLE).map(|number| arrive(&server, number, data.path())).collect();
    judge_rest("200 guests at the menu", server.process());
    open_standings(&mut guests[0]);
    record_results(&server, &mut guests[0]);
    play(&server, guests, empty);
}

/// With a key of their own, and from one of several addresses.
fn arrive(server: &Server, number: usize, folder: &Path) -> Guest {
    let key = folder.join(format!("key{number}"));
    let made =
        Command::new("ssh-keygen").args(["-q", "-t", "ed25519", "-N", "", "-f"]).arg(&key).status();
    assert!(made.is_ok_and(|status| status.success()), "ssh-keygen makes a key");
    let address = format!("127.0.0.{}", 1 + number / 20);
    let options = ["-o", "PubkeyAuthentication=yes", "-b", &address, "-i", &key.to_string_lossy()];
    Guest::arrive_with(server, &format!("guest{number}"), &options, "is yours now")
}

fn open_standings(guest: &mut Guest) {
    let mut timings = Timings::default();
    guest.press(&DOWN.repeat(5));
    for _ in 0..10 {
        guest.wait_for("► Standings");
        sleep(BEAT);
        let pressed = Instant::now();
        guest.press("\r");
        timings.add(guest.wait_for("Rating") - pressed);
        guest.press("\x1b");
    }
    guest.wait_for("► Standings");
    guest.press("\t\t");
    report::figure(
        "from the key to the standings, slowest of 10",
        timings.percentile(100),
        50.0,
        Unit::Millis,
    );
}

/// A script pings the server while a guest loses one rated game after another.
fn record_results(server: &Server, guest: &mut Guest) {
    let mut script = Client::new(server.connect());
    let mut timings = Timings::default();
    guest.press(&format!("{DOWN}\r"));
    guest.wait_for("Play now");
    guest.press(" ");
    thread::scope(|scope| {
        let losing = scope.spawn(|| {
            for _ in 0..DUELS {
                guest.wait_for("pick a picture");
                sleep(BEAT);
                guest.press("\r");
                guest.wait_for("Your turn");
                guest.press("\x1b");
                guest.click("Resign");
                guest.wait_for("Game over");
                guest.click("Rematch");
            }
        });
        while !losing.is_finished() {
            let sent = Instant::now();
            script.ask("ping");
            timings.add(sent.elapsed());
            sleep(Duration::from_millis(1));
        }
    });
    report::note(&format!("a script's pings during {DUELS} results"), &timings);
    report::figure("  the slowest", timings.percentile(100), 5.0, Unit::Millis);
    guest.wait_for("pick a picture");
    guest.press("\x1b");
    guest.click("Leave for the main menu");
    guest.wait_for("1 table");
}

fn play(server: &Server, mut guests: Vec<Guest>, empty_kibibytes: f64) {
    for (number, table) in guests.chunks_mut(AT_A_TABLE).enumerate() {
        let is_wars = number >= TABLES / 2;
        let (runner, others) = table.split_first_mut().expect("a table has guests");
        runner.press(&format!("{}\r", DOWN.repeat(1 + usize::from(is_wars))));
        runner.click("Open a table");
        runner.wait_for(if is_wars { "Phasors" } else { "Lobby" });
        for other in others {
            other.wait_for(&format!("{} tables", number + 2));
            // From the first row, Up leads to the last table.
            other.press("\x1b[A\r");
            other.click("► Play");
            other.wait_for(if is_wars { "Phasors" } else { "Lobby" });
        }
        if !is_wars {
            runner.click("Start with 4");
        }
    }
    let mut guests: Vec<_> = guests.into_iter().map(Guest::unwatched).collect();
    let (thinkers, pilots) = guests.split_at_mut(TABLES / 2 * AT_A_TABLE);
    let process = server.process();
    let (started, cpu_time) = (Instant::now(), process.cpu_time());
    thread::scope(|scope| {
        scope.spawn(|| guests::press_in_turn(thinkers, &THINKING, PLAY, 0));
        guests::fly(pilots, PLAY, 0);
    });
    let share = 100.0 * (process.cpu_time() - cpu_time).div_duration_f64(started.elapsed());
    report::figure("200 guests at 50 tables: share of a core", share, 50.0, Unit::Percent);
    let each = (process.peak_kibibytes() - empty_kibibytes) * 1.024 / guests.len() as f64;
    report::figure("  peak memory a guest", each, 1000.0, Unit::Kilobytes);
}
