//! The History and the puzzles of the person at this terminal.

use std::path::{Path, PathBuf};

use crate::base::{Fallible, Time, sentence};
use crate::client::Frontend;
use crate::client::history::Kept;
use crate::database::{Access, Asker, Database, Questions, games, own_history, replays};
use crate::games::records::{AccountId, GameId, Query};
use crate::puzzle::rules::Secret;
use crate::system::{Folder, System};

#[derive(Default)]
pub struct OwnRecords {
    /// It is opened when it is first needed.
    database: Option<Database>,
    questions: Questions,
    has_carried_over: bool,
}

impl OwnRecords {
    fn database<'a>(
        slot: &'a mut Option<Database>,
        system: &mut dyn System,
    ) -> Fallible<&'a mut Database> {
        let database = match slot.take() {
            Some(database) => database,
            None => Database::open(&system.folder(Folder::State)?, system),
        };
        Ok(slot.insert(database))
    }

    pub fn ask(&mut self, query: Query, frontend: &mut Frontend, system: &mut dyn System) {
        if let Query::History(_) = query {
            self.carry_over(system);
        }
        let asker = Asker { account: AccountId::HOME, secret: Secret::default() };
        match Self::database(&mut self.database, system) {
            Ok(database) => self.questions.ask(query, asker, database, system),
            Err(why) => frontend.menu_data_mut().records.failure = Some(sentence(&why)),
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.questions.deadline()
    }

    pub fn deliver(&mut self, frontend: &mut Frontend, now: Time) {
        self.questions.deliver(frontend, now);
    }

    /// Nobody has asked for it, so a failure is ignored.
    pub fn keep(&mut self, kept: Kept, system: &mut dyn System) {
        // The older games go in first, so that their replays are the first to make way.
        self.carry_over(system);
        let date = system.date();
        let Ok(database) = Self::database(&mut self.database, system) else { return };
        database.run(Access::Write, move |db| match kept {
            Kept::Game(recorded) => own_history::keep(db, recorded, date),
            Kept::Tally(tally) => own_history::keep_tally(db, tally, date),
        });
    }

    /// Copies in the games that 0.2.0 kept, a file for each. The files are left as they are.
    fn carry_over(&mut self, system: &mut dyn System) {
        let uid = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let mut paths = system.list(Folder::History);
        if std::mem::replace(&mut self.has_carried_over, true) || paths.is_empty() {
            return;
        }
        let Ok(database) = Self::database(&mut self.database, system) else { return };
        let missing = database.run(Access::Read, move |db| {
            paths.retain(|path| games::is_recorded(db, &uid(path)).is_ok_and(|it| !it));
            Ok(paths)
        });
        for path in missing.wait().unwrap_or_default().into_iter().rev() {
            if let Ok(file) = system.read(&path) {
                database.run(Access::Write, move |db| {
                    own_history::keep_recording(db, uid(&path), &file)
                });
            }
        }
    }

    /// Writes a game's replay to a new file in the current folder, and gives that.
    pub fn export(&mut self, game: GameId, system: &mut dyn System) -> Fallible<PathBuf> {
        let database = Self::database(&mut self.database, system)?;
        let recording = database
            .run(Access::Read, move |db| replays::load(db, AccountId::HOME, game))
            .wait()?;
        let mut paths = (1..).map(|number| system.locate(&format!("parlor-{number}.recording")));
        let path = paths.find(|path| !system.exists(path)).expect("the numbers never run out");
        system.open_document(&path)?.0.replace(&recording)?;
        Ok(path)
    }
}
