//! Whole games, beside a player who has parlor.

use rustix::process::Signal;

use super::{Computer, LOBBY, ends_with};
use crate::support::sense::{self, Player, attack};
use crate::support::{HOST, key, parlor};

#[test]
#[ignore = "needs ssh"]
fn a_guest_wins_shoddy_sense_against_a_host_and_a_joiner() {
    let computer = Computer::with_no_key();
    let mut host = parlor(&format!("sense {HOST} --images shapes.txt")).on_terminal();
    let address = host.address();
    host.shows(&format!("ssh -p {} NAME@127.0.0.1", address.port()));
    let joiner = parlor(&format!("--join {address} --name Cy")).on_terminal();
    let guest = computer.ssh(address, "Bob");
    let mut players = [("Ann", "roof", host), ("Bob", "floor", guest), ("Cy", "door", joiner)]
        .map(|(name, shape, terminal)| Player { name, shape, terminal });
    let mut mover = sense::begin(&mut players);
    while mover != 1 {
        let others = players.each_ref().map(|player| format!("{}'s turn", player.name));
        let terminal = &mut players[mover].terminal;
        // Each attacks in a column of their own, since no square can be attacked twice.
        mover = attack(terminal.shows("Your turn").press(&key::RIGHT.repeat(mover)))
            .shows_one_of(&others);
    }
    sense::win(&mut players, 1);
    let guest = &mut players[1].terminal;
    guest.assert_modes(true);
    ends_with(guest.press(key::CTRL_C), 0, "You won your last game.");
}

#[test]
#[ignore = "needs ssh"]
fn a_guest_wins_a_round_of_stahrwars_beside_a_joiner_and_a_spectator() {
    let computer = Computer::with_key("ed25519");
    let host = parlor(&format!("wars {HOST} --goal 10 --countdown 0 --seed 1")).headless();
    let mut joiner = host.joiner("--name Cy");
    joiner.gauges("Life", 100);
    let mut guest = computer.ssh(host.address, "Bob");
    guest.gauges("Torpedo", 10);
    let mut spectator = computer.ssh(host.address, "watch");
    spectator.shows("Bob");
    guest.press("g").gauges("Torpedo", 9).tap_until("c", &["Bob wins!", "Round 2"]);
    host.logs("Bob won");
    for terminal in [&mut guest, &mut joiner, &mut spectator] {
        // The banner may have come and gone while this test was kept waiting.
        terminal.shows_one_of(&["Bob wins!", "Round 2"]);
    }
    guest.press(key::ESC).shows("Settings for this visit").click("Leave");
    ends_with(&mut guest, 0, "You won your last game.");
}

#[test]
#[ignore = "needs ssh"]
fn a_guest_has_the_mouse_pastes_and_a_larger_terminal() {
    let computer = Computer::with_no_key();
    let host = parlor(HOST).headless();
    let mut script = host.seat("Cy");
    let mut guest = computer.ssh(host.address, "Bob");
    guest.shows(LOBBY).resize(60, 20).shows("60×20").resize(140, 40);
    guest.until("the bottom row to move", |it| {
        it.text().lines().nth(39)?.contains("t talk").then_some(())
    });
    guest.click("t talk").shows("Enter send").paste("grüß euch").press(key::ENTER);
    assert_eq!(script.hears("chat:Bob"), "chat:Bob:grüß euch");
}

#[test]
#[ignore = "needs ssh"]
fn a_guests_ctrl_z_stops_nothing_and_the_hosts_leaving_restores_their_terminal() {
    let computer = Computer::with_no_key();
    let mut host = parlor(HOST).on_terminal();
    let mut guest = computer.ssh(host.address(), "Bob");
    guest.shows(LOBBY).press(key::CTRL_Z).press("tstill here\r");
    host.shows("still here").press(key::CTRL_C).click("Quit (Ctrl-C again)");
    assert_eq!(host.exit_code(), 0);
    ends_with(&mut guest, 0, "The host has ended the evening.");
}

#[test]
#[ignore = "needs ssh"]
fn every_signal_that_stops_a_headless_host_restores_a_guests_terminal() {
    let computer = Computer::with_no_key();
    for signal in [Signal::HUP, Signal::QUIT, Signal::TERM, Signal::INT, Signal::USR1, Signal::XCPU]
    {
        let mut host = parlor(HOST).headless();
        let mut guest = computer.ssh(host.address, "Bob");
        guest.shows(LOBBY);
        host.signal(signal);
        ends_with(&mut guest, 0, "The host has");
        assert_eq!(host.exit_code(), Some(0));
    }
}

#[test]
#[ignore = "needs ssh"]
fn a_host_under_nohup_plays_on_after_a_hang_up() {
    let computer = Computer::with_no_key();
    let host = parlor(HOST).through(&["nohup"]).headless();
    host.signal(Signal::HUP);
    computer.ssh(host.address, "Bob").shows(LOBBY);
}
