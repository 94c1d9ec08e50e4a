//! Finished games on their way into the database.
//!
//! Each is first added to a file, before its table's save and before any player is told. The file
//! has room set aside, so it still takes results when the disk is full. At the start all of it is
//! recorded again, which changes nothing for a game that the database has.

use std::path::Path;
use std::time::Duration;

use crate::base::encoding::lines;
use crate::base::journal::{self, Kind};
use crate::base::{Day, Fallible, Time, seconds};
use crate::database::{Access, Database, Pending, games};
use crate::games::FinishedGame;
use crate::system::{Calendar, Files, Store};

const ROOM_BYTES: u64 = 4 << 20;
/// From this size, the file is emptied as soon as the database has all of it.
const EMPTIED_AT: usize = 256 << 10;
const RETRY: Duration = seconds(5);

lines!(Record { "game" => Game(game: FinishedGame), });

pub struct ResultQueue {
    store: Box<dyn Store>,
    size: usize,
    /// The entries that the file has refused.
    unwritten: String,
    /// Those that the database may lack.
    games: Vec<FinishedGame>,
    /// The job that records the first so many of them.
    writing: Option<(usize, Pending<()>)>,
    /// Why the last job failed, and when it is tried again.
    pub failure: Option<(String, Time)>,
    /// For dating a game, as of the last turn of the loop.
    pub date: (u64, Day),
}

fn record_all(games: Vec<FinishedGame>, database: &mut Database) -> Pending<()> {
    database.run(Access::Write, move |db| {
        games.iter().try_for_each(|game| games::record(db, game).map(drop))
    })
}

impl ResultQueue {
    /// Holding the file also keeps a second server out of the folder.
    pub fn open(folder: &Path, files: &mut dyn Files) -> Fallible<Self> {
        let path = folder.join("results.log");
        let failed = |why| format!("cannot use {}: {why}", path.display());
        let (mut store, file) = files.open(&path).map_err(failed)?;
        let (header, whole) = (journal::header(Kind::Results), journal::without_torn_end(&file));
        let mut games = Vec::new();
        if !header.as_bytes().starts_with(whole) {
            let records = journal::read(Kind::Results, whole)
                .map_err(|fault| failed(format!("it {fault}")))?;
            for record in records {
                let Record::Game(game) =
                    Record::parse(record).ok_or_else(|| failed("a record does not fit".into()))?;
                games.push(game);
            }
        }
        if whole.len() < file.len() {
            store.truncate(whole.len()).map_err(failed)?;
        }
        if whole.is_empty() {
            store.append(header.as_bytes()).map_err(failed)?;
        }
        store.reserve(ROOM_BYTES);
        Ok(Self {
            store,
            size: whole.len(),
            unwritten: String::new(),
            games,
            writing: None,
            failure: None,
            date: Default::default(),
        })
    }

    /// Those of the file, until the database has taken them.
    pub fn waiting(&self) -> &[FinishedGame] {
        &self.games
    }

    pub fn push(&mut self, game: FinishedGame) {
        self.unwritten += &journal::entry(&[Record::Game(game.clone()).to_string()]);
        self.games.push(game);
        // The database may still take it.
        let _ = self.write();
    }

    fn write(&mut self) -> Fallible {
        if !self.unwritten.is_empty() {
            self.store.append(self.unwritten.as_bytes())?;
            self.size += std::mem::take(&mut self.unwritten).len();
        }
        Ok(())
    }

    /// An error says that results are in neither the file nor the database.
    pub fn finish(&mut self, database: &mut Database) -> Fallible {
        let recorded = record_all(self.games.clone(), database).wait();
        recorded
            .or_else(|_| self.write())
            .map_err(|why| format!("the last results are lost: {why}"))
    }

    pub fn deadline(&self) -> Option<Time> {
        match &self.writing {
            Some((_, job)) => job.is_ready().then_some(Time::START),
            None if self.games.is_empty() => None,
            None => Some(self.failure.as_ref().map_or(Time::START, |&(_, due)| due)),
        }
    }

    /// Gives a line for the log when recording fails, or works again.
    pub fn advance(
        &mut self,
        database: &mut Database,
        calendar: &dyn Calendar,
        now: Time,
    ) -> Option<String> {
        self.date = (calendar.date(), calendar.today());
        if self.deadline()? > now {
            return None;
        }
        let Some((count, job)) = self.writing.take() else {
            self.writing = Some((self.games.len(), record_all(self.games.clone(), database)));
            return None;
        };
        if let Err(why) = job.wait() {
            let place = if self.write().is_ok() { "results.log" } else { "memory" };
            let words = format!("results are waiting in {place}, and no new table opens: {why}");
            return self.failure.replace((why, now + RETRY)).is_none().then_some(words);
        }
        self.games.drain(..count);
        if self.games.is_empty()
            && self.size > EMPTIED_AT
            && self.store.truncate(journal::header(Kind::Results).len()).is_ok()
        {
            self.size = 0;
            self.store.reserve(ROOM_BYTES);
        }
        self.failure.take().map(|_| "results are being recorded again".into())
    }
}
