//! How threads that must block hand their results to the loop.

use std::net::TcpStream;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use mio::Waker;

use crate::app::outside::Notice;

const CAPACITY: usize = 1024;

pub enum Letter {
    Notice(Notice<'static>),
    Resized,
    Suspend,
    /// Input can no longer be read, for this reason.
    Deaf(String),
    /// By the number of the call.
    Dialled(u64, Result<TcpStream, String>),
    /// By the number of the load, since a cancelled one may still report.
    Load(u64, Notice<'static>),
}

#[derive(Clone)]
pub struct Sender {
    letters: SyncSender<Letter>,
    waker: Arc<Waker>,
}

impl Sender {
    /// Waits while the loop is behind. False once it has ended.
    pub fn send(&self, letter: Letter) -> bool {
        self.letters.send(letter).is_ok() && self.wake()
    }

    pub fn wake(&self) -> bool {
        self.waker.wake().is_ok()
    }
}

pub struct Mail {
    sender: Sender,
    letters: Receiver<Letter>,
}

impl Mail {
    pub fn new(waker: Waker) -> Self {
        let (letters, receiver) = sync_channel(CAPACITY);
        Self { sender: Sender { letters, waker: Arc::new(waker) }, letters: receiver }
    }

    pub fn sender(&self) -> Sender {
        self.sender.clone()
    }

    /// Any that come meanwhile wake the loop again.
    pub fn collect(&self) -> Vec<Letter> {
        self.letters.try_iter().take(CAPACITY + 1).collect()
    }
}
