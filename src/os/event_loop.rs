//! The one loop: it waits for the system or a deadline, tells the program, and draws.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use mio::{Events, Poll, Waker};

use super::inbox::{Inbox, Message};
use super::machine::Machine;
use super::platform::{self, Signal, Signals};
use super::reason;
use super::terminal::Terminal;
use super::tokens::{HANG_UP, INBOX, SIGNALS};
use crate::app::program::{Notice, Program};
use crate::base::time::{Time, earliest};
use crate::ui::input::Gesture;

/// Small, so that the first requests of a busy moment are answered before the last are read.
const EVENTS_PER_TURN: usize = 128;

pub struct EventLoop {
    poll: Poll,
    pub machine: Machine,
    signals: Signals,
    terminal: Option<Terminal>,
    started: Instant,
    /// Set when the system, and not the program, has ended the run.
    interruption: Option<Result<(), String>>,
}

impl EventLoop {
    pub fn new() -> Result<Self, String> {
        let parts = Poll::new().and_then(|poll| {
            let inbox = Inbox::new(Waker::new(poll.registry(), INBOX)?);
            Ok((
                Machine::new(poll.registry().try_clone()?, inbox),
                Signals::new(poll.registry(), SIGNALS)?,
                poll,
            ))
        });
        let (machine, signals, poll) =
            parts.map_err(|error| format!("cannot start: {}", reason(&error)))?;
        Ok(Self {
            poll,
            machine,
            signals,
            terminal: None,
            started: Instant::now(),
            interruption: None,
        })
    }

    pub fn now(&self) -> Time {
        Time::START + self.started.elapsed()
    }

    pub fn take_terminal(&mut self) -> Result<(), String> {
        let terminal = self
            .signals
            .add_those_of_a_terminal()
            .and_then(|()| Terminal::take(self.machine.inbox.sender()));
        self.terminal = Some(
            terminal.map_err(|error| format!("cannot use this terminal: {}", reason(&error)))?,
        );
        platform::watch_for_hang_up(self.poll.registry(), HANG_UP);
        Ok(())
    }

    pub fn run(mut self, program: &mut dyn Program) -> Result<(), String> {
        let mut events = Events::with_capacity(EVENTS_PER_TURN);
        self.measure_terminal(program);
        loop {
            program.advance(self.now(), &mut self.machine);
            if let Some(outcome) = program.outcome() {
                return outcome;
            }
            if let Some(outcome) = self.interruption.take() {
                program.interrupt(self.now(), &mut self.machine);
                return outcome;
            }
            self.draw(program);
            match self.poll.poll(&mut events, self.timeout(program)) {
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    self.interruption = Some(Err(reason(&error)))
                }
                _ => self.dispatch(&events, program),
            }
        }
    }

    fn timeout(&self, program: &dyn Program) -> Option<Duration> {
        earliest([program.deadline(), self.machine.deadline()]).map(|due| due - self.now())
    }

    fn dispatch(&mut self, events: &Events, program: &mut dyn Program) {
        let now = self.now();
        self.machine.set_time(now);
        for event in events {
            match event.token() {
                INBOX => self.read_inbox(program),
                SIGNALS => {
                    self.signals.pending().into_iter().for_each(|signal| self.obey(signal, program))
                }
                HANG_UP if event.is_read_closed() || event.is_error() => {
                    self.obey(Signal::Stop, program)
                }
                HANG_UP => {}
                _ => self.machine.note_readiness(event),
            }
        }
        self.machine.serve(program, now);
    }

    fn read_inbox(&mut self, program: &mut dyn Program) {
        let is_motion = |message: &Message| matches!(message, Message::Gesture(Gesture::Point(..)));
        let mut messages = self.machine.inbox.collect().into_iter().peekable();
        while let Some(message) = messages.next().filter(|_| program.outcome().is_none()) {
            let notice = match message {
                // Only where the pointer ends up matters.
                _ if is_motion(&message) && messages.peek().is_some_and(is_motion) => None,
                Message::Gesture(gesture) => Some(Notice::Gesture(gesture)),
                Message::Console(line) => Some(Notice::Console(line)),
                Message::Dialled(call, result) => self.machine.take_call(call, result),
                Message::Load(load, notice) => self.machine.is_current_load(load).then_some(notice),
                Message::Resized => {
                    self.measure_terminal(program);
                    None
                }
                Message::Suspend => {
                    self.obey(Signal::Suspend, program);
                    None
                }
                Message::KeyboardFailed(why) => {
                    self.interruption = Some(Err(format!("cannot read the keyboard: {why}")));
                    None
                }
            };
            if let Some(notice) = notice {
                // A click is read against the frame that the last one led to.
                if matches!(notice, Notice::Gesture(Gesture::Click(..) | Gesture::Drag(..))) {
                    program.advance(self.now(), &mut self.machine);
                    self.redraw_unseen(program);
                }
                program.handle(notice, self.now(), &mut self.machine);
            }
        }
    }

    fn obey(&mut self, signal: Signal, program: &mut dyn Program) {
        match (signal, &mut self.terminal) {
            (Signal::Stop, _) => self.interruption = Some(Ok(())),
            (Signal::Suspend, Some(terminal)) => terminal.suspend(),
            (Signal::Resume, Some(terminal)) => terminal.resume(),
            (_, None) => {}
        }
        self.measure_terminal(program);
    }

    fn measure_terminal(&mut self, program: &mut dyn Program) {
        if let Some((width, height)) = self.terminal.as_mut().map(Terminal::measure) {
            program.handle(Notice::Resized(width, height), self.now(), &mut self.machine);
        }
    }

    fn redraw_unseen(&mut self, program: &mut dyn Program) {
        let now = self.now();
        if let Some(terminal) = self.terminal.as_mut().filter(|_| program.is_stale()) {
            terminal.queue(program.draw(now));
        }
    }

    /// A terminal that is still taking the last frame is left to it, and wakes the loop when done.
    fn draw(&mut self, program: &mut dyn Program) {
        let is_wanted = self
            .terminal
            .as_ref()
            .is_some_and(|it| (program.is_stale() || it.has_queued()) && it.is_free_or_will_wake());
        if is_wanted {
            self.redraw_unseen(program);
            self.terminal.iter_mut().for_each(Terminal::show_queued);
        }
    }
}
