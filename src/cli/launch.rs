//! From flags that agree with each other to what is to be played, with its pictures loaded.

use std::io::{IsTerminal, Write};
use std::ops::ControlFlow;

use super::flags::Flags;
use crate::base::name::cut;
use crate::base::{Fallible, Name};
use crate::games::launch::{parse_people, parse_person};
use crate::games::warnings::{surprises, why_idle};
use crate::games::{Address, Hosting, JoinConfig, Launch, Setup, TournamentFiles};
use crate::host::{Options, check_password};
use crate::pictures::{Import, Imported};
use crate::service::ServiceConfig;
use crate::wire::protocol::DEFAULT_PORT;
use crate::{games, os};

/// What the flags ask to be played, or `None` if they leave that to the menu.
pub fn of(flags: &Flags, options: Options, usual_name: Name) -> Fallible<Option<Launch>> {
    let only_ascii = Flags { ascii: flags.ascii, ..Flags::default() };
    if *flags == only_ascii && options == Options::default() {
        return Ok(None);
    }
    if flags.daily {
        return Ok(Some(Launch::Puzzle));
    }
    if let Some(path) = &flags.replay {
        return Ok(Some(Launch::Replay(path.clone())));
    }
    if let Some(path) = &flags.draw {
        let more = pictures(flags)?.unwrap_or_default().pictures;
        return Ok(Some(Launch::Draw(path.clone(), more)));
    }
    let people = match (&flags.players, &flags.name) {
        (Some(names), _) => parse_people(names).map_err(|why| format!("--players: {why}"))?,
        // A roster knows a long name by its beginning.
        (_, Some(name)) if flags.join.is_some() => {
            vec![parse_person(&cut(name)).map_err(|why| format!("--name: {why}"))?]
        }
        (_, Some(name)) => vec![parse_person(name).map_err(|why| format!("--name: {why}"))?],
        (None, None) => vec![usual_name],
    };
    let password = password(flags)?;

    if let Some(typed) = &flags.join {
        let mut address: Address =
            typed.parse().map_err(|why| format!("cannot join {typed}: {why}"))?;
        address.port = address.port.or(flags.port);
        let (address, watch, record) = (address.to_string(), flags.watch, flags.record.clone());
        return Ok(Some(Launch::Join(JoinConfig { address, people, watch, password, record })));
    }
    let hosting = hosting(flags, people[0].clone())?;
    let mut setup = Setup {
        people: if flags.headless { Vec::new() } else { people },
        hosting: flags.is_hosting().then_some(hosting),
        ..setup(flags, options)?
    };
    setup.check()?;
    // A save decides the game, and tells of the flags that it overrules.
    if !flags.save.as_ref().is_some_and(|path| path.metadata().is_ok_and(|it| it.len() > 0)) {
        setup.flag_notes = flag_notes(&setup, flags.skill.is_some());
    }
    Ok(Some(Launch::Play(setup)))
}

/// With no people, and no network.
pub fn setup(flags: &Flags, options: Options) -> Fallible<Setup> {
    let imported = pictures(flags)?;
    let usual = if flags.party { Setup::party(Vec::new()) } else { Setup::default() };
    Ok(Setup {
        kind: flags.game.or(usual.kind),
        bots: flags.bots.or(usual.bots),
        skill: flags.skill.unwrap_or_default(),
        options,
        seed: flags.seed,
        pictures_origin: imported.as_ref().and_then(|set| set.origin.clone()),
        picture_notes: imported.iter().flat_map(|set| set.notes.clone()).collect(),
        pictures: imported.map(|set| set.pictures),
        save: flags.save.clone(),
        record: flags.record.clone(),
        files: TournamentFiles {
            roster: flags.roster.clone(),
            results: flags.results.clone(),
            standings: flags.standings.clone(),
            trace: flags.trace.clone(),
        },
        is_from_flags: true,
        ..usual
    })
}

fn hosting(flags: &Flags, name: Name) -> Fallible<Hosting> {
    let port = flags.port.unwrap_or(DEFAULT_PORT);
    Ok(Hosting {
        bind: flags.bind,
        port,
        password: password(flags)?,
        name,
        accepts_ssh: !flags.no_ssh,
    })
}

pub fn service(flags: &Flags, usual_name: Name) -> Fallible<ServiceConfig> {
    let name = flags
        .name
        .as_deref()
        .map_or(Ok(usual_name), parse_person)
        .map_err(|why| format!("--name: {why}"))?;
    let set_name = Import { sources: flags.images.clone(), ..Import::default() }.name();
    Ok(ServiceConfig {
        hosting: hosting(flags, name)?,
        admins: flags.admin.as_deref().map(os::admins::read).transpose()?.unwrap_or_default(),
        pictures: pictures(flags)?.map(|set| (set_name, set.pictures)),
        folder: os::data_folder(flags.data.clone())?,
    })
}

fn password(flags: &Flags) -> Fallible<Option<String>> {
    let password = flags.password.clone().or_else(|| std::env::var("PARLOR_PASSWORD").ok());
    match password.as_deref().map(str::trim) {
        None | Some("") => Ok(None),
        Some(word) => check_password(word).map(|()| Some(word.into())),
    }
}

/// `None` if no set is named.
pub fn pictures(flags: &Flags) -> Fallible<Option<Imported>> {
    if flags.images.is_empty() {
        return Ok(None);
    }
    let sources = flags.images.clone();
    let import =
        Import { sources, fit: flags.fit, tile: flags.tile, one_is_enough: flags.draw.is_some() };
    load_pictures(&import).map(Some)
}

/// Loads pictures, with the progress and then the notes on standard error.
fn load_pictures(import: &Import) -> Fallible<Imported> {
    let mut stderr = std::io::stderr();
    // Nothing can be done about a standard error that cannot be written.
    let mut show_progress = |progress: &str| {
        if stderr.is_terminal() {
            let _ = write!(stderr, "\r{progress}\x1b[K");
        }
        ControlFlow::Continue(())
    };
    let loaded = os::pictures::load(import, &mut show_progress);
    let _ = show_progress("");
    let imported = loaded.map_err(|error| error.to_string())?;
    for note in &imported.notes {
        let _ = writeln!(stderr, "parlor: {note}");
    }
    Ok(imported)
}

/// Flags that have no effect, or one that may surprise. They get a note and no refusal, since one
/// command line often serves several games.
fn flag_notes(setup: &Setup, has_skill: bool) -> Vec<String> {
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
    use crate::base::Name;
    use crate::cli::flags::Flags;
    use crate::cli::launch;
    use crate::games::Launch;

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
            ("sense --wait 8", "--wait has no effect without --host"),
            ("sense --rounds 3", "--rounds has no effect without --host"),
            ("--headless --wait 8", "add --clock"),
            ("--headless --goal 8", "--goal has no effect in Shoddy Sense; it is for parlor wars"),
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
