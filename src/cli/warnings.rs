//! Flags that have no effect in the game that the others ask for, or an effect that may surprise.
//!
//! They get a note and no refusal, since one command line often serves several games.

use crate::base::choices::{GameKind, Mode, Pace};
use crate::games;
use crate::games::launch::Setup;
use crate::host::options::{CLOCK, PACE, ROUNDS};
use crate::wars::options::{COUNTDOWN, GOAL, SIDES, TEAMS, TIME, WAIT};

pub fn notes(setup: &Setup, has_skill: bool) -> Vec<String> {
    let mut notes = Vec::new();
    for (key, _) in setup.options.chosen() {
        notes.extend(why_idle(key, setup).map(|why| format!("--{key} has no effect {why}")));
    }
    if setup.pictures.is_some() && setup.kind() == GameKind::Wars && setup.people.is_empty() {
        notes.push("--images has no effect in StahrWars".into());
    }
    if has_skill && setup.bots() == 0 {
        notes.push("--skill has no effect without --bots".into());
    }
    if setup.kind() == GameKind::Wars {
        notes.extend(surprises(setup).into_iter().map(String::from));
    }
    notes
}

/// Completes "--KEY has no effect …".
fn why_idle(key: &str, setup: &Setup) -> Option<String> {
    let config = setup.config();
    let (kind, mode, pace) = (config.kind, config.mode(), config.options.get(&PACE));
    let is_of = |&kind: &GameKind| games::options_of(kind).iter().any(|it| it.key() == key);
    if !is_of(&kind) {
        let own = GameKind::ALL.iter().copied().find(is_of)?;
        return Some(format!("in {}; it is for parlor {own}", kind.title()));
    }
    Some(match kind {
        GameKind::Sense if key == ROUNDS.key && mode != Mode::Chase => {
            format!("in mode {mode}; it is for --mode chase")
        }
        GameKind::Sense if key == PACE.key && pace == Pace::Turns => {
            "in Shoddy Sense, unless it is free, at which bots do not pause".into()
        }
        GameKind::Wars if [TEAMS.key, SIDES.key].contains(&key) && mode != Mode::Conquest => {
            format!("in mode {mode}; it is for --mode conquest")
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

/// What would spoil a tournament of StahrWars only once it is under way.
fn surprises(setup: &Setup) -> Vec<&'static str> {
    let options = setup.config().options;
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

#[cfg(test)]
mod tests {
    use crate::base::name::Name;
    use crate::cli::{Flags, separate};
    use crate::games::launch::Launch;
    use argh::FromArgs;

    fn notes(command: &str) -> Vec<String> {
        let arguments: Vec<_> = command.split(' ').map(String::from).collect();
        let (fixed, options) = separate(&arguments).unwrap();
        let flags = Flags::from_args(&["parlor"], &fixed).unwrap();
        match flags.launch(options, Name::lenient("Ann")) {
            Ok(Some(Launch::Play(setup))) => setup.flag_notes,
            other => panic!("{command}: {other:?}"),
        }
    }

    #[test]
    fn a_flag_with_no_effect_is_named() {
        for (command, note) in [
            ("wars --clock 5", "--clock has no effect at pace live"),
            ("wars --pace free --clock 5", "--clock has no effect at pace free"),
            ("wars --players A,B --countdown 5", "--countdown has no effect at pace turns"),
            ("wars --teams 3", "--teams has no effect in mode race"),
            ("wars --by-eye", "--by-eye has no effect in StahrWars; it is for parlor sense"),
            ("wars --headless --images easy", "--images has no effect"),
            ("wars --headless --skill hard", "--skill has no effect"),
            ("wars --rounds 2 --goal 0", "--rounds has no effect"),
            ("wars --headless --pace turns --wait 4", "add --clock"),
            ("--headless --wait 8", "--wait has no effect in Shoddy Sense; it is for parlor wars"),
            ("sense --rounds 3", "--rounds has no effect in mode classic"),
            ("sense --pace turns", "--pace has no effect"),
        ] {
            let notes = notes(command);
            assert!(notes.len() == 1 && notes[0].contains(note), "{command}: {notes:?}");
        }
    }

    #[test]
    fn flags_that_all_have_an_effect_get_no_note() {
        for command in [
            "wars --headless --wait 8 --rounds 3 --time 60 --goal 0",
            "wars --players A,B --clock 5",
            "--mode conquest --teams 3 --sides chosen --countdown 5 --skill hard",
            "--mode chase --rounds 3 --clock 9 --pace free --coach",
        ] {
            assert_eq!(notes(command), [""; 0], "{command}");
        }
    }
}
