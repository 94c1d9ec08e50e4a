//! Programs that cannot outlive parlor. Each is in a job, which Windows ends when it is closed.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::process::{self, Command, ExitStatus};

use win32job::{ExtendedLimitInfo, Job};

pub fn adopt_orphans() {}

/// Parlor's exit closes every job.
pub fn end_all() {}

pub struct Child {
    child: process::Child,
    _job: Job,
}

impl Child {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = command.spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            child.kill()?;
            return Err(error.into());
        }
        Ok(Self { child, _job: job })
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }
}
