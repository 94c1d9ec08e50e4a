//! A file that only grows: a recording or a trace. What a full disk refuses waits in memory.

use std::time::Duration;

use super::capabilities::Store;
use crate::base::{Time, limits, seconds};

const RETRY: Duration = seconds(5);
const MOST_UNWRITTEN_BYTES: usize = 64 << 20;

pub struct LogFile {
    /// What messages call it.
    noun: &'static str,
    /// None once it has had to stop.
    store: Option<Box<dyn Store>>,
    size: u64,
    unwritten: Vec<u8>,
    /// After a failure, nothing is tried until then.
    retry: Option<Time>,
}

impl LogFile {
    pub fn new(noun: &'static str, store: Box<dyn Store>, size: usize) -> Self {
        Self { noun, store: Some(store), size: size as u64, unwritten: Vec::new(), retry: None }
    }

    /// Gives a word for the players when writing fails, works again, or stops for good.
    pub fn write(&mut self, text: &str, now: Time) -> Option<String> {
        let (noun, store) = (self.noun, self.store.as_mut()?);
        self.size += text.len() as u64;
        if self.size > limits::JOURNAL_BYTES || self.unwritten.len() > MOST_UNWRITTEN_BYTES {
            self.close();
            return Some(format!("The {noun} has stopped: it can hold no more. Play goes on."));
        }
        self.unwritten.extend(text.as_bytes());
        if self.unwritten.is_empty() || self.retry.is_some_and(|due| due > now) {
            return None;
        }
        match store.append(&self.unwritten) {
            Ok(()) => {
                self.unwritten = Vec::new();
                self.retry.take().map(|_| format!("The {noun} is up to date again."))
            }
            Err(why) => {
                let is_news = self.retry.replace(now + RETRY).is_none();
                is_news.then(|| format!("The {noun} is behind: {why}. Make room before you quit."))
            }
        }
    }

    fn close(&mut self) {
        if let Some(mut store) = self.store.take().filter(|_| !self.unwritten.is_empty()) {
            // The players have been told that it is behind.
            let _ = store.append(&std::mem::take(&mut self.unwritten));
        }
    }
}

impl Drop for LogFile {
    fn drop(&mut self) {
        self.close();
    }
}
