//! A table's files: its save, and a tournament's roster, results, standings and trace.
//!
//! A result goes into the save in one entry with the end of its round, and then into the results
//! file, whether the save took it or not. A restart gives each of the two what only the other has.

mod results_file;
pub mod roster_file;
mod save_file;
mod trace_file;

use std::path::Path;

use results_file::ResultsFile;
use save_file::RETRY;
pub use save_file::{SaveFile, SaveKind};
pub use trace_file::TraceFile;

use super::results::{self, COLUMNS, ResultLog, Row};
use super::save::Heading;
use super::{autosaves, standings};
use crate::base::{Fallible, Time, counted, earliest, joined};
use crate::games::TournamentFiles;
use crate::host::Host;
use crate::host::room::LogEntry;
use crate::system::{Files, Folder, System};
use crate::wire::CurrentGame;

/// Follows a table's games. It is told of a result before the save is, and before any player.
pub trait Observer {
    fn observe(&mut self, host: &mut Host, now: Time);
}

#[derive(Default)]
pub struct Storage {
    pub observer: Option<Box<dyn Observer>>,
    /// With full paths, so that Continue finds them from any folder.
    pub files: TournamentFiles,
    pub save: Option<SaveFile>,
    /// For a headless host with no save: one is begun with this once there are points to lose.
    pub heading_for_crash: Option<Heading>,
    /// It is kept through a run that has no results file.
    pub results: ResultLog,
    /// Why the results could not be written, and when that is tried again.
    results_failure: Option<(String, Time)>,
    trace: Option<TraceFile>,
    log: Vec<LogEntry>,
    /// What has gone wrong with a file, for whoever hosts.
    pub warnings: Vec<String>,
    /// Set by [`Self::finish`], if a result is missing from a file that should have it.
    pub shortfall: Option<String>,
}

impl Storage {
    /// Call it before anyone connects, on a host that has been restored if there is a save.
    pub fn open_files(
        &mut self,
        files: &TournamentFiles,
        host: &mut Host,
        now: Time,
        system: &mut dyn System,
    ) -> Fallible {
        let locate = |path: &Option<_>| Some(system.locate(Path::to_str(path.as_deref()?)?));
        let [roster, results, standings, trace] =
            [&files.roster, &files.results, &files.standings, &files.trace].map(locate);
        self.files = TournamentFiles { roster, results, standings, trace };
        if let Some(path) = &files.standings {
            standings::check(path, system)?;
        }
        if let Some(path) = &files.roster {
            self.read_roster(path, host, system)?;
        }
        if let Some(path) = &files.results {
            let opened = self.open_results(path, host, system);
            opened.map_err(|why| format!("cannot write results in {}: {why}", path.display()))?;
        }
        if let Some(path) = &files.trace {
            self.trace = Some(TraceFile::open(path, now, system)?);
            host.start_trace();
        }
        Ok(())
    }

    fn open_results(&mut self, path: &Path, host: &mut Host, files: &mut dyn Files) -> Fallible {
        let mut file = ResultsFile::open(path, files)?;
        let is_continuing = self.save.as_ref().is_some_and(|save| save.games_saved.is_some());
        if is_continuing {
            file.cut_torn_result(&host.scoreboard().id, self.results.written)?;
            let mut unsaved = file.rows_of(&host.scoreboard().id);
            unsaved.retain(|row| row.number() > host.games_played());
            self.count_unsaved(unsaved, path, host);
        } else if file.row_count() > 0 {
            let rows = counted(file.row_count(), "row");
            self.note(format!("{} has {rows} already; new rounds go below", path.display()));
        }
        file.catch_up(&mut self.results, &host.scoreboard().id)?;
        self.results.note_written();
        Ok(())
    }

    /// The user may have sorted the rows.
    fn count_unsaved(&mut self, mut rows: Vec<Row>, path: &Path, host: &mut Host) {
        rows.sort_by_key(|row| (row.number(), row.get::<u32>("rank")));
        let (saved_game, counted_before) = (host.current_game().number + 1, host.games_played());
        for result in rows.chunk_by(|one, other| one.number() == other.number()) {
            let awards: Vec<_> = result.iter().map(|row| row.award(host)).collect();
            let (game, round) = (result[0].get::<u32>("game"), result[0].get("round"));
            host.count_unsaved(result[0].number(), &awards, (game <= saved_game).then_some(round));
            if game > saved_game {
                // The save's game goes on as one after those that it never heard of.
                host.set_current_game(CurrentGame { number: game, ..host.current_game().clone() });
            }
        }
        if !rows.is_empty() {
            let rounds = counted((host.games_played() - counted_before) as usize, "round");
            self.note(format!("the save lacked {rounds} of {}, now counted", path.display()));
        }
        self.results.add(rows);
    }

