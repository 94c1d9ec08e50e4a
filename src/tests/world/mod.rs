//! Several programs that share a clock, a disk and a network, all in memory.
//!
//! After every input the world runs until it is still, so any test fails on a program that spins.

mod disk;
pub mod guests;
mod network;
pub mod portrait;
mod script;
mod system;
pub mod terminal;

use crate::system::GuestNews;
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use disk::Disk;
use network::{Delays, Network, Packet};
use system::{FakeSystem, Fuse};

use crate::base::{GameRng, Time, earliest, text};
use crate::client::Frontend;
use crate::games::{Launch, Setup};
use crate::programs::headless::HeadlessHost;
use crate::programs::terminal_app::TerminalApp;
use crate::system::{LinkId, Links, Listener, Program, System, SystemEvent};
use crate::term::Abilities;
use crate::term::canvas::Canvas;
use crate::ui::{MenuData, Settings};

pub type Pid = usize;

pub struct Process {
    /// None once it has ended.
    program: Option<Box<dyn Program>>,
    pub system: FakeSystem,
    pub outcome: Option<Result<(), String>>,
    /// Every byte that came over the network.
    pub heard: Vec<u8>,
    canvas: Canvas,
    /// Every frame, while the world is filming.
    pub film: Vec<Canvas>,
    has_input: bool,
}

#[derive(Default)]
pub struct World {
    /// Otherwise everyone says at once that they are ready, when shown the card before a first game.
    pub reads_cards: bool,
    pub now: Time,
    pub disk: Rc<Disk>,
    network: Rc<RefCell<Network>>,
    pub processes: Vec<Process>,
    /// Those that have neither ended nor been suspended.
    running: Vec<Pid>,
    pub is_ascii: bool,
    pub is_filming: bool,
}

impl World {
    pub fn new() -> Self {
        system::ENTROPY.set(GameRng::new(0));
        Self::default()
    }

    /// The system as the next process to start will see it.
    pub fn system(&self) -> FakeSystem {
        FakeSystem::new(self.processes.len(), Rc::clone(&self.disk), Rc::clone(&self.network))
    }

    pub fn delay_packets(&mut self, most_millis: usize, seed: u64) {
        self.network.borrow_mut().delays = Some(Delays { most_millis, rng: GameRng::new(seed) });
    }

    /// From now on, another computer answers at the host's address.
    pub fn change_host_key(&mut self, key: &str) {
        self.network.borrow_mut().other_key = Some(key.into());
    }

