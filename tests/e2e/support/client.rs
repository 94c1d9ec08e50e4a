//! A client that speaks the wire protocol, as a script would.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};

use super::PATIENCE;

pub struct Client {
    pub stream: TcpStream,
    reader: BufReader<TcpStream>,
    /// Every line read so far.
    pub heard: Vec<String>,
}

impl Client {
    pub fn connect(address: SocketAddr) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        Self { reader: BufReader::new(stream.try_clone().unwrap()), stream, heard: Vec::new() }
    }

    pub fn join(address: SocketAddr, name: &str) -> Self {
        Self::enter(address, &format!("j:{name}"))
    }

    pub fn come_back(address: SocketAddr, token: &str) -> Self {
        Self::enter(address, &format!("back:{token}"))
    }

    fn enter(address: SocketAddr, request: &str) -> Self {
        let mut client = Self::connect(address);
        client.ask("hi:2");
        client.ask(request);
        assert!(client.last("connected:").starts_with("true"), "{:?}", client.heard);
        client
    }

    pub fn send(&mut self, request: &str) {
        self.stream.write_all(format!("{request}\n").as_bytes()).unwrap();
    }

    /// `None` once the connection has ended.
    #[track_caller]
    pub fn line(&mut self) -> Option<String> {
        let mut line = String::new();
        if let Err(error) = self.reader.read_line(&mut line) {
            assert_eq!(
                error.kind(),
                std::io::ErrorKind::ConnectionReset,
                "after {:?}",
                self.heard.last()
            );
        }
        line.strip_suffix('\n').map(String::from).inspect(|line| self.heard.push(line.clone()))
    }

    /// The next line that starts with `start`.
    #[track_caller]
    pub fn hears(&mut self, start: &str) -> String {
        while let Some(line) = self.line() {
            if line.starts_with(start) {
                return line;
            }
        }
        panic!("the connection ended before {start:?}, after {:?}", self.heard.last());
    }

    /// Sends a request in its plain form, and reads up to its echo. It must not be refused.
    #[track_caller]
    pub fn ask(&mut self, request: &str) {
        let before = self.heard.len();
        self.send(request);
        while self.hears(request) != request {}
        assert_eq!(
            self.heard[before..].iter().find(|line| line.starts_with("err:")),
            None,
            "for {request}"
        );
    }

    /// The rest of every line so far that starts with `start`.
    pub fn all(&self, start: &str) -> Vec<String> {
        self.heard.iter().filter_map(|line| line.strip_prefix(start)).map(String::from).collect()
    }

    #[track_caller]
    pub fn last(&self, start: &str) -> String {
        self.all(start).pop().expect(start)
    }
}
