//! A command line and its environment, and the ways to run it.

use std::ffi::OsString;
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::piped::{Ended, Headless};
use super::{Home, Terminal};

/// A child that is started while a pseudo-terminal is being opened would inherit it, and hold it open.
static SPAWNING: Mutex<()> = Mutex::new(());

pub struct Launch {
    words: Vec<String>,
    variables: Vec<(&'static str, String)>,
    is_sent_hang_up: bool,
    pub(super) home: Home,
}

/// With spaces between the arguments, in a home of its own.
pub fn parlor(arguments: &str) -> Launch {
    arguments.split_whitespace().fold(Launch::new(env!("CARGO_BIN_EXE_parlor")), Launch::argument)
}

impl Launch {
    pub fn new(program: &str) -> Self {
        let variables = [("TERM", "xterm-256color"), ("LANG", "C.UTF-8"), ("USER", "Ann")];
        let variables = variables.map(|(name, value)| (name, value.into())).into();
        Self { words: vec![program.into()], variables, is_sent_hang_up: true, home: Home::new() }
    }

    pub fn argument(mut self, argument: &str) -> Self {
        self.words.push(argument.into());
        self
    }

    pub fn variable(mut self, name: &'static str, value: &str) -> Self {
        self.variables.push((name, value.into()));
        self
    }

    pub fn at(self, home: &Home) -> Self {
        Self { home: home.clone(), ..self }
    }

    /// Through a program that replaces itself with parlor.
    pub fn through(mut self, wrapper: &[&str]) -> Self {
        self.words.splice(..0, wrapper.iter().map(|&word| word.into()));
        self
    }

    /// After a shell command that sets a limit or the like.
    pub fn after(self, command: &str) -> Self {
        self.through(&["sh", "-c", &format!("{command} && exec \"$@\""), "sh"])
    }

    /// On a terminal that does not control it, and so sends it no signals.
    pub fn uncontrolled(self) -> Self {
        Self { is_sent_hang_up: false, ..self }
    }

    pub fn on_terminal(self) -> Terminal {
        Terminal::start(self)
    }

    pub fn headless(self) -> Headless {
        Headless::start(self.argument("--headless"))
    }

    pub fn server(self) -> Headless {
        Headless::start(self)
    }

    /// To its end, with no terminal.
    pub fn run(self) -> Ended {
        Ended::of(self)
    }

    fn environment(&self) -> impl Iterator<Item = (&str, OsString)> {
        let folders = [("HOME", ""), ("XDG_CONFIG_HOME", "config"), ("XDG_STATE_HOME", "state")];
        let folders =
            folders.into_iter().map(|(name, folder)| (name, self.home.path(folder).into()));
        let path = std::env::var_os("PATH").map(|path| ("PATH", path));
        folders.chain(path).chain(self.variables.iter().map(|(name, value)| (*name, value.into())))
    }

    pub(super) fn spawn_piped(&self) -> Child {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .env_clear()
            .envs(self.environment())
            .current_dir(self.home.path(""));
        let _alone = SPAWNING.lock();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub(super) fn spawn_on_pty(
        &self,
        size: PtySize,
    ) -> (Box<dyn MasterPty>, Box<dyn portable_pty::Child>) {
        let mut command = CommandBuilder::from_argv(self.words.iter().map(Into::into).collect());
        command.env_clear();
        self.environment().for_each(|(name, value)| command.env(name, value));
        command.cwd(self.home.path(""));
        command.set_controlling_tty(self.is_sent_hang_up);
        let _alone = SPAWNING.lock();
        let pty = native_pty_system().openpty(size).unwrap();
        (pty.master, pty.slave.spawn_command(command).unwrap())
    }
}
