//! Programs that cannot outlive parlor. Each has a process group of its own, which is ended whole.
//!
//! On Linux, a process that leaves its group is adopted once the program has gone, and ended then.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{self, Command, ExitStatus};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustix::process::{
    Pid, Signal, WaitOptions, getpgid, kill_process, kill_process_group, waitpid,
};

struct Family {
    groups: Vec<Pid>,
    /// The children that parlor had from its shell, such as a `tee` that takes its output.
    inherited: Vec<Pid>,
    is_closed: bool,
}

static FAMILY: Mutex<Family> =
    Mutex::new(Family { groups: Vec::new(), inherited: Vec::new(), is_closed: false });

fn family() -> MutexGuard<'static, Family> {
    FAMILY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Orphans go to the first thread, which starts no program itself.
fn children_of_first_thread() -> Vec<Pid> {
    let list = std::fs::read_to_string(format!("/proc/self/task/{}/children", process::id()));
    let numbers = list.iter().flat_map(|list| list.split_whitespace());
    numbers.filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

pub fn adopt_orphans() {
    family().inherited = children_of_first_thread();
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

impl Family {
    /// Ending an orphan makes orphans of its children, so this goes on until there are none.
    fn end_orphans(&self) {
        loop {
            let mut orphans = children_of_first_thread();
            let is_playing = |pid| getpgid(Some(pid)).is_ok_and(|it| self.groups.contains(&it));
            orphans.retain(|&pid| !self.inherited.contains(&pid) && !is_playing(pid));
            orphans.retain(|&pid| kill_process(pid, Signal::KILL).is_ok());
            if orphans.is_empty() {
                return;
            }
            orphans.into_iter().for_each(wait_for);
        }
    }
}

/// Another thread may have waited for it already.
fn wait_for(child: Pid) {
    let _ = waitpid(Some(child), WaitOptions::empty());
}

/// Ends every program, and lets no other start.
pub fn end_all() {
    let mut family = family();
    family.is_closed = true;
    std::mem::take(&mut family.groups).into_iter().for_each(end_group);
    family.end_orphans();
}

fn end_group(leader: Pid) {
    // The group may be empty, or have become another user's.
    if kill_process_group(leader, Signal::KILL).is_ok() {
        wait_for(leader);
    }
}

pub struct Child(process::Child);

impl Child {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let mut family = family();
        if family.is_closed {
            return Err(io::ErrorKind::Interrupted.into());
        }
        // SAFETY: the closure makes only system calls, which are safe between fork and exec.
        unsafe {
            command.pre_exec(|| {
                // The leader of a session cannot leave its group, or reach parlor's terminal.
                rustix::process::setsid()?;
                #[cfg(target_os = "linux")]
                {
                    rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?;
                    // Its own orphans stay with it, out of reach of the end of another program.
                    rustix::process::set_child_subreaper(Some(rustix::process::getpid()))?;
                }
                Ok(())
            })
        };
        let child = command.spawn()?;
        family.groups.push(Pid::from_child(&child));
        Ok(Self(child))
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let (mut family, leader) = (family(), Pid::from_child(&self.0));
        if let Some(index) = family.groups.iter().position(|&it| it == leader) {
            end_group(family.groups.swap_remove(index));
            family.end_orphans();
        }
    }
}
