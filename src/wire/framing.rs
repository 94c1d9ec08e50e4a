//! Cutting a byte stream into messages, however the packets fell.

use crate::base::limits;

/// What follows the raw bytes of `sec` and `uni`, which may hold newlines themselves.
pub const DATA_END: &[u8] = b"\0\0\n";

/// Whether an event has raw bytes, and so ends with [`DATA_END`].
pub fn has_data(event: &[u8]) -> bool {
    event.starts_with(b"sec:") || event.starts_with(b"uni:")
}

/// Printable ASCII as it is, and any other byte as `\xNN`.
pub fn escaped(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for &byte in bytes {
        match byte {
            b' '..=b'~' => text.push(byte.into()),
            _ => text += &format!("\\x{byte:02x}"),
        }
    }
    text
}

#[derive(Clone, Debug, Default)]
struct Buffer {
    bytes: Vec<u8>,
    taken: usize,
}

impl Buffer {
    fn push(&mut self, bytes: &[u8]) {
        self.bytes.drain(..self.taken);
        self.taken = 0;
        self.bytes.extend_from_slice(bytes);
    }

    fn unread(&self) -> &[u8] {
        &self.bytes[self.taken..]
    }
}

pub fn is_utf16(line: &[u8]) -> bool {
    matches!(
        line,
        [0xff, 0xfe, ..]
            | [0xfe, 0xff, ..]
            | [1..=127, 0, 1..=127, 0, ..]
            | [0, 1..=127, 0, 1..=127, ..]
    )
}

fn newline(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|&b| b == b'\n')
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framed<'a> {
    Line(&'a [u8]),
    /// The start of a line that is longer than a request may be.
    TooLong(&'a [u8]),
}

/// What a host has read from one link. A request stays at the front until it is popped, so one
/// that has to wait can be looked at again.
#[derive(Debug, Default)]
pub struct Requests {
    buffer: Buffer,
    /// The start of an overlong line was refused, and its rest is still arriving.
    skipping: bool,
}

impl Requests {
    pub fn push(&mut self, mut bytes: &[u8]) {
        if self.skipping {
            let Some(end) = newline(bytes) else { return };
            bytes = &bytes[end + 1..];
            self.skipping = false;
        }
        self.buffer.push(bytes);
    }

    pub fn peek(&self) -> Option<Framed<'_>> {
        let unread = self.buffer.unread();
        let end = newline(unread);
        let line = &unread[..end.unwrap_or(unread.len())];
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        if line.len() > limits::REQUEST_BYTES {
            return Some(Framed::TooLong(&line[..limits::REQUEST_BYTES]));
        }
        end.map(|_| Framed::Line(line))
    }

    pub fn pop(&mut self) {
        let unread = self.buffer.unread();
        let end = newline(unread);
        self.skipping |= end.is_none();
        self.buffer.taken += match end {
            // The second byte of a newline in UTF-16 would spoil the next request.
            Some(end) if unread.get(end + 1) == Some(&0) && is_utf16(&unread[..end]) => end + 2,
            Some(end) => end + 1,
            None => unread.len(),
        };
        if self.buffer.unread().is_empty() {
            // An idle connection holds no buffer.
            self.buffer = Buffer::default();
        }
    }

    /// The start of the next request, or nothing if that request is whole.
    pub fn unfinished(&self) -> &[u8] {
        if self.peek().is_none() { self.buffer.unread() } else { &[] }
    }

    pub fn drop_unfinished(&mut self) {
        if self.peek().is_none() {
            self.buffer = Buffer::default();
        }
    }

    pub fn waiting_bytes(&self) -> usize {
        self.buffer.unread().len()
    }
}

/// What a joiner has read from its host.
#[derive(Clone, Debug, Default)]
pub struct Events {
    buffer: Buffer,
}

impl Events {
    pub fn push(&mut self, bytes: &[u8]) {
        self.buffer.push(bytes);
    }

    /// The next event, without its ending.
    pub fn next(&mut self) -> Option<&[u8]> {
        let unread = self.buffer.unread();
        let (length, ending) = if has_data(unread) {
            (unread.windows(DATA_END.len()).position(|end| end == DATA_END)?, DATA_END.len())
        } else {
            (newline(unread)?, 1)
        };
        let start = self.buffer.taken;
        self.buffer.taken += length + ending;
        Some(&self.buffer.bytes[start..start + length])
    }

    /// Whether the host has sent more without an ending than any event holds.
    pub fn is_overrun(&self) -> bool {
        self.buffer.unread().len() > limits::EVENT_BYTES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_overlong_request_is_refused_once_and_skipped_to_its_end() {
        let mut requests = Requests::default();
        requests.push(&[b'x'; limits::REQUEST_BYTES]);
        requests.push(b"\r");
        assert_eq!(requests.peek(), None);
        requests.push(b"x");
        assert_eq!(requests.peek(), Some(Framed::TooLong(&[b'x'; limits::REQUEST_BYTES])));
        requests.pop();
        requests.push(&[b'x'; 9000]);
        assert_eq!(requests.waiting_bytes(), 0);
        requests.push(b"x\nping\r\n");
        assert_eq!(requests.peek(), Some(Framed::Line(b"ping")));
    }

    #[test]
    fn data_may_hold_a_newline_byte() {
        let mut events = Events::default();
        let mut heard = Vec::new();
        for &byte in b"uni:\0\n\n\x01\0\0\nv:u\n" {
            events.push(&[byte]);
            heard.extend(events.next().map(<[u8]>::to_vec));
        }
        assert_eq!(heard, [&b"uni:\0\n\n\x01"[..], b"v:u"]);
    }
}
