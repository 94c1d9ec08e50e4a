//! What whoever hosts is told at the start, so that the flags and the save hold no surprise.

use std::path::Path;

use super::Table;
use crate::base::text::{counted, sentence};
use crate::games;
use crate::games::launch::Setup;
use crate::host::options::ROUNDS;
use crate::server::save::Saved;
use crate::wars::options::WAIT;

impl Table {
    pub(super) fn explain_beginning(&mut self, setup: &Setup) {
        // With no screen they have gone to standard error, which a screen would cover.
        if !setup.people.is_empty() {
            self.warnings.extend(setup.flag_notes.iter().map(|note| sentence(note)));
            self.show_roster();
        }
        if !games::runs_rounds(self.config.kind) {
            return;
        }
        if setup.save.is_none() && self.config.options.get(&ROUNDS) > 1 {
            self.note("without --save FILE, a host that is killed starts again at round 1".into());
        }
        let wanted = self.config.options.get(&WAIT) as usize;
        if wanted == 0 {
            return;
        }
        let own = setup.bots() + setup.people.len();
        let most = self.host.roster().map(|roster| roster.entries().len() + own);
        let sooner = match most.filter(|&most| most < wanted) {
            Some(most) => format!("only {most} can join, so it needs /start"),
            None => "/start begins it sooner".into(),
        };
        let bots = if setup.bots() > 0 { ", bots included" } else { "" };
        self.note(format!("round 1 waits for {}{bots}; {sooner}", counted(wanted, "captain")));
    }

    pub(super) fn explain_continuing(&mut self, setup: &Setup, saved: &Saved, path: &Path) {
        let path = path.display();
        match self.host.standings().and_then(|standings| standings.round) {
            _ if self.host.is_finished() => self.note(format!(
                "the last round in {path} has been played; for a new tournament, name another save"
            )),
            Some(round) if round <= self.host.games_played() && saved.changes == 0 => {
                self.note(format!("continuing from {path}, after round {round}"));
            }
            Some(round) => self.note(format!(
                "continuing from {path}, in round {round} as it stood; /pause can hold it"
            )),
            None => self.note(format!("continuing from {path}")),
        }
        for (key, value) in setup.options.chosen().filter(|_| saved.changes == 0) {
            if !saved.config.options.chosen().any(|kept| kept == (key, value)) {
                self.note(format!(
                    "--{key} has no effect: the game in {path} keeps its own options"
                ));
            }
        }
    }
}
