//! `--join` speaks TLS and nothing else, and knows a host by its key.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use crate::support::{HOST, Home, Port, parlor};

/// Passes one connection on to the host, and keeps every byte of both directions.
fn relay(host: SocketAddr) -> (SocketAddr, Arc<Mutex<Vec<u8>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, seen) = (listener.local_addr().unwrap(), Arc::new(Mutex::new(Vec::new())));
    let copy = |mut from: TcpStream, mut to: TcpStream, seen: Arc<Mutex<Vec<u8>>>| {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            seen.lock().unwrap().extend(&buffer[..count]);
            let _ = to.write_all(&buffer[..count]);
        }
        let _ = to.shutdown(Shutdown::Write);
    };
    let (up, down) = (Arc::clone(&seen), Arc::clone(&seen));
    std::thread::spawn(move || {
        let (near, far) = (listener.accept().unwrap().0, TcpStream::connect(host).unwrap());
        let (near_too, far_too) = (near.try_clone().unwrap(), far.try_clone().unwrap());
        std::thread::spawn(move || copy(near_too, far_too, up));
        copy(far, near, down);
    });
    (address, seen)
}

#[test]
fn nobody_on_the_way_can_read_the_password_the_token_or_the_chat() {
    let host = parlor(&format!("{HOST} --password sesame")).headless();
    let (address, seen) = relay(host.address);
    let mut bob =
        parlor(&format!("--join {address} --name Robert --password sesame")).on_terminal();
    bob.shows("Lobby").press("t").press("swordfish\r").shows("Robert: swordfish");
    let seen = String::from_utf8_lossy(&seen.lock().unwrap()).into_owned();
    assert!(seen.len() > 2000, "the pictures came this way");
    for secret in ["sesame", "swordfish", "token:", "Robert"] {
        assert!(!seen.contains(secret), "{secret}");
    }
}

#[test]
fn an_older_host_is_sent_no_plain_text_and_the_joiner_is_told_what_to_do() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let address = server.local_addr().unwrap();
    let mut terminal = parlor(&format!("--join {address} --password sesame")).on_terminal();
    let (mut stream, _) = terminal.until("its call", |_| server.accept().ok());
    stream.write_all(b"err:syntax:this line holds a stray \\x16\n").unwrap();
    terminal.fails_with("update it, or join by ssh");
    let mut sent = Vec::new();
    stream.set_nonblocking(false).unwrap();
    let _ = stream.read_to_end(&mut sent);
    assert!(!String::from_utf8_lossy(&sent).contains("sesame") && server.accept().is_err());
}

#[test]
fn another_computer_at_a_known_address_is_joined_only_once_the_person_agrees() {
    let (port, home) = (Port::reserve(), Home::new());
    let join = || parlor(&format!("--join {}", port.address)).at(&home).on_terminal();
    let first = parlor(&port.host()).headless();
    join().shows("Lobby");
    drop(first);

    let mut second = parlor(&port.host()).headless();
    let shown = second.logs("SHA256:");
    let mut joiner = join();
    joiner.shows("Is this your friend's computer?").shows(shown.rsplit(' ').next().unwrap());
    second.command("/who");
    second.logs("nobody is here");
    joiner.click("Yes, join it").shows("Lobby");
    drop(joiner);
    join().shows("Lobby");
}
