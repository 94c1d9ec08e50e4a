//! Windows. It has no signals or job control: closing the console ends the process, and a save is
//! written as the game goes.

use std::fs::{self, Metadata, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use mio::{Registry, Token};
use socket2::Socket;

use super::common::{Signal, folder_in};
pub use super::console_events::read_keyboard;
use crate::os::inbox::{Message, Sender};

/// Unicode and 256 colours, with no variable to say so.
pub const HAS_MODERN_CONSOLE: bool = true;
/// A console reports events, among them releases, and crossterm does not pass on its answers.
pub const SENDS_BYTES: bool = false;
/// A socket is watched again only after a read that would block.
pub const SHORT_READ_MEANS_DRAINED: bool = false;

pub struct Signals;

impl Signals {
    pub fn new(_: &Registry, _: Token, _: Arc<AtomicBool>) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn add_those_of_a_terminal(&mut self) -> io::Result<()> {
        Ok(())
    }

    pub fn pending(&mut self) -> Vec<Signal> {
        Vec::new()
    }
}

/// A headless host leaves the console as it is, so Ctrl-C would end it with no word to its joiners.
pub fn catch_interrupts(inbox: Sender) {
    // If this fails, Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        inbox.send(Message::Interrupted);
    });
}

pub fn suspend() {}

pub fn read_standard_input(buffer: &mut [u8]) -> io::Result<usize> {
    io::Read::read(&mut io::stdin(), buffer)
}

/// A console's writes always block.
pub fn wait_for_standard_output() {}

/// There is no limit to raise.
pub fn raise_descriptor_limit() -> usize {
    usize::MAX
}

/// It is allowed already, and reusing the address here would let others take the port.
pub fn allow_prompt_rebinding(_: &Socket) -> io::Result<()> {
    Ok(())
}

pub fn share_port(socket: &Socket) -> io::Result<()> {
    socket.set_reuse_address(true)
}

/// A file has its folder's rights, and a profile's folders are private.
pub fn private_file() -> OpenOptions {
    OpenOptions::new()
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Whether the error is a file system's way of saying that it cannot lock, or cannot sync.
pub fn means_unsupported(error: &io::Error) -> bool {
    const INVALID_FUNCTION: i32 = 1;
    const NOT_SUPPORTED: i32 = 50;
    matches!(error.raw_os_error(), Some(INVALID_FUNCTION | NOT_SUPPORTED))
}

/// Stable Rust gives no file identity here.
pub fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    (one.len(), one.modified().ok()) == (other.len(), other.modified().ok())
}

pub fn settings_folder() -> Option<PathBuf> {
    folder_in("APPDATA")
}

pub fn state_folder() -> Option<PathBuf> {
    folder_in("LOCALAPPDATA")
}

/// From the decoded path of a `file:` URI, which puts a slash before the drive: `/C:/pictures`.
pub fn path_from_uri(bytes: Vec<u8>) -> PathBuf {
    let path = String::from_utf8_lossy(&bytes);
    path.strip_prefix('/').filter(|rest| rest.get(1..2) == Some(":")).unwrap_or(&path).into()
}
