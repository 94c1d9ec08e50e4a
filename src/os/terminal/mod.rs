//! This process's own terminal: gestures come from it, and frames go to it.

mod environment;
mod modes;
mod writer;

use std::io;
use std::time::{Duration, Instant};

use super::inbox::{Inbox, Message, Sender};
use super::platform;
use crate::app::program::{Drawing, Program};
use crate::base::time::{Time, earliest};
use crate::ui::decoder::{Decoder, TerminalEvent};
use crate::ui::input::Gesture;
use crate::ui::painter::Painter;
use crate::ui::repeat_filter::RepeatFilter;
use crate::ui::theme::Abilities;
pub use environment::{abilities, size};
use writer::Writer;

/// A terminal that has not answered the painter's probe by then is taken never to answer.
const TIME_TO_ANSWER: Duration = Duration::from_millis(500);

pub struct Terminal {
    decoder: Decoder,
    repeats: RepeatFilter,
    painter: Painter,
    writer: Writer,
    /// The newest frame, until the writer can take it.
    queued: Option<Drawing>,
    /// Whether the program should draw again although nothing in it has changed.
    needs_frame: bool,
    can_probe: bool,
    is_probe_due: bool,
    /// When the probe was sent, until it is answered.
    probed: Option<Instant>,
}

impl Terminal {
    pub fn take(inbox: Sender, abilities: Abilities) -> io::Result<Self> {
        modes::give_back_on_panic();
        modes::take()?;
        platform::read_keyboard(inbox.clone());
        let can_probe = platform::REPORTS_CURSOR && !abilities.ascii;
        Ok(Self {
            decoder: Decoder::default(),
            repeats: RepeatFilter::default(),
            painter: Painter::default(),
            writer: Writer::spawn(inbox),
            queued: None,
            needs_frame: true,
            can_probe,
            is_probe_due: can_probe,
            probed: None,
        })
    }

    /// The gestures that these bytes complete.
    pub fn decode(&mut self, bytes: &[u8], now: Time) -> Vec<Gesture> {
        let reports = self.decoder.feed(bytes, now);
        self.sift(reports, now)
    }

    /// The gestures that have been waiting to see what follows them.
    pub fn advance(&mut self, now: Time) -> Vec<Gesture> {
        let reports = self.decoder.advance(now);
        let mut gestures = self.sift(reports, now);
        gestures.extend(self.repeats.advance(now));
        gestures
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest([self.decoder.deadline(), self.repeats.deadline()])
    }

    /// Takes the terminal's answers out of what it has said, and marks the keys that are held.
    pub fn sift(&mut self, reports: Vec<TerminalEvent>, now: Time) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        for report in reports {
            match report {
                TerminalEvent::Gesture(gesture) => gestures.extend(self.repeats.take(gesture, now)),
                TerminalEvent::Cursor(column, row) => {
                    if self.painter.take_cursor(column, row) {
                        self.probed = None;
                        self.needs_frame = true;
                    }
                }
            }
        }
        gestures
    }

    /// For when what the terminal shows is unknown, as after a change of size.
    pub fn repaint(&mut self) {
        self.painter.forget_screen();
        self.needs_frame = true;
    }

    /// Repaints, and measures the characters again, in case the terminal's settings have changed.
    pub fn start_afresh(&mut self) {
        self.repaint();
        self.is_probe_due = self.can_probe;
    }

    /// An answer that came after the terminal was given back would be typed into the shell.
    pub fn wait_for_answer(&mut self, inbox: &Inbox, now: Time) {
        while let Some(probed) = self.probed {
            match TIME_TO_ANSWER.checked_sub(probed.elapsed()).and_then(|left| inbox.wait(left)) {
                Some(Message::Typed(bytes)) => {
                    self.decode(&bytes, now);
                }
                Some(_) => {}
                None => self.probed = None,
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
        self.start_afresh();
    }

    /// Has the program draw, if it has anything new, in place of any frame not yet shown.
    pub fn queue_frame(&mut self, program: &mut dyn Program, now: Time) {
        if !program.is_stale() && !self.needs_frame {
            return;
        }
        self.needs_frame = false;
        let rang = self.queued.take().is_some_and(|unseen| unseen.rings_bell);
        self.queued = program
            .draw(now)
            .map(|drawing| Drawing { rings_bell: rang || drawing.rings_bell, ..drawing });
    }

    /// Does nothing while the terminal is still taking the last frame. The writer then wakes the
    /// loop when it has finished.
    pub fn show(&mut self, program: &mut dyn Program, now: Time) {
        let has_news = program.is_stale() || self.needs_frame || self.queued.is_some();
        if !has_news || !self.writer.is_ready() {
            return;
        }
        self.queue_frame(program, now);
        let Some(Drawing { canvas, rings_bell }) = self.queued.take() else { return };
        let mut frame = String::new();
        if std::mem::take(&mut self.is_probe_due) {
            frame += &self.painter.probe();
            self.probed = Some(Instant::now());
        }
        frame += &self.painter.paint(canvas);
        if rings_bell {
            frame.push('\x07');
        }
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
