//! Several programs that share a clock, a disk and a network, all in memory.
//!
//! After every input the world runs until it is still, so any test fails on a program that spins.

mod disk;
mod machine;
mod network;
mod terminal;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use crate::app::console::Console;
use crate::app::outside::{Notice, Outside, Program};
use crate::app::parlor::{Arrival, Parlor};
use crate::base::dice::Dice;
use crate::base::time::{Time, earliest};
use crate::games::plan::{Plan, Setup};
use crate::ui::canvas::Canvas;
use crate::ui::settings::Settings;
use crate::ui::theme::{Abilities, Depth};
use disk::Disk;
use machine::{Fuse, Machine};
use network::{Letter, Network};

pub type Pid = usize;

pub struct Process {
    /// None once it has ended.
    program: Option<Box<dyn Program>>,
    pub machine: Machine,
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
    pub now: Time,
    pub disk: Rc<Disk>,
    network: Rc<RefCell<Network>>,
    pub processes: Vec<Process>,
    pub is_ascii: bool,
    pub is_filming: bool,
}

impl World {
    pub fn new() -> Self {
        machine::ENTROPY.set(Dice::new(0));
        Self::default()
    }

    pub fn spawn<P: Program + 'static>(
        &mut self,
        start: impl FnOnce(Time, &mut dyn Outside) -> Result<P, String>,
    ) -> Result<Pid, String> {
        let pid = self.processes.len();
        let mut machine = Machine::new(pid, Rc::clone(&self.disk), Rc::clone(&self.network));
        let program: Box<dyn Program> = Box::new(start(self.now, &mut machine)?);
        let (outcome, heard, canvas, film, has_input) = Default::default();
        self.processes.push(Process {
            program: Some(program),
            machine,
            outcome,
            heard,
            canvas,
            film,
            has_input,
        });
        self.resize(pid, 80, 24);
        Ok(pid)
    }

    pub fn try_parlor(&mut self, plan: Option<Plan>) -> Result<Pid, String> {
        let arrival = Arrival {
            abilities: Abilities { depth: Depth::Full, ascii: self.is_ascii },
            settings: Settings::parse(
                &String::from_utf8(self.disk.get("settings").unwrap_or_default()).unwrap(),
            ),
            settings_path: "settings".into(),
            login: "Login".parse().unwrap(),
        };
        self.spawn(|now, outside| Parlor::new(arrival, plan, now, outside))
    }

    pub fn menu(&mut self) -> Pid {
        self.try_parlor(None).unwrap()
    }

    pub fn start(&mut self, plan: Plan) -> Pid {
        self.try_parlor(Some(plan)).unwrap()
    }

    pub fn play(&mut self, setup: Setup) -> Pid {
        self.start(Plan::Play(setup))
    }

    pub fn headless(&mut self, setup: Setup) -> Pid {
        self.spawn(|now, outside| Console::start(setup, now, outside)).unwrap()
    }

    /// Notices that arrive together, with no frame between them.
    pub fn tell(&mut self, pid: Pid, notices: impl IntoIterator<Item = Notice<'static>>) {
        let process = &mut self.processes[pid];
        let Some(program) = &mut process.program else {
            panic!("it has ended: {:?}", process.outcome)
        };
        for notice in notices {
            if program.outcome().is_none() {
                program.handle(notice, self.now, &mut process.machine);
            }
        }
        process.has_input = true;
        self.settle();
    }

    pub fn deadline(&self, pid: Pid) -> Option<Time> {
        self.processes[pid].program.as_ref()?.deadline()
    }

    pub fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        while self.now < until {
            let next = earliest((0..self.processes.len()).map(|pid| self.deadline(pid)));
            self.now = next.map_or(until, |next| next.min(until));
            self.settle();
        }
    }

    fn settle(&mut self) {
        for _ in 0..500 {
            if (0..self.processes.len()).filter(|&pid| self.take_turn(pid)).count() == 0 {
                return;
            }
        }
        let screens: String = self.processes.iter().map(|process| process.canvas.text()).collect();
        panic!("a program spins:\n{screens}");
    }

    /// One turn of the event loop, if anything would wake it.
    fn take_turn(&mut self, pid: Pid) -> bool {
        let letters = self.network.borrow_mut().collect(pid);
        let (now, process) = (self.now, &mut self.processes[pid]);
        let Some(program) = &mut process.program else { return false };
        let is_due = program.deadline().is_some_and(|due| due <= now);
        if !std::mem::take(&mut process.has_input) && !is_due && letters.is_empty() {
            return false;
        }
        for (link, letter) in letters {
            match letter {
                _ if !self.network.borrow().is_open(link) => {}
                Letter::Notice(notice) => program.handle(notice, now, &mut process.machine),
                Letter::Bytes(bytes) => {
                    process.heard.extend(&bytes);
                    program.handle(Notice::Received(link, &bytes), now, &mut process.machine);
                }
            }
        }
        let questions = process.machine.questions;
        program.advance(now, &mut process.machine);
        process.outcome = program.outcome();
        if process.outcome.is_some() || process.machine.fuse.has_blown() {
            self.end(pid);
            return true;
        }
        if let Some(drawing) = program.is_stale().then(|| program.draw(now)).flatten() {
            process.film.extend(self.is_filming.then(|| drawing.canvas.clone()));
            process.canvas = drawing.canvas;
        }
        if process.machine.questions > questions {
            self.answer_question(pid);
        }
        true
    }

    fn answer_question(&mut self, asker: Pid) {
        let adverts: Vec<_> =
            self.processes.iter().filter_map(|it| it.program.as_ref()?.advert()).collect();
        let Process { program: Some(program), machine, has_input, .. } = &mut self.processes[asker]
        else {
            return;
        };
        for advert in adverts {
            program.handle(Notice::Found(network::address(0), advert), self.now, machine);
            *has_input = true;
        }
    }

    /// The system closes what the process held.
    fn end(&mut self, pid: Pid) {
        let process = &mut self.processes[pid];
        process.program = None;
        process.machine.stop_listening();
        let links = self.network.borrow().links_of(pid);
        links.into_iter().for_each(|link| process.machine.hang_up(link));
    }

    /// With no chance to tidy up.
    pub fn kill(&mut self, pid: Pid) {
        self.end(pid);
        self.settle();
    }

    pub fn close_terminal(&mut self, pid: Pid) {
        let process = &mut self.processes[pid];
        process.program.as_mut().unwrap().interrupt(self.now, &mut process.machine);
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
        self.processes[pid].machine.printed.join("\n")
    }

    pub fn unplug(&mut self, pid: Pid) {
        let mut network = self.network.borrow_mut();
        network.unplugged.insert(pid);
        network.links_of(pid).into_iter().for_each(|link| network.cut(link));
        drop(network);
        self.settle();
    }

    /// And gives it time to dial again.
    pub fn plug_in(&mut self, pid: Pid) {
        self.network.borrow_mut().unplugged.remove(&pid);
        self.wait(Duration::from_secs(1));
    }
}
