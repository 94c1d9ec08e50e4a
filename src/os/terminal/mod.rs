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
use crate::base::Time;
use crate::system::Program;
use crate::term::codec::Codec;
use crate::term::{Abilities, Rendered};

/// A terminal that has not answered the painter's probe by then is taken never to answer.
const TIME_TO_ANSWER: Duration = Duration::from_millis(500);

pub struct Terminal {
    pub codec: Codec,
    writer: Writer,
    /// The newest frame, until the writer can take it.
    queued: Option<Rendered>,
    /// When the last probe was sent.
    probed: Instant,
}

impl Terminal {
    pub fn take(inbox: Sender, abilities: Abilities) -> io::Result<Self> {
        modes::give_back_on_panic();
        modes::take()?;
        platform::read_keyboard(inbox.clone());
        Ok(Self {
            codec: Codec::new(platform::REPORTS_CURSOR, abilities.ascii),
            writer: Writer::spawn(inbox),
            queued: None,
            probed: Instant::now(),
        })
    }

    /// An answer that came after the terminal was given back would be typed into the shell.
    pub fn wait_for_answer(&mut self, inbox: &Inbox, now: Time) {
        while self.codec.is_probe_unanswered() {
            let time_left = TIME_TO_ANSWER.checked_sub(self.probed.elapsed());
            match time_left.and_then(|left| inbox.wait(left)) {
                Some(Message::Typed(bytes)) => {
                    self.codec.decode(&bytes, now);
                }
                Some(_) => {}
                None => return,
            }
        }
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
        self.codec.start_afresh();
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
        if !has_news || !self.writer.is_ready() {
            return;
        }
        self.queue_frame(program, now);
        let Some(Rendered { canvas, rings_bell }) = self.queued.take() else { return };
        if self.codec.is_probe_due() {
            self.probed = Instant::now();
        }
        let frame = self.codec.paint(canvas, rings_bell);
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
