//! Two terminal games, Shoddy Sense and StahrWars, for one keyboard or a LAN.
//!
//! # The idea
//!
//! Every player is a client of one host, and the host does no I/O. A model is built from one seat's
//! events and nothing else. Screens and bots see only a model, so neither can show or use a secret.
//!
//! ```text
//! this terminal ─┐                         ┌─ a table: Host ⇄ one referee, with bots and a save
//! an SSH guest ──┼─ a frontend ⇄ a link ⇄  │  another table …
//! another parlor ┘                         └─ the server owns the listener, logins and tables
//! a script ─────────────────────── TCP ────┘
//! ```
//!
//! Hotseat is a server with one table and no listener. `--host` adds the listener, `--headless`
//! leaves out the frontend, and `--join` leaves out the server. All speak the same wire protocol.
//! A guest's frontend runs in the server's process, and is handed no file and no network.
//! `--serve` has many tables. There another parlor is a guest too, and only shows its screen.
//!
//! # From a key to the host and back
//!
//! Ann presses Enter on square C7 in Shoddy Sense. Files are named from `src`.
//!
//! 1. **The loop** (`os/event_loop.rs`) reads the terminal's bytes. `term/codec.rs` makes a key of
//!    them, which the program (`programs/terminal_app/mod.rs`) gets as a `SystemEvent`.
//! 2. **The frontend** (`client/frontend/mod.rs`) gives it to the top of its stack of screens
//!    (`ui/stack.rs`). The game's screen (`ui/sense/mod.rs`) answers with `Command::Send`, and Ann's
//!    client (`client/seat.rs`) queues the request `a:C7`.
//! 3. **The link** is in memory if Ann hosts, and TLS (`os/tls.rs`) if she has joined. Either way
//!    the bytes reach `Host::receive` (`host/mod.rs`).
//! 4. **The host** (`host/requests.rs`) passes the game's own requests to its referee
//!    (`sense/referee/mod.rs`). That plays the move by the mode's rules, and queues the events
//!    `shot:Ann:C7:…` and `turn:Bob` for everyone in the game. The host adds Ann's echo, `a:C7`.
//! 5. **The table** (`Table::pump` in `server/table.rs`) writes the move to the save, and only then
//!    sends everyone's bytes.
//! 6. **The model** (`sense/model/mod.rs`) of each client applies them. The frontend draws on a
//!    canvas, and `term/painter.rs` sends the terminal what has changed.
//!
//! # The modules
//!
//! | Module | Its one job |
//! |---|---|
//! | `cli` | Flags |
//! | `lab` | Self-play, the simulation and the fuzz targets. Only tests and benchmarks build it |
//! | `tests` | Whole programs, run in memory with a seed and a fake clock, by subject |
//! | `os` | The mio loop and the only clock; sockets, SSH, the terminal, signals and files |
//! | `programs` | What the flags start |
//! | `service` | A standing server: its people, menu, admin, and the tables that guests open |
//! | `runner` | The match runner: programs in lock-step, their schedule, and the statistics |
//! | `server` | The listener, logins, guests, and tables with their files |
//! | `database` | SQLite: results, ratings, puzzles, replays and a server's accounts |
//! | `client` | Joining, the frontend, recordings and replays |
//! | `system` | The capabilities that `os` gives a program, such as `Files`, as traits |
//! | `ui` | Screens |
//! | `games` | The only place that asks which game it is |
//! | `sense`, `wars`, `drawing` | A game: rules, modes, protocol, referee, model and bots |
//! | `puzzle` | Today's puzzle |
//! | `host` | Seats, admission, the series of games and its points |
//! | `wire` | Framing, and the requests and events that all games share |
//! | `pictures` | Pictures and sets, sheets, decoding and fitting |
//! | `term` | The terminal toolkit: canvas, pixels, painter, decoder, theme and widgets |
//! | `base` | Names, text, time, limits and the file format |
//!
//! Imports run down this list, and never in a circle. The games never import each other, screens
//! and bots never import rules, and a frontend never imports a capability. `tests/architecture.rs`
//! checks each of these.
//!
//! # Adding a mode
//!
//! A mode answers questions, and nobody asks which mode it is. The flags, the menu, saves and
//! results all take it from its game's list.
//!
//! 1. Give it a word in `Mode` (`base/choices.rs`).
//! 2. Describe it in a new file in its game's folder of modes, and add it to the list there. Its
//!    `ModeInfo` (`host/mode.rs`) has its words, and its options with their usual values.
//!    - In StahrWars that is a `WarsMode` (`wars/mode.rs`), listed in `wars/modes/mod.rs`. Its
//!      rules answer the questions of `wars/rules/mode.rs`.
//!    - In Shoddy Sense it is a `SenseMode` (`sense/mode.rs`), listed in `sense/modes/mod.rs`.
//! 3. The usual screens of StahrWars call a score treasure, and their help is in `ui/wars/mod.rs`.
//!    For other words, list a `ModeScreen` (`ui/wars/mode.rs`) in `ui/wars/modes/mod.rs`. Shoddy
//!    Sense has its own in `ui/sense/modes/mod.rs`.
//!
//! # Glossary
//!
//! | Word | Means |
//! |---|---|
//! | server | The listener, the logins and the tables of one process |
//! | table | One host with its bots and files, which plays a series of games: an "evening" on screen |
//! | host | The state machine that answers requests. On screen, also whoever runs it |
//! | referee | One game's side of the host, which applies its rules |
//! | room | The host's seats, through which a referee speaks |
//! | mode | What scores and who wins, apart from the rules of moving |
//! | seat | A named place at a host. It outlives a broken link, and its token takes it back |
//! | link | A stream of bytes to a host, over TCP or in memory |
//! | request, event | A line to the host, and a line from it |
//! | echo | A request, sent back by the host to end its answer |
//! | model | All that one seat has been told |
//! | frontend | One terminal: its size, settings and stack of screens |
//! | guest | Someone remote whose frontend runs in the server's process |
//! | account | A name that belongs to someone on a standing server. A visitor has none |
//! | run | The games that the match runner plays between its entrants: programs and bots |
//! | organiser | The guest who has a table's controls there |
//! | party | The seats of the people who share one terminal. On screen, an evening with an agenda |
//! | agenda | The games that a table goes through by itself |

mod base;
mod cli;
mod client;
mod database;
mod drawing;
mod games;
mod host;
#[cfg(any(test, feature = "lab"))]
mod lab;
mod os;
mod pictures;
mod programs;
mod puzzle;
mod runner;
mod sense;
mod server;
mod service;
mod system;
mod term;
#[cfg(test)]
mod tests;
mod ui;
mod wars;
mod wire;

use std::io::Write;
use std::process::ExitCode;

#[cfg(any(test, feature = "lab"))]
#[doc(hidden)]
pub use lab::{fuzz, tournament::run as tournament};

/// The whole program, as the `parlor` executable runs it.
pub fn run() -> ExitCode {
    let outcome = arguments().and_then(|arguments| cli::run(&arguments));
    os::finish_writing();
    let Err(why) = outcome else { return ExitCode::SUCCESS };
    // The cause may quote a peer or a file, so it is cleaned of control characters.
    let why = base::text::joined(why.lines().map(base::text::clean), "\n");
    // `eprintln!` would panic if the terminal has closed.
    let _ = writeln!(std::io::stderr(), "parlor: {why}");
    ExitCode::FAILURE
}

fn arguments() -> Result<Vec<String>, String> {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.into_string());
    let arguments: Result<_, _> = arguments.collect();
    arguments.map_err(|argument| format!("the argument {argument:?} is not UTF-8"))
}