    pub fn spawn<P: Program + 'static>(
        &mut self,
        start: impl FnOnce(Time, &mut dyn System) -> Result<P, String>,
    ) -> Result<Pid, String> {
        let pid = self.processes.len();
        let mut system = self.system();
        let program: Box<dyn Program> = Box::new(start(self.now, &mut system)?);
        self.processes.push(Process {
            program: Some(program),
            system,
            outcome: None,
            heard: Vec::new(),
            canvas: Canvas::default(),
            film: Vec::new(),
            has_input: false,
        });
        self.running.push(pid);
        self.resize(pid, 80, 24);
        Ok(pid)
    }

    pub fn try_parlor(&mut self, launch: Option<Launch>) -> Result<Pid, String> {
        let abilities = Abilities { ascii: self.is_ascii, ..portrait::abilities() };
        let settings = text::decode(&self.disk.get("settings").unwrap_or_default());
        let data = MenuData::new("Login".parse().unwrap(), "settings".into());
        let frontend = Frontend::new(abilities, Settings::parse(&settings), data);
        self.spawn(|now, system| TerminalApp::new(frontend, launch, now, system))
    }

    pub fn menu(&mut self) -> Pid {
        self.try_parlor(None).unwrap()
    }

    pub fn start(&mut self, launch: Launch) -> Pid {
        self.try_parlor(Some(launch)).unwrap()
    }

    pub fn play(&mut self, setup: Setup) -> Pid {
        self.start(Launch::Play(setup))
    }

    pub fn headless(&mut self, setup: Setup) -> Pid {
        self.spawn(|now, system| HeadlessHost::start(setup, now, system)).unwrap()
    }

    /// Notices that arrive together, with no frame between them.
    pub fn tell(&mut self, pid: Pid, notices: impl IntoIterator<Item = SystemEvent<'static>>) {
        let process = &mut self.processes[pid];
        let Some(program) = &mut process.program else {
            panic!("it has ended: {:?}", process.outcome)
        };
        for event in notices {
            if program.outcome().is_none() {
                program.handle(event, self.now, &mut process.system);
            }
        }
        process.has_input = true;
        self.settle();
    }

    /// Gives a process a turn of its event loop.
    pub fn wake(&mut self, pid: Pid) {
        self.tell(pid, []);
    }

    pub fn deadline(&self, pid: Pid) -> Option<Time> {
        self.processes[pid].program.as_ref()?.deadline()
    }

    pub fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        while self.now < until {
            self.jump_to(self.next_event().map_or(until, |next| next.min(until)));
        }
    }

    /// Jumps to the next deadline or packet. False if nothing will ever happen again.
    pub fn step(&mut self) -> bool {
        let Some(next) = self.next_event() else { return false };
        self.jump_to(next.max(self.now));
        true
    }

    fn next_event(&self) -> Option<Time> {
        let deadlines = self.running.iter().map(|&pid| self.deadline(pid));
        earliest(deadlines.chain([self.network.borrow().next_arrival(&self.running)]))
    }

    fn jump_to(&mut self, time: Time) {
        self.now = time;
        self.network.borrow_mut().now = time;
        self.settle();
    }

    fn settle(&mut self) {
        for _ in 0..500 {
            let mut is_still = true;
            for pid in self.running.clone() {
                is_still &= !self.take_turn(pid);
            }
            if is_still {
                return self.pass_cards();
            }
        }
        let screens: String = self.processes.iter().map(|process| process.canvas.text()).collect();
        let due: Vec<_> = self.running.iter().map(|&pid| (pid, self.deadline(pid))).collect();
        panic!("a program spins at {:?}, with the deadlines {due:?}:\n{screens}", self.now);
    }

    fn pass_cards(&mut self) {
        const READY: &str = "Ready to play (Enter)";
        if std::mem::replace(&mut self.reads_cards, true) {
            return;
        }
        for pid in self.running.clone() {
            if self.is_running(pid) && self.shows(pid, READY) {
                self.press(pid, "Space");
            }
            for guest in self.guests_who_see(pid, READY) {
                self.tell_of_guest(guest, GuestNews::Typed(" ".into()));
            }
        }
        self.reads_cards = false;
    }

    /// One turn of the event loop, if anything would wake it.
    fn take_turn(&mut self, pid: Pid) -> bool {
        let packets = self.network.borrow_mut().collect(pid);
        let (now, process) = (self.now, &mut self.processes[pid]);
        let Some(program) = &mut process.program else { return false };
        let is_due = program.deadline().is_some_and(|due| due <= now);
        if !std::mem::take(&mut process.has_input) && !is_due && packets.is_empty() {
            return false;
        }
        for (link, packet) in packets {
            match packet {
                _ if !self.network.borrow().is_open(link) => {}
                Packet::SystemEvent(event) => program.handle(event, now, &mut process.system),
                Packet::Bytes(bytes) => {
                    process.heard.extend(&bytes);
                    program.handle(SystemEvent::Received(link, &bytes), now, &mut process.system);
                }
            }
        }
        let questions = process.system.questions;
        program.advance(now, &mut process.system);
        process.outcome = program.outcome();
        if process.outcome.is_some() || process.system.fuse.has_blown() {
            self.end(pid);
            return true;
        }
        if let Some(drawing) = program.is_stale().then(|| program.draw(now)).flatten() {
            process.film.extend(self.is_filming.then(|| drawing.canvas.clone()));
            process.canvas = drawing.canvas;
        }
        if process.system.questions > questions {
            self.answer_question(pid);
        }
        true
    }

    fn answer_question(&mut self, asker: Pid) {
        let adverts: Vec<_> =
            self.processes.iter().filter_map(|it| it.program.as_ref()?.advert()).collect();
        let Process { program: Some(program), system, has_input, .. } = &mut self.processes[asker]
        else {
            return;
        };
        for advert in adverts {
            program.handle(SystemEvent::Found(network::address(0), advert), self.now, system);
            *has_input = true;
        }
    }

    /// The system closes what the process held.
    fn end(&mut self, pid: Pid) {
        let process = &mut self.processes[pid];
        if let Some(program) = process.program.take() {
            process.system.printed.extend(program.last_words());
        }
        self.running.retain(|&running| running != pid);
        process.system.stop_listening();
        let links = self.network.borrow().links_of(pid);
        for link in links {
            process.system.hang_up(link);
        }
    }

    /// With no chance to tidy up.
    pub fn kill(&mut self, pid: Pid) {
        self.end(pid);
        self.settle();
    }

    /// The process keeps its links, but does nothing until it is resumed.
    pub fn suspend(&mut self, pid: Pid) {
        self.running.retain(|&running| running != pid);
    }

    pub fn resume(&mut self, pid: Pid) {
        self.running.push(pid);
        self.running.sort_unstable();
        self.wake(pid);
    }

    pub fn close_terminal(&mut self, pid: Pid) {
        let process = &mut self.processes[pid];
        let program = process.program.as_mut().unwrap();
        program.interrupt(self.now, &mut process.system);
        process.outcome = program.outcome();
        self.kill(pid);
    }

    pub fn is_running(&self, pid: Pid) -> bool {
        self.processes[pid].program.is_some()
    }

    /// Why the program failed.
    #[track_caller]
    pub fn failure(&self, pid: Pid) -> String {
        self.processes[pid].outcome.clone().expect("it has ended").unwrap_err()
    }

    pub fn heard(&self, pid: Pid) -> String {
        String::from_utf8_lossy(&self.processes[pid].heard).into()
    }

    pub fn log(&self, pid: Pid) -> String {
        self.processes[pid].system.printed.join("\n")
    }

    /// Breaks the process's links, and tells both ends.
    pub fn unplug(&mut self, pid: Pid) {
        for far_end in self.cut_links(pid) {
            self.network.borrow_mut().reset(far_end);
        }
        self.settle();
    }

    /// Breaks the process's links, and tells only the process.
    pub fn unplug_unnoticed(&mut self, pid: Pid) {
        self.cut_links(pid);
        self.settle();
    }

    /// Gives their far ends.
    fn cut_links(&mut self, pid: Pid) -> Vec<LinkId> {
        let mut network = self.network.borrow_mut();
        network.unplugged.insert(pid);
        network.links_of(pid).into_iter().filter_map(|link| network.cut(link)).collect()
    }

    pub fn reconnect_cable(&mut self, pid: Pid) {
        self.network.borrow_mut().unplugged.remove(&pid);
    }

    /// Reconnects the process, and gives it time to dial again.
    pub fn plug_in(&mut self, pid: Pid) {
        self.reconnect_cable(pid);
        self.wait(Duration::from_secs(1));
    }
}
