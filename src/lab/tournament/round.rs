//! One round of StahrWars in memory, among bots, pilots at screens and scripts.

use std::time::Duration;

use super::figures::{Printer, SEED};
use crate::base::{GameKind, Name, Time, earliest, seconds};
use crate::games::GameConfig;
use crate::games::bot::{self as any_bot, Bot as AnyBot};
use crate::host::Options;
use crate::host::room::LogEntry;
use crate::lab::pilots::Pilot;
use crate::lab::pilots::cockpit::Cockpit;
use crate::lab::pilots::script::{Looks, Script};
use crate::lab::self_play::SelfPlay;
use crate::pictures::PictureSet;
use crate::wars::Model;
use crate::wars::bot::Bot;
use crate::wars::style::Style;
use crate::wire::{GameResult, Standing};

/// A round that nobody has won by then ends as it stands.
const LONGEST: Duration = seconds(3600);
/// How often the standings are noted.
const GLANCE: Duration = seconds(2);

pub struct Round {
    pub run: SelfPlay,
    pub cockpits: Vec<Cockpit>,
    scripts: Vec<Script>,
    /// Who was ahead at each glance.
    leaders: Vec<Option<Name>>,
    result: Option<GameResult>,
}

impl Round {
    /// Each number has a universe of its own.
    pub fn new(options: &Options, number: usize) -> Self {
        let config = GameConfig { kind: GameKind::Wars, options: options.clone() };
        Self {
            run: SelfPlay::new(config, PictureSet::default(), SEED + number as u64),
            cockpits: Vec::new(),
            scripts: Vec::new(),
            leaders: Vec::new(),
            result: None,
        }
    }

    pub fn add_bot(&mut self, style: Style) -> Name {
        let name = any_bot::names().nth(self.run.players.len()).expect("the names never end");
        let bot = Bot::new(style, self.run.rng.seed());
        self.run.add_bot(name.clone(), AnyBot::Wars(bot));
        self.run.step_to(self.run.now);
        name
    }

    pub fn add_pilot(&mut self, pilot: Pilot) -> Name {
        let name = Name::lenient(&format!("Pilot{}", self.cockpits.len()));
        let mut cockpit = Cockpit::new(name.clone(), pilot);
        cockpit.poll(&mut self.run.table, self.run.now);
        self.cockpits.push(cockpit);
        name
    }

    pub fn add_script(&mut self, looks: Looks, delay: Duration) -> Name {
        let name = Name::lenient(&format!("Script{}", self.scripts.len()));
        self.scripts.push(Script::new(
            name.clone(),
            looks,
            delay,
            &mut self.run.table,
            self.run.now,
        ));
        name
    }

    /// What the first bot knows.
    pub fn model(&self) -> &Model {
        self.run.players[0].model().and_then(|model| model.wars()).expect("a bot is seated")
    }

    pub fn standings(&self) -> GameResult {
        self.run.table.host.standings().expect("StahrWars has standings")
    }

    /// Does the next thing that is due, unless the round is over or that is after `until`.
    pub fn step(&mut self, until: Duration) -> bool {
        let cockpits = self.cockpits.iter().map(Cockpit::deadline);
        let scripts = self.scripts.iter().map(Script::deadline);
        let due = earliest(cockpits.chain(scripts).chain([self.run.deadline()]));
        let Some(due) = due.filter(|&due| self.result.is_none() && due <= Time::START + until)
        else {
            return false;
        };
        self.run.step_to(due);
        let SelfPlay { table, now, .. } = &mut self.run;
        for cockpit in &mut self.cockpits {
            cockpit.poll(table, *now);
        }
        for script in &mut self.scripts {
            script.poll(table, *now);
        }
        for entry in table.take_log() {
            if let LogEntry::Finished(result) = entry {
                self.result.get_or_insert(result);
            }
        }
        while self.run.now - Time::START >= GLANCE * self.leaders.len() as u32 {
            self.leaders.push(self.standings().winners().next().cloned());
        }
        true
    }

    pub fn play_until(&mut self, until: Duration) {
        while self.step(until) {}
    }

    /// Plays to the end, and calls `watch` after each step.
    pub fn finish_watched(
        &mut self,
        table: &mut Printer,
        mut watch: impl FnMut(&mut Self),
    ) -> Outcome {
        while self.step(LONGEST) {
            watch(self);
        }
        // The bots hear how it has ended.
        self.run.step_to(self.run.now);
        table.slowest_move = table.slowest_move.max(self.run.slowest_move);
        Outcome {
            result: self.result.clone().unwrap_or_else(|| self.standings()),
            minutes: (self.run.now - Time::START).as_secs_f64() / 60.0,
            half_time_leader: self.leaders.get(self.leaders.len() / 2).cloned().flatten(),
        }
    }

    pub fn finish(&mut self, table: &mut Printer) -> Outcome {
        self.finish_watched(table, |_| {})
    }
}

pub struct Outcome {
    pub result: GameResult,
    pub minutes: f64,
    half_time_leader: Option<Name>,
}

impl Outcome {
    pub fn standing(&self, name: &Name) -> &Standing {
        let mut standings = self.result.standings.iter();
        standings.find(|standing| standing.name == *name).expect("a captain of the round")
    }

    pub fn is_won_by(&self, name: &Name) -> bool {
        self.result.winners().any(|winner| winner == name)
    }

    pub fn is_won_by_half_time_leader(&self) -> bool {
        self.half_time_leader.as_ref().is_some_and(|leader| self.is_won_by(leader))
    }

    pub fn kills(&self) -> u32 {
        self.result.standings.iter().map(|standing| standing.kills).sum()
    }
}
