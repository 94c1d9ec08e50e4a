//! parlor with pipes in place of a terminal.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::process::Child;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use rustix::process::{Pid, Signal, kill_process};

use super::{Client, Home, Launch, PATIENCE, Terminal, assert_has, eventually, parlor};

/// Killed when dropped, so that a failing test leaves nothing running.
struct Process(Child);

impl Process {
    fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.0.try_wait().unwrap()).expect("the process ends").code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[derive(Debug)]
pub struct Ended {
    code: Option<i32>,
    out: String,
    error: String,
}

impl Ended {
    pub(super) fn of(launch: Launch) -> Self {
        fn collect(pipe: Option<impl Read + Send + 'static>) -> thread::JoinHandle<String> {
            thread::spawn(move || std::io::read_to_string(pipe.unwrap()).unwrap())
        }
        let mut process = Process(launch.spawn_piped());
        let (out, error) = (collect(process.0.stdout.take()), collect(process.0.stderr.take()));
        Self { code: process.exit_code(), out: out.join().unwrap(), error: error.join().unwrap() }
    }

    /// What a run that went well printed.
    #[track_caller]
    pub fn output(self) -> String {
        assert_eq!((self.code, &*self.error), (Some(0), ""));
        self.out
    }

    /// What a run printed that went well, but had this to say on standard error.
    #[track_caller]
    pub fn with_note(self, phrase: &str) -> String {
        assert_eq!(self.code, Some(0), "{}", self.error);
        assert_has(&self.error, phrase);
        self.out
    }

    #[track_caller]
    pub fn assert_failed(&self, phrase: &str) {
        assert_eq!((self.code, &*self.out), (Some(1), ""), "{}", self.error);
        assert_has(&self.error, phrase);
    }
}

/// A dedicated host. Its log is read only as far as a test asks. Dropping it sends SIGKILL.
pub struct Headless {
    process: Process,
    log: Receiver<String>,
    pub address: SocketAddr,
    _home: Home,
}

impl Headless {
    pub(super) fn start(launch: Launch) -> Self {
        let mut process = Process(launch.spawn_piped());
        let (lines, log) = sync_channel(0);
        let out = BufReader::new(process.0.stdout.take().unwrap());
        thread::spawn(move || {
            out.lines().map_while(Result::ok).try_for_each(|line| lines.send(line))
        });
        let Ok(first) = log.recv_timeout(PATIENCE) else {
            let _ = process.0.kill();
            panic!(
                "the host did not start: {:?}",
                process.0.stderr.take().map(std::io::read_to_string)
            );
        };
        let address = first.strip_prefix("listening on ").and_then(|address| address.parse().ok());
        Self { process, log, address: address.expect(&first), _home: launch.home }
    }

    pub fn seat(&self, name: &str) -> Client {
        Client::join(self.address, name)
    }

    pub fn joiner(&self, arguments: &str) -> Terminal {
        parlor(&format!("--join {} {arguments}", self.address)).on_terminal()
    }

    pub fn command(&mut self, line: &str) {
        writeln!(self.process.0.stdin.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.process.0), signal).unwrap();
    }

    pub fn close_console(&mut self) {
        self.process.0.stdin = None;
    }

    /// The next line of the log that holds `phrase`.
    #[track_caller]
    pub fn logs(&self, phrase: &str) -> String {
        let mut passed = Vec::new();
        while let Ok(line) = self.log.recv_timeout(PATIENCE) {
            if line.contains(phrase) {
                return line;
            }
            passed.push(line);
        }
        panic!("{phrase:?} was not logged, only {passed:#?}");
    }

    pub fn exit_code(&mut self) -> Option<i32> {
        self.process.exit_code()
    }
}
