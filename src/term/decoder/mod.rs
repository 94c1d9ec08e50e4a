//! Turns the bytes that a terminal sends into inputs.
//!
//! It does no I/O and reads no clock, so it serves any source of bytes. Its owner calls
//! [`Decoder::feed`] with what arrives, and [`Decoder::advance`] at [`Decoder::deadline`]. Bytes
//! are taken one at a time, so a sequence means the same however it is split between reads.

mod meaning;
mod paste;
mod scan;
#[cfg(test)]
mod tests;

use std::time::Duration;

use meaning::Piece;
pub use meaning::TerminalEvent;
use paste::Paste;
use scan::{ESC, ESC_WAIT, Scan};

use super::input::{Key, RawInput};
use crate::base::{Time, millis};

/// How long the rest of a sequence may take, which allows for a lost packet.
const SEQUENCE_WAIT: Duration = millis(500);

#[derive(Debug, Default)]
pub struct Decoder {
    /// The start of a sequence or of a character.
    pending: Vec<u8>,
    paste: Option<Paste>,
    last_byte: Option<(u8, Time)>,
    /// Whether the ESC at the start of `pending` has been reported as the Esc key already.
    is_esc_reported: bool,
    /// The link has once stalled inside a sequence for longer than [`ESC_WAIT`].
    is_link_slow: bool,
}

impl Decoder {
    /// This never gives up on a sequence, because a late call does not mean late bytes.
    pub fn feed(&mut self, bytes: &[u8], now: Time) -> Vec<TerminalEvent> {
        let mut events = Vec::new();
        if let Some(paste) = &mut self.paste {
            paste.note_arrival(bytes.len(), now);
        }
        for &byte in bytes {
            if let Some(paste) = &mut self.paste {
                if let Some(text) = paste.push(byte) {
                    events.push(TerminalEvent::RawInput(RawInput::Paste(text)));
                    self.paste = None;
                }
            } else {
                self.push(byte, now, &mut events);
            }
            self.last_byte = Some((byte, now));
        }
        events
    }

    /// When to stop waiting for the rest of something, if anything is unfinished.
    pub fn deadline(&self) -> Option<Time> {
        if let Some(paste) = &self.paste {
            return Some(paste.deadline());
        }
        let wait = match self.pending[..] {
            [] => return None,
            [ESC] | [ESC, ESC] if self.is_link_slow => SEQUENCE_WAIT,
            [ESC] | [ESC, ESC] | [ESC, b']' | b'P' | b'_', ..] => ESC_WAIT,
            [ESC, b'['] if self.is_esc_reported => ESC_WAIT,
            _ => SEQUENCE_WAIT,
        };
        self.last_byte.map(|(_, time)| time + wait)
    }

    /// Gives up on whatever is overdue. Feed it all that has arrived first.
    pub fn advance(&mut self, now: Time) -> Vec<TerminalEvent> {
        if self.deadline().is_none_or(|due| now < due) {
            return Vec::new();
        }
        if let Some(paste) = self.paste.take() {
            return paste.give_up();
        }
        let is_esc_reported = std::mem::take(&mut self.is_esc_reported);
        match std::mem::take(&mut self.pending)[..] {
            [ESC, b'['] if is_esc_reported => vec![Key::Char('[').into()],
            [ESC] => vec![Key::Esc.into()],
            [ESC, ESC] => vec![Key::Esc.into(), Key::Esc.into()],
            _ => Vec::new(),
        }
    }

    fn push(&mut self, byte: u8, now: Time, events: &mut Vec<TerminalEvent>) {
        if self.pending.is_empty() {
            match (self.last_byte, byte) {
                // Some terminals send both for Enter.
                (Some((b'\r', time)), b'\n') if now - time < ESC_WAIT => return,
                // The link may have stalled after an ESC for so long that it was taken for the
                // key. The rest of its sequence must still not be typed as letters.
                (Some((ESC, time)), b'[') if now - time < SEQUENCE_WAIT => {
                    self.pending.push(ESC);
                    self.is_esc_reported = true;
                }
                _ => {}
            }
        }
        self.pending.push(byte);
        while let Scan::Found(piece, length) = scan::next(&self.pending) {
            match piece {
                Piece::Event(event) => {
                    self.is_link_slow |= self.is_esc_reported;
                    events.push(event);
                }
                Piece::PasteStart => self.paste = Some(Paste::new(now)),
                Piece::Ignored => {}
            }
            self.pending.drain(..length);
            self.is_esc_reported = false;
        }
    }
}
