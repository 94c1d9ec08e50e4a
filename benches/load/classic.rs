//! What a request costs the host in CPU time, and a ship in memory, among classic clients.
//!
//! Requests go in waves, one from every client, before any answer is read. That keeps either server
//! busy, so that the cost of falling asleep and waking does not pad the echo's figure.

use std::time::{Duration, Instant};

use crate::chart::Chart;
use crate::client::{Heard, is_refusal};
use crate::pilot::Wish::*;
use crate::pilot::{Mix, Pilot};
use crate::report::{self, Timings, Unit};
use crate::server::Server;
use crate::swarm::Swarm;

const CROWDS: [usize; 3] = [100, 1_000, 10_000];
const PEACE: &Mix =
    &[(Turn, 6), (Move(1), 2), (Move(2), 2), (Move(3), 2), (Location, 3), (Vitals, 3)];
const WAR: &Mix = &[
    (Turn, 6),
    (Move(1), 2),
    (Move(2), 2),
    (Move(3), 2),
    (Location, 3),
    (Vitals, 3),
    (Phasor, 5),
    (Torpedo, 1),
];

/// The figure is the median of these, so that a disturbance spoils only one.
const ROUNDS: usize = 11;
const REQUESTS_A_ROUND: usize = 20_000;
/// On a slow machine, no round starts after this.
const LONGEST: Duration = Duration::from_secs(8);

struct Fleet {
    // First, so that it is gone before its clients all hang up.
    server: Server,
    swarm: Swarm,
    pilots: Vec<Pilot>,
}

#[derive(Default)]
struct Tally {
    requests: usize,
    refusals: usize,
    /// Unasked messages, to ships that are shot.
    hits: usize,
}

impl Fleet {
    fn launch(server: Server, ships: usize) -> Self {
        let mut pilots: Vec<_> = (0..ships).map(Pilot::new).collect();
        let greeting = |ship| vec![format!("j:ship{ship}"), "me:l".into()];
        let swarm = Swarm::join(&server, ships, greeting, |ship, event| pilots[ship].hear(event));
        Self { server, swarm, pilots }
    }

    /// Microseconds of CPU for each message sent: an answer with all its lines, or news of a hit.
    fn cost(&mut self, mix: &Mix, chart: &Chart) -> (f64, Tally) {
        let process = self.server.process();
        let started = Instant::now();
        let mut costs = Timings::default();
        let mut tally = Tally::default();
        for _ in (0..ROUNDS).take_while(|_| started.elapsed() < LONGEST) {
            let time = process.cpu_time();
            let messages = tally.requests + tally.hits;
            for _ in 0..REQUESTS_A_ROUND / self.pilots.len() {
                self.wave(mix, chart, &mut tally);
            }
            costs
                .add((process.cpu_time() - time) / (tally.requests + tally.hits - messages) as u32);
        }
        (costs.median() * 1e3, tally)
    }

    fn wave(&mut self, mix: &Mix, chart: &Chart, tally: &mut Tally) {
        // Chosen beforehand, so that they are sent faster than they can be answered.
        let requests: Vec<_> =
            self.pilots.iter_mut().map(|pilot| pilot.next_request(mix, chart)).collect();
        for (ship, request) in requests.iter().enumerate() {
            self.swarm.send(ship, request);
        }
        self.swarm.settle(|ship, heard| match heard {
            Heard::Echo(_) => tally.requests += 1,
            Heard::Event(event) => {
                tally.refusals += usize::from(is_refusal(event));
                tally.hits += usize::from(event.starts_with("damage:") && event.contains("'s "));
                self.pilots[ship].hear(event);
            }
        });
    }
}

pub fn run() {
    report::section("classic: StahrWars at pace free; CPU time of the host and of the echo");
    let [(few_host, few_echo), _, (many_host, many_echo)] = CROWDS.map(measure);
    // The kernel's share grows as the sockets outgrow the caches. The echo shows by how much.
    let host = many_host / few_host;
    let echo = many_echo / few_echo;
    report::note(
        "a request at 10000 ships against 100",
        format_args!("host {host:.2}x, echo {echo:.2}x"),
    );
    report::figure("  flat: the host's growth against the echo's", host / echo, 1.1, Unit::Times);
}

/// Gives what a request costs the host and the echo.
fn measure(ships: usize) -> (f64, f64) {
    let (echo, _) = Fleet::launch(Server::echo(), ships).cost(PEACE, &Chart::default());
    let host = Server::host("wars --pace free --goal 0");
    let chart = Chart::survey(&host);
    let empty = host.process().own_kibibytes();
    let mut fleet = Fleet::launch(host, ships);
    let is_judged = Some(&ships) == CROWDS.last();
    let [peace, _] =
        [("a request", PEACE), ("with firing, a message sent", WAR)].map(|(what, mix)| {
            let (cost, Tally { requests, refusals, hits }) = fleet.cost(mix, &chart);
            let refused = report::percent(refusals, requests);
            let hit = report::percent(hits, requests);
            report::note(
                &format!("{ships} ships: {what}"),
                format_args!(
                    "{cost:.2} us, echo {echo:.2} us, {:.2}x; {refused} refused, {hit} hit",
                    cost / echo
                ),
            );
            if is_judged {
                report::figure("  against the echo", cost / echo, 1.3, Unit::Times);
            }
            cost
        });
    if is_judged {
        let grown = fleet.server.process().own_kibibytes() - empty;
        report::figure(
            &format!("{ships} ships: memory a ship"),
            grown / ships as f64,
            4.0,
            Unit::Kibibytes,
        );
    }
    (peace, echo)
}
