//! A database's thread, so that the loop never waits for the disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::JoinHandle;

use rusqlite::Connection;

use super::error::reason;
use super::inbox::Sender;
use super::platform;
use crate::base::Fallible;
use crate::system::{Job, Worker};

pub struct Thread {
    /// None only while it is dropped.
    running: Option<(mpsc::Sender<Job>, JoinHandle<()>)>,
}

impl Thread {
    pub fn start(path: PathBuf, inbox: Sender) -> Self {
        let (jobs, waiting) = mpsc::channel::<Job>();
        let thread = std::thread::spawn(move || {
            let mut connection = open(&path);
            for job in waiting {
                job(connection.as_mut().map_err(|why| why.clone()));
                inbox.wake();
            }
        });
        Self { running: Some((jobs, thread)) }
    }
}

fn open(path: &Path) -> Fallible<Connection> {
    // SQLite would let others read a file that it made. Those beside it take this one's rights.
    platform::private_file()
        .create(true)
        .append(true)
        .open(path)
        .map_err(|error| reason(&error))?;
    Connection::open(path).map_err(|error| error.to_string())
}

impl Worker for Thread {
    fn run(&mut self, job: Job) {
        if let Some((jobs, _)) = &self.running {
            // The thread ends early only by a panic, which ends the process.
            let _ = jobs.send(job);
        }
    }
}

/// Waits for the jobs that are left.
impl Drop for Thread {
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.running.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
