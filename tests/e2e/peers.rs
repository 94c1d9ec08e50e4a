//! No peer, and no trouble of the host's own, spoils the game for the others.

use std::io::Write;

use rustix::termios::Action;

use crate::support::{Client, HOST, eventually, parlor};

#[test]
fn a_joiner_that_never_reads_is_dropped_while_the_others_play_on() {
    let host = parlor(&format!("wars {HOST} --pace free")).headless();
    let (mut ann, mut deaf) = (host.seat("Ann"), host.seat("Deaf").stream);
    let flood = std::thread::spawn(move || {
        // Each is refused and echoed. A host that queued it all would take every one.
        let request = format!("m:{}\n", "9".repeat(4000));
        (0..25_000).try_for_each(|_| deaf.write_all(request.as_bytes()))
    });
    eventually(|| {
        ann.ask("me:v");
        flood.is_finished().then_some(())
    });
    host.logs("Deaf is away");
    assert!(flood.join().unwrap().is_err());
    ann.ask("r:n");
    assert!(ann.last("loc:").ends_with(":n"));
}

#[test]
fn a_browser_or_a_silent_visitor_takes_no_seat() {
    let mut host = parlor(HOST).headless();
    drop(Client::connect(host.address));
    let _silent = Client::connect(host.address);
    let mut browser = Client::connect(host.address);
    browser.send("GET / HTTP/1.1\r\nHost: localhost\r\nAccept: */*\r\n\r");
    assert!(browser.line().is_some_and(|answer| !answer.is_empty()));
    let mut secure_browser = Client::connect(host.address);
    secure_browser.stream.write_all(b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\xff\n").unwrap();

    let _ann = host.seat("Ann");
    host.command("/who");
    assert_eq!(host.logs("here"), "1 here: Ann");
}

#[test]
fn a_stalled_terminal_does_not_stall_joiners() {
    let mut host = parlor(HOST).on_terminal();
    let address = host.address();
    host.flow(Action::OOff);
    let (mut bob, mut cy) = (Client::join(address, "Bob"), Client::join(address, "Cy"));
    for count in 1..=5 {
        bob.ask(&format!("say:knock {count}"));
        assert_eq!(cy.hears("chat:"), format!("chat:Bob:knock {count}"));
    }
    assert!(!host.text().contains("knock"));
    host.flow(Action::OOn).shows("knock 5");
}

#[test]
fn a_host_lives_through_running_out_of_descriptors() {
    let host = parlor(HOST).after("ulimit -n 48").headless();
    let mut ann = host.seat("Ann");
    let mut crowd: Vec<_> = (0..60).map(|_| Client::connect(host.address)).collect();
    crowd.last_mut().unwrap().hears("err:limit");
    ann.ask("say:still here");

    drop(crowd);
    let room = eventually(|| {
        let mut late = Client::connect(host.address);
        late.stream.write_all(b"ping\n").ok()?;
        late.line().filter(|answer| answer == "ping")
    });
    assert!(room.is_some(), "there is room again");
}

#[test]
fn a_host_raises_its_descriptor_limit() {
    let host = parlor(HOST).after("ulimit -S -n 48").headless();
    let mut crowd: Vec<_> = (0..60).map(|_| Client::connect(host.address)).collect();
    crowd.iter_mut().for_each(|client| client.ask("ping"));
}
