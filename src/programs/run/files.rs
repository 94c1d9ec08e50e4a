//! The files of a run: its results and standings, a recording and a trace.

use std::path::{Path, PathBuf};

use crate::base::{Fallible, Time, counted};
use crate::client::recording;
use crate::games::Setup;
use crate::runner::Plan;
use crate::runner::outcome::Outcome;
use crate::runner::results::{OldResults, Played, ResultsFile};
use crate::server::standings::{self, Line};
use crate::server::storage::TraceFile;
use crate::system::System;
use crate::system::log_file::LogFile;

#[derive(Default)]
pub struct RunFiles {
    results: Option<(PathBuf, ResultsFile)>,
    /// The games that the results had already, until the run has counted them.
    pub played: Played,
    standings: Option<PathBuf>,
    recording: Option<LogFile>,
    trace: Option<TraceFile>,
    /// What was found in them, for the user.
    pub notes: Vec<String>,
}

fn results_failure(path: &Path) -> impl Fn(String) -> String {
    move |why| format!("cannot write results in {}: {why}", path.display())
}

impl RunFiles {
    /// Unless a seed was chosen, the plan takes that of the results.
    pub fn open(
        setup: &Setup,
        is_one_game: bool,
        plan: &mut Plan,
        system: &mut dyn System,
    ) -> Fallible<Self> {
        let mut files = Self::default();
        if let Some(path) = &setup.files.standings {
            // The table of one game must not replace that of the whole run.
            if is_one_game && system.read(path).is_ok_and(|old| !old.is_empty()) {
                files.notes.push(format!("with --only, {} is left as it is", path.display()));
            } else {
                standings::check(path, system)?;
                files.standings = Some(path.clone());
            }
        }
        if let Some(path) = &setup.files.results {
            let old = OldResults::open(path, system).map_err(results_failure(path))?;
            plan.seed = setup.seed.or(old.seed()).unwrap_or(plan.seed);
            let (file, played) = old.go_on(plan.id(system), plan).map_err(results_failure(path))?;
            if !played.is_empty() {
                let games = counted(played.len(), "game");
                files.notes.push(format!("{} has {games} of this run already", path.display()));
            }
            (files.results, files.played) = (Some((path.clone(), file)), played);
        }
        if let Some(path) = &setup.record {
            files.recording = Some(recording::open_file(path, system)?);
        }
        if let Some(path) = &setup.files.trace {
            files.trace = Some(TraceFile::open(path, Time::START, system)?);
        }
        Ok(files)
    }

    pub fn has_results(&self) -> bool {
        self.results.is_some()
    }

    pub fn has_recording(&self) -> bool {
        self.recording.is_some()
    }

    pub fn has_trace(&self) -> bool {
        self.trace.is_some()
    }

    /// A game that is played again gets no second set of rows.
    pub fn add(&mut self, outcome: &mut Outcome, plan: &Plan, now: Time) -> Fallible {
        let is_new = !self.played.contains_key(&outcome.number);
        if let Some((path, file)) = self.results.as_mut().filter(|_| is_new) {
            file.add(outcome.number, &outcome.placings, plan).map_err(results_failure(path))?;
        }
        if let Some(file) = &mut self.recording {
            self.notes.extend(file.write(&outcome.recording, now));
        }
        if let Some(file) = &mut self.trace {
            self.notes.extend(file.write(std::mem::take(&mut outcome.trace), now));
        }
        Ok(())
    }

    pub fn write_standings(&self, lines: &[Line], system: &mut dyn System) -> Fallible {
        self.standings.iter().try_for_each(|path| standings::write(lines, path, system))
    }
}
