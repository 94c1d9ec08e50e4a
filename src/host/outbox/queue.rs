//! One connection's unsent output, in order: bytes of its own, and ranges of the shared [`News`].

use std::collections::VecDeque;
use std::ops::Range;

use super::news::{News, Offset};
use crate::host::ids::ConnId;

/// About the most that leaves for one connection at a time.
pub const SLICE_BYTES: usize = 64 << 10;
/// A range of news up to this long takes less memory as a copy than as a piece of its own.
const SHORT_NEWS: Offset = 256;
/// A new buffer is made as large as the last slice was, within these bounds.
const SMALLEST_BUFFER: usize = 128;
const LARGEST_BUFFER: usize = 4096;

#[derive(Debug)]
enum Piece {
    Own(Vec<u8>),
    News(Range<Offset>),
}

/// The output is `pieces`, then `own`, and then the news from `news_from` on. Most connections
/// never have more than the last two.
#[derive(Debug, Default)]
pub struct Queue {
    pieces: VecDeque<Piece>,
    own_bytes_in_pieces: usize,
    own: Vec<u8>,
    news_from: Option<Offset>,
    last_slice_length: usize,
}

impl Queue {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty() && self.own.is_empty() && self.news_from.is_none()
    }

    /// The memory that this queue shares with no other.
    pub fn own_bytes(&self) -> usize {
        self.own_bytes_in_pieces + self.own.len()
    }

    /// Whether news that is added for this connection joins the queue with no further step.
    pub fn is_following_news(&self) -> bool {
        self.news_from.is_some()
    }

    pub fn follow_news(&mut self, from: Offset) {
        self.news_from = Some(from);
    }

    /// The earliest news that has yet to be sent.
    pub fn oldest_news(&self) -> Option<Offset> {
        let in_pieces = self.pieces.iter().find_map(|piece| match piece {
            Piece::News(range) => Some(range.start),
            Piece::Own(_) => None,
        });
        in_pieces.or(self.news_from)
    }

    /// The buffer for bytes that come after everything queued so far. This stops following news.
    pub fn own_buffer(&mut self, conn: ConnId, news: &News) -> &mut Vec<u8> {
        if let Some(from) = self.news_from.take() {
            if news.end() - from <= SHORT_NEWS {
                news.copy(from..news.end(), conn, &mut self.own, usize::MAX);
            } else {
                self.make_piece_of_own();
                self.pieces.push_back(Piece::News(from..news.end()));
            }
        }
        if self.own.len() >= SLICE_BYTES {
            self.make_piece_of_own();
        }
        if self.own.is_empty() {
            let size = self.last_slice_length.next_power_of_two();
            self.own.reserve(size.clamp(SMALLEST_BUFFER, LARGEST_BUFFER));
        }
        &mut self.own
    }

    fn make_piece_of_own(&mut self) {
        if !self.own.is_empty() {
            self.own_bytes_in_pieces += self.own.len();
            self.pieces.push_back(Piece::Own(std::mem::take(&mut self.own)));
        }
    }

    /// Takes the start of the output. The slice may end in the middle of a line.
    pub fn take_slice(&mut self, conn: ConnId, news: &News) -> Vec<u8> {
        let mut slice = Vec::new();
        while slice.len() < SLICE_BYTES && !self.is_empty() {
            match self.pieces.pop_front() {
                Some(Piece::Own(bytes)) => {
                    self.own_bytes_in_pieces -= bytes.len();
                    append(&mut slice, bytes);
                }
                Some(Piece::News(range)) => {
                    let reached = news.copy(range.clone(), conn, &mut slice, SLICE_BYTES);
                    if reached < range.end {
                        self.pieces.push_front(Piece::News(reached..range.end));
                    }
                }
                None => {
                    append(&mut slice, std::mem::take(&mut self.own));
                    if let Some(from) = self.news_from {
                        let reached = news.copy(from..news.end(), conn, &mut slice, SLICE_BYTES);
                        self.news_from = if reached < news.end() { Some(reached) } else { None };
                    }
                }
            }
        }
        self.last_slice_length = slice.len();
        slice
    }
}

/// Saves the copy where `slice` is empty, as it nearly always is.
fn append(slice: &mut Vec<u8>, bytes: Vec<u8>) {
    if slice.is_empty() {
        *slice = bytes;
    } else {
        slice.extend_from_slice(&bytes);
    }
}
