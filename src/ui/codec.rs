//! Talking to a terminal, near or far: its bytes become gestures, and canvases become bytes.

use super::canvas::Canvas;
use super::decoder::{Decoder, TerminalEvent};
use super::input::Gesture;
use super::painter::Painter;
use super::repeat_filter::RepeatFilter;
use crate::base::time::{Time, earliest};

pub struct Codec {
    decoder: Decoder,
    repeats: RepeatFilter,
    painter: Painter,
    /// Whether the terminal needs a frame even if nothing has changed in the program.
    pub needs_frame: bool,
    can_probe: bool,
    is_probe_due: bool,
    is_probe_unanswered: bool,
}

impl Codec {
    /// `can_probe` says whether the terminal may be asked how it measures characters.
    pub fn new(can_probe: bool) -> Self {
        Self {
            decoder: Decoder::default(),
            repeats: RepeatFilter::default(),
            painter: Painter::default(),
            needs_frame: true,
            can_probe,
            is_probe_due: can_probe,
            is_probe_unanswered: false,
        }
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
                        self.is_probe_unanswered = false;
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

    /// Whether the next frame will ask the terminal a question.
    pub fn is_probe_due(&self) -> bool {
        self.is_probe_due
    }

    pub fn is_probe_unanswered(&self) -> bool {
        self.is_probe_unanswered
    }

    /// What to write so that the terminal shows `canvas`: nothing, if it does already.
    pub fn paint(&mut self, canvas: Canvas, rings_bell: bool) -> String {
        let mut frame = String::new();
        if std::mem::take(&mut self.is_probe_due) {
            frame += &self.painter.probe();
            self.is_probe_unanswered = true;
        }
        frame += &self.painter.paint(canvas);
        if rings_bell {
            frame.push('\x07');
        }
        frame
    }
}
