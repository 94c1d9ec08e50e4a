//! The fake [`System`](crate::system::System) of one process.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::Pid;
use super::disk::Disk;
use super::guests::GuestTerminal;
use super::network::{self, Network};
use crate::base::{Day, GameRng};
use crate::games::Hosting;
use crate::pictures::Import;
use crate::system::{
    Calendar, Databases, Dialler, Downloads, Entropy, Files, Folder, HostKey, Lan, LinkId, Links,
    Listener, Listening, Opened, Printer, Worker,
};

thread_local! {
    /// The system's generator is a plain function, so its state has to live here.
    pub static ENTROPY: RefCell<GameRng> = RefCell::new(GameRng::new(0));
}

/// Once lit, kills a process in the middle of whatever it is doing: after so many writes and
/// sends, none has any effect.
#[derive(Clone, Default)]
pub struct Fuse(Rc<Cell<Option<usize>>>);

impl Fuse {
    pub fn light(&self, effects: usize) {
        self.0.set(Some(effects + 1));
    }

    pub fn has_blown(&self) -> bool {
        self.0.get() == Some(0)
    }

    /// Whether one more effect happens.
    pub(super) fn burn(&self) -> bool {
        self.0.set(self.0.get().map(|left| left.saturating_sub(1)));
        !self.has_blown()
    }
}

pub struct FakeSystem {
    pid: Pid,
    disk: Rc<Disk>,
    network: Rc<RefCell<Network>>,
    pub fuse: Fuse,
    pub printed: Vec<String>,
    pub questions: usize,
    pub is_asking: bool,
    pub loading: Option<Import>,
    pub guests: Vec<GuestTerminal>,
}

impl FakeSystem {
    pub fn new(pid: Pid, disk: Rc<Disk>, network: Rc<RefCell<Network>>) -> Self {
        Self {
            pid,
            disk,
            network,
            fuse: Fuse::default(),
            printed: Vec::new(),
            questions: 0,
            is_asking: false,
            loading: None,
            guests: Vec::new(),
        }
    }
}

impl Listener for FakeSystem {
    fn listen(&mut self, hosting: &Hosting) -> Result<Listening, String> {
        let host_key = HostKey {
            fingerprint: self.network.borrow().host_key(),
            ecdsa_fingerprint: "SHA256:ecdsa".into(),
            warning: None,
        };
        let listeners = &mut self.network.borrow_mut().listeners;
        let port = if hosting.port == 0 { 40_000 + self.pid as u16 } else { hosting.port };
        if *listeners.entry(port).or_insert(self.pid) != self.pid {
            return Err(format!("port {port} is taken"));
        }
        let bound = network::address(port);
        Ok(Listening { bound, reachable: vec![bound], host_key })
    }

    fn stop_listening(&mut self) {
        self.network.borrow_mut().listeners.retain(|_, host| *host != self.pid);
    }
}

impl Dialler for FakeSystem {
    fn dial(&mut self, address: &str) -> LinkId {
        self.network.borrow_mut().dial(self.pid, address)
    }
}

impl Links for FakeSystem {
    fn send(&mut self, link: LinkId, bytes: Vec<u8>) {
        if self.fuse.burn() {
            self.network.borrow_mut().send(link, bytes);
        }
    }

    fn hang_up(&mut self, link: LinkId) {
        self.network.borrow_mut().hang_up(link);
    }
}

impl Lan for FakeSystem {
    fn ask_lan(&mut self) {
        self.questions += 1;
        self.is_asking = true;
    }

    fn stop_asking(&mut self) {
        self.is_asking = false;
    }
}

impl Downloads for FakeSystem {
    fn load_pictures(&mut self, import: Option<&Import>) {
        self.loading = import.cloned();
    }
}

impl Files for FakeSystem {
    fn open(&mut self, path: &Path) -> Result<Opened, String> {
        self.disk.open(path, self.fuse.clone())
    }

    fn open_document(&mut self, path: &Path) -> Result<Opened, String> {
        self.open(path)
    }

    fn locate(&self, typed: &str) -> PathBuf {
        typed.into()
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        let folder = folder.strip_prefix(".").unwrap_or(folder);
        let name = |path: PathBuf| {
            let rest = path.strip_prefix(folder).unwrap().to_str().unwrap();
            rest.split_inclusive('/').next().map(str::to_owned)
        };
        let names: BTreeSet<String> = self.disk.list(folder).into_iter().filter_map(name).collect();
        names.into_iter().collect()
    }

    fn exists(&self, path: &Path) -> bool {
        self.disk.get(path).is_some()
    }

    fn read(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self.disk.get(path).ok_or("there is no such file".into())
    }

    fn folder(&mut self, folder: Folder) -> Result<PathBuf, String> {
        Ok(folder.name().into())
    }

    fn list(&mut self, folder: Folder) -> Vec<PathBuf> {
        self.folder(folder).map(|folder| self.disk.list(folder)).unwrap_or_default()
    }

    fn open_settings(&mut self) -> Result<Opened, String> {
        self.open("settings".as_ref())
    }
}

impl Databases for FakeSystem {
    fn open_database(&mut self, path: &Path) -> Box<dyn Worker> {
        self.disk.open_database(path, self.fuse.clone())
    }
}

impl Printer for FakeSystem {
    fn print(&mut self, line: String) {
        self.printed.push(line);
    }
}

impl Calendar for FakeSystem {
    fn date(&self) -> u64 {
        1_800_000_000 + 86_400 * self.disk.days_passed.get()
    }

    /// It begins as Friday, 15 January 2027.
    fn today(&self) -> Day {
        Day((self.date() / 86_400) as i32)
    }
}

impl Entropy for FakeSystem {
    fn entropy(&self) -> fn() -> u128 {
        || ENTROPY.with_borrow_mut(|rng| u128::from(rng.seed()) << 64 | u128::from(rng.seed()))
    }
}
