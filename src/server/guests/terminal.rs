//! A guest's terminal, and how much of the host's time it may take.

use std::collections::VecDeque;
use std::time::Duration;

use crate::base::{Rate, Time, TokenBucket, earliest, limits};
use crate::client::Frontend;
use crate::system::{ExitStatus, GuestId, GuestSystem, LinkId, Terminals};
use crate::term::canvas::Canvas;
use crate::term::codec::{Codec, Probe};
use crate::term::decoder::TerminalEvent;
use crate::term::{Key, RawInput, Rendered, relay};

/// The alternate screen, no wrapping, no cursor, the mouse in SGR's encoding, and marked pastes.
const TAKE: &str = "\x1b[?1049h\x1b[?7l\x1b[?25l\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\
    \x1b[?2004h";
/// Undoes [`TAKE`] and the reports of releases. It erases the game too, for a terminal that has no
/// alternate screen.
pub const GIVE_BACK: &str = "\x1b[=0u\x1b[?1004l\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[0m\
    \x1b[H\x1b[J\x1b[?25h\x1b[?7h\x1b[?1049l";

/// For a client that does not know its terminal's size.
const USUAL_SIZE: (u16, u16) = (80, 24);
const FRAMES_AT_ONCE: u32 = 20;
/// A larger screen costs more to draw, so it gets fewer frames: 200 a second at 80×24.
const TIME_PER_CELL: Duration = Duration::from_nanos(2600);

/// How a guest's terminal is reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Connection {
    Ssh(GuestId),
    /// Another parlor shows the screens, which are relayed to it.
    Link(LinkId),
}

pub struct Terminal {
    connection: Connection,
    /// What the far end of a link shows.
    relayed: Canvas,
    codec: Codec,
    size: (u16, u16),
    /// What has been typed and not yet acted on.
    inputs: VecDeque<RawInput>,
    input_bucket: TokenBucket,
    frame_bucket: TokenBucket,
    pub last_frame: Time,
    last_input: Time,
    /// The guest has done something that no frame has shown yet.
    pub is_awaited: bool,
    /// The frontend has been drawn since the last input that may have moved things.
    has_spots: bool,
    /// A frame that was drawn and not sent would have rung the bell.
    owes_bell: bool,
    /// The last frame has yet to leave. News of `Drained` ends this.
    pub is_congested: bool,
}

impl Terminal {
    pub fn take(connection: Connection, is_ascii: bool, terminals: &mut dyn Terminals) -> Self {
        if let Connection::Ssh(guest) = connection {
            terminals.show(guest, TAKE.into(), false);
        }
        Self {
            connection,
            relayed: Canvas::default(),
            codec: Codec::new(Probe::of(is_ascii)),
            size: USUAL_SIZE,
            inputs: VecDeque::new(),
            input_bucket: TokenBucket::default(),
            frame_bucket: TokenBucket::default(),
            last_frame: Time::START,
            last_input: Time::START,
            is_awaited: true,
            has_spots: false,
            owes_bell: false,
            is_congested: false,
        }
    }

    /// A larger terminal than the limit is drawn on only in part.
    pub fn resize(&mut self, (width, height): (u32, u32), frontend: &mut Frontend) {
        let fitted = |cells: u32, usual: u16, most: u16| match cells {
            0 => usual,
            _ => cells.min(most.into()) as u16,
        };
        self.size = (
            fitted(width, USUAL_SIZE.0, limits::GUEST_TERMINAL.0),
            fitted(height, USUAL_SIZE.1, limits::GUEST_TERMINAL.1),
        );
        frontend.resize(self.size.0, self.size.1);
        self.repaint();
    }

    pub fn repaint(&mut self) {
        self.codec.repaint();
    }

    /// Drops what has been typed and not yet acted on.
    pub fn forget_input(&mut self) {
        self.inputs.clear();
    }

    pub fn receive(&mut self, bytes: &[u8], now: Time) {
        let inputs = self.codec.decode(bytes, now);
        self.queue(inputs);
    }

    /// The far end of a link has all the frames that came before a question.
    pub fn note_answer(&mut self, now: Time) {
        let inputs = self.codec.sift(vec![TerminalEvent::Answer], now);
        self.queue(inputs);
    }

    pub fn queue(&mut self, inputs: impl IntoIterator<Item = RawInput>) {
        for input in inputs {
            // Only where the pointer ends up matters.
            if let (RawInput::Point(..), Some(RawInput::Point(..))) = (&input, self.inputs.back()) {
                self.inputs.pop_back();
            }
            self.inputs.push_back(input);
        }
    }

    pub fn is_flooded(&self) -> bool {
        self.inputs.len() > limits::GUEST_INPUTS_WAITING
    }

