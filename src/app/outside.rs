//! The seam between a program and the system: what each may ask of the other.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use crate::base::slab::id;
use crate::base::time::Time;
use crate::games::plan::Hosting;
use crate::host::discovery::Advert;
use crate::sense::picture::PictureSet;
use crate::ui::canvas::Canvas;
use crate::ui::input::Gesture;

id!(
    /// A TCP connection. The id stays taken until the program hangs up.
    LinkId
);

#[derive(Debug)]
pub enum Notice<'a> {
    Gesture(Gesture),
    Resized(u16, u16),
    Console(String),
    Accepted(LinkId),
    Connected(LinkId, SocketAddr),
    Received(LinkId, &'a [u8]),
    /// The peer has sent its last byte.
    Finished(LinkId),
    /// It failed, or never connected, for this reason.
    Broken(LinkId, String),
    Found(SocketAddr, Advert),
    LoadProgress(String),
    Loaded(Result<PictureSet, String>),
}

pub struct Listening {
    pub bound: SocketAddr,
    /// Where others can reach it, the likeliest first.
    pub reachable: Vec<SocketAddr>,
}

/// A file that no other process can open while this one has it. Only its owner can read it.
pub trait Store {
    fn append(&mut self, text: &str) -> Result<(), String>;
    /// Whole or not at all, even in a crash.
    fn replace(&mut self, text: &str) -> Result<(), String>;
    fn remove(self: Box<Self>);
}

/// Where parlor keeps files without being asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Folder {
    Saves,
    Tickets,
}

/// Errors are for people: each completes a sentence that names what failed.
pub trait Outside {
    fn listen(&mut self, hosting: &Hosting) -> Result<Listening, String>;
    fn stop_listening(&mut self);
    /// Answered by `Connected` or `Broken`.
    fn dial(&mut self, address: &str) -> LinkId;
    fn send(&mut self, link: LinkId, bytes: Vec<u8>);
    /// After what has been sent. No notice of this link follows.
    fn hang_up(&mut self, link: LinkId);

    /// Asks once who is hosting on the LAN. Answers come as `Found`.
    fn ask_lan(&mut self);
    fn stop_asking(&mut self);

    /// Starts loading, in place of any earlier load; `None` only cancels.
    fn load_pictures(&mut self, source: Option<&str>);

    /// Opens or creates a file, and gives what it holds.
    fn open(&mut self, path: &Path) -> Result<(Box<dyn Store>, Vec<u8>), String>;
    fn read(&mut self, path: &Path) -> Result<Vec<u8>, String>;
    fn folder(&mut self, folder: Folder) -> Result<PathBuf, String>;
    /// The files that are not in use, the newest first.
    fn list(&mut self, folder: Folder) -> Vec<PathBuf>;
    fn write_settings(&mut self, text: &str) -> Result<(), String>;

    /// A line for standard output. It never blocks.
    fn print(&mut self, line: String);
    /// The system's generator.
    fn entropy(&self) -> fn() -> u128;
}

pub struct Drawing {
    pub canvas: Canvas,
    pub rings_bell: bool,
}

/// What the loop runs.
pub trait Program {
    fn handle(&mut self, notice: Notice, now: Time, outside: &mut dyn Outside);

    /// Called after each batch of notices, and at the deadline.
    fn advance(&mut self, now: Time, outside: &mut dyn Outside);

    fn deadline(&self) -> Option<Time>;

    /// How it ended, once it has.
    fn outcome(&self) -> Option<Result<(), String>>;

    /// The process is about to end, and nobody chose that: seats and saves are kept.
    fn interrupt(&mut self, now: Time, outside: &mut dyn Outside);

    /// The answer to someone looking for games.
    fn advert(&self) -> Option<Advert> {
        None
    }

    /// Whether [`Self::draw`] might give something new.
    fn is_stale(&self) -> bool {
        false
    }

    fn draw(&mut self, _now: Time) -> Option<Drawing> {
        None
    }
}
