//! Giving the database work, without waiting for it.

use std::path::Path;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, TransactionBehavior};

use super::schema;
use super::sql::{Error, Result};
use crate::base::Fallible;
use crate::system::{Databases, Worker};

pub struct Database {
    worker: Box<dyn Worker>,
    /// Why it cannot be used, once its first job has found that out.
    fault: Arc<Mutex<Option<String>>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Database {
    /// If it cannot be opened, every job fails with the reason.
    pub fn open(folder: &Path, system: &mut dyn Databases) -> Self {
        let path = folder.join("parlor.db");
        let mut worker = system.open_database(&path);
        let fault = Arc::new(Mutex::new(None));
        let found = Arc::clone(&fault);
        worker.run(Box::new(move |db| {
            let prepared = db.and_then(|db| schema::prepare(db).map_err(|Error(why)| why));
            *lock(&found) =
                prepared.err().map(|why| format!("cannot use {}: {why}", path.display()));
        }));
        Self { worker, fault }
    }

    /// Jobs are done in order, each in a transaction of its own. One is done even if its answer is
    /// dropped.
    pub fn run<T: Send + 'static>(
        &mut self,
        access: Access,
        job: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let answer = Arc::new((Mutex::new(None), Condvar::new()));
        let (pending, fault) = (Pending(Arc::clone(&answer)), Arc::clone(&self.fault));
        self.worker.run(Box::new(move |db| {
            let db = lock(&fault).clone().map_or(db, Err);
            let outcome =
                db.and_then(|db| in_transaction(db, access, job).map_err(|Error(why)| why));
            *lock(&answer.0) = Some(outcome);
            answer.1.notify_one();
        }));
        pending
    }
}

#[derive(Clone, Copy)]
pub enum Access {
    Read,
    /// It waits for any other parlor that is writing.
    Write,
}

fn in_transaction<T>(
    db: &mut Connection,
    access: Access,
    job: impl FnOnce(&Connection) -> Result<T>,
) -> Result<T> {
    let transaction = db.transaction_with_behavior(match access {
        Access::Read => TransactionBehavior::Deferred,
        Access::Write => TransactionBehavior::Immediate,
    })?;
    let answer = job(&transaction)?;
    transaction.commit()?;
    Ok(answer)
}

/// The answer to a job. The loop takes a turn when it has come.
pub struct Pending<T>(Arc<(Mutex<Option<Fallible<T>>>, Condvar)>);

impl<T> Pending<T> {
    pub fn is_ready(&self) -> bool {
        lock(&self.0.0).is_some()
    }

    pub fn take(&mut self) -> Option<Fallible<T>> {
        lock(&self.0.0).take()
    }

    /// For starting and stopping, when nobody is kept waiting.
    pub fn wait(self) -> Fallible<T> {
        let (answer, has_come) = &*self.0;
        let answer = has_come.wait_while(lock(answer), |it| it.is_none());
        answer.unwrap_or_else(PoisonError::into_inner).take().expect("it was waited for")
    }
}
