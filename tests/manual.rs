//! MANUAL.md against the program.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const MANUAL: &str = include_str!("../MANUAL.md");
const SHARED: &str = include_str!("../src/host/protocol.rs");
const SENSE: &str = include_str!("../src/sense/protocol.rs");
const WARS: &str = include_str!("../src/wars/protocol.rs");

fn parlor() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_parlor"));
    command.env_remove("PARLOR_PASSWORD");
    // A host keeps its SSH key in the home folder.
    for folder in ["HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "APPDATA", "LOCALAPPDATA"] {
        command.env(folder, env!("CARGO_TARGET_TMPDIR"));
    }
    command
}

/// From a heading to the next.
fn section(heading: &str) -> &'static str {
    let (_, rest) = MANUAL
        .split_once(&format!("# {heading}"))
        .unwrap_or_else(|| panic!("no section {heading}"));
    rest.split("\n#").next().unwrap()
}

/// The first word of everything in backquotes.
fn words_in(text: &str) -> Vec<&str> {
    text.split('`')
        .skip(1)
        .step_by(2)
        .filter_map(|quoted| quoted.split([':', ' ']).next())
        .collect()
}

fn flags_in(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    let mut flags: Vec<_> =
        words.filter(|word| word.starts_with("--") && word.contains(char::is_alphabetic)).collect();
    flags.sort_unstable();
    flags.dedup();
    flags
}

#[test]
fn the_manual_has_every_flag_and_no_other() {
    let help = String::from_utf8(parlor().arg("--help").output().unwrap().stdout).unwrap();
    assert!(flags_in(&help).contains(&"--join"));
    assert_eq!(flags_in(section("Starting")), flags_in(&help));
}

#[test]
fn the_manual_has_every_request_and_event() {
    for (source, heading) in
        [(SHARED, "Both games"), (SENSE, "Shoddy Sense requests"), (WARS, "StahrWars requests")]
    {
        let requests = source.split("Syntax::new(\"").skip(1);
        let (_, events) = source.split_once("impl Event {").unwrap();
        let events = events.lines().filter_map(|line| line.strip_prefix("            \""));
        let words: Vec<_> =
            requests.chain(events).filter_map(|rest| rest.split('"').next()).collect();
        assert!(words.len() > 15, "{words:?}");
        let documented = [words_in(section("The wire")), words_in(section(heading))].concat();
        for word in words {
            assert!(documented.contains(&word), "`{word}` is missing from {heading}");
        }
    }
}

struct Host(Child);

impl Drop for Host {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn the_example_exchange_is_what_a_host_says() {
    let flags = "wars --host --headless --seed 1";
    assert!(MANUAL.contains(flags));
    let mut command = parlor();
    command.args(flags.split(' ')).args(["--bind", "127.0.0.1", "--port", "0"]);
    let mut host = Host(command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().unwrap());
    let listening =
        BufReader::new(host.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    let mut stream = TcpStream::connect(listening.strip_prefix("listening on ").unwrap()).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    let mut answers = BufReader::new(stream.try_clone().unwrap()).lines();

    let (_, exchange) = MANUAL.split_once("```exchange").unwrap();
    for line in exchange.split("```").next().unwrap().trim().lines() {
        match line.strip_prefix("> ") {
            Some(request) => writeln!(stream, "{request}").unwrap(),
            None => assert_eq!(answers.next().unwrap().unwrap(), line),
        }
    }
    assert!(answers.next().is_none(), "the exchange ends with quit");
}
