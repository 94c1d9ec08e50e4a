//! The command line: from flags to what is to be run.

mod conflicts;
mod flags;
mod help;
mod launch;
mod run;

use std::io::Write;

use self::flags::Flags;
use crate::base::{Fallible, Name};
use crate::games::{Launch, runs};
use crate::os;
use crate::pictures::{Builtin, sheet};

pub fn run(arguments: &[String]) -> Fallible {
    let usage_error = |why: &str| format!("{}\nRun parlor --help for the flags.", why.trim_end());
    let flags = match Flags::parse(arguments) {
        Ok(flags) => flags,
        Err(exit) if exit.status.is_ok() => return print(&help::text()),
        Err(exit) => {
            let is_unquoted = |it: &[String]| it[0] == "--enter" && !it[2].starts_with('-');
            let hint = match arguments.windows(3).any(is_unquoted) {
                true => "Put an entry in quotes, as in --enter \"me=python3 ship.py\".",
                false => "",
            };
            return Err(usage_error(&(exit.output + hint)));
        }
    };
    if flags.version {
        return print(concat!("parlor ", env!("CARGO_PKG_VERSION"), "\n"));
    }
    let options = flags.options().map_err(|why| usage_error(&why))?;
    conflicts::check(&flags, &options)?;
    if flags.print_images {
        let pictures = launch::pictures(&flags)?
            .map_or_else(|| Builtin::Classic.pictures(), |set| set.pictures);
        return print(&sheet::print(&pictures));
    }
    if let Some(language) = &flags.starter {
        let kind =
            flags.game.ok_or("--starter needs a game, as in: parlor wars --starter python")?;
        return print(runs::starter(kind, language)?);
    }
    if flags.run_flag().is_some() {
        return run::run(&flags, options, arguments);
    }
    if flags.find {
        return os::find();
    }
    let settings = os::settings();
    let usual_name = match &settings.name {
        Some(name) => name.clone(),
        None if flags.watch => Name::of_spectator(1),
        None => os::login(),
    };
    if flags.serve {
        return os::serve(launch::service(&flags, usual_name)?);
    }
    let launch = launch::of(&flags, options, usual_name)?;
    if let Some(Launch::Play(setup)) = &launch {
        for note in &setup.flag_notes {
            // Nothing can be done about a standard error that cannot be written.
            let _ = writeln!(std::io::stderr(), "parlor: {note}");
        }
    }
    match launch {
        Some(Launch::Play(setup)) if flags.headless => os::host_headless(setup),
        launch => os::play(launch, settings, flags.ascii),
    }
}

/// A closed pipe is not a failure: it means that the reader, such as `head`, has seen enough.
fn print(text: &str) -> Fallible {
    match os::StandardOutput::lock().print(text) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(format!("cannot print: {error}"))
        }
        _ => Ok(()),
    }
}
