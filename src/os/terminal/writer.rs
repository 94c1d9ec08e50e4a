//! Writing frames from a thread, so that a terminal that blocks cannot stall a host in the loop.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, mpsc};
use std::thread;

use super::modes;
use crate::os::inbox::Sender;
use crate::os::stdio::StandardOutput;

const IDLE: u8 = 0;
const WRITING: u8 = 1;
/// The loop has another frame, and wants to be woken when this one is written.
const WRITING_AND_AWAITED: u8 = 2;

pub struct Writer {
    frames: mpsc::Sender<String>,
    state: Arc<AtomicU8>,
}

impl Writer {
    pub fn spawn(inbox: Sender) -> Self {
        let (frames, queue) = mpsc::channel::<String>();
        let state = Arc::new(AtomicU8::new(IDLE));
        let shared = Arc::clone(&state);
        thread::spawn(move || {
            for frame in queue {
                let mut out = StandardOutput::lock();
                if modes::is_taken() {
                    // The keyboard's thread notices a terminal that has closed.
                    let _ = out.print(&frame);
                }
                if shared.swap(IDLE, SeqCst) == WRITING_AND_AWAITED {
                    inbox.wake();
                }
            }
        });
        Self { frames, state }
    }

    /// Whether it can take a frame. If not, it wakes the loop once it can.
    pub fn is_ready(&self) -> bool {
        self.state.compare_exchange(WRITING, WRITING_AND_AWAITED, SeqCst, SeqCst) == Err(IDLE)
    }

    pub fn write(&self, frame: String) {
        self.state.store(WRITING, SeqCst);
        // The thread ends only when this sender is dropped, so sending cannot fail.
        let _ = self.frames.send(frame);
    }
}
