//! A guest's terminal, and how much of the host's time it may take.

use std::collections::VecDeque;
use std::time::Duration;

use crate::base::limits;
use crate::base::time::{Time, earliest};
use crate::base::token_bucket::{Allowance, Rate};
use crate::client::frontend::Front;
use crate::system::program::Drawing;
use crate::system::{GuestId, Terminals};
use crate::term::codec::Codec;
use crate::term::input::{Gesture, Key};

/// The alternate screen, no wrapping, no cursor, the mouse in SGR's encoding, and marked pastes.
const TAKE: &str = "\x1b[?1049h\x1b[?7l\x1b[?25l\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h\
    \x1b[?2004h";
/// Undoes [`TAKE`]. It erases the game too, for a terminal that has no alternate screen.
pub const GIVE_BACK: &str = "\x1b[?2004l\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[0m\
    \x1b[H\x1b[J\x1b[?25h\x1b[?7h\x1b[?1049l";

/// For a client that does not know its terminal's size.
const USUAL_SIZE: (u16, u16) = (80, 24);
const FRAMES_AT_ONCE: u32 = 20;
/// A larger screen costs more to draw, so it gets fewer frames: 200 a second at 80×24.
const TIME_PER_CELL: Duration = Duration::from_nanos(2600);

pub struct Terminal {
    guest: GuestId,
    codec: Codec,
    size: (u16, u16),
    /// What has been typed and not yet acted on.
    gestures: VecDeque<Gesture>,
    gesture_allowance: Allowance,
    frame_allowance: Allowance,
    last_frame: Time,
    /// The guest has done something that no frame has shown yet.
    is_awaited: bool,
    /// The front has been drawn since the last gesture that may have moved things.
    has_spots: bool,
    /// A frame that was drawn and not sent would have rung the bell.
    owes_bell: bool,
    /// The last frame has yet to leave. News of `Drained` ends this.
    pub is_congested: bool,
}

impl Terminal {
    pub fn take(guest: GuestId, is_ascii: bool, terminals: &mut dyn Terminals) -> Self {
        terminals.show(guest, TAKE.into());
        Self {
            guest,
            codec: Codec::new(true, is_ascii),
            size: USUAL_SIZE,
            gestures: VecDeque::new(),
            gesture_allowance: Allowance::default(),
            frame_allowance: Allowance::default(),
            last_frame: Time::START,
            is_awaited: true,
            has_spots: false,
            owes_bell: false,
            is_congested: false,
        }
    }

    /// A larger terminal than the limit is drawn on only in part.
    pub fn resize(&mut self, (width, height): (u32, u32), front: &mut Front) {
        let fitted = |cells: u32, usual: u16, most: u16| match cells {
            0 => usual,
            _ => cells.min(most.into()) as u16,
        };
        self.size = (
            fitted(width, USUAL_SIZE.0, limits::GUEST_TERMINAL.0),
            fitted(height, USUAL_SIZE.1, limits::GUEST_TERMINAL.1),
        );
        front.resize(self.size.0, self.size.1);
        self.repaint();
    }

    pub fn repaint(&mut self) {
        self.codec.repaint();
    }

    /// Drops what has been typed and not yet acted on.
    pub fn forget_input(&mut self) {
        self.gestures.clear();
    }

    pub fn receive(&mut self, bytes: &[u8], now: Time) {
        let gestures = self.codec.decode(bytes, now);
        self.queue(gestures);
    }

    fn queue(&mut self, gestures: Vec<Gesture>) {
        for gesture in gestures {
            // Only where the pointer ends up matters.
            if let (Gesture::Point(..), Some(Gesture::Point(..))) = (&gesture, self.gestures.back())
            {
                self.gestures.pop_back();
            }
            self.gestures.push_back(gesture);
        }
    }

    pub fn is_flooded(&self) -> bool {
        self.gestures.len() > limits::GUEST_GESTURES_WAITING
    }

    /// The next gesture for the front, if one is waiting and its time has come.
    pub fn next_gesture(&mut self, front: &mut Front, now: Time) -> Option<Gesture> {
        let overdue = self.codec.advance(now);
        self.queue(overdue);
        while self.gesture_due().is_some_and(|due| due <= now) {
            if self.needs_spots() {
                self.owes_bell |= self.draw(front, now).rings_bell;
                self.codec.needs_frame = true;
            }
            let _ = self.gesture_allowance.spend(limits::GUEST_GESTURES, now);
            self.is_awaited = true;
            match self.gestures.pop_front()? {
                Gesture::Key(Key::Ctrl('l')) => self.codec.start_afresh(),
                gesture => {
                    self.has_spots &= matches!(gesture, Gesture::Point(..));
                    return Some(gesture);
                }
            }
        }
        None
    }

    /// The mouse is read against the frame that the last gesture led to.
    fn needs_spots(&self) -> bool {
        let is_mouse = matches!(
            self.gestures.front(),
            Some(Gesture::Click(..) | Gesture::Drag(..) | Gesture::Point(..))
        );
        is_mouse && !self.has_spots
    }

    fn gesture_due(&self) -> Option<Time> {
        self.gestures.front()?;
        let due = self.gesture_allowance.next_room(limits::GUEST_GESTURES);
        Some(if self.needs_spots() { due.max(self.next_room_to_draw()) } else { due })
    }

    /// When there is next something of the guest's own to act on.
    pub fn input_deadline(&self) -> Option<Time> {
        earliest([self.codec.deadline(), self.gesture_due()])
    }

    fn frame_rate(&self) -> Rate {
        let cells = u32::from(self.size.0) * u32::from(self.size.1);
        Rate { burst: FRAMES_AT_ONCE, interval: TIME_PER_CELL * cells }
    }

    fn next_room_to_draw(&self) -> Time {
        self.frame_allowance.next_room(self.frame_rate())
    }

    fn draw(&mut self, front: &mut Front, now: Time) -> Drawing {
        let _ = self.frame_allowance.spend(self.frame_rate(), now);
        self.has_spots = true;
        front.draw(now)
    }

    /// When the next frame is due. What the guest did is shown at once, and anything else waits
    /// until `pause` after the last frame.
    pub fn frame_deadline(&self, front: &Front, pause: Duration) -> Option<Time> {
        if self.is_congested || !(front.is_stale() || self.codec.needs_frame) {
            return None;
        }
        let wanted = if self.is_awaited { Time::START } else { self.last_frame + pause };
        Some(wanted.max(self.next_room_to_draw()))
    }

    /// Only one frame is on its way at a time, so a slow link gets fewer frames and no backlog.
    pub fn show(&mut self, front: &mut Front, now: Time, terminals: &mut dyn Terminals) {
        self.is_congested = terminals.is_behind(self.guest);
        if self.is_congested {
            return;
        }
        let drawing = self.draw(front, now);
        let rings_bell = std::mem::take(&mut self.owes_bell) || drawing.rings_bell;
        let frame = self.codec.paint(drawing.canvas, rings_bell);
        self.codec.needs_frame = false;
        self.is_awaited = false;
        self.last_frame = now;
        if !frame.is_empty() {
            terminals.show(self.guest, frame);
        }
    }
}
