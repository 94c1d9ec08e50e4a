//! Many clients on one thread.

use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use crate::client::{Client, Heard, READ_BYTES, is_refusal};
use crate::server::{PATIENCE, Server};

/// This is below any listener's backlog. Beyond the backlog, connecting stalls for a second.
const JOINING_AT_ONCE: usize = 100;

pub struct Swarm {
    poll: Poll,
    events: Events,
    buffer: Vec<u8>,
    clients: Vec<Client<TcpStream>>,
    unanswered: usize,
}

impl Swarm {
    /// Connects `count` clients, each of which sends its greeting and hears the answers.
    pub fn join(
        server: &Server,
        count: usize,
        greeting: impl Fn(usize) -> Vec<String>,
        mut hear: impl FnMut(usize, &str),
    ) -> Self {
        let poll = Poll::new().expect("there is a descriptor to poll with");
        let events = Events::with_capacity(256);
        let mut swarm =
            Self { poll, events, buffer: vec![0; READ_BYTES], clients: Vec::new(), unanswered: 0 };
        for client in 0..count {
            swarm.add(server.connect()).expect("a socket can be polled");
            for request in greeting(client) {
                swarm.send(client, &request);
            }
            if (client + 1) % JOINING_AT_ONCE == 0 || client + 1 == count {
                swarm.settle(|client, heard| {
                    if let Heard::Event(event) = heard {
                        assert!(!is_refusal(event), "{event}");
                        hear(client, event);
                    }
                });
            }
        }
        swarm
    }

    fn add(&mut self, stream: std::net::TcpStream) -> std::io::Result<()> {
        stream.set_nonblocking(true)?;
        let mut stream = TcpStream::from_std(stream);
        self.poll.registry().register(
            &mut stream,
            Token(self.clients.len()),
            Interest::READABLE,
        )?;
        self.clients.push(Client::new(stream));
        Ok(())
    }

    pub fn send(&mut self, client: usize, request: &str) {
        self.clients[client].send(request);
        self.unanswered += 1;
    }

    /// Hears what has come, or else the first thing that comes in time.
    pub fn listen(&mut self, timeout: Duration, mut hear: impl FnMut(usize, Heard)) {
        self.poll.poll(&mut self.events, Some(timeout)).expect("polling works");
        for Token(client) in self.events.iter().map(|event| event.token()) {
            let mut hear = |heard: Heard| {
                self.unanswered -= usize::from(matches!(heard, Heard::Echo(_)));
                hear(client, heard);
            };
            while self.clients[client].receive(&mut self.buffer, &mut hear) {}
        }
    }

    pub fn listen_until(&mut self, then: Instant, mut hear: impl FnMut(usize, Heard)) {
        while let Some(left) = then.checked_duration_since(Instant::now()) {
            self.listen(left, &mut hear);
        }
    }

    /// Listens until every request is answered.
    pub fn settle(&mut self, mut hear: impl FnMut(usize, Heard)) {
        let started = Instant::now();
        while self.unanswered > 0 {
            assert!(
                started.elapsed() < PATIENCE,
                "{} requests are never answered",
                self.unanswered
            );
            self.listen(PATIENCE, &mut hear);
        }
    }

    /// The bytes that all the clients have sent and received.
    pub fn bytes(&self) -> usize {
        self.clients.iter().map(|client| client.bytes).sum()
    }
}
