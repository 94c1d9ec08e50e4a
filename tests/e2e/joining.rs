//! Getting into a game elsewhere, and being told why not.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use crate::support::{Client, HOST, Port, key, parlor};

#[test]
fn a_refused_connection_is_explained() {
    let port = Port::reserve();
    parlor(&format!("--join {}", port.address)).on_terminal().fails_with("refused");
}

#[test]
fn localhost_reaches_a_host_that_has_only_ipv4() {
    let host = parlor(HOST).headless();
    parlor(&format!("--join localhost --port {}", host.address.port()))
        .on_terminal()
        .shows("Lobby");
    host.logs("Ann joined");
}

#[test]
fn a_host_that_never_answers_can_be_cancelled_and_times_out() {
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let join = || parlor(&format!("--join {}", silent.local_addr().unwrap())).on_terminal();
    let mut patient = join();
    join().shows("Joining").press(key::ESC).shows("Join a game");
    patient.fails_with("does not answer");
}

#[test]
fn a_server_that_is_no_parlor_is_told_apart() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let mut terminal = parlor(&format!("--join {}", server.local_addr().unwrap())).on_terminal();
    let (mut stream, _) = terminal.until("its call", |_| server.accept().ok());
    stream.write_all(b"HTTP/1.1 400 Bad Request\r\n\r\n").unwrap();
    terminal.fails_with("not a parlor host");
}

#[test]
fn a_taken_name_asks_for_another() {
    let host = parlor(HOST).headless();
    let _ann = host.seat("Ann");
    host.joiner("--name ANN").shows("is taken").press(key::ENTER).fails_with("--name");
    host.joiner("--name ANN").shows("is taken").press(key::ESC).shows("Join a game");
    host.joiner("--name ann").shows("is taken").press("Bob\r").shows("I am ready");
    host.logs("Bob joined");
}

#[test]
fn a_password_comes_from_the_flag_the_environment_or_a_prompt() {
    let host = parlor(HOST).variable("PARLOR_PASSWORD", "sesame").headless();
    host.joiner("--name Flag --password sesame").shows("Lobby");
    let launch = parlor(&format!("--join {} --name Variable", host.address));
    launch.variable("PARLOR_PASSWORD", "sesame").on_terminal().shows("Lobby");
    host.joiner("--name Nobody")
        .shows("needs its password")
        .press(key::ENTER)
        .fails_with("--password");

    let mut asked = host.joiner("--name Prompt --password barley");
    asked
        .shows("password is wrong")
        .press("sesame")
        .shows("••••••")
        .press(key::ENTER)
        .shows("Lobby");
    assert!(!asked.output().contains("sesame"));
}

#[test]
fn a_host_that_quits_says_so() {
    let mut host = parlor(HOST).headless();
    let mut joiner = host.joiner("");
    joiner.shows("Lobby");
    host.command("/quit");
    joiner.fails_with("the host has ended the game");
}

#[test]
fn a_host_that_vanishes_is_reported_and_can_be_left() {
    let port = Port::reserve();
    let host = parlor(&port.host()).headless();
    let mut joiner = host.joiner("");
    joiner.shows("Lobby");
    drop(host);
    joiner.shows("link to the host is lost").press(key::ESC).shows("Learn Shoddy Sense");
}

#[test]
fn cancelling_a_host_frees_its_port() {
    let port = Port::reserve();
    let mut first = parlor(&port.host()).on_terminal();
    first
        .shows("Lobby")
        .press(key::ESC)
        .click("Leave for the main menu")
        .shows("Learn Shoddy Sense");
    assert!(TcpStream::connect(port.address).is_err());
    assert_eq!(parlor(&port.host()).on_terminal().address(), port.address);
}

#[test]
fn one_process_can_host_again_on_the_same_port() {
    let port = Port::reserve();
    let mut host = parlor(&format!("wars {}", port.host())).on_terminal();
    let mut bob = Client::join(host.address(), "Bob");
    host.press(key::ESC).click("Leave for the main menu");
    bob.hears("quit");
    assert_eq!(host.click("Continue StahrWars").address(), port.address);
    Client::come_back(port.address, &bob.last("token:"));
}

#[test]
fn an_address_joins_however_it_is_written() {
    let host = parlor(HOST).headless();
    let port = host.address.port();
    for (name, address) in [
        ("Url", format!("http://127.0.0.1:{port}/")),
        ("Spaced", format!("127.0.0.1: {port}")),
        ("Padded", format!("127.000.000.001:{port}")),
    ] {
        parlor(&format!("--name {name} --join")).argument(&address).on_terminal().shows("Lobby");
    }
    parlor(&format!("--join 127.0.0.1: {port}")).on_terminal().shows("Lobby");
}

/// Other systems have only one address on loopback.
#[test]
#[cfg(target_os = "linux")]
fn a_leading_zero_is_not_octal() {
    let host = parlor("--host --bind 127.0.0.010 --port 0").headless();
    assert_eq!(host.address.ip().to_string(), "127.0.0.10");
    parlor(&format!("--join 127.0.0.010:{}", host.address.port())).on_terminal().shows("Lobby");
}
