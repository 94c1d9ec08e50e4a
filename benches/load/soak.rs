//! Steady coming and going in both games and at a server, which must leave memory and descriptors flat.

use std::collections::VecDeque;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::client::{Client, is_refusal};
use crate::pty::Pty;
use crate::report::{self, Unit};
use crate::server::{Home, Server};

pub const USUAL_TIME: Duration = Duration::from_secs(600);
/// A pair of visitors comes to each host this often, and the oldest pair goes.
const BEAT: Duration = Duration::from_millis(100);
const PAIRS_PRESENT: usize = 40;
/// The evening's table keeps a row for each name. These have all come by the end of the warming up,
/// and each has lost its kept seat before it comes again.
const NAMES: usize = 3000;
/// So many beats pass between two guests of the server.
const BEATS_A_GUEST: usize = 10;
const GUESTS_PRESENT: usize = 5;
const SAMPLES: u32 = 20;
/// A dropped seat is kept for two minutes, so their number grows for that long.
const WARM_UP: Duration = Duration::from_secs(180);
/// The allocator's own changes stay below this. In the usual time, a leak of 32 bytes a visitor exceeds it.
const FLAT_KIBIBYTES: f64 = 256.0;
/// A server keeps the table of a guest who was cut off for two minutes, and its save open.
const LINGER: Duration = Duration::from_secs(130);

struct Visitor {
    number: usize,
    client: Client,
    /// Only for one who sent `hi`.
    token: Option<String>,
}

impl Visitor {
    /// One visitor in three is a classic client.
    fn arrive(host: &Server, number: usize) -> Self {
        let mut client = Client::new(host.connect());
        if !number.is_multiple_of(3) {
            client.ask("hi:2");
        }
        let events = client.ask(&format!("j:v{number}"));
        assert!(!events.iter().any(|event| is_refusal(event)), "{events:?}");
        let token = events.iter().find_map(|event| Some(event.strip_prefix("token:")?.to_owned()));
        Self { number, client, token }
    }

    fn leave(mut self, host: &Server, last_request: &str) {
        match (self.number % 5, self.token) {
            (0 | 1, _) => _ = self.client.ask("quit"),
            (2, Some(token)) => {
                drop(self.client);
                let mut back = Client::new(host.connect());
                assert!(
                    back.ask(&format!("back:{token}"))
                        .iter()
                        .any(|event| event.starts_with("connected:true"))
                );
                back.ask("quit");
            }
            // The connection just ends, with a request unanswered and events unread.
            _ => self.client.send(last_request),
        }
    }
}

type Pair = [Visitor; 2];

/// Half of the games are played out, and the rest abandoned. Whoever is not due is refused.
fn play_sense([one, other]: &mut Pair) {
    one.client.ask(&format!("new:v{},v{}", one.number, other.number));
    for request in ["p:1", "a:A1", "a:B2", "a:C3", "say:hello"] {
        one.client.ask(request);
        other.client.ask(request);
    }
    if one.number.is_multiple_of(4) {
        one.client.ask(&format!("g:v{}:1", other.number));
        other.client.ask(&format!("g:v{}:2", one.number));
        one.client.ask("again");
    }
}

/// The answers are not awaited, since most of these take time.
fn play_wars(pair: &mut Pair) {
    for Visitor { client, number, .. } in pair {
        let last = ["scuttle", "m:h", "s:1", "f:t"][*number % 4];
        for request in ["radar", "say:hello", "r:e", "f:p", "m:3", "r:s", "f:t", "m:2", last] {
            client.send(request);
        }
    }
}

/// Brings the next visitors, at the beat with this number. Those who are present go with it.
type Traffic = Box<dyn FnMut(&Server, usize)>;

