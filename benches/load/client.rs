//! One connection. Both servers end an answer with the request itself, so one client suits both.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

pub const READ_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub enum Heard<'a> {
    Event(&'a str),
    /// The oldest request is done, after this long.
    Echo(Duration),
}

pub struct Client<Stream = TcpStream> {
    stream: Stream,
    /// The start of a line.
    partial: Vec<u8>,
    /// Each with its newline.
    unanswered: VecDeque<(String, Instant)>,
    /// Sent and received.
    pub bytes: usize,
}

impl<Stream: Read + Write> Client<Stream> {
    pub fn new(stream: Stream) -> Self {
        Self { stream, partial: Vec::new(), unanswered: VecDeque::new(), bytes: 0 }
    }

    /// `request` is in its plain form, so that its echo is the same.
    pub fn send(&mut self, request: &str) {
        let line = [request, "\n"].concat();
        let sent = Instant::now();
        self.stream.write_all(line.as_bytes()).expect("the server takes a request");
        self.bytes += line.len();
        self.unanswered.push_back((line, sent));
    }

    /// Reads once, and says whether there may be more.
    pub fn receive(&mut self, buffer: &mut [u8], mut hear: impl FnMut(Heard)) -> bool {
        let read = match self.stream.read(buffer) {
            Ok(0) => panic!("the server closed a connection"),
            Ok(read) => read,
            Err(error) if error.kind() == ErrorKind::WouldBlock => return false,
            Err(error) => panic!("a connection broke: {error}"),
        };
        self.bytes += read;
        self.partial.extend_from_slice(&buffer[..read]);
        let whole = self.partial.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
        for line in
            str::from_utf8(&self.partial[..whole]).expect("events are text").split_inclusive('\n')
        {
            match self.unanswered.front() {
                Some((request, sent)) if request == line => {
                    hear(Heard::Echo(sent.elapsed()));
                    self.unanswered.pop_front();
                }
                _ => hear(Heard::Event(line.trim_end())),
            }
        }
        self.partial.drain(..whole);
        read == buffer.len()
    }
}

impl Client {
    /// Waits for the answer, and gives the events that came meanwhile.
    pub fn ask(&mut self, request: &str) -> Vec<String> {
        self.send(request);
        let mut events = Vec::new();
        let mut buffer = [0; 4096];
        while !self.unanswered.is_empty() {
            let before = self.bytes;
            self.receive(&mut buffer, |heard| {
                if let Heard::Event(event) = heard {
                    events.push(event.to_owned());
                }
            });
            assert!(self.bytes > before, "{request} is answered");
        }
        events
    }
}

pub fn is_refusal(event: &str) -> bool {
    event.starts_with("err:") || event.starts_with("connected:false")
}
