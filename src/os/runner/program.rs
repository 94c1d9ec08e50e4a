//! A program of a run: its process, and its one connection to a port of its own.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

use super::output::Output;
use crate::base::{Fallible, Name, limits};
use crate::os::error::reason;
use crate::os::platform::{self, children::Child};
use crate::runner::process::{self, Ending, Heard, Launcher, Patience, Process, Started};

/// A program has this long to start and to join, or five times `--think` if that is more.
const TIME_TO_JOIN: Duration = Duration::from_secs(5);
/// Until it connects, it is checked this often for having exited.
const GLANCE: Duration = Duration::from_millis(5);
/// After the end of its link, it has this long to print its last words and to exit.
const TIME_TO_EXIT: Duration = Duration::from_millis(250);

/// A program that has been waited for this long in one game is named.
const SLOW: Duration = Duration::from_secs(20);

#[derive(Clone)]
pub struct OsLauncher {
    pub think: Option<Duration>,
    /// Takes the name of a slow program.
    pub report_slow: Arc<dyn Fn(&Name) + Send + Sync>,
}

enum Link {
    Listening(TcpListener),
    Open(TcpStream),
    Closed,
}

struct OsProcess {
    child: Child,
    output: Output,
    link: Link,
    poll: Poll,
    events: Events,
    received: Vec<u8>,
    /// So much of that has been taken as requests.
    taken: usize,
    unsent: Vec<u8>,
    name: Name,
    launcher: OsLauncher,
    waited: Duration,
    join_by: Option<Instant>,
    exit_by: Option<Instant>,
}

impl Launcher for OsLauncher {
    fn start(&mut self, command: &[String], name: &Name, seed: u32) -> Fallible<Started> {
        self.launch(command, name, seed)
            .map_err(|error| format!("cannot start {name}: {}", reason(&error)))
    }
}

impl OsLauncher {
    fn launch(&self, command: &[String], name: &Name, seed: u32) -> io::Result<Started> {
        let (poll, mut listener) =
            (Poll::new()?, TcpListener::bind((Ipv4Addr::LOCALHOST, 0).into())?);
        poll.registry().register(&mut listener, Token(0), Interest::READABLE)?;
        let address = listener.local_addr()?;
        let words = process::arguments(command, &address.ip().to_string(), address.port(), name);
        let (output, pipe) = Output::open()?;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::null()).stdout(pipe.try_clone()?).stderr(pipe);
        command.env("PARLOR_SEED", seed.to_string()).env_remove("PARLOR_PASSWORD");
        // Python would lose its last lines when it is ended, and order its sets anew each time.
        command.env("PYTHONUNBUFFERED", "1").env("PYTHONHASHSEED", "0");
        let child = match Child::spawn(command) {
            Ok(child) => child,
            Err(error)
                if [ErrorKind::WouldBlock, ErrorKind::OutOfMemory].contains(&error.kind()) =>
            {
                return Err(error);
            }
            Err(error) => {
                let why = match std::path::Path::new(&words[0]).is_file() {
true => "put what runs it first, as in python3 ship.py, or give an executable's path".into(),
false => reason(&error),
};
                return Ok(Err(format!("could not start {}: {why}", words[0])));
            }
        };
        Ok(Ok(Box::new(OsProcess {
            child,
            output,
            link: Link::Listening(listener),
            poll,
            events: Events::with_capacity(2),
            received: Vec::new(),
            taken: 0,
            unsent: Vec::new(),
            name: name.clone(),
            launcher: self.clone(),
            waited: Duration::ZERO,
            join_by: self.think.map(|think| Instant::now() + TIME_TO_JOIN.max(5 * think)),
            exit_by: None,
        })))
    }
}

impl OsProcess {
    fn take_line(&mut self) -> Option<Vec<u8>> {
        let unread = &self.received[self.taken..];
        let part = &unread[..unread.len().min(limits::WAITING_BYTES)];
        let end = part.iter().position(|&byte| byte == b'\n').map(|newline| newline + 1);
        let length = end.or((part.len() == limits::WAITING_BYTES).then_some(part.len()))?;
        self.taken += length;
        Some(part[..length].to_vec())
    }

