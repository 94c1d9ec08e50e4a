//! The one loop: it waits for the system or a deadline, tells the program, and draws.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::Duration;

use mio::{Events, Poll, Waker};

use super::clock::Clock;
use super::error::reason;
use super::inbox::{Inbox, Message};
use super::platform::{Signal, Signals};
use super::system::OsSystem;
use super::terminal::{self, Terminal};
use super::tokens::{INBOX, SIGNALS};
use crate::base::{Fallible, Time, earliest};
use crate::system::{Printer, Program, SystemEvent};
use crate::term::{Abilities, Key, RawInput};

/// Small, so that the first requests of a busy moment are answered before the last are read.
const EVENTS_PER_TURN: usize = 128;

pub struct EventLoop {
    poll: Poll,
    pub system: OsSystem,
    signals: Signals,
    terminal: Option<Terminal>,
    clock: Clock,
    /// Set when the system, and not the program, has ended the run.
    interruption: Option<Fallible>,
}

impl EventLoop {
    pub fn new() -> Fallible<Self> {
        Self::open().map_err(|error| format!("cannot start: {}", reason(&error)))
    }

    fn open() -> io::Result<Self> {
        let poll = Poll::new()?;
        let inbox = Inbox::new(Waker::new(poll.registry(), INBOX)?);
        let system = OsSystem::new(poll.registry().try_clone()?, inbox);
        let clock = Clock::new();
        let signals = Signals::new(poll.registry(), SIGNALS, Arc::clone(&clock.was_stopped))?;
        Ok(Self { poll, system, signals, terminal: None, clock, interruption: None })
    }

    pub fn now(&mut self) -> Time {
        self.clock.now()
    }

    pub fn take_terminal(&mut self, abilities: Abilities) -> Fallible {
        let explain = |error| format!("cannot use this terminal: {}", reason(&error));
        self.signals.add_those_of_a_terminal().map_err(explain)?;
        let terminal = Terminal::take(self.system.inbox.sender(), abilities).map_err(explain)?;
        self.terminal = Some(terminal);
        Ok(())
    }

    pub fn run(mut self, program: &mut dyn Program) -> Fallible {
        let mut events = Events::with_capacity(EVENTS_PER_TURN);
        self.measure_terminal(program);
        let outcome = loop {
            program.advance(self.now(), &mut self.system);
            if let Some(outcome) = program.outcome() {
                break outcome;
            }
            if let Some(outcome) = self.interruption.take() {
                program.interrupt(self.now(), &mut self.system);
                break outcome.and(program.outcome().unwrap_or(Ok(())));
            }
            self.draw(program);
            match self.wait(&mut events, program) {
                Ok(()) => self.dispatch(&events, program),
                Err(error) => self.interruption = Some(Err(reason(&error))),
            }
        };
        let now = self.now();
        // Dropping the terminal gives it back.
        if let Some(mut terminal) = self.terminal.take() {
            terminal.wait_for_answers(&self.system.inbox, now);
        }
        for line in program.last_words() {
            self.system.print(line);
        }
        outcome
    }

