//! Bots round one evening in memory, on a clock that jumps from deadline to deadline.
//!
//! They join from outside the evening, so that any strategy can be seated and each move timed.

use std::time::{Duration, Instant};

use super::bot_client::BotClient;
use crate::base::{GameRng, Name, Skill, Time, earliest};
use crate::client::Client;
use crate::games::bot::Bot;
use crate::games::{GameConfig, HostParts, Model};
use crate::host::Host;
use crate::host::room::{Origin, Role};
use crate::pictures::PictureSet;
use crate::server::table::Table;
use crate::system::{LinkId, Links};
use crate::wire::Token;

/// A host whose tokens count up from `first_token`, which is all that they need to do here.
pub fn new_host(config: &GameConfig, pictures: PictureSet, seed: u64, first_token: u128) -> Host {
    let mut last_token = first_token - 1;
    let tokens = Box::new(move || {
        last_token += 1;
        Token(last_token)
    });
    config.new_host(
        config.kind.into(),
        HostParts { pictures, is_open: true, login: Default::default(), seed, tokens },
    )
}

/// Nobody joins self-play over a network.
pub struct NoLinks;

impl Links for NoLinks {
    fn send(&mut self, _: LinkId, _: Vec<u8>) {}

    fn hang_up(&mut self, _: LinkId) {}
}

pub struct SelfPlay {
    pub table: Table,
    pub now: Time,
    pub rng: GameRng,
    pub players: Vec<BotClient>,
    /// The longest that any bot has taken over a move, by the real clock.
    pub slowest_move: Duration,
}

impl SelfPlay {
    pub fn new(config: GameConfig, pictures: PictureSet, seed: u64) -> Self {
        let mut rng = GameRng::new(seed);
        let host = new_host(&config, pictures, rng.seed(), 1);
        Self {
            table: Table::new(host, config, GameRng::new(seed)),
            now: Time::START,
            rng,
            players: Vec::new(),
            slowest_move: Duration::ZERO,
        }
    }

    pub fn add_bot(&mut self, name: Name, bot: Bot) {
        self.players.push(BotClient::new(
            "this process",
            Client::new(name, Role::Player),
            Some(bot),
        ));
    }

    /// A spectator who keeps a transcript.
    pub fn add_judge(&mut self) {
        let client = Client::new(Name::lenient("judge"), Role::Spectator).with_transcript();
        self.players.push(BotClient::new("this process", client, None));
    }

    pub fn deadline(&self) -> Option<Time> {
        let deadlines = self.players.iter().map(BotClient::deadline);
        earliest(deadlines.chain([self.table.deadline()]))
    }

    /// Jumps to the next deadline and does what is due. False if nothing ever will be.
    pub fn step(&mut self) -> bool {
        let Some(due) = self.deadline() else { return false };
        self.step_to(due);
        true
    }

    /// Does what is due by this time, which is not after the next deadline.
    pub fn step_to(&mut self, due: Time) {
        self.now = self.now.max(due);
        self.table.advance(self.now, &mut NoLinks);
        for index in 0..self.players.len() {
            self.serve(index);
            let (now, slowest) = (self.now, &mut self.slowest_move);
            self.players[index].act(now, |bot, model| decide_timed(bot, model, now, slowest));
            self.serve(index);
        }
        // Those who were served first hear of the later moves.
        for index in 0..self.players.len() {
            self.serve(index);
        }
    }

    /// Sends a request for a player.
    pub fn send(&mut self, index: usize, request: impl std::fmt::Display) {
        self.players[index].client().send(request);
        self.serve(index);
    }

    fn serve(&mut self, index: usize) {
        let player = &mut self.players[index];
        let origin = if player.bot.is_some() { Origin::Bot(Skill::Normal) } else { Origin::Remote };
        self.table.pump(Some((&mut player.group, origin.into())), self.now, &mut NoLinks);
        player.take_news();
    }
}

/// A move that seems to be the slowest yet is made twice more by a copy of the bot, and the fastest
/// of the three counts, since the system may have run something else meanwhile.
fn decide_timed(bot: &mut Bot, model: &Model, now: Time, slowest: &mut Duration) -> Option<String> {
    let timed = |bot: &mut Bot| {
        let started = Instant::now();
        let request = bot.decide(model, now);
        (request, started.elapsed())
    };
    let before = bot.clone();
    let (request, mut time) = timed(bot);
    if time > *slowest {
        for _ in 0..2 {
            time = time.min(timed(&mut before.clone()).1);
        }
        *slowest = time.max(*slowest);
    }
    request
}
