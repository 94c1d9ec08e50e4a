//! The real [`System`](crate::system::System).

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use mio::Registry;
use mio::net::TcpStream;
use time::OffsetDateTime;

use super::error::reason;
use super::files::{self, LockedFile};
use super::host_key::{HostSecret, random_bytes};
use super::inbox::{Inbox, Message};
use super::lan::{Answerer, Asker};
use super::links::{DIALLED_READ_BYTES, Links};
use super::listener::Listener;
use super::log::Log;
use super::ssh::Ssh;
use super::tokens::{ANSWERS, LISTENER, QUESTIONS};
use super::{database, dial, interfaces, pictures, tls};
use crate::base::{Day, Fallible, Time, earliest};
use crate::games::Hosting;
use crate::pictures::Import;
use crate::system::{
    self, Calendar, Databases, Dialler, Downloads, Entropy, ExitStatus, Files, Folder, GuestId,
    Lan, LinkId, Listening, Opened, Printer, Program, SystemEvent, Terminals, Verdict, Worker,
};

const ACCEPTS_PER_TURN: usize = 64;

pub struct OsSystem {
    registry: Registry,
    pub inbox: Inbox,
    links: Links,
    pub ssh: Ssh,
    /// None until the first time that this process hosts.
    pub identity: Option<HostSecret>,
    /// For reading links. It is taken out while the program reads it, so that the program can
    /// be handed this machine meanwhile.
    buffer: Option<Box<[u8; DIALLED_READ_BYTES]>>,
    listener: Option<Listener>,
    answerer: Option<Answerer>,
    asker: Option<Asker>,
    /// The links being dialled, by the number of the call.
    calls: HashMap<u64, LinkId>,
    last_call: u64,
    /// The links that this process has opened to a host, and not hung up.
    dialled: HashSet<LinkId>,
    /// The number of the newest load. An older one stops when it sees that it is not wanted.
    load: Arc<AtomicU64>,
    log: Option<Log>,
}

impl OsSystem {
    pub fn new(registry: Registry, inbox: Inbox) -> Self {
        Self {
            registry,
            ssh: Ssh::new(inbox.sender()),
            identity: None,
            inbox,
            links: Links::default(),
            buffer: None,
            listener: None,
            answerer: None,
            asker: None,
            calls: HashMap::new(),
            last_call: 0,
            dialled: HashSet::new(),
            load: Arc::default(),
            log: None,
        }
    }

    /// Whether this process is a joiner of some other host.
    pub fn has_dialled(&self) -> bool {
        !self.dialled.is_empty()
    }

    pub fn set_time(&mut self, now: Time) {
        self.links.now = now;
    }

    pub fn note_readiness(&mut self, event: &mio::event::Event) {
        match event.token() {
            LISTENER => self.listener.iter_mut().for_each(|it| it.due = Some(Time::START)),
            QUESTIONS => self.answerer.iter_mut().for_each(|it| it.has_questions = true),
            ANSWERS => self.asker.iter_mut().for_each(|it| it.has_answers = true),
            _ => self.links.note_readiness(event),
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        let has_packets = self.answerer.as_ref().is_some_and(|it| it.has_questions)
            || self.asker.as_ref().is_some_and(|it| it.has_answers);
        earliest([
            self.links.deadline(),
            self.listener.as_ref().and_then(|it| it.due),
            has_packets.then_some(Time::START),
        ])
    }

    /// Gives every socket that is ready one share of attention.
    pub fn serve(&mut self, program: &mut dyn Program, now: Time) {
        let mut buffer = self.buffer.take().unwrap_or_else(|| Box::new([0; DIALLED_READ_BYTES]));
        for _ in 0..self.links.begin_turn() {
            if let Some(event) = self.links.read(&mut buffer) {
                program.handle(event, now, self);
            }
        }
        self.buffer = Some(buffer);
        while let Some(mut socket) = self.links.next_for_ssh() {
            // If this fails, dropping the socket closes the connection.
            if self.registry.deregister(&mut socket.stream).is_ok() {
                self.ssh.admit(socket.stream.into(), socket.first_bytes, now);
            }
        }
        while let Some(event) = self.links.next_event() {
            program.handle(event, now, self);
        }
        for _ in 0..ACCEPTS_PER_TURN {
            let open = self.links.len() + self.ssh.connections();
            let Some((stream, address)) =
                self.listener.as_mut().and_then(|it| it.accept(open, now))
            else {
                break;
            };
            let link = self.links.reserve(false);
            match self.links.attach(link, stream, &self.registry) {
                Ok(()) => program.handle(SystemEvent::Accepted(link, address), now, self),
                Err(_) => self.links.hang_up(link),
            }
        }
        if let Some(answerer) = self.answerer.as_mut().filter(|it| it.has_questions) {
            answerer.answer(program.advert());
        }
        let answers = match &mut self.asker {
            Some(asker) if asker.has_answers => asker.answers(),
            _ => Vec::new(),
        };
        for (from, advert) in answers {
            program.handle(SystemEvent::Found(from, advert), now, self);
        }
    }

    /// Begins TLS on a call that has been answered. Gives the event of one that has failed.
    pub fn take_call(
        &mut self,
        call: u64,
        result: Fallible<std::net::TcpStream>,
    ) -> Option<SystemEvent<'static>> {
        let link = self.calls.remove(&call)?;
        let mut attach = |stream: std::net::TcpStream| {
            stream.set_nonblocking(true)?;
            self.links.attach(link, TcpStream::from_std(stream), &self.registry)
        };
        let attached = result.and_then(|stream| attach(stream).map_err(|error| reason(&error)));
        attached.err().map(|why| SystemEvent::Broken(link, why))
    }

