//! Steady coming and going in both games, which must leave memory and descriptors flat.

use std::collections::VecDeque;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::client::{Client, is_refusal};
use crate::report::{self, Unit};
use crate::server::Server;

pub const USUAL_TIME: Duration = Duration::from_secs(600);
/// A pair of visitors comes to each host this often, and the oldest pair goes.
const BEAT: Duration = Duration::from_millis(100);
const PAIRS_PRESENT: usize = 40;
const SAMPLES: u32 = 20;
/// A dropped seat is kept for two minutes, so their number grows for that long.
const WARM_UP: Duration = Duration::from_secs(180);
/// The allocator's own changes stay below this. In the usual time, a leak of 32 bytes a visitor exceeds it.
const FLAT_KIBIBYTES: f64 = 256.0;
/// The host waits up to two seconds for a closing peer.
const LINGER: Duration = Duration::from_secs(3);

struct Visitor {
    number: usize,
    client: Client,
    /// Only for one who sent `hi`.
    token: Option<String>,
}

impl Visitor {
    /// Every name is new. One visitor in three is a classic client.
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

struct Venue {
    name: &'static str,
    host: Server,
    play: fn(&mut Pair),
    last_request: &'static str,
    present: VecDeque<Pair>,
    descriptors_at_first: usize,
    /// In KiB, at each sample since warming up.
    memory: Vec<f64>,
}

impl Venue {
    fn open(name: &'static str, play: fn(&mut Pair), last_request: &'static str) -> Self {
        let host = Server::host(&format!("{name} --bots 3"));
        let descriptors_at_first = host.process().descriptors();
        Self {
            name,
            host,
            play,
            last_request,
            present: VecDeque::new(),
            descriptors_at_first,
            memory: Vec::new(),
        }
    }

    fn turn_over(&mut self, beat: usize) {
        let mut pair = [2 * beat, 2 * beat + 1].map(|number| Visitor::arrive(&self.host, number));
        (self.play)(&mut pair);
        self.present.push_back(pair);
        if self.present.len() > PAIRS_PRESENT {
            for visitor in self.present.pop_front().into_iter().flatten() {
                visitor.leave(&self.host, self.last_request);
            }
        }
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
    let mut venues =
        [Venue::open("sense", play_sense, "leave"), Venue::open("wars", play_wars, "m:h")];
    let started = Instant::now();
    let mut beats = 0;
    for until in (1..=SAMPLES).map(|sample| time * sample / SAMPLES) {
        while started.elapsed() < until {
            for venue in &mut venues {
                venue.turn_over(beats);
            }
            beats += 1;
            sleep((BEAT * beats as u32).saturating_sub(started.elapsed()));
        }
        let samples = venues.each_mut().map(|venue| venue.sample(until >= WARM_UP));
        report::note(
            &format!("{} s, {} visitors to each", until.as_secs(), 2 * beats),
            samples.join("; "),
        );
    }
    for venue in &mut venues {
        venue.present.clear();
    }
    sleep(LINGER);
    venues.into_iter().for_each(Venue::judge);
}
