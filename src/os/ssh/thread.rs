//! The thread on which every connection by SSH runs.

use std::panic::AssertUnwindSafe;
use std::pin::Pin;
use std::sync::mpsc;
use std::time::Duration;

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;

use crate::base::panics;

/// How long the end of the process waits for guests to be given their terminals back.
const PATIENCE: Duration = Duration::from_secs(2);

type Task = Pin<Box<dyn Future<Output = ()> + Send>>;

pub struct Thread {
    /// None only while it is being dropped.
    tasks: Option<UnboundedSender<Task>>,
    /// Nothing is sent on it. It is closed when the thread ends.
    ended: mpsc::Receiver<()>,
}

impl Thread {
    /// None if the system has no thread or descriptor to spare.
    pub fn start() -> Option<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().ok()?;
        let (tasks, to_run) = unbounded_channel();
        let (running, ended) = mpsc::channel();
        let work = move || {
            let _running = running;
            // The runtime catches a task's panic, which so ends only that connection. This keeps
            // the panic hook from ending the process.
            panics::contain(AssertUnwindSafe(|| runtime.block_on(run_all(to_run))));
        };
        std::thread::Builder::new().name("ssh".into()).spawn(work).ok()?;
        Some(Self { tasks: Some(tasks), ended })
    }

    pub fn is_running(&self) -> bool {
        self.tasks.as_ref().is_some_and(|tasks| !tasks.is_closed())
    }

    pub fn run(&self, task: impl Future<Output = ()> + Send + 'static) {
        if let Some(tasks) = &self.tasks {
            // A task that cannot be run is dropped, which closes its connection.
            let _ = tasks.send(Box::pin(task));
        }
    }
}

impl Drop for Thread {
    fn drop(&mut self) {
        self.tasks = None;
        let _ = self.ended.recv_timeout(PATIENCE);
    }
}

async fn run_all(mut to_run: UnboundedReceiver<Task>) {
    let mut running = JoinSet::new();
    loop {
        tokio::select! {
            Some(task) = to_run.recv() => {
                running.spawn(task);
            }
            Some(_) = running.join_next() => {}
            else => return,
        }
    }
}
