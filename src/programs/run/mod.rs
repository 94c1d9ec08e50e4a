//! A run of the match runner: it hands out games, and writes their outcomes in order.

mod files;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use self::files::RunFiles;
use crate::base::{Fallible, Time, counted, minutes_and_seconds};
use crate::games::Setup;
use crate::runner::outcome::{Crash, Outcome};
use crate::runner::plan::Entrant;
use crate::runner::schedule::Schedule;
use crate::runner::tally::Tally;
use crate::runner::{Order, Plan, summary};
use crate::server::storage::roster_file;
use crate::system::{Program, System, SystemEvent};

/// A seed that nobody chose is short enough to type, and for a spreadsheet to keep.
const SEEDS: u128 = 1_000_000_000;
/// A program that has let its time to join go by so often, and has never joined, is given up.
const TRIES_TO_JOIN: u32 = 3;
/// So many games for each job may be finished and wait for a slow one before them.
const GAMES_AHEAD: usize = 8;
const BAR_WIDTH: usize = 30;

/// What the flags ask of a run.
#[derive(Clone, Debug, Default)]
pub struct RunConfig {
    pub setup: Setup,
    pub entries: Vec<Entrant>,
    pub games: u32,
    pub only: Option<u32>,
    pub seats: Option<usize>,
    pub jobs: usize,
    /// The entry that a recording follows, and whose worst game is offered.
    pub favourite: Option<String>,
    /// A command for the same games, without its seed.
    pub command: String,
}

/// Plays games away from the loop, which takes a turn after each.
pub trait Jobs {
    fn start(&mut self, plan: &Arc<Plan>, order: Order);
    fn take_finished(&mut self) -> Vec<Fallible<Outcome>>;
    /// It takes the place of the last such line.
    fn show_progress(&mut self, line: &str);
}

pub struct Run {
    config: RunConfig,
    plan: Arc<Plan>,
    favourite: usize,
    files: RunFiles,
    jobs: Box<dyn Jobs>,
    schedule: std::iter::Take<Schedule>,

    /// The games that have been started and not written, in order, and those of them that are over.
    started: VecDeque<u32>,
    finished: BTreeMap<u32, Outcome>,
    tally: Tally,
    /// How often each entrant has failed to join. None once it has joined.
    missed_joins: Vec<Option<u32>>,
    /// The games that were not played this time.
    games_before: u32,
    outcome: Option<Fallible>,
}

fn entrants(config: &RunConfig, system: &mut dyn System) -> Fallible<Vec<Entrant>> {
    let Some(path) = &config.setup.files.roster else { return Ok(config.entries.clone()) };
    let roster = roster_file::read(path, system)?;
    if roster.entries().iter().all(|student| student.command.is_empty()) {
        let how =
            "give it a column headed command to run programs, or add --host for a network game";
        return Err(format!("the roster {} has no commands; {how}", path.display()));
    }
    let students = roster.entries().iter().map(Entrant::of_student);
    config.entries.iter().cloned().map(Ok).chain(students).collect()
}

impl Run {
    pub fn start(
        config: RunConfig,
        jobs: Box<dyn Jobs>,
        system: &mut dyn System,
    ) -> Fallible<Self> {
        let mut plan = Plan::new(&config.setup, entrants(&config, system)?, config.seats)?;
        plan.seed = config.setup.seed.unwrap_or_else(|| (system.entropy()() % SEEDS) as u64);
        let favourite = config.favourite.as_deref().map_or(Ok(0), |name| plan.find(name))?;
        let files = RunFiles::open(&config.setup, config.only.is_some(), &mut plan, system)?;
        let last = config.only.unwrap_or(config.games);
        let games = config.only.map_or(counted(last as usize, "game"), |it| format!("game {it}"));
        system.print(summary::heading(&plan, &games));
        Ok(Self {
            favourite,
            files,
            jobs,
            schedule: Schedule::new(plan.entrants.len(), plan.sides, plan.seed).take(last as usize),
            started: VecDeque::new(),
            finished: BTreeMap::new(),
            tally: Tally::new(&plan),
            missed_joins: vec![Some(0); plan.entrants.len()],
            games_before: 0,
            outcome: None,
            plan: Arc::new(plan),
            config,
        })
    }

    fn games(&self) -> u32 {
        self.config.only.map_or(self.config.games, |_| 1)
    }

    fn start_games(&mut self, entropy: fn() -> u128) {
        while self.started.len() - self.finished.len() < self.config.jobs
            && self.started.len() < self.config.jobs * GAMES_AHEAD
            && let Some(lineup) = self.schedule.next()
        {
            if self.config.only.is_some_and(|only| only != lineup.number) {
                continue;
            }
            if self.config.only.is_none()
                && let Some(mut placings) = self.files.played.remove(&lineup.number)
            {
                placings
                    .iter_mut()
                    .zip(lineup.entrants)
                    .for_each(|(it, entrant)| it.entrant = entrant);
                self.tally.add(lineup.number, &placings);
                self.games_before += 1;
                continue;
            }
            let mut given_up = lineup.entrants.clone();
            given_up.retain(|&entrant| self.missed_joins[entrant] >= Some(TRIES_TO_JOIN));
            self.started.push_back(lineup.number);
            let order = Order {
                lineup,
                given_up,
                is_recorded: self.files.has_recording(),
                is_traced: self.files.has_trace(),
                favourite: self.favourite,
                entropy,
            };
            self.jobs.start(&self.plan, order);
        }
    }

