//! The round trip and the size of an attack in Shoddy Sense.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::client::{Client, Heard, is_refusal};
use crate::report::{self, Timings, Unit};
use crate::server::{PATIENCE, Server};
use crate::swarm::Swarm;

const GAMES: usize = 500;
/// Each of two players has a hundred squares to attack.
const ATTACKS: usize = 200;
/// The first attacks of each game come at a pace, and the rest as fast as they are answered.
const PACED_ATTACKS: usize = 25;
const PACE: Duration = Duration::from_millis(200);

/// The request for a game's `number`th attack.
fn attack(number: usize) -> String {
    let square = number / 2;
    format!("a:{}{}", char::from(b'A' + (square % 10) as u8), square / 10 + 1)
}

/// Game `n` is between clients `2n` and `2n + 1`.
struct Hall {
    _server: Server,
    swarm: Swarm,
    /// By game: the client whose turn it is.
    attackers: Vec<usize>,
}

impl Hall {
    fn open(server: Server) -> Self {
        let mut swarm =
            Swarm::join(&server, 2 * GAMES, |player| vec![format!("j:{player}")], |_, _| {});
        let mut attackers: Vec<_> = (0..GAMES).map(|game| 2 * game).collect();
        for &player in &attackers {
            swarm.send(player, &format!("new:{player},{}", player + 1));
        }
        swarm.settle(|player, heard| {
            if let Some(first) =
                event(heard).and_then(|it| it.strip_prefix("game:")?.split(',').next())
            {
                attackers[player / 2] = first.parse().expect("players are named by number");
            }
        });
        for player in 0..2 * GAMES {
            swarm.send(player, &format!("p:{}", 1 + player % 10));
        }
        swarm.settle(|_, _| {});
        // Until the lobby's news of all this has arrived.
        swarm.listen_until(Instant::now() + Duration::from_millis(500), |_, _| {});
        Self { _server: server, swarm, attackers }
    }

    fn attack(&mut self, game: usize, number: usize) {
        self.swarm.send(self.attackers[game], &attack(number));
        self.attackers[game] ^= 1;
    }

    /// Each game attacks on its beat, or once its last attack is answered if that is later.
    fn play(&mut self, attacks: Range<usize>, pace: Duration) -> Timings {
        let started = Instant::now();
        let mut timings = Timings::default();
        let mut is_waiting = [false; GAMES];
        let turns = attacks.flat_map(|number| (0..GAMES).map(move |game| (game, number)));
        for (count, (game, number)) in (0..).zip(turns) {
            let due = started + pace / GAMES as u32 * count;
            while is_waiting[game] || Instant::now() < due {
                let now = Instant::now();
                assert!(now < started + PATIENCE, "attacks are answered");
                let timeout =
                    if is_waiting[game] { PACE } else { due.saturating_duration_since(now) };
                self.swarm.listen(timeout, |player, heard| {
                    is_waiting[player / 2] &= !time(heard, &mut timings)
                });
            }
            self.attack(game, number);
            is_waiting[game] = true;
        }
        self.swarm.settle(|_, heard| _ = time(heard, &mut timings));
        timings
    }
}

fn event(heard: Heard<'_>) -> Option<&str> {
    let Heard::Event(event) = heard else { return None };
    assert!(!is_refusal(event), "{event}");
    Some(event)
}

/// Gives whether it was an echo.
fn time(heard: Heard, timings: &mut Timings) -> bool {
    if let Heard::Echo(time) = heard {
        timings.add(time);
    }
    event(heard).is_none()
}

pub fn run() {
    report::section("sense: 500 games of two at once; an attack's round trip");
    let play = |server| {
        let mut hall = Hall::open(server);
        [hall.play(0..PACED_ATTACKS, PACE), hall.play(PACED_ATTACKS..ATTACKS, Duration::ZERO)]
    };
    let echo = play(Server::echo());
    let host = play(Server::host("sense"));
    for (load, (echo, host)) in
        ["five attacks a second in each game", "flat out"].iter().zip(echo.iter().zip(&host))
    {
        report::note(&format!("{load}: echo"), echo);
        report::note(&format!("{load}: host"), host);
        report::figure(
            "  median against the echo's",
            host.median() / echo.median(),
            1.5,
            Unit::Times,
        );
    }
    report::figure(
        "the longest attack, with one-letter names",
        longest_attack() as f64,
        64.0,
        Unit::Bytes,
    );
}

/// The request and all that both players get, without TCP's own headers.
fn longest_attack() -> usize {
    let host = Server::host("sense");
    let mut players = ["j:a", "j:b"].map(|join| {
        let mut player = Client::new(host.connect());
        player.ask(join);
        player
    });
    if players[0].ask("new:a,b").iter().any(|event| event == "game:b,a") {
        players.reverse();
    }
    for player in &mut players {
        player.ask("p:1");
    }
    // A ping collects what the other player has been sent.
    let bytes_so_far = |players: &mut [Client; 2]| -> usize {
        for player in players.iter_mut() {
            player.ask("ping");
        }
        players
            .iter_mut()
            .map(|player| std::mem::take(&mut player.bytes) - 2 * "ping\n".len())
            .sum()
    };
    bytes_so_far(&mut players);
    let sizes = (0..ATTACKS).map(|number| {
        assert!(
            players[number % 2].ask(&attack(number)).iter().any(|event| event.starts_with("shot:"))
        );
        bytes_so_far(&mut players)
    });
    sizes.max().unwrap_or_default()
}
