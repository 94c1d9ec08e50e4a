//! The executable on a pseudo-terminal, with the time at which each frame arrives.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::process::Process;
use crate::server::{Home, PARLOR, PATIENCE};

const COLUMNS: u16 = 200;
const ROWS: u16 = 60;
/// A pause this long ends a frame. Animations leave longer ones.
const PAUSE: Duration = Duration::from_millis(25);

pub struct Pty {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    screen: vt100::Parser,
    started: Instant,
    _master: Box<dyn MasterPty + Send>,
    _home: Home,
}

impl Pty {
    pub fn start(arguments: &str) -> Self {
        Self::sized(arguments, (COLUMNS, ROWS))
    }

    pub fn sized(arguments: &str, (columns, rows): (u16, u16)) -> Self {
        let size = PtySize { rows, cols: columns, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).expect("a pseudo-terminal opens");
        let home = Home::new();
        let mut command = CommandBuilder::new(PARLOR);
        command.args(arguments.split(' '));
        command.env_clear();
        command.env("HOME", home.path());
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env("LANG", "C.UTF-8");
        let output =
            timed_output(pair.master.try_clone_reader().expect("the terminal can be read"));
        let keyboard = pair.master.take_writer().expect("the terminal can be written");
        let [rows, columns] =
            [rows, columns].map(|it| it.try_into().expect("the size is not zero"));
        let screen = vt100::Parser::new(rows, columns, 0);
        let started = Instant::now();
        let child = pair.slave.spawn_command(command).expect("parlor starts");
        Self { child, keyboard, output, screen, started, _master: pair.master, _home: home }
    }

    pub fn process(&self) -> Process {
        Process(self.child.process_id().expect("parlor is running"))
    }

    /// From just before the fork to the last byte of the first frame that is not blank.
    pub fn first_frame(&mut self) -> Duration {
        loop {
            let drawn = self.next_frame();
            if !self.text().trim().is_empty() {
                return drawn - self.started;
            }
        }
    }

    /// From the key to the last byte of the frame that it brings.
    pub fn press(&mut self, key: &str) -> Duration {
        for (_, bytes) in self.output.try_iter() {
            self.screen.process(&bytes);
        }
        let pressed = Instant::now();
        self.send(key);
        self.next_frame() - pressed
    }

    pub fn wait_for(&mut self, phrase: &str) {
        let deadline = Instant::now() + PATIENCE;
        while !self.text().contains(phrase) {
            let output = self.read(deadline);
            self.show(&output.unwrap_or_else(|| panic!("no {phrase:?} in\n{}", self.text())).1);
        }
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).expect("the terminal takes a key");
    }

    /// The next output and when it came, if any comes in time. It is not yet on the screen.
    pub fn read(&mut self, deadline: Instant) -> Option<(Instant, Vec<u8>)> {
        self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
    }

    pub fn show(&mut self, bytes: &[u8]) {
        self.screen.process(bytes);
    }

    pub fn text(&self) -> String {
        self.screen.screen().contents()
    }

    /// Returns when its last byte came. It is parsed afterwards, so as not to compete for a core.
    fn next_frame(&mut self) -> Instant {
        let first = self
            .output
            .recv_timeout(PATIENCE)
            .unwrap_or_else(|_| panic!("no frame follows:\n{}", self.text()));
        let rest = std::iter::from_fn(|| self.output.recv_timeout(PAUSE).ok());
        let pieces: Vec<_> = [first].into_iter().chain(rest.take(1000)).collect();
        for (_, bytes) in &pieces {
            self.screen.process(bytes);
        }
        pieces[pieces.len() - 1].0
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

pub fn timed_output(mut terminal: impl Read + Send + 'static) -> Receiver<(Instant, Vec<u8>)> {
    let (pieces, output) = channel();
    thread::spawn(move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(read @ 1..) = terminal.read(&mut buffer) {
            // Nobody listens once the measuring is over.
            let _ = pieces.send((Instant::now(), buffer[..read].to_vec()));
        }
    });
    output
}
