//! The terminal: taking it, reading and writing it off the loop's thread, and always giving it back.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};

use super::inbox::Sender;
use super::{gestures, platform};
use crate::app::program::Drawing;
use crate::ui::painter::Painter;
use crate::ui::theme::{Abilities, Depth};

/// Larger sizes are taken for this, so that a wild report cannot claim all memory.
const LARGEST: (u16, u16) = (1000, 400);
/// A terminal that takes no output must not keep the process from ending, but one behind a slow
/// link must still be given back.
const PATIENCE: Duration = Duration::from_secs(3);

/// A static, because the panic hook must reach it.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

const IDLE: u8 = 0;
const WRITING: u8 = 1;
const WRITING_AND_AWAITED: u8 = 2;

pub fn abilities(ascii: bool) -> Abilities {
    abilities_from(|name| std::env::var(name).ok().filter(|value| !value.is_empty()), ascii)
}

fn abilities_from(variable: impl Fn(&str) -> Option<String>, ascii: bool) -> Abilities {
    let term = variable("TERM").unwrap_or_default();
    let is_antique = term == "dumb" || term.starts_with("vt");
    let is_rich = ["256", "direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"]
        .iter()
        .any(|it| term.contains(it));
    let depth = match () {
        () if variable("NO_COLOR").is_some() || is_antique => Depth::Mono,
        () if is_rich || variable("COLORTERM").is_some() || platform::HAS_MODERN_CONSOLE => {
            Depth::Full
        }
        () => Depth::Sixteen,
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&variable).unwrap_or_default();
    let is_utf8 =
        locale.to_lowercase().replace('-', "").contains("utf8") || platform::HAS_MODERN_CONSOLE;
    // The Linux console's fonts have no braille.
    Abilities { depth, ascii: ascii || !is_utf8 || is_antique || term == "linux" }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, SeqCst);
    write_patiently(|out| {
        execute!(
            out,
            EnterAlternateScreen,
            DisableLineWrap,
            cursor::Hide,
            EnableMouseCapture,
            EnableBracketedPaste
        )
    });
    Ok(())
}

fn give_back() {
    if IS_TAKEN.swap(false, SeqCst) {
        let plain = style::SetAttribute(style::Attribute::Reset);
        write_patiently(move |out| {
            execute!(
                out,
                DisableBracketedPaste,
                DisableMouseCapture,
                plain,
                cursor::Show,
                EnableLineWrap,
                LeaveAlternateScreen
            )
        });
        // It fails only if the terminal is gone.
        let _ = terminal::disable_raw_mode();
    }
}

fn write_patiently(write: impl FnOnce(&mut io::StdoutLock) -> io::Result<()> + Send + 'static) {
    let (done, wait) = mpsc::channel();
    thread::spawn(move || done.send(write(&mut io::stdout().lock())));
    // Whether it failed or is stuck, there is nothing more to try.
    let _ = wait.recv_timeout(PATIENCE);
}

pub struct Terminal {
    painter: Painter,
    queued: Option<Drawing>,
    frames: mpsc::Sender<String>,
    writer: Arc<AtomicU8>,
}