    fn take_finished(&mut self, now: Time) -> Fallible {
        for outcome in self.jobs.take_finished() {
            let outcome = outcome?;
            for (placing, conduct) in outcome.placings.iter().zip(&outcome.conduct) {
                let missed = &mut self.missed_joins[placing.entrant];
                match conduct.crash {
                    Some(Crash::NeverJoined(_)) => *missed = missed.map(|count| count + 1),
                    Some(Crash::Other(_)) => {}
                    Some(Crash::Gone) | None => *missed = None,
                }
            }
            self.finished.insert(outcome.number, outcome);
        }
        while let Some(mut outcome) = self.started.front().and_then(|it| self.finished.remove(it)) {
            self.started.pop_front();
            self.files.add(&mut outcome, &self.plan, now)?;
            self.tally.add(outcome.number, &outcome.placings);
            for (placing, conduct) in outcome.placings.iter().zip(outcome.conduct) {
                self.tally.add_conduct(placing.entrant, outcome.number, conduct);
            }
        }
        Ok(())
    }

    fn progress(&self, now: Time) -> String {
        let (done, all) = (self.tally.games + self.finished.len() as u32, self.games());
        let filled = BAR_WIDTH * done as usize / all as usize;
        let each = (now - Time::START).checked_div(done - self.games_before);
        let left =
            each.map(|it| format!(", {} left", minutes_and_seconds((it * (all - done)).as_secs())));
        format!(
            "[{:BAR_WIDTH$}] {done} of {all} games{}",
            "#".repeat(filled),
            left.unwrap_or_default()
        )
    }

    /// The command that shows the favourite's worst game.
    fn offer(&self) -> Option<[String; 3]> {
        let details = &self.tally.details[self.favourite];
        let (.., worst) = details.worst.filter(|_| self.config.only.is_none())?;
        // A program that crashed before its first request has left nothing to see.
        if details
            .sample
            .as_ref()
            .is_some_and(|(_, it)| it.crash.is_some() && it.requests.sent == 0)
        {
            return None;
        }
        let name = &self.plan.entrants[self.favourite].name;
        let (command, seed, quoted) =
            (&self.config.command, self.plan.seed, shlex::try_quote(name.as_str()).ok()?);
        Some([
            String::new(),
            format!("To watch the worst game of {}:", self.plan.entrants[self.favourite].listed),
            format!("{command} --seed {seed} --only {worst} --watch --name {quoted}"),
        ])
    }

    fn finish(&mut self, outcome: Fallible, system: &mut dyn System) {
        self.jobs.show_progress("");
        if self.tally.games > 0 {
            let mut lines = [vec![String::new()], summary::table(&self.tally)].concat();
            if self.tally.games > 1 {
                lines.push(String::new());
                lines.extend(summary::verdicts(&self.plan, &self.tally));
            }
            lines.extend(summary::troubles(&self.tally));
            lines.extend(summary::refusals(&self.tally));
            lines.extend(self.offer().into_iter().flatten());
            lines.dedup_by(|one, other| one.is_empty() && other.is_empty());
            lines.into_iter().for_each(|line| system.print(line));
        }
        self.outcome =
            Some(outcome.and_then(|()| self.files.write_standings(&self.tally.lines, system)));
    }
}

impl Program for Run {
    fn handle(&mut self, _: SystemEvent, _: Time, _: &mut dyn System) {}

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        if self.outcome.is_some() {
            return;
        }
        let written = self.take_finished(now);
        self.files.notes.drain(..).for_each(|note| system.print(note));
        if let Err(why) = written {
            return self.finish(Err(why), system);
        }
        self.start_games(system.entropy());
        if self.started.is_empty() {
            self.finish(Ok(()), system);
        } else if self.tally.games + self.finished.len() as u32 > self.games_before {
            let progress = self.progress(now);
            self.jobs.show_progress(&progress);
        }
    }

    fn deadline(&self) -> Option<Time> {
        None
    }

    fn outcome(&self) -> Option<Fallible> {
        self.outcome.clone()
    }

    fn interrupt(&mut self, _: Time, system: &mut dyn System) {
        let how = match self.files.has_results() {
            true => "the same command goes on from there",
            false => "with --results FILE, a run can go on later",
        };
        let stopped =
            format!("stopped after {} of {} games; {how}", self.tally.games, self.games());
        self.finish(Err(stopped), system);
    }
}
