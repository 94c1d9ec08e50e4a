//! Linux, macOS and their relatives.

use std::fs::{DirBuilder, Metadata, OpenOptions};
use std::os::fd::AsFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{io, thread};

use mio::{Interest, Registry, Token};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, getpgrp, getrlimit, setrlimit};
use signal_hook::consts::{
    SIGALRM, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGUSR1, SIGUSR2, SIGVTALRM,
    SIGWINCH, SIGXCPU, SIGXFSZ,
};
use socket2::Socket;

use super::common::{Signal, folder_in};
use crate::os::inbox::{Message, Sender};

pub const HAS_MODERN_CONSOLE: bool = false;
pub const SENDS_BYTES: bool = true;
/// More data always brings a new event, which saves a read that would only block.
pub const SHORT_READ_MEANS_DRAINED: bool = true;

/// The signals that would end the process, leaving out those of a crash and a profiler's.
const STOPS: [i32; 9] =
    [SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU];

pub struct Signals(signal_hook_mio::v1_0::Signals);

impl Signals {
    /// `was_stopped` is set the moment that the process is continued.
    pub fn new(
        registry: &Registry,
        token: Token,
        was_stopped: Arc<AtomicBool>,
    ) -> io::Result<Self> {
        signal_hook::flag::register(SIGCONT, was_stopped)?;
        let stops = STOPS.into_iter().filter(|&signal| signal != SIGHUP || !is_under_nohup());
        // SIGXFSZ is caught only so that a file size limit fails a write, as a full disk does.
        let mut signals = signal_hook_mio::v1_0::Signals::new(stops.chain([SIGXFSZ]))?;
        registry.register(&mut signals, token, Interest::READABLE)?;
        Ok(Self(signals))
    }

    pub fn add_those_of_a_terminal(&mut self) -> io::Result<()> {
        [SIGTSTP, SIGCONT, SIGWINCH].into_iter().try_for_each(|signal| self.0.add_signal(signal))
    }

    pub fn pending(&mut self) -> Vec<Signal> {
        let meaning = |signal| match signal {
            SIGXFSZ => None,
            SIGTSTP => Some(Signal::Suspend),
            SIGCONT => Some(Signal::Resume),
            SIGWINCH => Some(Signal::Resize),
            _ => Some(Signal::Stop),
        };
        self.0.pending().filter_map(meaning).collect()
    }
}

fn is_under_nohup() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Here Ctrl-C is a signal, which [`Signals`] has.
pub fn catch_interrupts(_: Sender) {}

/// Sends the loop whatever the terminal sends, from a thread of its own.
pub fn read_keyboard(inbox: Sender) {
    thread::spawn(move || {
        let mut buffer = [0; 1024];
        loop {
            let message = match read_standard_input(&mut buffer) {
                Ok(length @ 1..) => Message::Typed(buffer[..length].to_vec()),
                Err(error) if Errno::from_io_error(&error) != Some(Errno::IO) => {
                    Message::KeyboardFailed(crate::os::error::reason(&error))
                }
                // This notices a closed terminal even where no SIGHUP comes.
                _ => Message::TerminalClosed,
            };
            let is_last = !matches!(message, Message::Typed(_));
            if !inbox.send(message) || is_last {
                return;
            }
        }
    });
}

/// Waits for input, even where standard input is non-blocking.
///
/// A job in the background is stopped if it reads its terminal, or was inside a read when it was
/// put there. So this waits in `poll`, which is allowed, and reads only in the foreground.
pub fn read_standard_input(buffer: &mut [u8]) -> io::Result<usize> {
    /// No signal need tell a running job of `fg`, so it has to look again.
    const WHILE_IN_BACKGROUND: Duration = Duration::from_millis(100);
    loop {
        wait_for(io::stdin(), PollFlags::IN);
        if is_in_background() {
            thread::sleep(WHILE_IN_BACKGROUND);
            continue;
        }
        match rustix::io::read(io::stdin(), &mut *buffer) {
            Err(Errno::AGAIN | Errno::INTR) => {}
            outcome => return Ok(outcome?),
        }
    }
}

/// Returns when a write to standard output would not block.
pub fn wait_for_standard_output() {
    wait_for(io::stdout(), PollFlags::OUT);
}

fn wait_for(file: impl AsFd, readiness: PollFlags) {
    let mut watched = [PollFd::new(&file, readiness)];
    while poll(&mut watched, None) == Err(Errno::INTR) {}
    // macOS cannot poll some terminals. The pause keeps the caller's retries from spinning.
    if watched[0].revents().contains(PollFlags::NVAL) {
        thread::sleep(Duration::from_millis(2));
    }
}

/// Returns when the shell continues the process.
pub fn suspend() {
    // A process that cannot be stopped goes on running.
    let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
}

/// Whether reading the terminal would stop the process.
fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdin()).is_ok_and(|foreground| foreground != getpgrp())
}

/// Gives how many descriptors the process may now have.
pub fn raise_descriptor_limit() -> usize {
    const WANTED: u64 = 20_000;
    /// macOS refuses more, whatever its hard limit says.
    const MODEST: u64 = 10_240;
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.unwrap_or(WANTED);
    let higher = [WANTED, MODEST].into_iter().map(|wanted| wanted.min(maximum.unwrap_or(WANTED)));
    let raised = higher
        .filter(|&it| it > current)
        .find(|&it| setrlimit(Resource::Nofile, Rlimit { current: Some(it), maximum }).is_ok());
    raised.unwrap_or(current).min(WANTED) as usize
}

/// Lets a host restart on its port while old connections fade.
pub fn allow_prompt_rebinding(socket: &Socket) -> io::Result<()> {
    socket.set_reuse_address(true)
}

/// Lets several hosts on one machine hear the same broadcast.
pub fn share_port(socket: &Socket) -> io::Result<()> {
    socket.set_reuse_address(true)?;
    if cfg!(target_os = "linux") { Ok(()) } else { socket.set_reuse_port(true) }
}

pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.mode(0o600);
    options
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// Whether the error is a file system's way of saying that it cannot lock, or cannot sync.
pub fn means_unsupported(error: &io::Error) -> bool {
    let ways = [Errno::NOLCK, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::INVAL, Errno::NOTTY];
    Errno::from_io_error(error).is_some_and(|number| ways.contains(&number))
}

pub fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

pub fn settings_folder() -> Option<PathBuf> {
    folder_in("XDG_CONFIG_HOME").or_else(|| in_home(".config"))
}

pub fn state_folder() -> Option<PathBuf> {
    folder_in("XDG_STATE_HOME").or_else(|| in_home(".local/state"))
}

fn in_home(folder: &str) -> Option<PathBuf> {
    let folder = if cfg!(target_os = "macos") { "Library/Application Support" } else { folder };
    Some(std::env::home_dir().filter(|home| home.is_absolute())?.join(folder))
}

/// From the decoded path of a `file:` URI.
pub fn path_from_uri(bytes: Vec<u8>) -> PathBuf {
    use std::os::unix::ffi::OsStringExt;
    std::ffi::OsString::from_vec(bytes).into()
}
