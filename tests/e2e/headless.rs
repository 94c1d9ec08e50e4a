//! A host with no screen: its log and its console.

use crate::support::{HOST, assert_has, parlor};

#[test]
fn the_console_lists_announces_removes_and_quits() {
    let mut host = parlor(HOST).headless();
    assert!(host.address.ip().is_loopback() && host.address.port() != 0);
    let (mut ann, mut bob) = (host.seat("Ann"), host.seat("Bob"));
    host.command("/who");
    assert_has(&host.logs("2 here"), "Ann, Bob");
    host.command("/wall supper: at six");
    assert!(ann.hears("chat:").ends_with(":supper: at six"));
    host.command("/dance");
    host.logs("/kick NAME");
    host.command("/kick bob");
    bob.hears("quit");
    ann.hears("user:Bob:gone");
    host.command("/quit");
    ann.hears("quit");
    assert_eq!(host.exit_code(), Some(0));
}

#[test]
fn the_end_of_its_input_does_not_stop_it() {
    let mut host = parlor(&format!("wars {HOST}")).headless();
    host.command("/who");
    host.close_console();
    host.logs("nobody is here");
    assert_eq!(host.seat("Ann").last("host:"), "2:wars");
    host.logs("Ann joined");
}

#[test]
fn a_log_that_nobody_reads_does_not_stall_joiners() {
    let mut host = parlor(HOST).headless();
    let mut ann = host.seat("Ann");
    // Far more than the pipe and the host's own queue hold.
    for batch in 0..120 {
        let lines: Vec<_> = (0..100).map(|line| format!("/wall {batch:>90}.{line}")).collect();
        host.command(&lines.join("\n"));
        while !ann.hears("chat:").ends_with(".99") {}
    }
    host.seat("Bob").ask("say:hello");
    assert_eq!(ann.hears("chat:"), "chat:Bob:hello");
}
