//! Two terminal games, Shoddy Sense and StahrWars, for one keyboard or a LAN.
//!
//! # The map of the code
//!
//! Every player is a client of one host, and the host does no I/O.
//!
//! ```text
//! keys ──► screen ──► request ──► Host ──► events ──► model ──► screen ──► canvas ──► terminal
//!            bot ──►    in memory, or over TCP          └──► bot
//! ```
//!
//! A model is built from one seat's events and nothing else, and screens and bots see only a model,
//! so neither can show or use a secret. Hotseat is several clients in one process. Hosting adds a
//! listener, and joining puts the host at the far end of a socket. Bots, spectators, the recorder
//! and a replay are clients too, and all of them speak the real wire protocol.
//!
//! | Module | Holds |
//! |---|---|
//! | `cli` | Flags |
//! | `lab` | Self-play, the simulation and the fuzz targets, for tests and benchmarks |
//! | `os` | The mio loop and the only clock; sockets, terminal, signals, files, picture loading |
//! | `app` | What is running: seats wired to a host, saves and recordings, the stack of screens |
//! | `ui` | Canvas, theme, keymaps, widgets, the menu, and each game's screens |
//! | `sense`, `wars` | Each game: rules, protocol, model, bot |
//! | `host` | What the games share: framing, joining, seats, chat, and the `Host` |
//! | `base` | Squares, names, clean text, time, limits, the file format |
//!
//! Imports run down this list and never up. The games never import each other, and screens and bots
//! never import a game's rules or lobby. `tests/architecture.rs` holds all three.

mod app;
mod base;
mod cli;
mod games;
mod host;
mod lab;
mod os;
mod sense;
mod ui;
mod wars;

use std::io::Write;
use std::process::ExitCode;

#[cfg(fuzzing)]
pub use lab::fuzz;
#[doc(hidden)]
pub use lab::tournament::run as tournament;

/// The whole program, as the `parlor` executable runs it.
pub fn run() -> ExitCode {
    let arguments: Result<Vec<_>, _> =
        std::env::args_os().skip(1).map(|argument| argument.into_string()).collect();
    let outcome = arguments
        .map_err(|argument| format!("the argument {argument:?} is not UTF-8"))
        .and_then(|it| cli::run(&it));
    let Err(why) = outcome else { return ExitCode::SUCCESS };
    // The cause may quote a peer or a file. `eprintln!` would panic if the terminal has closed.
    let _ = writeln!(
        std::io::stderr(),
        "parlor: {}",
        base::text::joined(why.lines().map(base::text::clean), "\n")
    );
    ExitCode::FAILURE
}
