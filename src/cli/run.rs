//! The flags of the match runner.

use std::io::Write;

use super::flags::{Flags, split_values};
use super::launch;
use crate::base::{Fallible, millis};
use crate::games::Launch;
use crate::games::warnings::why_idle;
use crate::host::Options;
use crate::os;
use crate::programs::run::RunConfig;

const USUAL_GAMES: u32 = 100;
const USUAL_THINK: u32 = 1000;
/// No game depends on these, and the command that shows one leaves them out.
const FLAGS_OF_ONE_RUN: [&str; 9] = [
    "--games",
    "--jobs",
    "--only",
    "--seed",
    "--name",
    "--results",
    "--standings",
    "--record",
    "--trace",
];

fn config(flags: &Flags, options: Options, arguments: &[String]) -> Fallible<RunConfig> {
    let setup = launch::setup(flags, options)?;
    setup.check_mode(true)?;
    if flags.rounds.is_some() && !setup.config().has_own_rounds() {
        return Err("a run plays --games N, each of one round; leave --rounds out".into());
    }
    Ok(RunConfig {
        setup,
        entries: flags.enter.clone(),
        games: flags.games.unwrap_or(USUAL_GAMES),
        only: flags.only,
        seats: flags.seats,
        jobs: flags.jobs.map_or_else(os::cores, |jobs| jobs as usize),
        favourite: flags.name.clone(),
        command: command_for_same_games(arguments),
    })
}

pub fn run(flags: &Flags, options: Options, arguments: &[String]) -> Fallible {
    let mut config = config(flags, options, arguments)?;
    let mut notes = Vec::new();
    for (key, _) in config.setup.options.chosen() {
        notes
            .extend(why_idle(key, &config.setup).map(|why| format!("--{key} has no effect {why}")));
    }
    let is_watched = flags.watch && os::has_terminal();
    if flags.watch && !is_watched {
        notes.push("--watch needs a terminal; --record FILE keeps the game for later".into());
    } else if is_watched && flags.record.is_none() {
        config.setup.record = Some(os::passing_recording()?);
    }
    for note in notes {
        // Nothing can be done about a standard error that cannot be written.
        let _ = writeln!(std::io::stderr(), "parlor: {note}");
    }
    let replay = config.setup.record.clone().filter(|_| is_watched).map(Launch::Replay);
    let think = Some(flags.think.unwrap_or(USUAL_THINK)).filter(|&think| think > 0);
    os::run_programs(config, think.map(|think| millis(think.into())))?;
    replay.map_or(Ok(()), |replay| os::play(Some(replay), os::settings(), flags.ascii))
}

fn command_for_same_games(arguments: &[String]) -> String {
    let program = std::env::args_os().next().unwrap_or("parlor".into());
    let program = program.to_string_lossy();
    let (mut words, mut given) = (vec![&*program], split_values(arguments).into_iter());
    while let Some(word) = given.next() {
        if FLAGS_OF_ONE_RUN.contains(&word) {
            given.next();
        } else {
            words.push(word);
        }
    }
    // Only a NUL cannot be quoted, and no argument can hold one.
    shlex::try_join(words).unwrap_or_default()
}
