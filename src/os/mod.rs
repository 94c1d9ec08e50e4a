//! The system: the one loop and the only clock, sockets, the terminal, signals and files.

pub mod admins;
mod clock;
mod database;
mod dial;
mod error;
mod event_loop;
mod files;
pub mod host_key;
mod inbox;
mod interfaces;
mod lan;
mod links;
mod listener;
mod log;
pub mod pictures;
mod platform;
mod runner;
mod ssh;
mod stdio;
mod system;
mod terminal;
pub mod tls;
mod tokens;
mod transport;

use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use error::reason;
use event_loop::EventLoop;
pub use files::finish_writing;
use host_key::HostSecret;
pub use stdio::StandardOutput;

use crate::base::{Fallible, Name};
use crate::client::Frontend;
use crate::client::finder::Listing;
use crate::games::{Launch, Setup};
use crate::programs::headless::HeadlessHost;
use crate::programs::run::{Run, RunConfig};
use crate::programs::serve::ServerProgram;
use crate::programs::terminal_app::TerminalApp;
use crate::service::ServiceConfig;
use crate::system::{Folder, Program};
use crate::ui::{MenuData, Settings};

pub fn settings() -> Settings {
    Settings::parse(&files::read_settings())
}

pub fn login() -> Name {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let login = ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(variable);
    Name::lenient(&login.unwrap_or_default())
}

/// Runs parlor on this terminal, starting at the menu or in the game that `launch` asks for.
pub fn play(launch: Option<Launch>, settings: Settings, ascii: bool) -> Fallible {
    if !has_terminal() {
        return Err("playing needs a terminal on standard input and output; \
             to host without one, use --host --headless"
            .into());
    }
    let abilities = terminal::abilities(ascii)?;
    let settings_path = files::settings_path()
        .map_or("no file: there is no home folder".into(), |path| path.display().to_string());
    let frontend = Frontend::new(abilities, settings, MenuData::new(login(), settings_path));
    let mut event_loop = EventLoop::new()?;
    let mut parlor = TerminalApp::new(frontend, launch, event_loop.now(), &mut event_loop.system)?;
    event_loop.take_terminal(abilities)?;
    event_loop.run(&mut parlor)
}

pub fn host_headless(setup: Setup) -> Fallible {
    let mut event_loop = EventLoop::new()?;
    let mut host = HeadlessHost::start(setup, event_loop.now(), &mut event_loop.system)?;
    run_with_console(event_loop, &mut host)
}

/// Makes the folder in which a server keeps everything, unless it is there.
pub fn data_folder(named: Option<PathBuf>) -> Fallible<PathBuf> {
    let folder = named.map_or_else(|| files::state_path().map(|state| state.join("server")), Ok);
    let folder = folder.map_err(|error| format!("{}; give --data DIR", reason(&error)))?;
    platform::create_private_folder(&folder)
        .map_err(|error| format!("cannot use {}: {}", folder.display(), reason(&error)))?;
    Ok(folder)
}

pub fn serve(config: ServiceConfig) -> Fallible {
    let mut event_loop = EventLoop::new()?;
    let identity = HostSecret::kept_in(&config.folder);
    // Joiners' keys and everyone's seats go by the server's key, so it cannot do with a passing one.
    if let Some(why) = &identity.trouble {
        return Err(format!("cannot keep the server's key in {why}"));
    }
    event_loop.system.identity = Some(identity);
    let mut server = ServerProgram::start(config, event_loop.now(), &mut event_loop.system)?;
    run_with_console(event_loop, &mut server)
}

fn run_with_console(event_loop: EventLoop, program: &mut dyn Program) -> Fallible {
    platform::catch_interrupts(event_loop.system.inbox.sender());
    log::read_console(event_loop.system.inbox.sender());
    event_loop.run(program)
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

pub fn has_terminal() -> bool {
    std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

/// With no `think`, a program is waited for for ever.
pub fn run_programs(config: RunConfig, think: Option<Duration>) -> Fallible {
    let mut event_loop = EventLoop::new()?;
    platform::catch_interrupts(event_loop.system.inbox.sender());
    let jobs = Box::new(runner::Threads::new(think, event_loop.system.inbox.sender()));
    let mut run = Run::start(config, jobs, &mut event_loop.system)?;
    event_loop.run(&mut run)
}

/// Where to record a game that is only to be watched. The last such recording is removed.
pub fn passing_recording() -> Fallible<PathBuf> {
    let folder = files::folder(Folder::State)
        .map_err(|error| format!("{}; give --record FILE", reason(&error)))?;
    let path = folder.join("watched.recording");
    // There may be none.
    let _ = std::fs::remove_file(&path);
    Ok(path)
}

pub fn find() -> Fallible {
    let mut event_loop = EventLoop::new()?;
    let mut listing = Listing::new(event_loop.now());
    event_loop.run(&mut listing)
}
