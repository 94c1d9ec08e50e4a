//! Games to start, as the flags would ask for them.

use super::world::{Pid, World};
use crate::base::{GameKind, Pace, Square};
use crate::games::launch::parse_people;
use crate::games::{Hosting, JoinConfig, Launch, Setup};
use crate::host::GameOption;
use crate::host::options::{PACE, Value};
use crate::pictures::{Picture, PictureSet};
use crate::wars::options::COUNTDOWN;
use crate::wire::protocol::DEFAULT_PORT;

pub const HOST: &str = "192.0.2.1";

/// Named `card 1` and so on. They differ in the top row alone, so attacks below it tell nothing.
pub fn cards(count: usize) -> PictureSet {
    let is_black = |card: usize, it: Square| {
        if it.row() == 0 { card >> it.column() & 1 == 1 } else { it.column() < 7 }
    };
    let black = |card| Square::all().filter(|&square| is_black(card, square)).collect();
    (1..=count).map(|card| Picture::new(&format!("card {card}"), black(card))).collect()
}

fn setup(kind: GameKind, people: &str) -> Setup {
    Setup {
        seed: Some(1),
        bots: Some(0),
        ..Setup::new(Some(kind), parse_people(people).unwrap_or_default())
    }
}

/// With four cards.
pub fn sense(people: &str) -> Setup {
    Setup { pictures: Some(cards(4)), ..setup(GameKind::Sense, people) }
}

pub fn wars(people: &str, pace: Pace) -> Setup {
    setup(GameKind::Wars, people).with(&PACE, pace).with(&COUNTDOWN, 0)
}

impl Setup {
    pub fn with<T: Value>(mut self, option: &GameOption<T>, value: T) -> Self {
        self.options.set(option, value);
        self
    }
}

pub fn hosting() -> Hosting {
    Hosting {
        bind: None,
        port: DEFAULT_PORT,
        password: None,
        name: "Ann".parse().unwrap(),
        accepts_ssh: true,
    }
}

pub fn hosted(setup: Setup) -> Setup {
    Setup { hosting: Some(hosting()), ..setup }
}

pub fn locked(setup: Setup, password: &str) -> Setup {
    Setup { hosting: Some(Hosting { password: Some(password.into()), ..hosting() }), ..setup }
}

pub fn saved(setup: Setup) -> Setup {
    Setup { save: Some("save".into()), ..setup }
}

pub fn recorded(setup: Setup) -> Setup {
    Setup { record: Some("recording".into()), ..setup }
}

pub fn visit(people: &str) -> JoinConfig {
    JoinConfig {
        address: HOST.into(),
        people: parse_people(people).unwrap(),
        watch: false,
        password: None,
        record: None,
    }
}

impl World {
    pub fn join(&mut self, people: &str) -> Pid {
        self.start(Launch::Join(visit(people)))
    }

    pub fn watch(&mut self, name: &str) -> Pid {
        self.start(Launch::Join(JoinConfig { watch: true, ..visit(name) }))
    }

    pub fn replay(&mut self) -> Pid {
        self.start(Launch::Replay("recording".into()))
    }

    /// Ann hosts and hides card 1; Bob joins and hides card 2. It is Bob's turn.
    pub fn duel(&mut self, setup: Setup) -> (Pid, Pid) {
        let (ann, bob) = (self.play(hosted(setup)), self.join("Bob"));
        self.begin(&[ann, bob]);
        self.play_until_turn_of(bob, &[ann]);
        (ann, bob)
    }
}
