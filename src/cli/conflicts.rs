//! Flags that contradict each other, or that belong to another way of running.

use std::collections::HashMap;

use super::flags::Flags;
use crate::base::Fallible;
use crate::host::Options;

pub fn check(flags: &Flags, options: &Options) -> Fallible {
    check_way_of_running(flags, options)?;
    check_files(flags)?;
    let is_run = flags.run_flag().is_some();
    let conflict = if flags.watch && is_run && flags.only.is_none() {
        "--watch shows one game of a run; add --only K"
    } else if flags.watch && !is_run && flags.join.is_none() {
        "--watch needs a game to watch; add --join ADDR"
    } else if flags.players.is_some() && flags.name.is_some() {
        "--players and --name do not go together; choose one"
    } else if flags.headless && flags.players.is_some() {
        "nobody plays at a --headless host; leave --players out"
    } else if !is_run && (flags.seats.is_some() || flags.jobs.is_some() || flags.think.is_some()) {
        "--seats, --jobs and --think are for a run of programs; add --enter NAME=COMMAND"
    } else if !flags.serve && (flags.data.is_some() || flags.admin.is_some()) {
        "--data and --admin are for a server; add --serve"
    } else if flags.fit && flags.images.is_empty() {
        "--fit needs images to fit; add --images SOURCE"
    } else if flags.tile.is_some() && flags.images.is_empty() {
        "--tile needs images to cut; add --images SOURCE"
    } else {
        return Ok(());
    };
    Err(conflict.into())
}

fn check_files(flags: &Flags) -> Fallible {
    let files = [
        ("--save", &flags.save),
        ("--record", &flags.record),
        ("--roster", &flags.roster),
        ("--results", &flags.results),
        ("--standings", &flags.standings),
        ("--trace", &flags.trace),
    ];
    let mut seen = HashMap::new();
    for (flag, path) in files {
        if let Some(path) = path.as_ref().and_then(|path| std::path::absolute(path).ok())
            && let Some(other) = seen.insert(path, flag)
        {
            return Err(format!("{other} and {flag} need a file each"));
        }
    }
    Ok(())
}

/// There is at most one way of running, and every other flag has a use in it.
fn check_way_of_running(flags: &Flags, options: &Options) -> Fallible {
    let ways = given(&[
        ("--party", flags.party),
        ("--host", flags.host && !flags.party),
        ("--headless", flags.headless && (flags.party || !flags.host)),
        ("--join", flags.join.is_some()),
        ("--serve", flags.serve),
        ("--find", flags.find),
        ("--daily", flags.daily),
        ("--replay", flags.replay.is_some()),
        ("--draw", flags.draw.is_some()),
        ("--print-images", flags.print_images),
        ("--starter", flags.starter.is_some()),
        (flags.run_flag().unwrap_or_default(), flags.run_flag().is_some()),
    ]);
    let host_flag = first_host_flag(flags, options);
    let network_flags = given(&[
        ("--port", flags.port.is_some()),
        ("--bind", flags.bind.is_some()),
        ("--no-ssh", flags.no_ssh),
        ("--password", flags.password.is_some()),
    ]);
    let network_flag = network_flags.first().map(|flag| flag.to_string());
    let conflict = match ways[..] {
        [one, other, ..] => Some(format!("{one} and {other} do not go together; choose one")),
        [way @ ("--find" | "--daily" | "--replay" | "--draw")] => host_flag
            .or(network_flag)
            .map(|flag| format!("{flag} has no effect with {way}; leave it out")),
        ["--serve"] => {
            let players = given(&[
                ("a game", flags.game.is_some()),
                ("--players", flags.players.is_some()),
                ("--seed", flags.seed.is_some()),
                ("--record", flags.record.is_some()),
            ]);
            host_flag.or(players.first().map(|flag| flag.to_string())).map(|flag| format!("{flag} has no effect with --serve, where guests choose their games; leave it out"))
        }
        [way] if Some(way) == flags.run_flag() => {
            let others = given(&[
                ("--players", flags.players.is_some()),
                ("--save", flags.save.is_some()),
                ("--wait", flags.wait.is_some()),
                ("--sides", flags.sides.is_some()),
                ("--countdown", flags.countdown.is_some()),
            ]);
            let other = others.first().map(|flag| flag.to_string());
            network_flag
                .or(other)
                .map(|flag| format!("{flag} has no effect with {way}; leave it out"))
        }
        ["--party"] => {
            let fixed = given(&[
                ("a game", flags.game.is_some()),
                ("--images", !flags.images.is_empty()),
                ("--bots", flags.bots.is_some()),
                ("--skill", flags.skill.is_some()),
            ]);
            let game_options = options.chosen().map(|(key, _)| format!("--{key}"));
            let flag = fixed.into_iter().map(String::from).chain(game_options).next();
            flag.map(|flag| format!("{flag} has no effect with --party, which chooses its games"))
        }
        ["--join"] => host_flag
            .map(|flag| format!("{flag} is for the host to choose; leave it out with --join")),
        [] => network_flag.map(|flag| format!("{flag} needs a network game; add --host or --join")),
        [_] => None,
    };
    conflict.map_or(Ok(()), Err)
}

/// The first flag given that only the host of a game can act on.
fn first_host_flag(flags: &Flags, options: &Options) -> Option<String> {
    let fixed = given(&[
        ("--bind", flags.bind.is_some() && !flags.serve),
        ("--no-ssh", flags.no_ssh && !flags.serve),
        ("--images", !flags.images.is_empty() && flags.draw.is_none() && !flags.serve),
        ("--bots", flags.bots.is_some()),
        ("--skill", flags.skill.is_some()),
        ("--save", flags.save.is_some()),
        ("--roster", flags.roster.is_some()),
        ("--results", flags.results.is_some()),
        ("--standings", flags.standings.is_some()),
        ("--trace", flags.trace.is_some()),
    ]);
    let game_options = options.chosen().map(|(key, _)| format!("--{key}"));
    fixed.into_iter().map(String::from).chain(game_options).next()
}

/// The names of those flags that were given.
fn given(flags: &[(&'static str, bool)]) -> Vec<&'static str> {
    flags.iter().filter(|(_, is_given)| *is_given).map(|(name, _)| *name).collect()
}
