//! How threads that must block hand their results to the loop.

use std::net::TcpStream;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::time::Duration;

use mio::Waker;

use crate::base::Fallible;
use crate::system::{GuestId, GuestNews, SystemEvent};
use crate::term::decoder::TerminalEvent;

const CAPACITY: usize = 1024;
/// Each byte may be a key to act on, and a flood of them must not keep joiners waiting.
const TYPED_BYTES_PER_TURN: usize = 1024;

#[allow(dead_code, reason = "each platform sends only its own kinds of input")]
pub enum Message {
    /// Bytes from a Unix terminal.
    Typed(Vec<u8>),
    TerminalClosed,
    /// An event from a Windows console.
    Reported(TerminalEvent),
    Resized,
    /// Ctrl-C at a Windows console that is not taken over.
    Interrupted,
    /// A line typed at a headless host.
    Console(String),
    /// Input can no longer be read, for this reason.
    KeyboardFailed(String),
    /// The outcome of dialling, with the number of the call.
    Dialled(u64, Fallible<TcpStream>),
    /// News of a picture load, with its number, since a cancelled one may still report.
    Load(u64, SystemEvent<'static>),
    Guest(GuestId, GuestNews),
}

#[derive(Clone)]
pub struct Sender {
    messages: SyncSender<Message>,
    waker: Arc<Waker>,
}

impl Sender {
    /// Waits while the loop is behind. False once it has ended.
    pub fn send(&self, message: Message) -> bool {
        self.messages.send(message).is_ok() && self.wake()
    }

    pub fn wake(&self) -> bool {
        self.waker.wake().is_ok()
    }
}

pub struct Inbox {
    sender: Sender,
    messages: Receiver<Message>,
}

impl Inbox {
    pub fn new(waker: Waker) -> Self {
        let (messages, receiver) = sync_channel(CAPACITY);
        Self { sender: Sender { messages, waker: Arc::new(waker) }, messages: receiver }
    }

    pub fn sender(&self) -> Sender {
        self.sender.clone()
    }

    /// Blocks for the next message. It is for when the loop has ended.
    pub fn wait(&self, patience: Duration) -> Option<Message> {
        self.messages.recv_timeout(patience).ok()
    }

    /// A turn's worth of messages. Any that are left, or arrive meanwhile, wake the loop again.
    pub fn collect(&self) -> Vec<Message> {
        let mut messages = Vec::new();
        let mut typed_bytes = 0;
        for message in self.messages.try_iter().take(CAPACITY + 1) {
            if let Message::Typed(bytes) = &message {
                typed_bytes += bytes.len();
            }
            messages.push(message);
            if typed_bytes >= TYPED_BYTES_PER_TURN {
                self.sender.wake();
                break;
            }
        }
        messages
    }
}

#[cfg(test)]
mod tests {
    use mio::{Events, Poll, Token};

    use super::*;

    #[test]
    fn a_flood_of_keys_is_spread_over_turns_of_the_loop() {
        let mut poll = Poll::new().unwrap();
        let inbox = Inbox::new(Waker::new(poll.registry(), Token(0)).unwrap());
        for _ in 0..3 {
            inbox.sender().send(Message::Typed(vec![b'f'; TYPED_BYTES_PER_TURN]));
        }
        let mut events = Events::with_capacity(1);
        for _ in 0..3 {
            poll.poll(&mut events, Some(Duration::ZERO)).unwrap();
            assert_eq!((events.iter().count(), inbox.collect().len()), (1, 1));
        }
    }
}
