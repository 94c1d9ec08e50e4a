//! Starting a host or the echo server on loopback, and cleaning up after it.

use std::io::{self, BufRead, BufReader};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::{env, fs, thread};

use crate::echo;
use crate::process::Process;

pub const PARLOR: &str = env!("CARGO_BIN_EXE_parlor");
/// No wait is longer, so a host that hangs fails the run.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// An empty home, so that the user's settings and saves are neither read nor written.
pub struct Home(PathBuf);

impl Home {
    pub fn new() -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        loop {
            let name =
                format!("parlor-load-{}-{}", std::process::id(), COUNT.fetch_add(1, Relaxed));
            let path = env::temp_dir().join(name);
            match fs::create_dir(&path) {
                Ok(()) => return Self(path),
                // A run that was killed has left it, and had the same process id.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => panic!("cannot make {}: {error}", path.display()),
            }
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

pub struct Server {
    child: Child,
    pub port: u16,
    _home: Home,
}

impl Server {
    pub fn host(arguments: &str) -> Self {
        let always = "--host --headless --bind 127.0.0.1 --port 0 --seed 1";
        Self::start(Command::new(PARLOR).args(arguments.split(' ')).args(always.split(' ')))
    }

    pub fn standing(data: &Path) -> Self {
        Self::start(
            Command::new(PARLOR)
                .args("--serve --bind 127.0.0.1 --port 0 --data".split(' '))
                .arg(data),
        )
    }

    pub fn echo() -> Self {
        Self::start(
            Command::new(env::current_exe().expect("the benchmark can find itself"))
                .arg(echo::FLAG),
        )
    }

    fn start(command: &mut Command) -> Self {
        let home = Home::new();
        command.env_clear().env("HOME", home.path()).stdin(Stdio::null()).stdout(Stdio::piped());
        let mut server =
            Self { child: command.spawn().expect("the server starts"), port: 0, _home: home };
        let mut log = BufReader::new(server.child.stdout.take().expect("the log is piped"));
        let mut first = String::new();
        log.read_line(&mut first).expect("the log is text");
        let port =
            first.trim().strip_prefix("listening on 127.0.0.1:").and_then(|port| port.parse().ok());
        server.port = port.expect("the server listens on loopback");
        thread::spawn(move || io::copy(&mut log, &mut io::sink()));
        server
    }

    pub fn process(&self) -> Process {
        Process(self.child.id())
    }

    pub fn connect(&self) -> TcpStream {
        let connected = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).and_then(|stream| {
            stream.set_nodelay(true)?;
            stream.set_read_timeout(Some(PATIENCE))?;
            stream.set_write_timeout(Some(PATIENCE))?;
            Ok(stream)
        });
        connected.expect("a client can connect (10,000 of them need a `ulimit -Hn` above that)")
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
