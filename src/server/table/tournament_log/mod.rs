//! The files of a tournament: the roster that is read, and the results and trace that are written.

mod results;
mod roster_file;
mod trace_file;

use std::path::Path;

use super::Table;
use crate::base::text::counted;
use crate::base::time::Time;
use crate::games::launch::TournamentFiles;
use crate::host::log::LogEntry;
use crate::server::save::OwedResults;
use crate::system::{Files, System};
use results::ResultsFile;
use trace_file::TraceFile;

#[derive(Default)]
pub struct TournamentLog {
    /// With full paths, so that Continue finds them from any folder.
    pub files: TournamentFiles,
    results: Option<ResultsFile>,
    trace: Option<TraceFile>,
}

impl TournamentLog {
    pub fn deadline(&self) -> Option<Time> {
        self.results.as_ref()?.retry
    }
}

impl Table {
    /// Call it before anyone connects. `owed` comes from the save that is being continued.
    pub(super) fn open_tournament_log(
        &mut self,
        files: &TournamentFiles,
        owed: Option<OwedResults>,
        now: Time,
        system: &mut dyn System,
    ) -> Result<(), String> {
        if let Some(path) = &files.roster {
            self.read_roster(path, system)?;
        }
        if let Some(path) = &files.results {
            let is_new_tournament = owed.is_none();
            let results = ResultsFile::open(path, owed.unwrap_or_default(), system)?;
            if is_new_tournament && results.owed.rows_in_file > 0 {
                let rows = counted(results.owed.rows_in_file, "row");
                self.note(format!("{} has {rows} already; new rounds go below", path.display()));
            }
            self.tournament_log.results = Some(results);
        }
        if let Some(path) = &files.trace {
            self.tournament_log.trace = Some(TraceFile::open(path, now, system)?);
            self.host.start_trace();
        }
        let locate = |path: &Option<_>| Some(system.locate(Path::to_str(path.as_deref()?)?));
        self.tournament_log.files = TournamentFiles {
            roster: locate(&files.roster),
            results: locate(&files.results),
            trace: locate(&files.trace),
        };
        Ok(())
    }

    pub(super) fn note(&mut self, words: String) {
        self.log.push(LogEntry::Note(words));
    }

    /// Takes over the host's log. The rows of each round that has ended go into the same entry of
    /// the save as that end, and only from there to the results file. So a host that is killed
    /// either plays the round again, with no trace of it in the file, or still has its rows.
    pub(super) fn collect_results(&mut self) {
        let entries = self.host.take_log();
        if let Some(results) = &mut self.tournament_log.results {
            let mut has_more = false;
            for entry in &entries {
                if let LogEntry::Finished(result) = entry {
                    results.add(result, &self.host);
                    has_more = true;
                }
            }
            if has_more {
                self.save_owed_results();
            }
        }
        self.log.extend(entries);
    }

    pub(super) fn save_owed_results(&mut self) {
        if let (Some(save), Some(results)) = (&mut self.save, &self.tournament_log.results) {
            save.keep_results(&results.owed);
        }
    }

    /// Brings the results and the trace up to date.
    pub fn write_tournament_log(&mut self, now: Time, files: &mut dyn Files) {
        self.write_trace(now);
        self.write_save(now);
        let Some(results) = &mut self.tournament_log.results else { return };
        if self.save.as_ref().is_some_and(|save| !save.is_working()) {
            // While the save is behind, a kill would have the round played again. So the results
            // wait, and it is the save's own retry that wakes the loop.
            results.retry = None;
        } else if results.retry.is_none_or(|due| due <= now) {
            self.write_results(now, files);
        }
    }

    /// Tries even if the save is behind or the last try has just failed.
    pub(super) fn write_results(&mut self, now: Time, files: &mut dyn Files) {
        let Some(results) = self.tournament_log.results.as_mut().filter(|it| it.is_behind()) else {
            return;
        };
        self.warnings.extend(results.catch_up(now, files));
        self.save_owed_results();
        self.write_save(now);
    }

    /// Whether a round has ended that the results file lacks.
    pub fn owes_results(&self) -> bool {
        self.tournament_log.results.as_ref().is_some_and(ResultsFile::is_behind)
    }

    pub(super) fn write_trace(&mut self, now: Time) {
        if let Some(trace) = &mut self.tournament_log.trace {
            self.warnings.extend(trace.write(self.host.take_trace(), now));
        }
    }
}