    /// The next input for the frontend, if one is waiting and its time has come.
    pub fn next_input(&mut self, frontend: &mut Frontend, now: Time) -> Option<RawInput> {
        let overdue = self.codec.advance(now);
        self.queue(overdue);
        if self.input_due().is_some_and(|due| due <= now) {
            if self.needs_spots() {
                self.owes_bell |= self.draw(frontend, now).rings_bell;
                self.codec.needs_frame = true;
            }
            let _ = self.input_bucket.spend(limits::GUEST_INPUTS, now);
            self.is_awaited = true;
            match self.inputs.pop_front()? {
                RawInput::Key(Key::Ctrl('l')) => return Some(self.codec.start_afresh()),
                input => {
                    self.has_spots &= matches!(input, RawInput::Point(..));
                    self.last_input = now;
                    self.codec.pacer.note_input(&input, now);
                    return Some(input);
                }
            }
        }
        None
    }

    /// The mouse is read against the frame that the last input led to.
    fn needs_spots(&self) -> bool {
        let is_mouse = matches!(
            self.inputs.front(),
            Some(RawInput::Click(..) | RawInput::Drag(..) | RawInput::Point(..))
        );
        is_mouse && !self.has_spots
    }

    fn input_due(&self) -> Option<Time> {
        self.inputs.front()?;
        let due = self.input_bucket.next_room(limits::GUEST_INPUTS);
        Some(if self.needs_spots() { due.max(self.next_room_to_draw()) } else { due })
    }

    /// When there is next something of the guest's own to act on.
    pub fn input_deadline(&self) -> Option<Time> {
        earliest([self.codec.deadline(), self.input_due()])
    }

    fn frame_rate(&self) -> Rate {
        let cells = u32::from(self.size.0) * u32::from(self.size.1);
        Rate { burst: FRAMES_AT_ONCE, interval: TIME_PER_CELL * cells }
    }

    fn next_room_to_draw(&self) -> Time {
        self.frame_bucket.next_room(self.frame_rate())
    }

    fn draw(&mut self, frontend: &mut Frontend, now: Time) -> Rendered {
        let _ = self.frame_bucket.spend(self.frame_rate(), now);
        self.has_spots = true;
        frontend.draw(now)
    }

    /// When the next frame is due. What the guest did is shown at once, and anything else waits
    /// until `pause` after the last frame.
    pub fn frame_deadline(&self, frontend: &Frontend, pause: Duration) -> Option<Time> {
        if self.is_congested || !(frontend.is_stale() || self.codec.needs_frame) {
            return None;
        }
        let wanted = if self.is_awaited { Time::START } else { self.last_frame + pause };
        Some(wanted.max(self.next_room_to_draw()).max(
            self.codec.pacer.held_until(self.last_frame.max(self.last_input)).unwrap_or(wanted),
        ))
    }

    /// A frame is drawn only when the link can take it, so a slow one gets fewer and no backlog.
    pub fn show(&mut self, frontend: &mut Frontend, now: Time, system: &mut dyn GuestSystem) {
        self.is_congested = match self.connection {
            Connection::Ssh(guest) => system.is_behind(guest),
            Connection::Link(link) => system.is_congested(link),
        };
        if self.is_congested {
            return;
        }
        let mut rendered = self.draw(frontend, now);
        rendered.rings_bell |= std::mem::take(&mut self.owes_bell);
        match self.connection {
            Connection::Link(link) => {
                let (mut lines, pacer) = (String::new(), &mut self.codec.pacer);
                if self.relayed.width == 0 {
                    pacer.note_question(now);
                    lines += &format!("{}\n", relay::Event::Ask);
                }
                let cells = rendered.canvas.width * rendered.canvas.height;
                lines += &relay::frame(&mut self.relayed, rendered);
                if pacer.note_frame(lines.len(), cells, now) {
                    lines += &format!("{}\n", relay::Event::Ask);
                }
                system.send(link, lines.into());
            }
            Connection::Ssh(guest) => {
                let frame = self.codec.paint(rendered, now);
                if !frame.is_empty() {
                    let models = frontend.group().map(|group| group.models()).unwrap_or_default();
                    system.show(guest, frame, models.values().any(|model| model.is_playing()));
                }
            }
        }
        (self.codec.needs_frame, self.is_awaited, self.last_frame) = (false, false, now);
    }

    /// Gives the terminal back with these lines in it. With no ending, the guest is expected back,
    /// and another parlor dials again by itself.
    pub fn send_away(
        self,
        lines: &[String],
        ending: Option<ExitStatus>,
        system: &mut dyn GuestSystem,
    ) {
        match self.connection {
            Connection::Ssh(guest) => {
                let words: String = lines.iter().map(|line| format!("{line}\r\n")).collect();
                system.send_away(
                    guest,
                    format!("{GIVE_BACK}{words}"),
                    ending.unwrap_or(ExitStatus::Well),
                );
            }
            Connection::Link(link) => {
                let end = ending.map(|ending| relay::Event::End(ending == ExitStatus::Well));
                let events = lines.iter().cloned().map(relay::Event::Line).chain(end);
                system.send(
                    link,
                    events.map(|event| format!("{event}\n")).collect::<String>().into(),
                );
                system.hang_up(link);
            }
        }
    }
}
