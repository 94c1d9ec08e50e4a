//! The docs against the program.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const MANUAL: &str = include_str!("../MANUAL.md");
const FLAGS: &str = include_str!("../docs/flags.md");
const WIRE: &str = include_str!("../docs/wire.md");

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
fn section<'a>(page: &'a str, heading: &str) -> &'a str {
    let (_, rest) =
        page.split_once(&format!("# {heading}")).unwrap_or_else(|| panic!("no section {heading}"));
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
fn the_docs_have_every_flag_and_no_other() {
    let help = String::from_utf8(parlor().arg("--help").output().unwrap().stdout).unwrap();
    assert!(flags_in(&help).contains(&"--join"));
    assert_eq!(flags_in(FLAGS), flags_in(&help));
}

/// Each file that defines messages, with the part of docs/wire.md that has to list them.
const PROTOCOLS: [(&str, &str); 6] = [
    ("wire/protocol.rs", "Both games"),
    ("wire/series.rs", "The evening"),
    ("sense/protocol.rs", "Shoddy Sense"),
    ("drawing/protocol.rs", "The evening"),
    ("wars/protocol.rs", "StahrWars"),
    ("wars/report.rs", "StahrWars"),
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
fn the_docs_have_every_request_and_event() {
    for (file, heading) in PROTOCOLS {
        let source = fs::read_to_string(source_folder().join(file)).unwrap();
        let messages = messages_in(&source);
        assert!(messages.len() > 5, "{file} has only {messages:?}");
        let documented = [
            section(WIRE, "The wire"),
            section(WIRE, heading),
            section(MANUAL, "Scripting a ship"),
        ]
        .map(words_in)
        .concat();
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

fn anchor(heading: &str) -> String {
    let is_kept = |c: &char| c.is_alphanumeric() || " -".contains(*c);
    let kept: String = heading.trim_start_matches(['#', ' ']).chars().filter(is_kept).collect();
    kept.to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in docs.chain(["README.md", "MANUAL.md", "CHANGELOG.md"].map(|it| root.join(it))) {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_heading = |text: String| {
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                heading.is_empty() || headings.any(|line| anchor(line) == heading)
            };
            assert!(fs::read_to_string(target).is_ok_and(has_heading), "{link} in {page:?}");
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
