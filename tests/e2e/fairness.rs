//! What the host's fairness needs of real sockets.

use std::io::Write;
use std::net::TcpStream;

use crate::support::{Client, HOST, parlor};

#[test]
fn requests_sent_far_ahead_of_their_long_answers_are_all_answered() {
    const LOOKS: usize = 8000;
    let host = parlor(HOST).headless();
    let mut players: Vec<_> = (0..200).map(|n| host.seat(&format!("long-name-{n}"))).collect();
    players[0].ask("new:*");
    let mut eve = host.seat("Eve");
    let mut stream = eve.stream.try_clone().unwrap();
    let requests = "look:long-name-0\n".repeat(LOOKS) + "ping\n";
    let asking = std::thread::spawn(move || stream.write_all(requests.as_bytes()));
    players[1].ask("ping");
    eve.hears("ping");
    asking.join().unwrap().unwrap();
    assert_eq!(eve.all("game:").len(), LOOKS);
}

#[test]
fn a_link_closed_with_its_token_unread_does_not_lock_the_name_for_its_key() {
    let host = parlor(HOST).headless();
    let mut lost = TcpStream::connect(host.address).unwrap();
    let join = format!("hi:2\nkey:{:032}\nj:Ann", 7);
    writeln!(lost, "{join}").unwrap();
    drop(lost);
    host.logs("Ann is away");
    let mut again = Client::connect(host.address);
    again.send(&join);
    assert_eq!(again.hears("connected:"), "connected:true");
}

#[test]
fn a_wrong_password_is_logged_with_its_address() {
    let host = parlor(&format!("{HOST} --password sesame")).headless();
    let mut eve = Client::connect(host.address);
    eve.send("pw:barley");
    assert!(!host.logs("wrong password from 127.0.0.1").contains("barley"));
}