    pub fn is_current_load(&self, load: u64) -> bool {
        self.load.load(SeqCst) == load
    }
}

impl system::Listener for OsSystem {
    fn listen(&mut self, hosting: &Hosting) -> Fallible<Listening> {
        let bound =
            self.listener.insert(Listener::open(hosting.bind, hosting.port, &self.registry)?).bound;
        self.answerer = Answerer::open(bound.ip(), &self.registry);
        let identity = self.identity.get_or_insert_with(HostSecret::of_this_user);
        self.ssh.open(hosting, identity);
        self.links.tls_config = Some(tls::server_config(identity));
        let host_key = identity.describe();
        Ok(Listening { bound, reachable: interfaces::reachable(bound), host_key })
    }

    fn stop_listening(&mut self) {
        self.listener = None;
        self.answerer = None;
        self.ssh.close();
    }
}

impl Dialler for OsSystem {
    fn dial(&mut self, address: &str) -> LinkId {
        let link = self.links.reserve(true);
        self.dialled.insert(link);
        self.last_call += 1;
        self.calls.insert(self.last_call, link);
        dial::dial(self.last_call, address.into(), self.inbox.sender());
        link
    }
}

impl system::Links for OsSystem {
    fn send(&mut self, link: LinkId, bytes: Vec<u8>) {
        self.links.send(link, bytes);
    }

    fn hang_up(&mut self, link: LinkId) {
        self.dialled.remove(&link);
        self.calls.retain(|_, dialled| *dialled != link);
        self.links.hang_up(link);
    }

    fn is_congested(&self, link: LinkId) -> bool {
        self.links.is_congested(link)
    }

    fn set_reading(&mut self, link: LinkId, is_reading: bool) {
        self.links.set_reading(link, is_reading);
    }
}

impl Terminals for OsSystem {
    fn answer_password(&mut self, guest: GuestId, verdict: Verdict) {
        self.ssh.answer_password(guest, verdict);
    }

    fn show(&mut self, guest: GuestId, text: String, is_playing: bool) {
        self.ssh.show(guest, text, is_playing);
    }

    fn is_behind(&self, guest: GuestId) -> bool {
        self.ssh.is_behind(guest)
    }

    fn send_away(&mut self, guest: GuestId, last_words: String, ending: ExitStatus) {
        self.ssh.send_away(guest, last_words, ending);
    }

    fn sign(&self, message: &[u8]) -> u128 {
        self.ssh.sign(message)
    }
}

impl Lan for OsSystem {
    fn ask_lan(&mut self) {
        if self.asker.is_none() {
            self.asker = Asker::open(&self.registry);
        }
        if let Some(asker) = &self.asker {
            asker.ask();
        }
    }

    fn stop_asking(&mut self) {
        self.asker = None;
    }
}

impl Downloads for OsSystem {
    fn load_pictures(&mut self, import: Option<&Import>) {
        let load = self.load.fetch_add(1, SeqCst) + 1;
        let Some(import) = import.cloned() else { return };
        let (wanted, inbox) = (Arc::clone(&self.load), self.inbox.sender());
        std::thread::spawn(move || {
            let loaded = pictures::load(&import, &mut |progress| {
                inbox.send(Message::Load(load, SystemEvent::LoadProgress(progress.into())));
                if wanted.load(SeqCst) == load {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            inbox.send(Message::Load(
                load,
                SystemEvent::Loaded(loaded.map_err(|error| error.to_string())),
            ))
        });
    }
}

impl Files for OsSystem {
    fn open(&mut self, path: &Path) -> Fallible<Opened> {
        as_store(LockedFile::open(path))
    }

    fn open_document(&mut self, path: &Path) -> Fallible<Opened> {
        as_store(LockedFile::open_document(path))
    }

    fn open_settings(&mut self) -> Fallible<Opened> {
        as_store(files::open_settings())
    }

    fn locate(&self, typed: &str) -> PathBuf {
        pictures::locate(typed)
    }

    fn names_in(&self, folder: &Path) -> Vec<String> {
        files::names_in(folder)
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn read(&mut self, path: &Path) -> Fallible<Vec<u8>> {
        files::read(path).map_err(|error| reason(&error))
    }

    fn folder(&mut self, folder: Folder) -> Fallible<PathBuf> {
        files::folder(folder).map_err(|error| reason(&error))
    }

    fn list(&mut self, folder: Folder) -> Vec<PathBuf> {
        files::list(folder)
    }
}

fn as_store(opened: std::io::Result<(LockedFile, Vec<u8>)>) -> Fallible<Opened> {
    let (file, contents) = opened.map_err(|error| reason(&error))?;
    Ok((Box::new(file), contents))
}

impl Databases for OsSystem {
    fn open_database(&mut self, path: &Path) -> Box<dyn Worker> {
        Box::new(database::Thread::start(path.into(), self.inbox.sender()))
    }
}

impl Printer for OsSystem {
    fn print(&mut self, line: String) {
        self.log.get_or_insert_with(Log::new).print(&line);
    }
}

impl Calendar for OsSystem {
    fn date(&self) -> u64 {
        std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
    }

    fn today(&self) -> Day {
        Day::of(OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc()).date())
    }
}

impl Entropy for OsSystem {
    fn entropy(&self) -> fn() -> u128 {
        || u128::from_le_bytes(random_bytes())
    }
}
