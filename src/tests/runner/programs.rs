//! Programs for a run in memory. The first word of a command says how one behaves.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use crate::base::{Fallible, GameRng, Name};
use crate::programs::run::Jobs;
use crate::runner::outcome::Outcome;
use crate::runner::process::{Ending, Heard, Launcher, Patience, Process, Started};
use crate::runner::{self, Order, Plan};

/// What the programs of each name have heard in their last game, and how often they were started.
pub type Witness = Rc<RefCell<BTreeMap<String, (String, u32)>>>;

struct Fake {
    name: String,
    /// What it sends before it goes on as `behaviour` says.
    lines: VecDeque<String>,
    behaviour: String,
    rng: GameRng,
    witness: Witness,
}

impl Process for Fake {
    fn send(&mut self, bytes: &[u8]) {
        self.witness.borrow_mut().entry(self.name.clone()).or_default().0 +=
            &String::from_utf8_lossy(bytes);
    }

    fn next_request(&mut self, _: Patience) -> Heard {
        let mut any = |choices: &[&str]| self.rng.choose(choices).unwrap().to_owned();
        let line = match (self.lines.pop_front(), self.behaviour.as_str()) {
            (Some(line), _) if line == "…" => return Heard::Nothing,
            (Some(line), _) => line,
            (None, "wander") => any(&["r:n", "r:e", "m:3", "m:3", "f:p", "scuttle", "note:hm"]),
            (None, "guess") => any(&["p:1", "a:A1", "a:E5", "g:a:1", "g:b:1", "g:~Bolt:1"]),
            (None, "idle") => "wait:1000".into(),
            (None, "flood") => "ping".into(),
            (None, "exit") => return Heard::End,
            (None, _) => return Heard::Nothing,
        };
        Heard::Line(format!("{line}\n").into())
    }

    fn hang_up(&mut self) {}

    fn stop(self: Box<Self>) -> Ending {
        Ending {
            exit: Some("exited with code 3".into()),
            last_lines: vec![format!("{} was here", self.name)],
        }
    }
}

/// Plays each game as it is started. They finish one at a time, the newest first.
#[derive(Default)]
pub struct FakeJobs {
    pub witness: Witness,
    pub finished: Vec<Fallible<Outcome>>,
}

impl Launcher for Witness {
    fn start(&mut self, command: &[String], name: &Name, seed: u32) -> Fallible<Started> {
        let mut lines: VecDeque<_> = command[1..].iter().cloned().collect();
        if command[0] != "absent" && !lines.iter().any(|line| line.starts_with("j:")) {
            lines = ["hi:2".into(), format!("j:{name}")].into_iter().chain(lines).collect();
        }
        let mut seen = self.borrow_mut();
        let (heard, starts) = seen.entry(name.to_string()).or_default();
        (*heard, *starts) = (String::new(), *starts + 1);
        let (name, behaviour, rng) =
            (name.to_string(), command[0].clone(), GameRng::new(seed.into()));
        Ok(Ok(Box::new(Fake { name, lines, behaviour, rng, witness: self.clone() })))
    }
}

impl Jobs for FakeJobs {
    fn start(&mut self, plan: &Arc<Plan>, order: Order) {
        self.finished.push(runner::play(plan, &order, &mut self.witness));
    }

    fn take_finished(&mut self) -> Vec<Fallible<Outcome>> {
        self.finished.pop().into_iter().collect()
    }

    fn show_progress(&mut self, _: &str) {}
}