    /// Waits until something is ready or due.
    fn wait(&mut self, events: &mut Events, program: &dyn Program) -> io::Result<()> {
        self.clock.counts_stops = self.system.has_dialled();
        let keyboard = self.terminal.as_ref().and_then(Terminal::deadline);
        let due = earliest([program.deadline(), self.system.deadline(), keyboard]);
        let timeout = due.map(|due| due - self.now());
        let mut outcome = self.poll.poll(events, timeout);
        // A signal ends the wait with no events. What came while the process was stopped must be
        // read before any timer fires, so it is asked for again.
        while outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Interrupted) {
            // The signal's handler may be on another thread, and has to tell the clock first.
            std::thread::sleep(Duration::from_millis(1));
            outcome = self.poll.poll(events, Some(Duration::ZERO));
        }
        if let Some(timeout) = timeout {
            self.clock.check_wait(timeout);
        }
        outcome
    }

    fn dispatch(&mut self, events: &Events, program: &mut dyn Program) {
        let now = self.now();
        self.system.set_time(now);
        for event in events {
            match event.token() {
                INBOX => {}
                SIGNALS => {
                    for signal in self.signals.pending() {
                        self.execute(signal, program);
                    }
                }
                _ => self.system.note_readiness(event),
            }
        }
        // The inbox is read on every turn, so that the rest of a key that has just arrived is seen
        // before the decoder gives up on it.
        self.read_inbox(program, now);
        self.system.serve(program, now);
    }

    fn read_inbox(&mut self, program: &mut dyn Program, now: Time) {
        let mut inputs = Vec::new();
        for message in self.system.inbox.collect() {
            match (message, &mut self.terminal) {
                (Message::Typed(bytes), Some(terminal)) => {
                    inputs.extend(terminal.codec.decode(&bytes, now))
                }
                (Message::Reported(event), Some(terminal)) => {
                    inputs.extend(terminal.codec.sift(vec![event], now))
                }
                (message, _) => self.take_message(message, program),
            }
        }
        if let Some(terminal) = &mut self.terminal {
            inputs.extend(terminal.codec.advance(now));
        }
        let is_motion = |input: &RawInput| matches!(input, RawInput::Point(..));
        let mut inputs = inputs.into_iter().peekable();
        while let Some(input) = inputs.next() {
            // Only where the pointer ends up matters.
            if !(is_motion(&input) && inputs.peek().is_some_and(is_motion)) {
                self.take_raw_input(input, program);
            }
        }
    }

    fn take_message(&mut self, message: Message, program: &mut dyn Program) {
        match message {
            Message::Console(line) => self.tell(SystemEvent::Console(line), program),
            Message::Dialled(call, result) => {
                if let Some(event) = self.system.take_call(call, result) {
                    self.tell(event, program);
                }
            }
            Message::Load(load, event) => {
                if self.system.is_current_load(load) {
                    self.tell(event, program);
                }
            }
            Message::Guest(guest, news) => {
                if self.system.ssh.take_note(guest, &news) {
                    self.tell(SystemEvent::Guest(guest, news), program);
                }
            }
            Message::Resized => self.execute(Signal::Resize, program),
            Message::TerminalClosed | Message::Interrupted => self.execute(Signal::Stop, program),
            Message::KeyboardFailed(why) => {
                self.interruption = Some(Err(format!("cannot read the keyboard: {why}")))
            }
            // These come only from a terminal, which has taken them.
            Message::Typed(_) | Message::Reported(_) => {}
        }
    }

    fn take_raw_input(&mut self, input: RawInput, program: &mut dyn Program) {
        let now = self.now();
        let Some(terminal) = &mut self.terminal else { return };
        terminal.codec.pacer.note_input(&input, now);
        match input {
            _ if program.outcome().is_some() => {}
            RawInput::Key(Key::Ctrl('z')) => self.execute(Signal::Suspend, program),
            RawInput::Key(Key::Ctrl('l')) => {
                let assumption = terminal.codec.start_afresh();
                self.tell(SystemEvent::RawInput(assumption), program);
                self.measure_terminal(program);
            }
            RawInput::Click(..) | RawInput::Drag(..) | RawInput::Point(..) => {
                // The mouse is read against the frame that the last input led to.
                program.advance(now, &mut self.system);
                terminal.queue_frame(program, now);
                self.tell(SystemEvent::RawInput(input), program);
            }
            _ => self.tell(SystemEvent::RawInput(input), program),
        }
    }

    fn tell(&mut self, event: SystemEvent, program: &mut dyn Program) {
        if program.outcome().is_none() {
            program.handle(event, self.now(), &mut self.system);
        }
    }

    fn execute(&mut self, signal: Signal, program: &mut dyn Program) {
        let (now, mut put_off) = (self.now(), Vec::new());
        match (signal, &mut self.terminal) {
            (Signal::Stop, _) => self.interruption = Some(Ok(())),
            (Signal::Suspend, Some(terminal)) => {
                put_off = terminal.wait_for_answers(&self.system.inbox, now);
                terminal.suspend();
                // The handler of SIGCONT may not have run yet, if it is on another thread.
                self.clock.note_stop();
            }
            (Signal::Resume, Some(terminal)) => terminal.resume(),
            (Signal::Resize, Some(terminal)) => terminal.codec.repaint(),
            (_, None) => {}
        }
        put_off.into_iter().for_each(|message| self.take_message(message, program));
        self.measure_terminal(program);
    }

    fn measure_terminal(&mut self, program: &mut dyn Program) {
        if self.terminal.is_some() {
            let (width, height) = terminal::size();
            self.tell(SystemEvent::Resized(width, height), program);
        }
    }

    fn draw(&mut self, program: &mut dyn Program) {
        let now = self.now();
        if let Some(terminal) = &mut self.terminal {
            terminal.show(program, now);
        }
    }
}
