//! Coming back after a cut, and after the host has been killed.

use rustix::process::Signal;

use super::{Computer, LOBBY};
use crate::support::sense::{self, Player};
use crate::support::{HOST, Home, Port, Terminal, parlor};

fn code_on(terminal: &mut Terminal) -> String {
    terminal.until("a code", |it| {
        let text = it.text();
        let code = text.lines().last()?.rsplit_once("code ")?.1.trim();
        (code.len() == 6).then(|| code.to_owned())
    })
}

#[test]
#[ignore = "needs ssh"]
fn every_kind_of_key_brings_its_seat_back_and_no_other() {
    let host = parlor(HOST).headless();
    let stranger = Computer::with_key("ed25519");
    for kind in ["ed25519", "ecdsa", "rsa"] {
        let computer = Computer::with_key(kind);
        computer.ssh(host.address, kind).shows(LOBBY).signal(Signal::KILL);
        host.logs(&format!("{kind} is away"));
        stranger.ssh(host.address, kind).shows("is taken");
        computer.ssh(host.address, kind).shows(LOBBY);
        host.logs(&format!("{kind} is back"));
    }
}

#[test]
#[ignore = "needs ssh"]
fn a_guest_whose_client_stands_still_is_away_and_then_back_on_the_same_connection() {
    let computer = Computer::with_no_key();
    let mut host = parlor(HOST).headless();
    let mut bob = computer.ssh(host.address, "Bob");
    bob.shows(LOBBY).signal(Signal::STOP).scribble("\x1b[2J");
    // In a lobby, a link is checked only once there has been something to show.
    host.command("/wall anyone there?");
    host.logs("Bob is away");
    bob.signal(Signal::CONT);
    host.logs("Bob is back");
    bob.shows(LOBBY).press("tstill here\r").shows("Bob: still here");
}

#[test]
#[ignore = "needs ssh"]
fn a_key_and_a_code_outlast_a_cut_and_a_killed_host() {
    let with_key = Computer::with_key("ed25519");
    let with_no_key = Computer::with_no_key();
    let (home, port) = (Home::new(), Port::reserve());
    let flags = format!("{} --images shapes.txt --save game", port.host());
    let host = parlor(&flags).at(&home).headless();
    let mut players = [("Bob", "floor", &with_key), ("Cy", "door", &with_no_key)].map(
        |(name, shape, computer)| Player {
            name,
            shape,
            terminal: computer.ssh(port.address, name),
        },
    );
    let first = sense::begin(&mut players);
    let code = code_on(&mut players[1].terminal);
    let come_back = |[bob, cy]: &mut [Player; 2]| {
        bob.terminal = with_key.ssh(port.address, "Bob");
        bob.terminal.shows("yours: floor");
        cy.terminal = with_no_key.ssh(port.address, "Cy");
        cy.terminal.shows("type its code").press(&format!("{code}\r")).shows("yours: door");
    };

    for player in &mut players {
        player.terminal.signal(Signal::KILL);
        host.logs(&format!("{} is away", player.name));
    }
    come_back(&mut players);

    drop(host);
    // The clients remember the host's key, and would refuse another.
    let _host = parlor(&flags).at(&home).headless();
    come_back(&mut players);
    sense::win(&mut players, first);
}
