//! The last lines that a program has printed.

use std::io::{self, PipeWriter, Read};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::base::text::clean_to;

const BYTES_KEPT: usize = 4096;
const LINES_SHOWN: usize = 8;
const CHARS_SHOWN: usize = 200;
/// The pause after each read. A program that prints without end spends its time waiting for it.
const PAUSE: Duration = Duration::from_millis(2);
/// A process that could not be ended may keep the pipe open.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Output {
    tail: Arc<Mutex<Vec<u8>>>,
    ended: Receiver<()>,
}

impl Output {
    pub fn open() -> io::Result<(Self, PipeWriter)> {
        let ((mut reader, writer), (end, ended)) = (io::pipe()?, channel::<()>());
        let tail = Arc::<Mutex<Vec<u8>>>::default();
        let output = Self { tail: Arc::clone(&tail), ended };
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 64 << 10];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
                tail.extend(&buffer[length.saturating_sub(BYTES_KEPT)..length]);
                let excess = tail.len().saturating_sub(BYTES_KEPT);
                tail.drain(..excess);
                drop(tail);
                thread::sleep(PAUSE);
            }
            drop(end);
        })?;
        Ok((output, writer))
    }

    /// Call it once the program has ended.
    pub fn last_lines(self) -> Vec<String> {
        let _ = self.ended.recv_timeout(PATIENCE);
        let tail = self.tail.lock().unwrap_or_else(PoisonError::into_inner);
        let text = String::from_utf8_lossy(&tail).replace('\t', "    ");
        let lines: Vec<_> = text.trim_end().lines().collect();
        let last = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
        last.iter().map(|line| clean_to(line, CHARS_SHOWN)).collect()
    }
}
