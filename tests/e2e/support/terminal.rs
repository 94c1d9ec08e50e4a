//! A process on a pseudo-terminal, and the screen that a person would see.
//!
//! No thread reads it: output is taken whenever a test looks, and closing it really closes it.

use std::fs::File;
use std::io::{ErrorKind, Read, Write};
use std::net::SocketAddr;
use std::num::NonZeroU16;
use std::os::fd::BorrowedFd;

use portable_pty::{Child, MasterPty, PtySize};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{self, Action, LocalModes};

use super::{Home, Launch, eventually};

pub mod key {
    pub const ENTER: &str = "\r";
    pub const ESC: &str = "\x1b";
    pub const TAB: &str = "\t";
    pub const BACKSPACE: &str = "\x7f";
    pub const RIGHT: &str = "\x1b[C";
    pub const LEFT: &str = "\x1b[D";
    pub const HOME: &str = "\x1b[H";
    pub const END: &str = "\x1b[F";
    pub const CTRL_C: &str = "\x03";
    pub const CTRL_Z: &str = "\x1a";
}

/// Column and row, from 0.
type Place = (u16, u16);

const CARD: &str = "Ready to play (Enter)";

pub struct Terminal {
    child: Box<dyn Child>,
    /// The master side, and the same as a file that never blocks. None once closed.
    pty: Option<(Box<dyn MasterPty>, File)>,
    parser: vt100::Parser,
    output: Vec<u8>,
    _home: Home,
}

/// The emulator needs room for a wide character, whatever the process is told.
fn emulated(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells.max(2)).unwrap()
}

impl Terminal {
    pub(super) fn start(launch: Launch) -> Self {
        let (master, child) =
            launch.spawn_on_pty(PtySize { cols: 80, rows: 24, ..PtySize::default() });
        // SAFETY: `master` owns the descriptor, and outlives this borrow.
        let file = unsafe { BorrowedFd::borrow_raw(master.as_raw_fd().unwrap()) }
            .try_clone_to_owned()
            .unwrap();
        rustix::io::ioctl_fionbio(&file, true).unwrap();
        let parser = vt100::Parser::new(emulated(24), emulated(80), 0);
        Self {
            child,
            pty: Some((master, file.into())),
            parser,
            output: Vec::new(),
            _home: launch.home,
        }
    }

    fn pty(&self) -> &(Box<dyn MasterPty>, File) {
        self.pty.as_ref().expect("the terminal is open")
    }

    pub fn screen(&mut self) -> &vt100::Screen {
        let mut buffer = [0; 4096];
        while let Some(Ok(count @ 1..)) = self.pty.as_mut().map(|(_, file)| file.read(&mut buffer))
        {
            self.parser.process(&buffer[..count]);
            self.output.extend(&buffer[..count]);
        }
        self.parser.screen()
    }

    pub fn text(&mut self) -> String {
        self.screen().rows(0, u16::MAX).collect::<Vec<_>>().join("\n")
    }

    /// All that the process has written, escape codes too.
    pub fn output(&mut self) -> String {
        self.screen();
        String::from_utf8_lossy(&self.output).into()
    }

    #[track_caller]
    pub fn until<T>(&mut self, what: &str, mut look: impl FnMut(&mut Self) -> Option<T>) -> T {
        let look_past_card = || {
            // Space says "ready" on the card before a first game, and must reach no other screen.
            if self.text().contains(CARD) {
                eventually(|| (&self.pty().1).write(b" ").ok());
                eventually(|| (!self.text().contains(CARD)).then_some(()));
            }
            // A card may have come with what was looked for, and would take the next keys.
            look(self).filter(|_| !self.text().contains(CARD))
        };
        match eventually(look_past_card) {
            Some(found) => found,
            None => panic!("waited in vain for {what}:\n{}", self.text()),
        }
    }

    #[track_caller]
    pub fn shows(&mut self, phrase: &str) -> &mut Self {
        self.shows_one_of(&[phrase]);
        self
    }

    /// Gives the index of the first that it shows.
    #[track_caller]
    pub fn shows_one_of(&mut self, phrases: &[impl AsRef<str> + std::fmt::Debug]) -> usize {
        self.until(&format!("{phrases:?}"), |it| {
            let text = it.text();
            phrases.iter().position(|phrase| text.contains(phrase.as_ref()))
        })
    }

    #[track_caller]
    pub fn drops(&mut self, phrase: &str) -> &mut Self {
        self.until(&format!("{phrase:?} to go"), |it| (!it.text().contains(phrase)).then_some(()));
        self
    }

    /// Waits for `label` with `amount` as its next word.
    #[track_caller]
    pub fn gauges(&mut self, label: &str, amount: u32) -> &mut Self {
        self.until(&format!("{label} {amount}"), |it| {
            (it.word_after(label)?.parse() == Ok(amount)).then_some(())
        });
        self
    }

    fn word_after(&mut self, label: &str) -> Option<String> {
        // A word counts only once the space after it is there.
        let is_gap = |c: char| " ━─=.".contains(c);
        Some(
            self.text()
                .split_once(label)?
                .1
                .trim_start_matches(is_gap)
                .split_once([' ', '\n'])?
                .0
                .into(),
        )
    }

