//! A thousand clients that get live events and the radar, each acting on a steady beat whether or
//! not its last request has been answered.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::chart::Chart;
use crate::client::{Heard, is_refusal};
use crate::pilot::Wish::*;
use crate::pilot::{Mix, Pilot};
use crate::report::{self, Timings, Unit};
use crate::server::Server;
use crate::swarm::Swarm;

const SHIPS: usize = 1000;
const ACTIONS_A_SECOND: usize = 5;
const SECONDS: usize = 10;
const MIX: &Mix = &[(Turn, 7), (Move(1), 7), (Move(2), 1), (Move(3), 1), (Phasor, 3), (Torpedo, 1)];

const LANDING: Duration = Duration::from_secs(2);
/// The host's timers count in milliseconds.
const SLACK: Duration = Duration::from_millis(2);

/// How long the ship is busy once a request is answered.
fn busy_time(request: &str) -> Option<Duration> {
    match request {
        "m:1" | "m:2" | "m:3" => Some(Duration::from_millis(100)),
        "f:p" => Some(Duration::from_millis(250)),
        "f:t" => Some(Duration::from_millis(600)),
        _ => None,
    }
}

/// Knows from the rules which requests need not wait. That is settled when one is sent, so a slow
/// answer cannot excuse itself.
struct Player {
    pilot: Pilot,
    ready: Instant,
    /// Each with whether it need not wait.
    unanswered: VecDeque<(&'static str, bool)>,
}

impl Player {
    fn act(&mut self, chart: &Chart) -> &'static str {
        let request = self.pilot.next_request(MIX, chart);
        let is_prompt = match request {
            _ if self
                .unanswered
                .iter()
                .any(|&(it, is_prompt)| !is_prompt || busy_time(it).is_some()) =>
            {
                false
            }
            "m:2" | "m:3" => false,
            "m:1" | "f:p" | "f:t" | "scuttle" => self.ready <= Instant::now(),
            _ => true,
        };
        self.unanswered.push_back((request, is_prompt));
        request
    }

    /// Gives whether the request that has been answered was one that need not wait.
    fn hear_echo(&mut self, chart: &Chart) -> bool {
        let (request, is_prompt) = self.unanswered.pop_front().expect("an echo has its request");
        let has_landed = request.starts_with("m:") && chart.planets.contains(&self.pilot.place);
        if let Some(busy) = if has_landed { Some(LANDING) } else { busy_time(request) } {
            self.ready = self.ready.max(Instant::now() + busy + SLACK);
        }
        is_prompt
    }
}

#[derive(Default)]
struct Outcome {
    percent_of_core: f64,
    prompt: Timings,
    refusals: usize,
    /// Sent while the ship was destroyed, in place of an action.
    idle: usize,
    bytes: usize,
}

pub fn run() {
    report::section("live: 1000 clients with live events and radar, five actions a second each");
    let echo = fly(Server::echo(), &Chart::default());
    let host = Server::host("wars --pace live --goal 0");
    let chart = Chart::survey(&host);
    let host = fly(host, &chart);
    let requests = SHIPS * ACTIONS_A_SECOND * SECONDS;
    let [refused, idle] = [host.refusals, host.idle].map(|count| report::percent(count, requests));
    report::note(
        "requests",
        format_args!("{requests}; {refused} refused, {idle} me:v while awaiting a new ship"),
    );
    report::note(
        "traffic of a client, a second",
        Unit::Kibibytes.show((host.bytes / SHIPS / SECONDS) as f64 / 1024.0),
    );
    report::note("echo: share of a core", Unit::Percent.show(echo.percent_of_core));
    report::figure("host: share of a core", host.percent_of_core, 100.0 / 3.0, Unit::Percent);
    report::note("echo: requests that need not wait", &echo.prompt);
    report::note("host: requests that need not wait", &host.prompt);
    report::figure("  99th percentile", host.prompt.percentile(99), 5.0, Unit::Millis);
}

fn fly(server: Server, chart: &Chart) -> Outcome {
    let player = |seed| Player {
        pilot: Pilot::new(seed),
        ready: Instant::now(),
        unanswered: VecDeque::new(),
    };
    let mut players: Vec<_> = (0..SHIPS).map(player).collect();
    let greeting =
        |ship| vec!["hi:2".into(), format!("j:ship{ship}"), "radar".into(), "me:l".into()];
    let mut swarm =
        Swarm::join(&server, SHIPS, greeting, |ship, event| players[ship].pilot.hear(event));
    let mut outcome = Outcome::default();
    let beat = Duration::from_secs(1) / (SHIPS * ACTIONS_A_SECOND) as u32;
    let started = Instant::now();
    let time = server.process().cpu_time();
    let bytes = swarm.bytes();
    let mut turns = (0..SHIPS * ACTIONS_A_SECOND * SECONDS)
        .map(|n| (n % SHIPS, started + beat * n as u32))
        .peekable();
    while let Some(&(_, next)) = turns.peek() {
        let timeout = next.saturating_duration_since(Instant::now());
        swarm.listen(timeout, |ship, heard| outcome.hear(&mut players[ship], heard, chart));
        while let Some((ship, _)) = turns.next_if(|&(_, due)| due <= Instant::now()) {
            let request = players[ship].act(chart);
            outcome.idle += usize::from(request == "me:v");
            swarm.send(ship, request);
        }
    }
    outcome.percent_of_core =
        100.0 * (server.process().cpu_time() - time).div_duration_f64(started.elapsed());
    outcome.bytes = swarm.bytes() - bytes;
    swarm.settle(|ship, heard| outcome.hear(&mut players[ship], heard, chart));
    outcome
}

impl Outcome {
    fn hear(&mut self, player: &mut Player, heard: Heard, chart: &Chart) {
        match heard {
            Heard::Echo(time) => {
                if player.hear_echo(chart) {
                    self.prompt.add(time);
                }
            }
            Heard::Event(event) => {
                self.refusals += usize::from(is_refusal(event));
                player.pilot.hear(event);
            }
        }
    }
}
