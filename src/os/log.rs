//! Standard input and output as lines, each on a thread, so that neither can stall the host.

use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::thread;
use std::time::Duration;

use super::inbox::{Message, Sender};
use super::stdio::{StandardInput, StandardOutput};
use crate::base::{limits, text};

const LINES_HELD: usize = 4096;
/// How long the process waits at exit for the last lines to be read.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Log {
    lines: Option<SyncSender<String>>,
    finished: Receiver<()>,
    dropped: usize,
}

impl Log {
    pub fn new() -> Self {
        let (lines, queue) = sync_channel::<String>(LINES_HELD);
        let (finish, finished) = channel::<()>();
        thread::spawn(move || {
            while let Ok(first) = queue.recv() {
                let batch: String =
                    [first].into_iter().chain(queue.try_iter().take(LINES_HELD)).collect();
                // With nobody reading the log, the game still goes on.
                let _ = StandardOutput::lock().print(&batch);
            }
            drop(finish);
        });
        Self { lines: Some(lines), finished, dropped: 0 }
    }

    /// While the reader is behind, lines are counted instead.
    pub fn print(&mut self, line: &str) {
        let gap = if self.dropped > 0 {
            format!("({} not logged)\n", text::counted(self.dropped, "line"))
        } else {
            String::new()
        };
        let is_sent = self
            .lines
            .as_ref()
            .is_some_and(|it| it.try_send(format!("{gap}{}\n", text::clean(line))).is_ok());
        self.dropped = if is_sent { 0 } else { self.dropped + 1 };
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        self.lines = None;
        let _ = self.finished.recv_timeout(PATIENCE);
    }
}

/// Sends each line of standard input to the loop. The host goes on when the input ends or fails.
pub fn read_console(inbox: Sender) {
    thread::spawn(move || {
        let mut input = BufReader::new(StandardInput);
        loop {
            let mut line = Vec::new();
            let mut limited = input.by_ref().take(limits::REQUEST_BYTES as u64);
            match limited.read_until(b'\n', &mut line) {
                Ok(0) | Err(_) => return,
                Ok(_) => inbox.send(Message::Console(String::from_utf8_lossy(&line).into())),
            };
        }
    });
}