fn scripts(play: fn(&mut Pair), last_request: &'static str) -> Traffic {
    let mut present = VecDeque::new();
    Box::new(move |host, beat| {
        let mut pair = [2 * beat, 2 * beat + 1].map(|number| Visitor::arrive(host, number % NAMES));
        play(&mut pair);
        present.push_back(pair);
        if present.len() > PAIRS_PRESENT {
            for visitor in present.pop_front().into_iter().flatten() {
                visitor.leave(host, last_request);
            }
        }
    })
}

/// Each is a real `parlor --join`, and so comes by TLS. It starts a game against a bot, and then
/// quits or is killed.
fn guests() -> Traffic {
    let mut present = VecDeque::new();
    Box::new(move |server, beat| {
        if !beat.is_multiple_of(BEATS_A_GUEST) {
            return;
        }
        let number = beat / BEATS_A_GUEST;
        let flags = format!("--join 127.0.0.1:{} --name g{number}", server.port);
        let mut guest = Pty::sized(&flags, (80, 24));
        guest.wait_for("Standings");
        guest.send("\x1b[B\r\r");
        guest.wait_for("pick a picture");
        present.push_back(guest);
        if present.len() > GUESTS_PRESENT
            && let Some(mut guest) = present.pop_front().filter(|_| !number.is_multiple_of(4))
        {
            guest.send("\x03");
            guest.wait_for("Quit?");
            guest.send("\r");
            guest.wait_for("Thanks for coming");
        }
    })
}

struct Venue {
    name: &'static str,
    host: Server,
    traffic: Option<Traffic>,
    descriptors_at_first: usize,
    /// In KiB, at each sample since warming up.
    memory: Vec<f64>,
}

impl Venue {
    fn open(name: &'static str, host: Server, traffic: Traffic) -> Self {
        let descriptors_at_first = host.process().descriptors();
        Self { name, host, traffic: Some(traffic), descriptors_at_first, memory: Vec::new() }
    }

    fn sample(&mut self, is_warm: bool) -> String {
        let memory = self.host.process().own_kibibytes();
        let descriptors = self.host.process().descriptors();
        if is_warm {
            self.memory.push(memory);
        }
        format!("{} {memory:.0} KiB, {descriptors} descriptors", self.name)
    }

    fn judge(self) {
        let label = format!("{}: memory gained since warming up", self.name);
        match self.memory[..] {
            [first, .., last] => {
                report::figure(&label, last - first, FLAT_KIBIBYTES, Unit::Kibibytes)
            }
            _ => report::note(
                &label,
                format_args!("unknown; warming up takes {} s", WARM_UP.as_secs()),
            ),
        }
        let left = self.host.process().descriptors().saturating_sub(self.descriptors_at_first);
        report::figure(
            &format!("{}: descriptors left once all have gone", self.name),
            left as f64,
            0.0,
            Unit::Count,
        );
    }
}

pub fn run(time: Duration) {
    report::section("soak: joining, playing, dropping, returning and leaving");
    let data = Home::new();
    let mut venues = [
        Venue::open("sense", Server::host("sense --bots 3"), scripts(play_sense, "leave")),
        Venue::open("wars", Server::host("wars --bots 3"), scripts(play_wars, "m:h")),
        Venue::open("server", Server::standing(data.path()), guests()),
    ];
    let started = Instant::now();
    let mut beats = 0;
    for until in (1..=SAMPLES).map(|sample| time * sample / SAMPLES) {
        while started.elapsed() < until {
            for venue in &mut venues {
                venue.traffic.iter_mut().for_each(|traffic| traffic(&venue.host, beats));
            }
            beats += 1;
            sleep((BEAT * beats as u32).saturating_sub(started.elapsed()));
        }
        let samples = venues.each_mut().map(|venue| venue.sample(until >= WARM_UP));
        report::note(
            &format!("{} s, {} scripts to each game", until.as_secs(), 2 * beats),
            samples.join("; "),
        );
    }
    for venue in &mut venues {
        venue.traffic = None;
    }
    sleep(LINGER);
    venues.into_iter().for_each(Venue::judge);
}
