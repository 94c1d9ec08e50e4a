//! Talking to a terminal, near or far: its bytes become inputs, and canvases become bytes.

use super::canvas::Rendered;
use super::decoder::{Decoder, TerminalEvent};
use super::input::RawInput;
use super::pacer::Pacer;
use super::painter::Painter;
use super::releases::Releases;
use super::repeat_filter::RepeatFilter;
use super::theme::Finding;
use crate::base::{Time, earliest};

const ASK_MODEL: &str = "\x1b[>c";
/// Asks for the background's colour. Then it sets a colour that no palette has, and asks which is
/// set. `COLORTERM` seldom comes through SSH, and this does.
const ASK_COLOURS: &str = "\x1b]11;?\x1b\\\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m";
const ASK_KEYBOARD: &str = "\x1b[?u";
const ASK_STATUS: &str = "\x1b[5n";
/// What is between these appears at once.
const WHOLE_FRAME: (&str, &str) = ("\x1b[?2026h", "\x1b[?2026l");
/// While it reports the mouse, this terminal keeps each Esc back until the next key. Every screen
/// needs Esc and none needs the mouse, so there the mouse is turned off.
const GNU_SCREEN: i32 = 83;
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l";

/// What a terminal may be asked.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Probe {
    /// Its answers would not come as bytes.
    #[default]
    Nothing,
    /// A terminal with only ASCII may be too old to ignore what it does not know.
    Model,
    /// Also its colours and keyboard, and how it measures the characters beyond ASCII.
    Everything,
}

impl Probe {
    pub fn of(is_ascii: bool) -> Self {
        if is_ascii { Self::Model } else { Self::Everything }
    }
}

#[derive(Default)]
pub struct Codec {
    decoder: Decoder,
    repeats: RepeatFilter,
    releases: Releases,
    painter: Painter,
    pub pacer: Pacer,
    /// Whether the terminal needs a frame even if nothing has changed in the program.
    pub needs_frame: bool,
    probe: Probe,
    must_turn_mouse_off: bool,
    is_probe_due: bool,
    is_probe_unanswered: bool,
    /// When the terminal was last asked anything.
    asked_at: Time,
}

