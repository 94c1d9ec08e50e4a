//! Hosts that are stopped, continued, and moved between the background and the foreground.

use std::net::SocketAddr;
use std::time::Duration;

use rustix::process::Signal;

use crate::support::{Client, HOST, Launch, Terminal, key, parlor};

/// A headless host, started from an interactive shell with `ending` after its command.
fn host_in_a_shell(ending: &str) -> (Terminal, SocketAddr) {
    let shell = Launch::new("sh").argument("-i").variable("PS1", "ready>");
    let mut terminal = shell.variable("PARLOR", env!("CARGO_BIN_EXE_parlor")).on_terminal();
    terminal.shows("ready>").press(&format!("\"$PARLOR\" {HOST} --headless {ending}\r"));
    let text = terminal.shows("friends join").text();
    let line = text.lines().find_map(|line| line.split_once("listening on "));
    let address = line.unwrap().1.trim().parse().unwrap();
    (terminal, address)
}

/// The shell prints a job's command as it brings it to the foreground.
fn bring_to_the_foreground(terminal: &mut Terminal) {
    terminal.scribble("\x1b[2J").press("fg\r").shows("--headless");
}

#[test]
fn a_headless_host_goes_on_after_ctrl_z_and_bg() {
    let (mut terminal, address) = host_in_a_shell("");
    terminal.press("/who\r").shows("nobody is here").press(key::CTRL_Z).shows("Stopped");
    terminal.press("bg\r").press("echo $((6 * 7))\r").shows("42");
    let _ann = Client::join(address, "Ann");
    bring_to_the_foreground(terminal.shows("Ann joined"));
    terminal.press("/who\r").shows("1 here").press("/quit\r").shows("ready>");
}

#[test]
fn a_headless_host_that_started_in_the_background_hears_its_console_after_fg() {
    let (mut terminal, _) = host_in_a_shell("&");
    bring_to_the_foreground(terminal.press("echo $((6 * 7))\r").shows("42"));
    terminal.press("/who\r").shows("nobody is here").press("/quit\r").shows("ready>");
}

#[test]
fn a_host_that_was_stopped_has_lost_no_move_and_no_time() {
    const CLOCK: u64 = 5;
    for is_sent_while_stopped in [true, false] {
        let host = parlor(&format!("{HOST} --images shapes.txt --clock {CLOCK}")).headless();
        let mut players = [("Ann", host.seat("Ann")), ("Bob", host.seat("Bob"))];
        players[0].1.ask("new:Ann,Bob");
        for (_, player) in &mut players {
            player.ask("p:1");
        }
        players[0].1.ask("ping");
        if players[0].1.last("turn:") == "Bob" {
            players.reverse();
        }
        let [(name, mover), (opponent, _)] = &mut players;
        let guess = format!("g:{opponent}:1");

        host.signal(Signal::STOP);
        std::thread::sleep(Duration::from_secs(1));
        if is_sent_while_stopped {
            mover.send(&guess);
        }
        std::thread::sleep(Duration::from_secs(CLOCK));
        host.signal(Signal::CONT);
        if !is_sent_while_stopped {
            mover.ask("ping");
            mover.send(&guess);
        }
        while mover.hears("g:") != guess {}
        assert_eq!((mover.all("shot:"), mover.all("won:")), (vec![], vec![name.to_string()]));
    }
}
