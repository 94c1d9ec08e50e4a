//! The real host, models and bots, joined in memory under a seed, on a clock that jumps.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::app::client::Client;
use crate::app::hosted::start::new_host;
use crate::app::member::{Member, Mind};
use crate::base::choices::Skill;
use crate::base::dice::Dice;
use crate::base::name::Name;
use crate::base::time::{Time, earliest, millis};
use crate::games::Terms;
use crate::games::model::Model;
use crate::host::room::{Origin, Role};
use crate::host::{ConnId, Host};
use crate::sense::picture::PictureSet;

/// Bytes on their way, each piece with when it arrives.
#[derive(Default)]
pub struct Wire(VecDeque<(Time, Vec<u8>)>);

impl Wire {
    /// With a delay, the bytes arrive in pieces and late, but in order.
    fn send(&mut self, mut bytes: Vec<u8>, now: Time, delay: i32, dice: &mut Dice) {
        while !bytes.is_empty() {
            let length = if delay > 0 && dice.percent(30) {
                1 + dice.below(bytes.len())
            } else {
                bytes.len()
            };
            let rest = bytes.split_off(length);
            let due = now + millis(dice.between(0, delay).unsigned_abs().into());
            self.0.push_back((self.0.back().map_or(due, |&(last, _)| last.max(due)), bytes));
            bytes = rest;
        }
    }

    fn receive(&mut self, now: Time) -> Option<Vec<u8>> {
        self.due()
            .filter(|&due| due <= now)
            .and_then(|_| self.0.pop_front())
            .map(|(_, bytes)| bytes)
    }

    fn due(&self) -> Option<Time> {
        self.0.front().map(|&(due, _)| due)
    }
}

pub struct Player {
    pub member: Member,
    pub conn: Option<ConnId>,
    /// When it next connects, while it has no connection.
    pub redial: Option<Time>,
    pub up: Wire,
    pub down: Wire,
    pub last_request: Vec<u8>,
}

impl Player {
    pub fn model(&self) -> Option<&Model> {
        self.member.client.settled_model()
    }
}

pub struct World {
    pub host: Host,
    pub now: Time,
    pub dice: Dice,
    pub players: Vec<Player>,
    /// The most milliseconds that a packet takes.
    pub delay: i32,
    pub are_bots_resting: bool,
    /// The longest that any bot has taken over a move, by the real clock.
    pub slowest_move: Duration,
}

/// Has a bot move, and gives the new record for slowness. A move that seems to break `record` is
/// made twice more on a copy and the fastest counts, since the system may have run something else.
fn act_timed(member: &mut Member, now: Time, record: Duration) -> Duration {
    let copy_of = |mind: &Mind| match mind {
        Mind::SenseBot(bot) => Mind::SenseBot(bot.clone()),
        Mind::WarsBot(bot) => Mind::WarsBot(bot.clone()),
        Mind::Person | Mind::Recorder(_) => Mind::Person,
    };
    let (before, started) = (copy_of(&member.mind), Instant::now());
    let request = member.decide(now);
    let mut time = started.elapsed();
    let retries = if time > record { 2 } else { 0 };
    for _ in 0..retries {
        let after = std::mem::replace(&mut member.mind, copy_of(&before));
        let started = Instant::now();
        member.decide(now);
        time = time.min(started.elapsed());
        member.mind = after;
    }
    request.inspect(|request| member.client.send(request));
    time.max(record)
}

/// Tokens that count up, which is all they need to do here.
pub fn tokens_from(first: u128) -> impl FnMut() -> u128 {
    let mut last = first - 1;
    move || {
        last += 1;
        last
    }
}

impl World {
    pub fn new(terms: Terms, pictures: PictureSet, seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let host = new_host((&terms, true), pictures, None, dice.seed(), tokens_from(1));
        let (now, players, delay, are_bots_resting, slowest_move) = Default::default();
        Self { host, now, dice, players, delay, are_bots_resting, slowest_move }
    }

    /// A bot, or with `Mind::Person` a spectator who keeps a tape of its events.
    pub fn add(&mut self, name: Name, mind: Mind) {
        let is_spectator = matches!(mind, Mind::Person);
        let mut member = Member::new(
            Client::new(name, if is_spectator { Role::Spectator } else { Role::Player }),
            mind,
        );
        member.client.transcript = is_spectator.then(Vec::new);
        let (conn, up, down, last_request) = Default::default();
        self.players.push(Player { member, conn, redial: Some(self.now), up, down, last_request });
    }

    pub fn deadline(&self) -> Option<Time> {
        let players = self.players.iter().flat_map(|player| {
            let mind = player.member.deadline().filter(|_| !self.are_bots_resting);
            [mind, player.redial, player.up.due(), player.down.due()]
        });
        earliest(players.chain([self.host.deadline()]))
    }

    /// Jumps to the next deadline and does what is due. False if nothing ever will be.
    pub fn step(&mut self) -> bool {
        let Some(due) = self.deadline() else { return false };
        self.now = self.now.max(due);
        self.host.advance(self.now);
        self.deliver();
        for index in 0..self.players.len() {
            self.run_player(index);
            self.deliver();
        }
        self.host.take_log();
        true
    }

    /// Sends a request for a player.
    pub fn send(&mut self, index: usize, request: impl std::fmt::Display) {
        self.players[index].member.client.send(request);
        self.run_player(index);
        self.deliver();
    }

    fn run_player(&mut self, index: usize) {
        let (player, now) = (&mut self.players[index], self.now);
        if player.redial.take_if(|due| *due <= now).is_some() {
            let origin =
                if player.member.is_person() { Origin::Remote } else { Origin::Bot(Skill::Normal) };
            player.conn = Some(self.host.connect(origin, now));
            player.member.client.greet();
        }
        while let Some(bytes) = player.down.receive(now) {
            player.member.receive(&bytes, now);
        }
        if !self.are_bots_resting && player.member.deadline().is_some_and(|due| due <= now) {
            self.slowest_move = act_timed(&mut player.member, now, self.slowest_move);
        }
        if let Some(bytes) = player.member.client.take_outgoing() {
            player.last_request.clone_from(&bytes);
            player.up.send(bytes, now, self.delay, &mut self.dice);
        }
        while let (Some(bytes), Some(conn)) = (player.up.receive(now), player.conn) {
            self.host.receive(conn, &bytes, now);
        }
    }

    /// Output for a connection that its player has lost goes nowhere.
    fn deliver(&mut self) {
        while let Some(output) = self.host.poll_output() {
            if let Some(player) =
                self.players.iter_mut().find(|player| player.conn == Some(output.conn))
            {
                player.down.send(output.bytes, self.now, self.delay, &mut self.dice);
                player.conn.take_if(|_| output.last);
            }
        }
    }
}
