//! A run of the match runner: it hands out games, and writes their outcomes in order.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::{Fallible, Name, Time, counted, minutes_and_seconds};
use crate::client::recording;
use crate::games::Setup;
use crate::runner::outcome::{Crash, Outcome};
use crate::runner::plan::Entrant;
use crate::runner::results::{OldResults, Played, ResultsFile};
use crate::runner::schedule::Schedule;
use crate::runner::tally::Tally;
use crate::runner::{Order, Plan, summary};
use crate::server::standings;
use crate::server::storage::{TraceFile, roster_file};
use crate::system::log_file::LogFile;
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

#[derive(Default)]
struct RunFiles {
    results: Option<ResultsFile>,
    recording: Option<LogFile>,
    trace: Option<TraceFile>,
}

pub struct Run {
    config: RunConfig,
    plan: Arc<Plan>,
    favourite: usize,
    files: RunFiles,
    jobs: Box<dyn Jobs>,
    schedule: std::iter::Take<Schedule>,
    /// The games of the results file that the schedule has yet to reach.
    played: Played,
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

fn in_results<T>(path: Option<&PathBuf>, outcome: Fallible<T>) -> Fallible<T> {
    let path = path.map(|path| path.display().to_string()).unwrap_or_default();
    outcome.map_err(|why| format!("cannot write results in {path}: {why}"))
}

impl Run {
    pub fn start(
        mut config: RunConfig,
        jobs: Box<dyn Jobs>,
        system: &mut dyn System,
    ) -> Fallible<Self> {
        // The table of one game must not replace that of the whole run.
        let is_kept = |path: &mut PathBuf| {
            config.only.is_some() && system.read(path).is_ok_and(|it| !it.is_empty())
        };
        let kept_standings = config.setup.files.standings.take_if(is_kept);
        let (setup, paths) = (&config.setup, &config.setup.files);
        let mut plan = Plan::new(setup, entrants(&config, system)?, config.seats)?;
        let favourite = config.favourite.as_deref().map_or(Ok(0), |name| {
            let key = Name::lenient(name).key();
            let is_it = |it: &Entrant| {
                it.listed == name || it.name.as_str() == name || it.name.key() == key
            };
            plan.entrants.iter().position(is_it).ok_or(format!("no entry is called {name}"))
        })?;
        paths.standings.iter().try_for_each(|path| standings::check(path, system))?;
        let path = paths.results.as_ref();
        let old = in_results(path, path.map(|path| OldResults::open(path, system)).transpose())?;
        let seed = setup.seed.or_else(|| old.as_ref()?.seed());
        plan.seed = seed.unwrap_or_else(|| (system.entropy()() % SEEDS) as u64);
        let old = old.map(|old| old.go_on(plan.id(system), &plan));
        let (results, played) = in_results(path, old.transpose())?.unzip();
        let files = RunFiles {
            results,
            recording: setup
                .record
                .as_ref()
                .map(|it| recording::open_file(it, system))
                .transpose()?,
            trace: paths
                .trace
                .as_ref()
                .map(|it| TraceFile::open(it, Time::START, system))
                .transpose()?,
        };
        let (last, played) = (config.only.unwrap_or(config.games), played.unwrap_or_default());
        let games =
            config.only.map_or(counted(last as usize, "game"), |only| format!("game {only}"));
        system.print(summary::heading(&plan, &games));
        if let Some(path) = kept_standings {
            system.print(format!("with --only, {} is left as it is", path.display()));
        }
        if let Some(path) = path.filter(|_| !played.is_empty()) {
            system.print(format!(
                "{} has {} of this run already",
                path.display(),
                counted(played.len(), "game")
            ));
        }
        Ok(Self {
            favourite,
            files,
            jobs,
            schedule: Schedule::new(plan.entrants.len(), plan.sides, plan.seed).take(last as usize),
            played,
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
                && let Some(mut placings) = self.played.remove(&lineup.number)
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
            let (is_recorded, is_traced) =
                (self.files.recording.is_some(), self.files.trace.is_some());
            let order = Order {
                lineup,
                given_up,
                is_recorded,
                is_traced,
                favourite: self.favourite,
                entropy,
            };
            self.jobs.start(&self.plan, order);
        }
    }

    fn take_finished(&mut self, now: Time, system: &mut dyn System) -> Fallible {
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
        while let Some(outcome) = self.started.front().and_then(|it| self.finished.remove(it)) {
            self.started.pop_front();
            self.write(outcome, now, system)?;
        }
        Ok(())
    }

    fn write(&mut self, outcome: Outcome, now: Time, system: &mut dyn System) -> Fallible {
        let Outcome { number, placings, conduct, recording, trace } = outcome;
        let RunFiles { results, recording: recording_file, trace: trace_file } = &mut self.files;
        let results = results.as_mut().filter(|_| !self.played.contains_key(&number));
        let written = results.map_or(Ok(()), |it| it.add(number, &placings, &self.plan));
        in_results(self.config.setup.files.results.as_ref(), written)?;
        let warnings = [
            recording_file.as_mut().and_then(|file| file.write(&recording, now)),
            trace_file.as_mut().and_then(|file| file.write(trace, now)),
        ];
        warnings.into_iter().flatten().for_each(|warning| system.print(warning));
        self.tally.add(number, &placings);
        for (placing, conduct) in placings.iter().zip(conduct) {
            self.tally.add_conduct(placing.entrant, number, conduct);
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
        let (.., worst) =
            self.tally.details[self.favourite].worst.filter(|_| self.config.only.is_none())?;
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
            lines.extend(self.offer().into_iter().flatten());
            lines.dedup_by(|one, other| one.is_empty() && other.is_empty());
            lines.into_iter().for_each(|line| system.print(line));
        }
        let path = self.config.setup.files.standings.as_ref();
        let write =
            |()| path.map_or(Ok(()), |path| standings::write(&self.tally.lines, path, system));
        self.outcome = Some(outcome.and_then(write));
    }
}

impl Program for Run {
    fn handle(&mut self, _: SystemEvent, _: Time, _: &mut dyn System) {}

    fn advance(&mut self, now: Time, system: &mut dyn System) {
        if self.outcome.is_some() {
            return;
        }
        if let Err(why) = self.take_finished(now, system) {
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
        let how = match self.files.results {
            Some(_) => "the same command goes on from there",
            None => "with --results FILE, a run can go on later",
        };
        let stopped =
            format!("stopped after {} of {} games; {how}", self.tally.games, self.games());
        self.finish(Err(stopped), system);
    }
}
