//! Options that have no effect in the game that is set up, or an effect that may surprise.

use super::launch::Setup;
use super::modes;
use crate::base::{GameKind, Pace};
use crate::host::ModeInfo;
use crate::host::options::{CLOCK, PACE, ROUNDS};
use crate::sense;
use crate::wars::options::{COUNTDOWN, GOAL, TIME, WAIT};

/// Completes "--KEY has no effect …".
pub fn why_idle(key: &str, setup: &Setup) -> Option<String> {
    let config = setup.config();
    let (kind, mode, pace) = (config.kind, config.mode(), config.options.get(&PACE));
    let takes_it = |info: &&ModeInfo| modes::options(info).iter().any(|it| it.key() == key);
    if !takes_it(&config.info()) {
        return Some(match modes::of(kind).into_iter().find(takes_it) {
            Some(own) => format!("in mode {mode}; it is for --mode {}", own.mode),
            None => format!(
                "in {}; it is for parlor {}",
                kind.title(),
                modes::all().find(takes_it)?.kind
            ),
        });
    }
    Some(match kind {
        GameKind::Sense if key == PACE.key && pace == Pace::Turns => {
            "in Shoddy Sense, unless it is free, at which bots do not pause".into()
        }
        GameKind::Sense
            if setup.hosting.is_none()
                && (key == WAIT.key || (key == ROUNDS.key && !config.has_own_rounds())) =>
        {
            "without --host".into()
        }
        GameKind::Wars if key == CLOCK.key && pace != Pace::Turns => {
            format!("at pace {pace}; it limits a turn at --pace turns, and --time limits a round")
        }
        GameKind::Wars if key == COUNTDOWN.key && pace != Pace::Live => {
            format!("at pace {pace}; it is for --pace live")
        }
        _ => return None,
    })
}

/// What would spoil a tournament only once it is under way.
pub fn surprises(setup: &Setup) -> Vec<&'static str> {
    let config = setup.config();
    if config.kind == GameKind::Sense {
        let has_clock =
            sense::modes::of(config.mode()).options(&config.options, true).clock.is_some();
        let is_tournament = setup.hosting.is_some() && config.is_tournament();
        let note = "one silent player holds up all the others; add --clock SECONDS";
        return Vec::from_iter((is_tournament && !has_clock).then_some(note));
    }
    let options = config.options;
    let has_rounds = options.get(&ROUNDS) > 0;
    let is_tournament = setup.hosting.is_some() && (has_rounds || options.get(&WAIT) > 0);
    let mut notes = Vec::new();
    if has_rounds && options.get(&GOAL) == 0 && options.get(&TIME) == 0 {
        notes.push("--rounds has no effect with --goal 0, since no round ends; add --time SECONDS");
    }
    if is_tournament && options.get(&PACE) == Pace::Turns && options.get(&CLOCK).limit().is_none() {
        notes
            .push("at pace turns, one silent captain holds up all the others; add --clock SECONDS");
    }
    notes
}
