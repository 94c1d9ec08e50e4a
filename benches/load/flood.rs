//! What one client feels while another sends requests as fast as the host will take them.

use std::io::{self, Write};
use std::net::{Shutdown, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use crate::client::Client;
use crate::report::{self, Timings, Unit};
use crate::server::Server;

const TIME: Duration = Duration::from_secs(3);
const GAP: Duration = Duration::from_millis(2);

pub fn run() {
    report::section("flood: a quiet client's round trip while another floods");
    let host = Server::host("wars --pace free --goal 0");
    let mut quiet = Client::new(host.connect());
    quiet.ask("j:quiet");
    report::note("alone", round_trips(&mut quiet));
    // The most requests to a read, and the most work to a request.
    for (number, request) in ["me:l", "v:u"].into_iter().enumerate() {
        let mut flooder = host.connect();
        writeln!(flooder, "j:flooder{number}").expect("the host takes a request");
        let (timings, answered) = thread::scope(|scope| {
            scope.spawn(|| flood(&flooder, request));
            let answered = scope.spawn(|| drain(&flooder));
            let timings = round_trips(&mut quiet);
            flooder.shutdown(Shutdown::Both).expect("the flooder is still connected");
            (timings, answered.join().expect("the flooder reads"))
        });
        let rate = Unit::Megabytes.show(answered as f64 / 1e6 / TIME.as_secs_f64());
        report::note(&format!("beside {request}, with {rate} of answers a second"), &timings);
        report::figure("  99th percentile", timings.percentile(99), 5.0, Unit::Millis);
    }
}

fn round_trips(client: &mut Client) -> Timings {
    let started = Instant::now();
    let mut timings = Timings::default();
    while started.elapsed() < TIME {
        thread::sleep(GAP);
        let sent = Instant::now();
        client.ask("me:l");
        timings.add(sent.elapsed());
    }
    timings
}

/// Until the connection is shut down.
fn flood(mut stream: &TcpStream, request: &str) {
    let started = Instant::now();
    let batch = format!("{request}\n").repeat(16 << 10);
    while started.elapsed() < 2 * TIME && stream.write_all(batch.as_bytes()).is_ok() {}
}

/// Gives the bytes read. A flooder that did not read would only be paused, and then dropped.
fn drain(stream: &TcpStream) -> u64 {
    let mut counted = io::Read::take(stream, u64::MAX);
    // The end may come as a reset.
    let _ = io::copy(&mut counted, &mut io::sink());
    u64::MAX - counted.limit()
}
