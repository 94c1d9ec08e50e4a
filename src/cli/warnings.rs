//! Flags that have no effect in the game that the others ask for, or an effect that may surprise.
//!
//! They get a note and no refusal, since one command line often serves several games.

use crate::games;
use crate::games::launch::Setup;
use crate::games::warnings::{surprises, why_idle};

pub fn notes(setup: &Setup, has_skill: bool) -> Vec<String> {
    let mut notes = Vec::new();
    for (key, _) in setup.options.chosen() {
        notes.extend(why_idle(key, setup).map(|why| format!("--{key} has no effect {why}")));
    }
    if setup.pictures.is_some() && !games::has_pictures(setup.kind()) && setup.people.is_empty() {
        notes.push(format!("--images has no effect in {}", setup.kind().title()));
    }
    if has_skill && setup.bots() == 0 {
        notes.push("--skill has no effect without --bots".into());
    }
    notes.extend(surprises(setup).into_iter().map(String::from));
    notes
}

#[cfg(test)]
mod tests {
    use crate::base::name::Name;
    use crate::cli::flags::Flags;
    use crate::cli::launch;
    use crate::games::launch::Launch;

    fn notes(command: &str) -> Vec<String> {
        let arguments: Vec<_> = command.split(' ').map(String::from).collect();
        let flags = Flags::parse(&arguments).unwrap();
        match launch::of(&flags, flags.options().unwrap(), Name::lenient("Ann")) {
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
