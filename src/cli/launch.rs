//! From flags that agree with each other to what is to be played, with its pictures loaded.

use std::io::{IsTerminal, Write};
use std::ops::ControlFlow;

use super::flags::Flags;
use super::warnings;
use crate::base::choices::Skill;
use crate::base::name::{Name, cut};
use crate::games::address::Address;
use crate::games::launch::{
    Hosting, JoinConfig, Launch, Setup, TournamentFiles, parse_people, parse_person,
};
use crate::host::check_password;
use crate::host::options::Options;
use crate::os;
use crate::pictures::import::{Import, Imported};
use crate::wire::protocol::DEFAULT_PORT;

/// What the flags ask to be played, or `None` if they leave that to the menu.
pub fn of(flags: &Flags, options: Options, usual_name: Name) -> Result<Option<Launch>, String> {
    let only_ascii = Flags { ascii: flags.ascii, ..Flags::default() };
    if *flags == only_ascii && options == Options::default() {
        return Ok(None);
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
    let record = flags.record.clone();
    if let Some(typed) = &flags.join {
        let mut address: Address =
            typed.parse().map_err(|why| format!("cannot join {typed}: {why}"))?;
        address.port = address.port.or(flags.port);
        return Ok(Some(Launch::Join(JoinConfig {
            address: address.to_string(),
            people,
            watch: flags.watch,
            password,
            record,
        })));
    }
    let hosting = Hosting {
        bind: flags.bind,
        port: flags.port.unwrap_or(DEFAULT_PORT),
        password,
        name: people[0].clone(),
        accepts_ssh: !flags.no_ssh,
    };
    let imported = pictures(flags)?;
    let mut setup = Setup {
        kind: flags.game,
        people: if flags.headless { Vec::new() } else { people },
        bots: flags.bots,
        skill: flags.skill.unwrap_or(Skill::Normal),
        options,
        seed: flags.seed,
        pictures_origin: imported.as_ref().and_then(|set| set.origin.clone()),
        picture_notes: imported.iter().flat_map(|set| set.notes.clone()).collect(),
        pictures: imported.map(|set| set.pictures),
        hosting: (flags.host || flags.headless).then_some(hosting),
        save: flags.save.clone(),
        record,
        draws_first: false,
        guests: 0,
        files: TournamentFiles {
            roster: flags.roster.clone(),
            results: flags.results.clone(),
            trace: flags.trace.clone(),
        },
        flag_notes: Vec::new(),
    };
    setup.check()?;
    // A save decides the game, and tells of the flags that it overrules.
    if !flags.save.as_ref().is_some_and(|path| path.metadata().is_ok_and(|it| it.len() > 0)) {
        setup.flag_notes = warnings::notes(&setup, flags.skill.is_some());
    }
    Ok(Some(Launch::Play(setup)))
}

fn password(flags: &Flags) -> Result<Option<String>, String> {
    let password = flags.password.clone().or_else(|| std::env::var("PARLOR_PASSWORD").ok());
    match password.as_deref().map(str::trim) {
        None | Some("") => Ok(None),
        Some(word) => check_password(word).map(|()| Some(word.into())),
    }
}

/// `None` if no set is named.
pub fn pictures(flags: &Flags) -> Result<Option<Imported>, String> {
    if flags.images.is_empty() {
        return Ok(None);
    }
    let sources = flags.images.clone();
    let import =
        Import { sources, fit: flags.fit, tile: flags.tile, one_is_enough: flags.draw.is_some() };
    load_pictures(&import).map(Some)
}

/// Loads pictures, with the progress and then the notes on standard error.
fn load_pictures(import: &Import) -> Result<Imported, String> {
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
