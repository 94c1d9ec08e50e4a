//! MANUAL.md against the program.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const MANUAL: &str = include_str!("../MANUAL.md");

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
    assert_eq!(flags_in(section("Flags")), flags_in(&help));
}

/// Each file that defines messages, with the part of the manual that has to list them.
const PROTOCOLS: [(&str, &str); 6] = [
    ("wire/protocol.rs", "Both games"),
    ("wire/series.rs", "The evening on the wire"),
    ("sense/protocol.rs", "Shoddy Sense requests"),
    ("drawing/protocol.rs", "The evening on the wire"),
    ("wars/protocol.rs", "StahrWars requests"),
    ("wars/report.rs", "StahrWars requests"),
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The first fields of the requests and events that a file declares.
fn messages_in(source: &str) -> Vec<&str> {
    let requests = source.split("Syntax::new(").skip(1).filter_map(|rest| rest.split('"').nth(1));
    let declarations = source.split("\nlines!(").skip(1).filter(|rest| !rest.starts_with('\n'));
    let lines = declarations.flat_map(|rest| rest.lines().take_while(|line| *line != "});"));
    let words = lines.filter_map(|line| line.strip_prefix("    \"")?.split(['"', ':']).next());
    requests.chain(words).collect()
}

#[test]
fn the_manual_has_every_request_and_event() {
    for (file, heading) in PROTOCOLS {
        let source = fs::read_to_string(source_folder().join(file)).unwrap();
        let messages = messages_in(&source);
        assert!(messages.len() > 5, "{file} has only {messages:?}");
        let documented = [words_in(section("The wire")), words_in(section(heading))].concat();
        let missing: Vec<_> = messages.iter().filter(|word| !documented.contains(word)).collect();
        assert!(missing.is_empty(), "\"{heading}\" lacks {missing:?}, of {file}");
    }
}

#[test]
fn every_protocol_file_is_checked() {
    let mut unseen = vec![source_folder()];
    while let Some(path) = unseen.pop() {
        if path.is_dir() {
            unseen.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.ends_with("protocol.rs") || path.ends_with("report.rs") {
            assert!(PROTOCOLS.iter().any(|(file, _)| path.ends_with(file)), "{}", path.display());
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
