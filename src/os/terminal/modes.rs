//! Taking the terminal over, and always giving it back.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc;
use std::time::Duration;
use std::{io, thread};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};

use crate::os::stdio::StandardOutput;
use crate::term::releases;

/// A terminal that takes no output must not keep the process from ending, but one behind a slow
/// link must still be given back.
const PATIENCE: Duration = Duration::from_secs(3);

/// A static, because the panic hook must reach it.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub fn is_taken() -> bool {
    IS_TAKEN.load(SeqCst)
}

pub fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, SeqCst);
    write_patiently(|out| {
        execute!(out, EnterAlternateScreen, DisableLineWrap, cursor::Hide, EnableMouseCapture)?;
        execute!(out, EnableBracketedPaste)
    });
    Ok(())
}

/// After the process was stopped. The shell has set its own modes, whatever crossterm remembers.
pub fn take_again() -> io::Result<()> {
    terminal::disable_raw_mode()?;
    take()
}

pub fn give_back() {
    if !IS_TAKEN.swap(false, SeqCst) {
        return;
    }
    write_patiently(|out| {
        execute!(
            out,
            style::Print(releases::OFF),
            DisableBracketedPaste,
            DisableMouseCapture,
            style::SetAttribute(style::Attribute::Reset),
            // A terminal with no alternate screen would go on showing the game.
            cursor::MoveTo(0, 0),
            Clear(ClearType::FromCursorDown),
            cursor::Show,
            EnableLineWrap,
            LeaveAlternateScreen
        )
    });
    // It fails only if the terminal is gone.
    let _ = terminal::disable_raw_mode();
}

pub fn give_back_on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if crate::base::panics::is_contained() {
            return;
        }
        give_back();
        report(panic);
        // The main thread unwinds, which gives guests their terminals back too. Without any other
        // thread the game cannot go on either.
        if thread::current().name() != Some("main") {
            std::process::exit(101);
        }
    }));
}

fn write_patiently(write: impl FnOnce(&mut StandardOutput) -> io::Result<()> + Send + 'static) {
    let (done, wait) = mpsc::channel();
    thread::spawn(move || done.send(write(&mut StandardOutput::lock())));
    // Whether it failed or is stuck, there is nothing more to try.
    let _ = wait.recv_timeout(PATIENCE);
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    /// Runs itself again on a pseudo-terminal, and there panics on a thread of its own.
    #[test]
    fn a_panic_gives_the_terminal_back_before_it_is_reported() {
        const ON_A_PTY: &str = "PARLOR_TEST_ON_A_PTY";
        if std::env::var_os(ON_A_PTY).is_some() {
            give_back_on_panic();
            take().unwrap();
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
}
