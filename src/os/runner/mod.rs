//! The system's side of the match runner: a thread for each game, and its programs.

mod output;
mod program;

use std::collections::BTreeSet;
use std::io::{IsTerminal, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use program::OsLauncher;

use super::error::reason;
use super::{inbox, platform};
use crate::base::{Fallible, Name};
use crate::programs::run::Jobs;
use crate::runner::outcome::Outcome;
use crate::runner::{self, Order, Plan};

pub struct Threads {
    launcher: OsLauncher,
    inbox: inbox::Sender,
    sender: Sender<Fallible<Outcome>>,
    finished: Receiver<Fallible<Outcome>>,
}

impl Threads {
    /// With no `think`, a program is waited for for ever.
    pub fn new(think: Option<Duration>, inbox: inbox::Sender) -> Self {
        platform::raise_descriptor_limit();
        platform::children::adopt_orphans();
        let (sender, finished) = channel();
        let named = Mutex::new(BTreeSet::new());
        let report_slow = Arc::new(move |name: &Name| {
            if named.lock().is_ok_and(|mut named| named.insert(name.clone())) {
                show_progress("");
                let how = "with a lower --think, such as 50, it is not waited for";
                let _ = writeln!(std::io::stderr(), "parlor: {name} is slow; {how}");
            }
        });
        Self { launcher: OsLauncher { think, report_slow }, inbox, sender, finished }
    }
}

impl Jobs for Threads {
    fn start(&mut self, plan: &Arc<Plan>, order: Order) {
        let (plan, mut launcher) = (Arc::clone(plan), self.launcher.clone());
        let (sender, inbox) = (self.sender.clone(), self.inbox.clone());
        let spawned = thread::Builder::new().spawn(move || {
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                runner::play(&plan, &order, &mut launcher)
            }));
            let number = order.lineup.number;
            // The run may have been stopped meanwhile.
            let _ = sender
                .send(outcome.unwrap_or(Err(format!("game {number} has met a fault in parlor"))));
            inbox.wake();
        });
        if let Err(error) = spawned {
            let _ = self.sender.send(Err(format!("cannot start a job: {}", reason(&error))));
            self.inbox.wake();
        }
    }

    fn take_finished(&mut self) -> Vec<Fallible<Outcome>> {
        self.finished.try_iter().collect()
    }

    fn show_progress(&mut self, line: &str) {
        show_progress(line);
    }
}

fn show_progress(line: &str) {
    let mut stderr = std::io::stderr();
    if stderr.is_terminal() {
        // Nothing can be done about a standard error that cannot be written.
        let _ = write!(stderr, "\r{line}\x1b[K");
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        platform::children::end_all();
    }
}
