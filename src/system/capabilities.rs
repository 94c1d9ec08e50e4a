//! The capabilities, each a trait.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use crate::base::{Day, Fallible, id};
use crate::games::Hosting;
use crate::pictures::Import;

id!(
    /// One end of a link. The id stays taken until the program hangs up.
    LinkId
);

/// Using links that are open already.
pub trait Links {
    fn send(&mut self, link: LinkId, bytes: Vec<u8>);
    /// Closes the link once what was sent has left. No further event of it follows.
    fn hang_up(&mut self, link: LinkId);

    /// Whether some of what was sent on an accepted link has yet to leave. If so, `Drained`
    /// follows when it has. A link in memory is never congested.
    fn is_congested(&self, _link: LinkId) -> bool {
        false
    }

    /// Stops or resumes reading what the peer sends.
    fn set_reading(&mut self, _link: LinkId, _is_reading: bool) {}
}

/// Opening a link to a host.
pub trait Dialler: Links {
    /// `Connected` or `Broken` answers it.
    fn dial(&mut self, address: &str) -> LinkId;
}

pub struct Listening {
    pub bound: SocketAddr,
    /// Where others can reach it, the likeliest first.
    pub reachable: Vec<SocketAddr>,
    pub host_key: HostKey,
}

/// The key by which joiners and SSH clients know this host.
pub struct HostKey {
    /// Its SHA-256 hash, in base 64.
    pub fingerprint: String,
    /// That of the key for SSH clients that prefer NIST's curves, as they show it.
    pub ecdsa_fingerprint: String,
    /// A word for whoever hosts, if the key cannot be kept for the next run.
    pub warning: Option<String>,
}

/// Accepting links from joiners.
pub trait Listener {
    fn listen(&mut self, hosting: &Hosting) -> Fallible<Listening>;
    fn stop_listening(&mut self);
}

/// One connection by SSH. No id is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GuestId(pub u64);

/// The answer to a guest's password.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Right,
    Wrong,
    /// The connection is to be closed.
    NoMoreTries,
}

/// How a visit ends, which becomes the exit code of the guest's client.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExitStatus {
    Well,
    Badly,
}

/// Reaching the terminals of guests.
pub trait Terminals {
    fn answer_password(&mut self, guest: GuestId, verdict: Verdict);
    /// The link is checked after it, and from then on for as long as the guest `is_playing`.
    fn show(&mut self, guest: GuestId, text: String, is_playing: bool);
    /// Whether some of what was shown has yet to leave. If so, news of `Drained` follows.
    fn is_behind(&self, guest: GuestId) -> bool;
    /// Shows the last words, and closes the connection. No further news of it follows.
    fn send_away(&mut self, guest: GuestId, last_words: String, ending: ExitStatus);
    /// A number that only this host can work out from `message`, the same on every run.
    fn sign(&self, message: &[u8]) -> u128;
}

/// All that serving guests takes. It reaches no file, and opens no link.
pub trait GuestSystem: Links + Terminals + Entropy + Calendar {}

impl<T: Links + Terminals + Entropy + Calendar> GuestSystem for T {}

/// Looking for hosts.
pub trait Lan {
    /// Asks once who is hosting. Each answer comes as `Found`.
    fn ask_lan(&mut self);
    fn stop_asking(&mut self);
}

/// Loading pictures, from the disk or the web.
pub trait Downloads {
    /// Starts loading, in place of any earlier load. `None` only cancels that one.
    fn load_pictures(&mut self, import: Option<&Import>);
}

/// An open file, which no other parlor can open meanwhile. Whatever is written reaches the disk
/// within a second.
pub trait Store {
    /// Adds all of the bytes or none, unless the process dies meanwhile.
    fn append(&mut self, bytes: &[u8]) -> Fallible;
    /// Replaces the contents whole or not at all, even in a power cut. That waits for the disk,
    /// unless the file was empty.
    fn replace(&mut self, bytes: &[u8]) -> Fallible;
    /// Replaces the contents with shorter ones that mean the same. It never waits for the disk, so
    /// it takes effect at a later `append`, or not at all.
    fn compact(&mut self, bytes: &[u8]);
    fn truncate(&mut self, length: usize) -> Fallible;
    /// Where the system can, sets room aside so that a full disk still takes so many more bytes.
    fn reserve(&mut self, bytes: u64);
    fn remove(self: Box<Self>);
}

/// An open file, and what it holds.
pub type Opened = (Box<dyn Store>, Vec<u8>);

/// Where parlor keeps files without being asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Folder {
    /// The one that holds the others.
    State,
    Saves,
    /// The saves of headless hosts that named none.
    HeadlessSaves,
    Drawings,
    Tickets,
    /// Where 0.2.0 kept its finished games.
    History,
}

impl Folder {
    pub fn name(self) -> &'static str {
        match self {
            Self::State => "",
            Self::Saves => "saves",
            Self::HeadlessSaves => "headless",
            Self::Drawings => "drawings",
            Self::Tickets => "tickets",
            Self::History => "history",
        }
    }
}

pub trait Files {
    /// Opens or creates a file that only its owner can read, and gives what it holds.
    fn open(&mut self, path: &Path) -> Fallible<Opened>;
    /// Like `open`, for a file of the user's own, which others may be allowed to read.
    fn open_document(&mut self, path: &Path) -> Fallible<Opened>;
    fn open_settings(&mut self) -> Fallible<Opened>;
    /// The full path of a file that was typed, perhaps with `~` or in quotes.
    fn locate(&self, typed: &str) -> PathBuf;
    /// What a folder holds, with a separator after the name of each folder in it.
    fn names_in(&self, folder: &Path) -> Vec<String>;
    fn exists(&self, path: &Path) -> bool;
    fn read(&mut self, path: &Path) -> Fallible<Vec<u8>>;
    fn folder(&mut self, folder: Folder) -> Fallible<PathBuf>;
    /// The files that are not in use, the newest first.
    fn list(&mut self, folder: Folder) -> Vec<PathBuf>;
}

/// It is given the database, or why that could not be opened.
pub type Job = Box<dyn FnOnce(Fallible<&mut rusqlite::Connection>) + Send>;

/// Does jobs in order, away from the loop, which takes a turn after each.
pub trait Worker {
    fn run(&mut self, job: Job);
}

pub trait Databases {
    /// Opens or creates one that only its owner can read.
    fn open_database(&mut self, path: &Path) -> Box<dyn Worker>;
}

pub trait Printer {
    /// Writes a line to standard output. It never blocks.
    fn print(&mut self, line: String);
}

pub trait Entropy {
    /// The system's generator of numbers that nobody can guess.
    fn entropy(&self) -> fn() -> u128;
}

pub trait Calendar {
    /// The seconds since 1970. It dates what is kept, and never times a game.
    fn date(&self) -> u64;
    /// In the local time zone.
    fn today(&self) -> Day;
}

/// Every capability. Only a whole program is handed this.
pub trait System:
    Dialler + Listener + Lan + Downloads + Files + Databases + Printer + GuestSystem
{
}

impl<T: Dialler + Listener + Lan + Downloads + Files + Databases + Printer + GuestSystem> System
    for T
{
}
