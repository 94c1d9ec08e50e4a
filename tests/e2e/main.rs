//! Tests of the real executable, on pseudo-terminals, pipes and loopback sockets.
//!
//! They find things by their text and wait for conditions, so neither a new layout nor a slow
//! machine breaks them. Those that need `ssh`, Python or root are ignored unless they are asked for,
//! as `docs/development.md` shows.

#![cfg(unix)]

mod chase;
mod command_line;
mod downloads;
mod drawing;
mod encryption;
mod evening;
mod fairness;
mod headless;
mod input;
mod jobs;
mod joining;
mod keys;
mod lan;
mod looks;
mod peers;
mod pictures;
mod runner;
mod saves;
mod sense;
mod shell;
mod ssh;
mod support;
mod tournament;
mod wars;
