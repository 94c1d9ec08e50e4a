//! What whoever hosts is told at the start, so that the flags and the save hold no surprise.

use std::path::Path;

use super::save::Heading;
use super::table::Table;
use crate::base::{counted, sentence};
use crate::games;
use crate::games::Setup;
use crate::host::options::ROUNDS;
use crate::wars::options::WAIT;

pub fn of_beginning(table: &mut Table, setup: &Setup) {
    // With no screen they have gone to standard error, which a screen would cover.
    if !setup.people.is_empty() {
        table.storage.warnings.extend(setup.flag_notes.iter().map(|note| sentence(note)));
        table.storage.show_roster(&table.host);
    }
    if !games::runs_rounds(table.config.kind) {
        return;
    }
    if setup.save.is_none() && table.config.options.get(&ROUNDS) > 1 {
        let warning = "without --save FILE, a host that is killed starts again at round 1";
        table.storage.note(warning.into());
    }
    let wanted = table.config.options.get(&WAIT) as usize;
    if wanted == 0 {
        return;
    }
    let own = setup.bots() + setup.people.len();
    let most = table.host.access.roster().map(|roster| roster.entries().len() + own);
    let sooner = match most.filter(|&most| most < wanted) {
        Some(most) => format!("only {most} can join, so it needs /start"),
        None => "/start begins it sooner".into(),
    };
    let bots = if setup.bots() > 0 { ", bots included" } else { "" };
    table.storage.note(format!("round 1 waits for {}{bots}; {sooner}", counted(wanted, "captain")));
}

pub fn of_continuing(table: &mut Table, setup: &Setup, saved: &Heading, path: &Path) {
    let path = path.display();
    table.storage.note(match table.host.standings().and_then(|standings| standings.round) {
        _ if table.host.is_finished() => format!(
            "the last round in {path} has been played; for a new tournament, name another save"
        ),
        Some(round) if round <= table.host.games_played() && saved.changes == 0 => {
            format!("continuing from {path}, after round {round}")
        }
        Some(round) => {
            format!("continuing from {path}, in round {round} as it stood")
        }
        None => format!("continuing from {path}"),
    });
    for (key, value) in setup.options.chosen().filter(|_| saved.changes == 0) {
        if !saved.config.options.chosen().any(|kept| kept == (key, value)) {
            let why = format!("--{key} has no effect: the game in {path} keeps its own options");
            table.storage.note(why);
        }
    }
}