    fn accept(&mut self) -> io::Result<()> {
        let Link::Listening(listener) = &self.link else { return Ok(()) };
        let has_exited = self.child.exit_status().is_some();
        match listener.accept() {
            Ok((mut stream, _)) => {
                stream.set_nodelay(true)?;
                self.poll.registry().register(
                    &mut stream,
                    Token(1),
                    Interest::READABLE | Interest::WRITABLE,
                )?;
                self.link = Link::Open(stream);
            }
            Err(_) if has_exited => self.link = Link::Closed,
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn flush(&mut self) {
        let Link::Open(stream) = &mut self.link else { return self.unsent.clear() };
        while !self.unsent.is_empty() {
            match stream.write(&self.unsent) {
                Ok(length) => drop(self.unsent.drain(..length)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return,
                // What it has sent before closing is still read.
                Err(_) => self.unsent.clear(),
            }
        }
    }

    fn read(&mut self) -> io::Result<()> {
        let Link::Open(stream) = &mut self.link else { return self.accept() };
        self.received.drain(..std::mem::take(&mut self.taken));
        if !self.received.is_empty() {
            // The rest of the line may be held back until its start has been acknowledged.
            platform::acknowledge_now(stream);
        }
        let mut buffer = [0; limits::REQUEST_BYTES];
        match stream.read(&mut buffer)? {
            0 => return Err(ErrorKind::UnexpectedEof.into()),
            length => self.received.extend(&buffer[..length]),
        }
        Ok(())
    }

    /// Says whether there was any time left.
    fn wait(&mut self, until: Option<Instant>) -> bool {
        let began = Instant::now();
        let left = until.map(|until| until.saturating_duration_since(began));
        let glance = matches!(self.link, Link::Listening(_)).then_some(GLANCE);
        // A signal ends the wait early, and it is then begun again.
        let _ = self.poll.poll(&mut self.events, left.into_iter().chain(glance).min());
        let was_quick = self.waited < SLOW;
        self.waited += began.elapsed();
        if was_quick && self.waited >= SLOW && until.is_some() {
            (self.launcher.report_slow)(&self.name);
        }
        left != Some(Duration::ZERO)
    }
}

impl Process for OsProcess {
    fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    fn next_request(&mut self, patience: Patience) -> Heard {
        let mut until = None;
        loop {
            // One that sends without reading is not served again until it has caught up.
            let is_behind = self.unsent.len() > limits::UNSENT_BYTES;
            if !is_behind && let Some(line) = self.take_line() {
                return Heard::Line(line);
            }
            let until = *until.get_or_insert_with(|| match patience {
                Patience::ToJoin => self.join_by,
                Patience::ToThink => self.launcher.think.map(|think| Instant::now() + think),
                Patience::Little => self.launcher.think.map(|think| Instant::now() + think / 50),
                Patience::None => Some(Instant::now()),
            });
            self.flush();
            let read = match &self.link {
                Link::Closed => return Heard::End,
                _ if is_behind && self.unsent.len() <= limits::UNSENT_BYTES => continue,
                _ if is_behind => Err(ErrorKind::WouldBlock.into()),
                _ => self.read(),
            };
            match read.map_err(|error| error.kind()) {
                Ok(()) | Err(ErrorKind::Interrupted) => {}
                Err(ErrorKind::WouldBlock) if patience != Patience::None && self.wait(until) => {}
                Err(ErrorKind::WouldBlock) if !is_behind => return Heard::Nothing,
                Err(_) => return Heard::End,
            }
        }
    }

    fn hang_up(&mut self) {
        self.flush();
        if let Link::Open(stream) = &self.link {
            // It may have closed the link itself.
            let _ = stream.shutdown(Shutdown::Write);
            self.exit_by = Some(Instant::now() + TIME_TO_EXIT);
        }
    }

    fn stop(self: Box<Self>) -> Ending {
        let Self { mut child, output, exit_by, .. } = *self;
        while child.exit_status().is_none() && exit_by.is_some_and(|end| Instant::now() < end) {
            thread::sleep(Duration::from_millis(1));
        }
        let exit = child.exit_status().map(in_words);
        drop(child);
        Ending { exit, last_lines: output.last_lines() }
    }
}

fn in_words(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("exited with code {code}"),
        None => format!("was ended by {}", status.to_string().replace(':', "")),
    }
}