impl Codec {
    pub fn new(probe: Probe) -> Self {
        Self { needs_frame: true, probe, is_probe_due: true, ..Self::default() }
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
            let input = match event {
                TerminalEvent::RawInput(RawInput::Key(key)) => Some(self.releases.press(key, key)),
                TerminalEvent::RawInput(input) => Some(input),
                TerminalEvent::Shifted(key, bare) => Some(self.releases.press(key, bare)),
                TerminalEvent::Release(bare) => self.releases.release(bare),
                TerminalEvent::KeyboardFlags(flags) => {
                    // The first answer may come in flight.
                    self.needs_frame = true;
                    self.releases.take_flags(flags)
                }
                TerminalEvent::Answer => self.pacer.note_answer(now).map(RawInput::Found),
                TerminalEvent::Model(model) => {
                    self.must_turn_mouse_off = model == GNU_SCREEN;
                    self.needs_frame |= self.must_turn_mouse_off;
                    // Otherwise the cursor's position is still to come.
                    self.is_probe_unanswered &= self.probe == Probe::Everything;
                    None
                }
                TerminalEvent::Cursor(column, row) => {
                    if self.painter.take_cursor(column, row) {
                        self.is_probe_unanswered = false;
                        self.needs_frame = true;
                    }
                    None
                }
            };
            inputs.extend(input.into_iter().flat_map(|input| self.repeats.take(input, now)));
        }
        inputs
    }

    /// For a console that reports releases without being asked.
    pub fn expect_releases(&mut self) {
        self.releases = Releases::of_console();
    }

    /// For when what the terminal shows is unknown, as after a change of size.
    pub fn repaint(&mut self) {
        self.painter.forget_screen();
        self.needs_frame = true;
    }

    /// Repaints, and asks again, in case the terminal's settings or its link have changed. Gives
    /// what the program is to assume meanwhile.
    pub fn start_afresh(&mut self) -> RawInput {
        self.repaint();
        self.releases.forget_request();
        self.is_probe_due = true;
        RawInput::Found(Finding::Fast)
    }

    /// When the question was asked, if an answer is still to come.
    pub fn unanswered_since(&self) -> Option<Time> {
        let is_awaited = self.pacer.awaits_answer() || self.releases.awaits_answer();
        (self.is_probe_unanswered || is_awaited).then_some(self.asked_at)
    }

    fn write_probe(&mut self, frame: &mut String, now: Time) {
        if self.probe == Probe::Everything {
            frame.extend([ASK_STATUS, ASK_COLOURS, ASK_KEYBOARD]);
            self.pacer.note_question(now);
        }
        *frame += ASK_MODEL;
        if self.probe == Probe::Everything {
            *frame += &self.painter.probe();
        }
        (self.is_probe_unanswered, self.asked_at) = (true, now);
    }

    /// What to write so that the terminal shows the canvas: nothing, if it does already.
    pub fn paint(
        &mut self,
        Rendered { canvas, rings_bell, is_flying }: Rendered,
        now: Time,
    ) -> String {
        let mut frame = String::new();
        if std::mem::take(&mut self.is_probe_due) && self.probe != Probe::Nothing {
            self.write_probe(&mut frame, now);
        }
        if std::mem::take(&mut self.must_turn_mouse_off) {
            frame += MOUSE_OFF;
        }
        if let Some(request) = self.releases.request(is_flying) {
            frame.extend([request, ASK_KEYBOARD]);
            self.asked_at = now;
        }
        let cells = canvas.width * canvas.height;
        let changes = self.painter.paint(canvas);
        if !changes.is_empty() {
            frame.extend([WHOLE_FRAME.0, &changes, WHOLE_FRAME.1]);
        }
        if self.pacer.note_frame(changes.len(), cells, now) {
            frame += ASK_STATUS;
            self.asked_at = now;
        }
        if rings_bell {
            frame.push('\x07');
        }
        frame
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::term::Key;
    use crate::term::canvas::Canvas;

    fn paint(codec: &mut Codec, is_flying: bool) -> String {
        codec.paint(
            Rendered { canvas: Canvas::default(), rings_bell: false, is_flying },
            Time::START,
        )
    }

    fn decode(codec: &mut Codec, bytes: &str) -> Vec<RawInput> {
        codec.decode(bytes.as_bytes(), Time::START)
    }

    #[test]
    fn a_terminal_is_believed_on_its_colours_and_its_background() {
        for (answer, finding) in [
            ("\x1bP1$r0;48:2::1:2:3m\x1b\\", Some(Finding::TrueColour)),
            ("\x1bP1$r0;48;2;1;2;3m\x1b\\", Some(Finding::TrueColour)),
            ("\x1bP1$r0;48;5;16m\x1b\\", None),
            ("\x1bP0$r\x1b\\", None),
            ("\x1b]11;rgb:fdfd/f6f6/e3e3\x1b\\", Some(Finding::Light)),
            ("\x1b]11;rgb:00/2b/36\x07", Some(Finding::Dark)),
        ] {
            let inputs = decode(&mut Codec::new(Probe::Everything), answer);
            assert_eq!(inputs, Vec::from_iter(finding.map(RawInput::Found)), "{answer:?}");
        }
    }

    #[test]
    fn releases_are_asked_for_only_in_flight_and_only_of_a_terminal_that_has_them() {
        let mut codec = Codec::new(Probe::Everything);
        paint(&mut codec, false);
        assert_eq!(paint(&mut codec, true), "");
        assert_eq!(decode(&mut codec, "\x1b[?0u\x1b[C"), [RawInput::Key(Key::Right)]);
        assert!(paint(&mut codec, true).contains("\x1b[=31u"));

        let (colon, w) = (Key::Char(':'), Key::Char('w'));
        let typed = "\x1b[?31u\x1b[C\x1b[1;1:2C\x1b[1;1:3C\x1b[57441;2u\x1b[59:58;2;58u\x1b[59;1:3u\
            \x1b[119;129;119u\x1b[119:87;130:3u\x1b[1089::99;5u\x1b[O";
        let right = Key::Right;
        let (down, up) = (RawInput::Down, RawInput::Up);
        let ctrl_c = RawInput::Key(Key::Ctrl('c'));
        assert_eq!(
            decode(&mut codec, typed),
            [
                down(right),
                down(right),
                up(right),
                down(colon),
                up(colon),
                down(w),
                up(w),
                ctrl_c,
                RawInput::AllUp
            ]
        );

        assert!(paint(&mut codec, false).contains("\x1b[=0u"));
        assert_eq!(decode(&mut codec, "\x1b[?0uw"), [RawInput::AllUp, RawInput::Key(w)]);
    }

    #[test]
    fn a_terminal_that_knows_the_protocol_but_not_its_releases_keeps_plain_presses() {
        let mut codec = Codec::new(Probe::Everything);
        decode(&mut codec, "\x1b[?0u");
        paint(&mut codec, true);
        assert_eq!(decode(&mut codec, "\x1b[?1u\x1b[C"), [RawInput::Key(Key::Right)]);
    }
}
