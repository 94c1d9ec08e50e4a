//! Talking to a terminal, near or far: its bytes become inputs, and canvases become bytes.

use super::canvas::Canvas;
use super::decoder::{Decoder, TerminalEvent};
use super::input::RawInput;
use super::painter::Painter;
use super::repeat_filter::RepeatFilter;
use crate::base::{Time, earliest};

const ASK_MODEL: &str = "\x1b[>c";
/// While it reports the mouse, this terminal keeps each Esc back until the next key. Every screen
/// needs Esc and none needs the mouse, so there the mouse is turned off.
const GNU_SCREEN: i32 = 83;
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l";

#[derive(Default)]
pub struct Codec {
    decoder: Decoder,
    repeats: RepeatFilter,
    painter: Painter,
    /// Whether the terminal needs a frame even if nothing has changed in the program.
    pub needs_frame: bool,
    can_probe: bool,
    is_ascii: bool,
    must_turn_mouse_off: bool,
    is_probe_due: bool,
    is_probe_unanswered: bool,
}

impl Codec {
    /// `can_probe` says whether the terminal may be asked what it is, and how it measures the
    /// characters beyond ASCII.
    pub fn new(can_probe: bool, is_ascii: bool) -> Self {
        Self { needs_frame: true, can_probe, is_ascii, is_probe_due: can_probe, ..Self::default() }
    }

    /// The inputs that these bytes complete.
    pub fn decode(&mut self, bytes: &[u8], now: Time) -> Vec<RawInput> {
        let events = self.decoder.feed(bytes, now);
        self.sift(events, now)
    }

    /// The inputs that have been waiting to see what follows them.
    pub fn advance(&mut self, now: Time) -> Vec<RawInput> {
        let events = self.decoder.advance(now);
        let mut inputs = self.sift(events, now);
        inputs.extend(self.repeats.advance(now));
        inputs
    }

    pub fn deadline(&self) -> Option<Time> {
        earliest([self.decoder.deadline(), self.repeats.deadline()])
    }

    /// Takes the terminal's answers out of what it has said, and marks the keys that are held.
    pub fn sift(&mut self, events: Vec<TerminalEvent>, now: Time) -> Vec<RawInput> {
        let mut inputs = Vec::new();
        for event in events {
            match event {
                TerminalEvent::RawInput(input) => inputs.extend(self.repeats.take(input, now)),
                TerminalEvent::Model(model) => {
                    self.must_turn_mouse_off = model == GNU_SCREEN;
                    self.needs_frame |= self.must_turn_mouse_off;
                    // Otherwise the cursor's position is still to come.
                    self.is_probe_unanswered &= !self.is_ascii;
                }
                TerminalEvent::Cursor(column, row) => {
                    if self.painter.take_cursor(column, row) {
                        self.is_probe_unanswered = false;
                        self.needs_frame = true;
                    }
                }
            }
        }
        inputs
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
            frame += ASK_MODEL;
            if !self.is_ascii {
                frame += &self.painter.probe();
            }
            self.is_probe_unanswered = true;
        }
        if std::mem::take(&mut self.must_turn_mouse_off) {
            frame += MOUSE_OFF;
        }
        frame += &self.painter.paint(canvas);
        if rings_bell {
            frame.push('\x07');
        }
        frame
    }
}