    /// If this fails, the roster stays as it was.
    pub fn read_roster_again(&mut self, host: &mut Host, files: &mut dyn Files) -> Fallible {
        let path = self.files.roster.clone().ok_or("this host was given no --roster")?;
        self.read_roster(&path, host, files)
            .map_err(|why| format!("{why}. The last one still holds"))
    }

    fn read_roster(&mut self, path: &Path, host: &mut Host, files: &mut dyn Files) -> Fallible {
        host.set_roster(roster_file::read(path, files)?);
        for words in host.access.roster().map(roster_file::describe).unwrap_or_default() {
            self.note(format!("the roster {words}"));
        }
        Ok(())
    }

    /// For a host with a screen, which shows no log. What comes last stays in view longest.
    pub fn show_roster(&mut self, host: &Host) {
        let lines = host.access.roster().map(roster_file::describe).unwrap_or_default();
        self.warnings.extend(lines.iter().rev().map(|words| format!("The roster {words}.")));
    }

    pub fn note(&mut self, words: String) {
        self.log.push(LogEntry::Note(words));
    }

    pub fn take_log(&mut self, host: &mut Host) -> Vec<LogEntry> {
        self.collect_results(host);
        std::mem::take(&mut self.log)
    }

    /// Takes over the host's log, and makes rows of the results in it.
    fn collect_results(&mut self, host: &mut Host) {
        let entries = host.take_log();
        let results = entries.iter().filter_map(|entry| match entry {
            LogEntry::Finished(result) if self.files.results.is_some() => Some(result),
            _ => None,
        });
        let first = (host.games_played() + 1).saturating_sub(results.clone().count() as u32);
        for (number, result) in (first..).zip(results) {
            let records = self.results.add(results::rows_of(result, number, host));
            self.save.iter_mut().for_each(|save| save.unwritten.extend_from_slice(&records));
        }
        self.log.extend(entries);
    }

    pub fn save_kind(&self) -> Option<SaveKind> {
        self.save.as_ref().map(|save| save.kind)
    }

    pub fn is_saving(&self) -> bool {
        self.save.as_ref().is_some_and(|save| save.failure.is_none())
    }

