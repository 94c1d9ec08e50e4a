//! A guest gets the game and nothing else.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use super::{Computer, LOBBY, SSH_FAILED, ends_with};
use crate::support::{HOST, Home, parlor};

#[test]
#[ignore = "needs ssh"]
fn no_command_runs_and_no_file_is_copied() {
    let computer = Computer::with_key("ed25519");
    let home = Home::new();
    let host = parlor(HOST).at(&home).headless();
    for (arguments, code, reason) in [
        ("Bob@parlor touch mark", 1, "runs no commands"),
        ("-t Bob@parlor sh", 1, "runs no commands"),
        ("-T Bob@parlor", 1, "needs a terminal"),
        ("-s Bob@parlor sftp", SSH_FAILED, "subsystem request failed"),
    ] {
        ends_with(&mut computer.ssh_with(host.address, arguments).on_terminal(), code, reason);
    }
    let dumb = computer.ssh_with(host.address, "Bob@parlor").variable("TERM", "dumb");
    ends_with(&mut dumb.on_terminal(), 1, "TERM is dumb");

    let port = host.address.port();
    for copy in ["Bob@parlor:shapes.txt mark", "shapes.txt Bob@parlor:mark"] {
        let mut scp = computer.run("scp", &format!("-F config -P {port} {copy}")).on_terminal();
        assert_ne!(scp.exit_code(), 0);
    }
    assert!(!home.path("mark").exists() && !computer.0.path("mark").exists());
}

#[test]
#[ignore = "needs ssh"]
fn nothing_is_forwarded() {
    let computer = Computer::with_no_key();
    let host = parlor(HOST).headless();
    let service = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = service.local_addr().unwrap();
    let socket = computer.0.path("socket");
    for (forwarding, reason) in [
        (format!("-W {address}"), "stdio forwarding failed"),
        (format!("-R 127.0.0.1:0:{address}"), "remote port forwarding failed"),
        (format!("-R {}:{address}", socket.display()), "remote port forwarding failed"),
    ] {
        let arguments = format!("-o ExitOnForwardFailure=yes {forwarding} Bob@parlor");
        let mut guest = computer.ssh_with(host.address, &arguments).on_terminal();
        ends_with(&mut guest, SSH_FAILED, reason);
    }
    service.set_nonblocking(true).unwrap();
    assert!(service.accept().is_err() && !socket.exists());
}

#[test]
#[ignore = "needs ssh"]
fn a_guest_who_floods_is_told_why_they_go_and_others_play_on() {
    let computer = Computer::with_no_key();
    let host = parlor(HOST).headless();
    let [mut bob, mut eve] = ["Bob", "Eve"].map(|name| computer.ssh(host.address, name));
    // A terminal takes about 4 kB at once, and this is less.
    eve.shows(LOBBY).press(&"z".repeat(4000));
    assert_eq!(eve.exit_code(), 1);
    assert!(eve.output().contains("keys faster than they are taken"));
    bob.shows(LOBBY).press("tstill here\r").shows("Bob: still here");
}

#[test]
#[ignore = "needs ssh"]
fn junk_after_the_greeting_ends_only_its_own_connection() {
    let computer = Computer::with_no_key();
    let host = parlor(HOST).headless();
    let mut bob = computer.ssh(host.address, "Bob");
    bob.shows(LOBBY);
    for junk in [&[0xff; 1000][..], &[0; 1000], b"hi:2\nj:Eve\n"] {
        let mut stream = TcpStream::connect(host.address).unwrap();
        stream.write_all(&[b"SSH-2.0-junk\r\n", junk].concat()).unwrap();
        stream.shutdown(std::net::Shutdown::Write).unwrap();
        // The host may close with some of it unread, which resets the connection.
        let _ = stream.read_to_end(&mut Vec::new());
    }
    bob.press("tstill here\r").shows("Bob: still here");
    assert!(!bob.output().contains("Eve"));
}
