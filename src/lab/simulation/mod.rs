//! Whole games in bad weather: split and delayed packets, dropped links, a host that is killed,
//! disks that fill, and clients that play unfairly.
//!
//! The host is the real headless program with a real save, and each player is a real joiner. A
//! failure names its seed, which reproduces it.

mod pest;
mod programs;
mod results;
mod sense;
mod sense_chase;
mod wars;

use std::collections::BTreeMap;
use std::time::Duration;

pub use programs::Running;

use super::bot_client::BotClient;
use crate::base::{GameRng, Name, Skill, Time, millis};
use crate::client::Client;
use crate::games::Setup;
use crate::games::bot::Bot;
use crate::host::room::Role;
use crate::programs::headless::HeadlessHost;
use crate::tests::setups::{HOST, locked, saved};
use crate::tests::world::{Pid, World};

const PASSWORD: &str = "sesame";
const LONGEST_DELAY_MILLIS: usize = 80;
const LONGEST_OUTAGE_MILLIS: usize = 5000;

struct Storm {
    world: World,
    setup: Setup,
    seed: u64,
    rng: GameRng,
    host: Running<HeadlessHost>,
    players: Vec<Running<BotClient>>,
    /// When each player who is unplugged is plugged in again.
    outages: BTreeMap<Pid, Time>,
    /// One step in this many brings a mishap.
    odds: usize,
}

impl Storm {
    /// A host, and two to five bots that have their seats.
    fn new(setup: Setup, odds: usize, seed: u64) -> Self {
        let setup = saved(locked(Setup { seed: Some(seed), ..setup }, PASSWORD));
        let mut rng = GameRng::new(seed);
        let mut world = World::new();
        world.delay_packets(LONGEST_DELAY_MILLIS, rng.seed());
        let host = start_host(&mut world, &setup, seed);
        let mut players = Vec::new();
        for number in 0..rng.between(2, 5) {
            let name = Name::lenient(&format!("player {number}"));
            let mut client = Client::new(name, Role::Player).with_transcript();
            client.password = Some(PASSWORD.into());
            let bot = Bot::new(&setup.config(), rng.choose(Skill::ALL).unwrap(), rng.seed());
            let player = BotClient::new(HOST, client, Some(bot));
            players.push(Running::spawn(&mut world, |_, _| Ok(player)).unwrap());
        }
        let mut storm =
            Self { world, setup, seed, rng, host, players, outages: BTreeMap::new(), odds };
        while !storm.players.iter().all(|player| player.get().group.is_seated()) {
            assert!(storm.calm_step(), "seed {seed}: someone gets no seat");
        }
        storm
    }

    /// Jumps to the next deadline. False if nothing will ever happen again.
    fn calm_step(&mut self) -> bool {
        let (now, world) = (self.world.now, &mut self.world);
        self.outages.retain(|&pid, &mut until| {
            if until <= now {
                world.reconnect_cable(pid);
            }
            until > now
        });
        self.world.step()
    }

    /// Goes on with no mishaps until nothing more will happen, or for this long.
    fn calm_down(&mut self, at_most: Duration) {
        let until = self.world.now + at_most;
        while self.world.now < until && self.calm_step() {}
    }

    fn step(&mut self) -> bool {
        if !self.calm_step() {
            return false;
        }
        if self.rng.below(self.odds) == 0 {
            let victim = self.players[self.rng.below(self.players.len())].pid;
            match self.rng.below(8) {
                0 => self.restart_host(),
                // The host hears of this only when the player is back.
                1 | 2 => self.cut(victim, World::unplug_unnoticed),
                _ => self.cut(victim, World::unplug),
            }
        }
        true
    }

    fn cut(&mut self, player: Pid, unplug: fn(&mut World, Pid)) {
        let outage = millis(1 + self.rng.below(LONGEST_OUTAGE_MILLIS) as u64);
        self.outages.insert(player, self.world.now + outage);
        unplug(&mut self.world, player);
    }

    fn restart_host(&mut self) {
        self.host.kill(&mut self.world);
        self.host = start_host(&mut self.world, &self.setup, self.seed);
    }

    fn is_under_way(&self) -> bool {
        self.host.get().server.table().host.is_under_way()
    }

    /// Sends a request for a player.
    fn send(&mut self, index: usize, request: impl std::fmt::Display) {
        let player = &self.players[index];
        player.get_mut().client().send(request);
        self.world.wake(player.pid);
    }
}

fn start_host(world: &mut World, setup: &Setup, seed: u64) -> Running<HeadlessHost> {
    Running::spawn(world, |now, system| HeadlessHost::start(setup.clone(), now, system))
        .unwrap_or_else(|why| panic!("seed {seed}: {why}"))
}
