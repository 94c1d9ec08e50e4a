//! What /proc says of a process.

use std::fs;
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Process(pub u32);

impl Process {
    /// In user and kernel mode, of all threads. The scheduler counts it in nanoseconds, where
    /// /proc/PID/stat only samples it at each tick.
    pub fn cpu_time(self) -> Duration {
        Duration::from_nanos(self.schedstat(0))
    }

    /// How often any of its threads has been put on a core.
    pub fn wake_ups(self) -> u64 {
        self.schedstat(2)
    }

    pub fn resident_kibibytes(self) -> f64 {
        self.memory("Rss:")
    }

    /// Heap and stacks, without the pages of code that the kernel takes back when it likes.
    pub fn own_kibibytes(self) -> f64 {
        self.memory("Anonymous:")
    }

    /// The most that has been resident at any time.
    pub fn peak_kibibytes(self) -> f64 {
        self.total("status", "VmHWM:")
    }

    /// Of a process that may have ended.
    pub fn peak_so_far(self) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0)).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    }

    pub fn parent() -> Self {
        Self(Self(std::process::id()).total("status", "PPid:") as u32)
    }

    /// From its sockets, pipes and files.
    pub fn bytes_read(self) -> f64 {
        self.total("io", "rchar:")
    }

    pub fn descriptors(self) -> usize {
        self.list("fd").count()
    }

    /// Counted page by page, since the figures in /proc/PID/status lag.
    fn memory(self, kind: &str) -> f64 {
        self.total("smaps_rollup", kind)
    }

    fn total(self, file: &str, kind: &str) -> f64 {
        let totals =
            fs::read_to_string(format!("/proc/{}/{file}", self.0)).expect("the process is running");
        let total =
            totals.lines().find_map(|line| line.strip_prefix(kind)?.split_whitespace().next());
        total.and_then(|it| it.parse().ok()).expect("the file has that total")
    }

    fn list(self, folder: &str) -> fs::ReadDir {
        fs::read_dir(format!("/proc/{}/{folder}", self.0)).expect("the process is running")
    }

    fn schedstat(self, field: usize) -> u64 {
        let threads = self
            .list("task")
            .flatten()
            .flat_map(|it| fs::read_to_string(it.path().join("schedstat")));
        let counts =
            threads.filter_map(|line| line.split_whitespace().nth(field)?.parse::<u64>().ok());
        counts.reduce(|sum, count| sum + count).expect("the kernel keeps schedstat")
    }
}

/// For the benchmark's own sockets, and those of the echo server, which inherits it.
pub fn raise_descriptor_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        // If it stays too low, connecting says so.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
}
