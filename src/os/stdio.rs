//! Standard input and output that wait, even where another program has left them non-blocking.
//!
//! That mode is shared with the shell and whatever else has the terminal, so it is not changed.

use std::io::{self, ErrorKind, Read, Write};

use super::platform;

pub struct StandardInput;

impl Read for StandardInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        platform::read_standard_input(buffer)
    }
}

/// No other thread writes while this exists.
pub struct StandardOutput(io::StdoutLock<'static>);

impl StandardOutput {
    pub fn lock() -> Self {
        Self(io::stdout().lock())
    }

    pub fn print(&mut self, text: &str) -> io::Result<()> {
        self.write_all(text.as_bytes())?;
        self.flush()
    }
}

impl Write for StandardOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        until_accepted(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        until_accepted(|| self.0.flush())
    }
}

fn until_accepted<T>(mut write: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match write() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                platform::wait_for_standard_output()
            }
            outcome => return outcome,
        }
    }
}
