//! Flags, and runs that end at once.

use std::net::TcpListener;

use crate::support::{HOST, Port, assert_has, parlor, sense};

#[test]
fn help_and_version_are_printed() {
    assert_eq!(
        parlor("--version").run().output(),
        concat!("parlor ", env!("CARGO_PKG_VERSION"), "\n")
    );
    let help = parlor("--help").run().output();
    assert_has(&help, "--players");
    assert_eq!(parlor("-h").run().output(), help);
}

#[test]
fn a_wrong_flag_is_named() {
    for (arguments, phrase) in [
        ("--jion 127.0.0.1", "--jion"),
        ("chess", "chess"),
        ("--host --port 70000", "--port"),
        ("--host --bind nowhere", "IP address"),
        ("--host --join 127.0.0.1", "do not go together"),
        ("--port 0", "add --host or --join"),
        ("--party --headless", "do not go together"),
        ("--party --bots 2", "--bots has no effect with --party"),
        ("--watch", "add --join"),
        ("--players Ann,ann", "--players"),
        ("--name a:b", "--name"),
        ("wars --players A,B,C --pace live", "turns"),
        ("sense --mode chase --bots 50", "at most 50 players"),
        ("--images nonesuch", "built-in sets"),
    ] {
        parlor(arguments).run().assert_failed(phrase);
    }
}

#[test]
fn a_flag_may_be_joined_to_its_value() {
    let port = Port::reserve();
    let host = parlor(&format!("--bind=127.0.0.1 --port={}", port.address.port())).headless();
    assert_eq!(host.address, port.address);
}

#[test]
fn a_value_that_looks_like_a_flag_is_kept_whole() {
    let host = parlor(&format!("{HOST} --password --a=b")).headless();
    host.joiner("--password=--a=b").shows("Lobby");
}

#[test]
fn a_taken_port_is_named() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = other.local_addr().unwrap().port();
    let (flags, complaint) =
        (format!("--host --bind 127.0.0.1 --port {port}"), format!("port {port} is in use"));
    parlor(&flags).argument("--headless").run().assert_failed(&complaint);
    parlor(&flags).on_terminal().fails_with(&complaint);
}

#[test]
fn playing_without_a_terminal_points_to_headless() {
    parlor("").run().assert_failed("--headless");
    for redirection in ["exec </dev/null", "exec >/dev/null"] {
        parlor(HOST).after(redirection).on_terminal().fails_with("--headless");
    }
}

#[test]
fn a_set_of_pictures_is_printed_as_a_sheet() {
    assert_eq!(parlor("--print-images --images shapes.txt").run().output(), sense::sheet());
    assert!(parlor("--print-images").run().output().split("\n\n").count() >= 50);
}

#[test]
fn an_entry_without_its_quotes_or_its_interpreter_is_shown_how() {
    parlor("wars --enter me=python3 ship.py").run().assert_failed("Put an entry in quotes");
    let output = parlor("wars --enter me=shapes.txt --bots 1 --games 1 --time 1").run().output();
    assert_has(&output, "could not start shapes.txt: put what runs it first");
}