    /// The one that a host's screen gives for friends.
    #[track_caller]
    pub fn address(&mut self) -> SocketAddr {
        self.until("an address", |it| {
            let for_ssh = it.word_after("NAME@").zip(it.word_after("ssh -p"));
            it.word_after("--join")
                .or(for_ssh.map(|(ip, port)| format!("{ip}:{port}")))?
                .parse()
                .ok()
        })
    }

    /// Where `phrase` starts, the topmost first.
    #[track_caller]
    pub fn find(&mut self, phrase: &str) -> Place {
        self.until(&format!("{phrase:?}"), |it| {
            let screen = it.screen();
            let row = screen.rows(0, u16::MAX).position(|row| row.contains(phrase))?;
            let starts_at = |&column: &u16| {
                screen.rows(column, u16::MAX - column).nth(row).unwrap().contains(phrase)
            };
            Some(((0..screen.size().1.get()).rev().find(starts_at)?, row as u16))
        })
    }

    #[track_caller]
    pub fn press(&mut self, keys: &str) -> &mut Self {
        let mut rest = keys.as_bytes();
        self.until("the keys to be taken", |it| {
            while !rest.is_empty() {
                match (&it.pty().1).write(rest) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => return None,
                    written => rest = &rest[written.unwrap()..],
                }
            }
            Some(())
        });
        self
    }

    /// Sends each piece after so many milliseconds, as a slow link or a held key would.
    #[track_caller]
    pub fn press_slowly(&mut self, pieces: &[(u64, &str)]) -> &mut Self {
        for &(pause, keys) in pieces {
            std::thread::sleep(std::time::Duration::from_millis(pause));
            self.press(keys);
        }
        self
    }

    /// Taps a key a few times a second, until the screen shows one of `phrases`.
    ///
    /// One press of the key that collects may not be enough to score, since others may empty the
    /// hoard first.
    #[track_caller]
    pub fn tap_until(&mut self, key: &str, phrases: &[&str]) -> &mut Self {
        self.until(&format!("{phrases:?}"), |it| {
            let text = it.text();
            let is_shown = phrases.iter().any(|phrase| text.contains(phrase));
            if !is_shown {
                it.press_slowly(&[(0, key), (300, "")]);
            }
            is_shown.then_some(())
        });
        self
    }

    /// Puts text on the screen behind the process's back, as `wall` does.
    pub fn scribble(&mut self, text: &str) -> &mut Self {
        self.screen();
        self.parser.process(text.as_bytes());
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().bracketed_paste(), "a terminal would send this paste as keys");
        self.press(&format!("\x1b[200~{text}\x1b[201~"))
    }

    pub fn point_at(&mut self, (column, row): Place) -> &mut Self {
        self.press(&format!("\x1b[<35;{};{}M", column + 1, row + 1))
    }

    pub fn click_at(&mut self, (column, row): Place) -> &mut Self {
        self.press(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", column + 1, row + 1))
    }

    #[track_caller]
    pub fn click(&mut self, phrase: &str) -> &mut Self {
        let place = self.find(phrase);
        self.click_at(place)
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.screen();
        self.parser.set_size(emulated(rows), emulated(cols));
        self.pty().0.resize(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        self
    }

    /// `Action::OOff` blocks every write to the terminal, until `Action::OOn`.
    pub fn flow(&mut self, action: Action) -> &mut Self {
        termios::tcflow(File::open(self.pty().0.tty_name().unwrap()).unwrap(), action).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
        self
    }

    pub fn close(&mut self) -> &mut Self {
        self.pty = None;
        self
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        let status = self.until("the process to end", |it| {
            it.screen();
            it.child.try_wait().unwrap()
        });
        assert_eq!(status.signal(), None);
        status.exit_code()
    }

    /// Whether each of the modes that parlor sets is on.
    pub fn modes(&mut self) -> [(&'static str, bool); 5] {
        let cooked = LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        let is_raw = !termios::tcgetattr(&self.pty().1).unwrap().local_modes.contains(cooked);
        let screen = self.screen();
        [
            ("raw", is_raw),
            ("alternate screen", screen.alternate_screen()),
            ("hidden cursor", screen.hide_cursor()),
            ("mouse", screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None),
            ("bracketed paste", screen.bracketed_paste()),
        ]
    }

    #[track_caller]
    pub fn assert_modes(&mut self, are_on: bool) {
        let settled =
            eventually(|| self.modes().iter().all(|&(_, is_on)| is_on == are_on).then_some(()));
        assert!(settled.is_some(), "{:?}", self.modes());
    }

    /// It ends in failure, and leaves `phrase` on a terminal that is as it was.
    #[track_caller]
    pub fn fails_with(&mut self, phrase: &str) {
        assert_eq!(self.exit_code(), 1);
        super::assert_has(&self.screen().contents(), phrase);
        self.assert_modes(false);
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.signal(Signal::KILL).child.wait();
        }
    }
}
