//! This process's own terminal: inputs come from it, and frames go to it.

pub mod environment;
mod modes;
mod writer;

use std::io;
use std::time::{Duration, Instant};

pub use environment::{abilities, size};
use writer::Writer;

use super::inbox::{Inbox, Message, Sender};
use super::platform;
use crate::base::{Time, earliest};
use crate::system::Program;
use crate::term::codec::{Codec, Probe};
use crate::term::{Abilities, Rendered};

/// A terminal that has not answered a question by then is taken never to answer.
const TIME_TO_ANSWER: Duration = Duration::from_millis(500);

pub struct Terminal {
    pub codec: Codec,
    writer: Writer,
    /// The newest frame, until the writer can take it.
    queued: Option<Rendered>,
    /// Until when a frame waits for the pacer.
    held_until: Option<Time>,
}

impl Terminal {
    pub fn take(inbox: Sender, abilities: Abilities) -> io::Result<Self> {
        modes::give_back_on_panic();
        modes::take()?;
        platform::read_keyboard(inbox.clone());
        let probe = if platform::SENDS_BYTES { Probe::of(abilities.ascii) } else { Probe::Nothing };
        let mut codec = Codec::new(probe);
        if !platform::SENDS_BYTES {
            codec.expect_releases();
        }
        Ok(Self { codec, writer: Writer::spawn(inbox), queued: None, held_until: None })
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest([self.codec.deadline(), self.held_until])
    }

    /// An answer that came after the terminal was given back would be typed into the shell. Gives
    /// the other messages that came meanwhile.
    pub fn wait_for_answers(&mut self, inbox: &Inbox, now: Time) -> Vec<Message> {
        let (start, mut others) = (Instant::now(), Vec::new());
        while let Some(asked) = self.codec.unanswered_since()
            && let Some(left) = TIME_TO_ANSWER.checked_sub(now - asked + start.elapsed())
            && let Some(message) = inbox.wait(left)
        {
            match message {
                Message::Typed(bytes) => drop(self.codec.decode(&bytes, now)),
                other => others.push(other),
            }
        }
        others
    }

    /// Returns when the shell continues the process.
    pub fn suspend(&mut self) {
        modes::give_back();
        platform::suspend();
        self.resume();
    }

    pub fn resume(&mut self) {
        // It fails only if the terminal is gone, which the keyboard's thread notices.
        let _ = modes::take_again();
        let _ = self.codec.start_afresh();
    }

    /// Has the program draw, if it has anything new, in place of any frame not yet shown.
    pub fn queue_frame(&mut self, program: &mut dyn Program, now: Time) {
        if !program.is_stale() && !self.codec.needs_frame {
            return;
        }
        self.codec.needs_frame = false;
        let rang = self.queued.take().is_some_and(|unseen| unseen.rings_bell);
        self.queued = program
            .draw(now)
            .map(|drawing| Rendered { rings_bell: rang || drawing.rings_bell, ..drawing });
    }

    /// Does nothing while the terminal is still taking the last frame. The writer then wakes the
    /// loop when it has finished.
    pub fn show(&mut self, program: &mut dyn Program, now: Time) {
        let has_news = program.is_stale() || self.codec.needs_frame || self.queued.is_some();
        self.held_until = self.codec.pacer.held_until(now).filter(|_| has_news);
        if !has_news || self.held_until.is_some() || !self.writer.is_ready() {
            return;
        }
        self.queue_frame(program, now);
        let Some(rendered) = self.queued.take() else { return };
        let frame = self.codec.paint(rendered, now);
        if !frame.is_empty() {
            self.writer.write(frame);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        modes::give_back();
    }
}
