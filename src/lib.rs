//! Two terminal games, Shoddy Sense and StahrWars, for one keyboard or a LAN.
//!
//! # The idea
//!
//! Every player is a client of one host, and the host does no I/O. A model is built from one seat's
//! events and nothing else. Screens and bots see only a model, so neither can show or use a secret.
//!
//! ```text
//!                  a front                                  the evening
//!            ┌──────────────────┐                    ┌──────────────────────┐
//! terminal ⇄ │ screens ⇄ joiner │ ⇄ link in memory ⇄ │ Host ⇄ one referee   │
//!            └──────────────────┘                    │  ⇅                   │
//!  another parlor's front, a script ⇄ link by TCP  ⇄ │ bots, recorder, save │
//!  ssh ⇄ a guest's front, here ⇄ link in memory    ⇄ │                      │
//!                                                    └──────────────────────┘
//! ```
//!
//! Hotseat is a front and an evening in one process. `--host` adds a listener, `--headless` leaves
//! out the front, and `--join` leaves out the evening. All of them speak the same wire protocol.
//!
//! A guest by SSH has a front in the host's process (`programs/guests`), with no files and no say in the
//! evening. One thread (`os/ssh`) carries their terminals' bytes, and all else runs on the loop.
//!
//! The host can swap its referee while everyone stays seated (`host/series`). That is how an
//! evening goes from game to game, and a drawing round is one more referee.
//!
//! # From a key to the host and back
//!
//! Ann presses Enter on square C7 in Shoddy Sense. Files are named from `src`.
//!
//! 1. **The loop.** A thread reads the terminal's bytes, and wakes the loop (`os/event_loop.rs`)
//!    through its inbox. `Codec::decode` (`term/codec.rs`) makes a key of them, which the program
//!    gets as `Notice::Gesture`. At a terminal the program is `Parlor` (`programs/terminal_app/mod.rs`).
//! 2. **The front.** `Parlor::take_gesture` passes the key to `Front::take_gesture`
//!    (`client/frontend/raw_input.rs`), which makes it an `Input` for the top of its stack of screens
//!    (`ui/stack.rs`). In a game that is `InGame` (`ui/in_game.rs`), which passes it to
//!    `SenseScreen::input` (`ui/sense/mod.rs`).
//! 3. **The screen** (`ui/sense/play.rs`) binds Enter while `sense/legal.rs` allows Ann an attack,
//!    and gives `Command::Send` with the request `a:C7`. `Front::obey` (`client/frontend/commands.rs`)
//!    hands that to Ann's `Client` (`client/mod.rs`), which queues it and expects its echo.
//! 4. **The link.** The loop next calls `Parlor::advance`, where `Parlor::carry` moves the queue.
//!    - If Ann hosts, it calls `Evening::serve` (`server/peers.rs`), which has her `Joiner`
//!      (`client/group/mod.rs`) send on a link in memory.
//!    - If not, it calls `Joiner::advance`, which sends on a link by TCP (`os/links.rs`). The
//!      host's loop passes the bytes to `Evening::handle` (`server/table.rs`) as a notice.
//! 5. **The host.** Either way the bytes reach `Host::receive` (`host/mod.rs`). `Host::serve`
//!    (`host/serving/mod.rs`) takes them line by line, and gives a game's own request to the
//!    referee, here `Lobby::request` (`sense/lobby/mod.rs`). That plays the move by
//!    `sense/rules/classic.rs`, and tells everyone in the game `shot:Ann:C7:…` and `turn:Bob`. The
//!    host adds Ann's echo, `a:C7`. So far all of this only waits in `host/outbox`.
//! 6. **The evening** (`Evening::exchange` in `server/table.rs`) writes the move to the save,
//!    and only then takes everyone's bytes from the outbox and sends them.
//! 7. **The model.** `Joiner::received` gets Ann's bytes: from `Evening::serve` in memory, or by
//!    way of `Parlor::handle` and `Joiner::handle` over TCP. Her client gives each line to her
//!    model, through `Model::hear` in `games/model.rs` and then in `sense/model/mod.rs`.
//! 8. **The screen again.** `Front::advance` (`client/frontend/mod.rs`) sees that there is news, and
//!    calls each screen's `update`. The loop then calls `Parlor::draw`, for which the front fills a
//!    canvas. `term/painter.rs` works out the bytes that bring the terminal from the last canvas to
//!    this one, and a thread writes them (`os/terminal/writer.rs`).
//!
//! # The modules
//!
//! | Module | Holds |
//! |---|---|
//! | `cli` | Flags |
//! | `lab` | Self-play, the simulation and the fuzz targets, for tests and benchmarks |
//! | `os` | The mio loop and the only clock; sockets, terminal, signals, files, picture loading |
//! | `app` | What is running: the evening, fronts and their joiners, saves and recordings |
//! | `ui` | Canvas, theme, widgets, the stack of screens, the menu, and each game's screens |
//! | `games` | Both games behind one face: any model, any bot, and the plan of what to play |
//! | `sense`, `wars` | Each game: options, rules, protocol, model, bot |
//! | `host` | What the games share: framing, joining, seats, chat, points, and the `Host` |
//! | `base` | Squares, names, clean text, time, limits, the file format |
//!
//! Imports run down this list and never up. The games never import each other, screens and bots
//! never import a game's rules, and a front never imports a capability. `tests/architecture.rs`
//! checks each of these.
//!
//! # Glossary
//!
//! | Word | Means |
//! |---|---|
//! | person | A human at this terminal. Several may share it |
//! | player, spectator | Someone at a host who plays, or who only watches. A bot is a player |
//! | guest | A player who does not host. `programs/guests` and `os` mean only those who came by SSH |
//! | captain | A player of StahrWars |
//! | seat | A named place at a host. It outlives a broken link, and its token takes it back |
//! | ticket | The file in which a joiner keeps a token |
//! | party | The seats of the people who share one terminal |
//! | link | A stream of bytes to a host, over TCP or in memory. The host calls its end a `Conn` |
//! | request, event | A line to the host, and a line from it |
//! | echo | A request, sent back by the host to end its answer |
//! | refusal | The host's `err:` answer to a request |
//! | host | The state machine that answers requests. On screen, also whoever runs it |
//! | referee | One game's side of the host, which applies its rules: `Lobby`, `Arena` or `Studio` |
//! | room | The host's seats, through which a referee speaks |
//! | mode | What scores and who wins, apart from the rules of moving |
//! | terms | Which game is played, and with which options |
//! | plan | What to start: a set-up to host, a visit to another host, a replay and so on |
//! | evening | A host with its save, its links, and its residents: the bots and the recorder |
//! | bill, tally | What the evening is playing at present, and its table of points |
//! | ledger | The files of a tournament: its roster, its results and its trace |
//! | client | One seat's end of the protocol. It joins, and builds a model |
//! | model | All that one seat has been told |
//! | joiner | The clients of one terminal, with their links to one host, near or far |
//! | front | One terminal: its size, settings, stack of screens and session |
//! | session | Where a front's models come from: a joiner, or a replay |
//! | venue | What screens know of the occasion, such as whether this terminal hosts |
//! | owner | The program that holds a front, carries its bytes and does its errands |
//! | gesture, input | What the terminal reports, and what that means on the last frame |
//! | command, errand | What a screen asks of its front, and what the front passes to its owner |
//! | capability | A trait of `system/mod.rs`, such as `Files`. Code that lacks it cannot use it |
//! | notice | What the loop tells a program |

mod base;
mod cli;
mod client;
mod drawing;
mod games;
mod host;
#[cfg(any(test, feature = "lab"))]
mod lab;
mod os;
mod pictures;
mod programs;
mod sense;
mod server;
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
