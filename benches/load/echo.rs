//! The yardstick: the least that a server can do for a request. One thread, one read, one write.

use std::io::{Read, Write};
use std::net::Ipv4Addr;

use mio::net::{TcpListener, TcpStream};
use mio::{Events, Interest, Poll, Token};

/// Makes the benchmark's own executable the echo server.
pub const FLAG: &str = "--echo-server";

const LISTENER: Token = Token(usize::MAX);

/// Until it is killed.
pub fn serve() {
    try_to_serve().expect("the echo server works");
}

fn try_to_serve() -> std::io::Result<()> {
    let mut poll = Poll::new()?;
    let mut listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0).into())?;
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    println!("listening on {}", listener.local_addr()?);
    let mut streams: Vec<TcpStream> = Vec::new();
    let mut events = Events::with_capacity(1024);
    let mut buffer = [0; 4096];
    loop {
        poll.poll(&mut events, None)?;
        for event in &events {
            if let Some(stream) = streams.get_mut(event.token().0) {
                // A client that has gone needs no answer.
                let _ = stream.read(&mut buffer).and_then(|read| stream.write(&buffer[..read]));
                continue;
            }
            while let Ok((mut stream, _)) = listener.accept() {
                stream.set_nodelay(true)?;
                poll.registry().register(&mut stream, Token(streams.len()), Interest::READABLE)?;
                streams.push(stream);
            }
        }
    }
}