    pub fn begin_game(&mut self, heading: Heading) {
        if let Some(save) = &mut self.save {
            save.notes.clear();
            save.set_heading(&heading);
        } else if let Some(waiting) = &mut self.heading_for_crash {
            *waiting = heading;
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        let failures =
            [self.save.as_ref().and_then(|it| it.failure.as_ref()), self.results_failure.as_ref()];
        earliest(failures.map(|failure| Some(failure?.1)))
    }

    pub fn write_save(&mut self, host: &mut Host, now: Time) {
        match &mut self.observer {
            Some(observer) => observer.observe(host, now),
            None => drop(host.take_play_log()),
        }
        self.collect_results(host);
        if let Some(save) = &mut self.save {
            self.warnings.extend(save.write(host, &self.results, now));
        }
    }

    pub fn write_trace(&mut self, host: &mut Host, now: Time) {
        if let Some(trace) = &mut self.trace {
            self.warnings.extend(trace.write(host.take_trace(), now));
        }
    }

    /// Brings every file up to date.
    pub fn write_all(&mut self, host: &mut Host, now: Time, system: &mut dyn System) {
        if let Some(heading) = self.heading_for_crash.take_if(|_| host.games_played() > 0) {
            // Nobody has asked for it, so a failure is ignored.
            let created = autosaves::create(Folder::HeadlessSaves, system).ok();
            self.save = created.map(|(store, path)| SaveFile::new(store, path, SaveKind::ForCrash));
            autosaves::prune(Folder::HeadlessSaves, system);
            self.begin_game(heading);
        }
        self.write_trace(host, now);
        self.write_save(host, now);
        if self.results_failure.as_ref().is_none_or(|&(_, due)| due <= now) {
            self.write_results(host, now, system);
        }
    }

    fn write_results(&mut self, host: &mut Host, now: Time, files: &mut dyn Files) {
        let Some(path) = self.files.results.as_ref().filter(|_| self.results.is_behind()) else {
            return;
        };
        let file = ResultsFile::open(path, files);
        let written = file.and_then(|file| file.catch_up(&mut self.results, &host.scoreboard().id));
        let path = path.display();
        self.warnings.extend(match written {
            Ok(()) => {
                let record = self.results.note_written();
                self.save.iter_mut().for_each(|save| save.unwritten.push(record.clone()));
                let had_failed = self.results_failure.take().is_some();
                had_failed.then(|| format!("The results in {path} are up to date again."))
            }
            Err(why) => {
                let words = format!("The results are not in {path} yet: {why}. Play goes on.");
                self.results_failure.replace((why, now + RETRY)).is_none().then_some(words)
            }
        });
        self.write_save(host, now);
    }

    /// Writes all for the last time. Says whether the game will go on from the save.
    pub fn finish(
        &mut self,
        is_unfinished: bool,
        host: &mut Host,
        now: Time,
        system: &mut dyn System,
    ) -> bool {
        self.write_save(host, now);
        self.write_results(host, now, system);
        let goes_on = match self.save_kind() {
            Some(SaveKind::Named) => true,
            Some(SaveKind::Automatic) => is_unfinished,
            Some(SaveKind::ForCrash) | None => false,
        };
        let is_owing = self.results_failure.is_some();
        let (mut save, mut save_failure) = (self.save.take(), None);
        if let Some(unwanted) = save.take_if(|_| !goes_on && !is_owing) {
            unwanted.remove();
        } else if let Some(save) = &mut save {
            save_failure = save.finish(host, &self.results).err();
        }
        // Even if that has failed, the last good save holds the seats, so joiners keep their tickets.
        let save = save.filter(|save| save.games_saved.is_some());
        let path = self.files.standings.take().filter(|_| host.games_played() > 0);
        let unwritten =
            path.and_then(|path| standings::write(&standings::of_host(host), &path, system).err());
        self.shortfall = self.explain_shortfall(save.as_ref(), save_failure, host).or(unwritten);
        (self.files.results, self.results_failure, self.heading_for_crash) = Default::default();
        goes_on && save.is_some()
    }

    fn explain_shortfall(
        &self,
        save: Option<&SaveFile>,
        save_failure: Option<String>,
        host: &Host,
    ) -> Option<String> {
        let games_saved = save.and_then(|save| save.games_saved);
        let Some(path) = &self.files.results else {
            let lacking = host.games_played().checked_sub(games_saved?).filter(|&it| it > 0)?;
            let (path, rounds) = (save?.path.display(), counted(lacking as usize, "round"));
            return Some(format!("{path} lacks {rounds}, to be played again: {}", save_failure?));
        };
        let (why, _) = self.results_failure.as_ref()?;
        let is_saved = |row: &&Row| games_saved.is_some_and(|count| row.number() <= count);
        let (saved, unsaved): (Vec<_>, Vec<_>) = self.results.unwritten().partition(is_saved);
        let rounds = |rows: &[&Row]| {
            let is_same = |one: &&Row, other: &&Row| {
                (one.number(), &one.0[0]) == (other.number(), &other.0[0])
            };
            counted(rows.chunk_by(is_same).count(), "round")
        };
        let all = rounds(&[&saved[..], &unsaved].concat());
        let mut words = format!("{} lacks {all}: {why}.", path.display());
        if let Some(save) = save.filter(|_| !saved.is_empty()) {
            let how = match save.kind {
                SaveKind::Named => "the same command".into(),
                SaveKind::Automatic => "Continue in the menu".into(),
                SaveKind::ForCrash => format!("running again with --save {}", save.path.display()),
            };
            words += &format!(" The save has {}, which {how} adds.", rounds(&saved));
        }
        if !unsaved.is_empty() {
            let again = if save.is_some() { ", which continuing plays again" } else { "" };
            let (rounds, header) = (rounds(&unsaved), COLUMNS.join(","));
            let rows = joined(unsaved.iter().map(|row| row.line()), "\n");
            words += &format!(" No file has the last {rounds}{again}:\n{header}\n{rows}");
        }
        Some(words)
    }
}