impl Terminal {
    pub fn take(inbox: Sender) -> io::Result<Self> {
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            // Whichever thread it was, the game cannot go on without it.
            std::process::exit(101);
        }));
        enter()?;
        gestures::read(inbox.clone());
        let (frames, writer) = spawn_writer(inbox);
        Ok(Self { painter: Painter::default(), queued: None, frames, writer })
    }

    /// A terminal that has changed size may have moved what it shows, so all is painted anew.
    pub fn measure(&mut self) -> (u16, u16) {
        self.painter = Painter::default();
        let (width, height) = terminal::size().unwrap_or_default();
        (width.min(LARGEST.0), height.min(LARGEST.1))
    }

    pub fn suspend(&mut self) {
        give_back();
        platform::suspend();
        self.resume();
    }

    pub fn resume(&mut self) {
        // The shell has set its own modes meanwhile, whatever crossterm remembers.
        let _ = terminal::disable_raw_mode().and_then(|()| enter());
    }

    pub fn is_free_or_will_wake(&self) -> bool {
        self.writer.compare_exchange(WRITING, WRITING_AND_AWAITED, SeqCst, SeqCst) == Err(IDLE)
    }

    /// In place of any frame that has not been shown yet.
    pub fn queue(&mut self, drawing: Option<Drawing>) {
        let rang = self.queued.take().is_some_and(|unseen| unseen.rings_bell);
        self.queued =
            drawing.map(|drawing| Drawing { rings_bell: rang || drawing.rings_bell, ..drawing });
    }

    pub fn has_queued(&self) -> bool {
        self.queued.is_some()
    }

    pub fn show_queued(&mut self) {
        let Some(Drawing { canvas, rings_bell }) = self.queued.take() else { return };
        let bytes = self.painter.paint(canvas) + if rings_bell { "\x07" } else { "" };
        if !bytes.is_empty() {
            self.writer.store(WRITING, SeqCst);
            // The writer outlives the terminal.
            let _ = self.frames.send(bytes);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

/// A blocked write must not stall the host in the same loop.
fn spawn_writer(inbox: Sender) -> (mpsc::Sender<String>, Arc<AtomicU8>) {
    let (frames, queue) = mpsc::channel::<String>();
    let state = Arc::new(AtomicU8::new(IDLE));
    let shared = Arc::clone(&state);
    thread::spawn(move || {
        for frame in queue {
            let mut out = io::stdout().lock();
            if IS_TAKEN.load(SeqCst) {
                // A terminal that has closed is noticed by its hang-up.
                let _ = out.write_all(frame.as_bytes()).and_then(|()| out.flush());
            }
            if shared.swap(IDLE, SeqCst) == WRITING_AND_AWAITED {
                inbox.wake();
            }
        }
    });
    (frames, state)
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;
    use crate::os::inbox::Inbox;

    /// Runs itself again on a pseudo-terminal, and there panics on a thread of its own.
    #[test]
    fn a_panic_gives_the_terminal_back_before_it_is_reported() {
        const ON_A_PTY: &str = "PARLOR_TEST_ON_A_PTY";
        if std::env::var_os(ON_A_PTY).is_some() {
            let poll = mio::Poll::new().unwrap();
            let inbox = Inbox::new(mio::Waker::new(poll.registry(), mio::Token(0)).unwrap());
            std::mem::forget(Terminal::take(inbox.sender()).unwrap());
            let _ = thread::spawn(|| panic!("the roof fell in")).join();
            return;
        }
        let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
        // It would start in the home folder, which a build user may not have.
        command.cwd(std::env::temp_dir());
        command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
        command.env(ON_A_PTY, "1");
        command.env("RUST_BACKTRACE", "0");
        let portable_pty::PtyPair { master, slave } =
            portable_pty::native_pty_system().openpty(Default::default()).unwrap();
        let cooked = master.get_termios();
        let mut child = slave.spawn_command(command).unwrap();
        drop(slave);
        let output = io::read_to_string(master.try_clone_reader().unwrap()).unwrap();

        assert_eq!(child.wait().unwrap().exit_code(), 101);
        assert!(output.contains("\x1b[?1049h"), "the terminal was taken");
        assert_eq!(master.get_termios(), cooked);
        let mut parser = vt100::Parser::default();
        parser.process(output.as_bytes());
        let screen = parser.screen();
        assert!(screen.contents().contains("the roof fell in"), "{output:?}");
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }

    #[test]
    fn a_terminal_gets_only_what_it_claims() {
        for (environment, depth, ascii) in [
            ("TERM=xterm-256color LANG=en_GB.UTF-8", Depth::Full, false),
            ("TERM=xterm COLORTERM=truecolor LC_CTYPE=C.utf8", Depth::Full, false),
            ("TERM=xterm LANG=C.UTF-8", Depth::Sixteen, false),
            ("TERM=xterm-256color NO_COLOR=1 LANG=C.UTF-8", Depth::Mono, false),
            ("TERM=xterm-256color LANG=en_GB.UTF-8 LC_ALL=C", Depth::Full, true),
            ("TERM=linux LANG=C.UTF-8", Depth::Sixteen, true),
            ("TERM=vt100", Depth::Mono, true),
        ] {
            let variable = |name: &str| {
                environment
                    .split(' ')
                    .find_map(|it| Some(it.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
            };
            assert_eq!(
                abilities_from(variable, false),
                Abilities { depth, ascii },
                "{environment}"
            );
        }
    }
}
