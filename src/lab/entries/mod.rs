//! Programs for the match runner, which react at once: dull ones, and good ones that lack one thing.
//!
//! The tournament benchmark starts itself as each of them.

pub mod rules;

use self::rules::Rule;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use crate::base::{Name, Pace, Skill, Time, millis};
use crate::client::Client;
use crate::host::room::Role;
use crate::wars::bot::Bot;
use crate::wars::style::Style;
use crate::wars::{Model, Order, RoundStage, tuning};

const IDLE: Duration = millis(50);

enum Mind {
    Rule(Rule),
    Bot(Box<Bot>),
}

impl Mind {
    fn named(name: &str) -> Option<Self> {
        let good = Style::of(Skill::Hard);
        let style = match name {
            "good" => good,
            "unshielded" => Style { uses_shields: false, ..good },
            "grounded" => Style { uses_hyperspace: false, ..good },
            "reckless" => Style { flees_at: 0, ..good },
            _ => {
                return rules::ALL
                    .iter()
                    .find(|(it, _)| *it == name)
                    .map(|&(_, it)| Self::Rule(it));
            }
        };
        Some(Self::Bot(Box::new(Bot::new(style, 1))))
    }

    /// The next order, and how long to wait before thinking again.
    fn think(&mut self, model: &Model, now: Time) -> (Option<Order>, Duration) {
        let ship =
            model.ship_to_command().filter(|_| matches!(model.stage, RoundStage::Playing(_)));
        match (self, ship) {
            (_, None) => (None, IDLE),
            (Self::Bot(bot), Some(_)) => {
                (bot.act(model, now), bot.deadline().map_or(IDLE, |it| it - now))
            }
            (Self::Rule(rule), Some(ship)) if model.pace == Pace::Turns => {
                (rule(model, ship).or(Some(Order::EndTurn)), Duration::ZERO)
            }
            (Self::Rule(rule), Some(ship)) => match rule(model, ship) {
                None => (None, IDLE),
                Some(order @ Order::Fire(weapon)) => (Some(order), weapon.reload_time()),
                Some(order @ Order::Move(_)) => (Some(order), tuning::CELL_TIME),
                order => (order, Duration::ZERO),
            },
        }
    }
}

/// Plays as the program called `mind`, until the host hangs up.
pub fn play(mind: &str, address: &str, name: &str) -> io::Result<()> {
    let mut mind = Mind::named(mind).ok_or(io::ErrorKind::InvalidInput)?;
    let mut link = TcpStream::connect(address)?;
    link.set_nodelay(true)?;
    let mut client = Client::new(Name::lenient(name), Role::Player);
    client.greet();
    // The runner's clock cannot be read. This one counts the waits, which is near enough.
    let (mut now, mut buffer) = (Time::START, vec![0; 1 << 16]);
    loop {
        link.write_all(&client.take_outgoing().unwrap_or_default())?;
        while client.settled_model().is_none() || client.is_owed_echo() {
            match link.read(&mut buffer)? {
                0 => return Ok(()),
                read => client.receive(&buffer[..read], now),
            }
            link.write_all(&client.take_outgoing().unwrap_or_default())?;
        }
        let model =
            client.settled_model().and_then(|it| it.wars()).ok_or(io::ErrorKind::InvalidData)?;
        let was_refused = model.room.was_refused();
        let (order, wait) = mind.think(model, now);
        order.into_iter().for_each(|order| client.send(order));
        let wait = if was_refused { wait.max(IDLE) } else { wait };
        if !wait.is_zero() {
            client.send(format_args!("wait:{}", wait.as_millis().max(1)));
            now = now + wait;
        }
    }
}
