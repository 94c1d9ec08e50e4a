//! The command line: from flags to what is to be run.

mod conflicts;
mod options;
mod plan;
mod warnings;

use std::io::Write;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;

use argh::FromArgs;

use crate::base::choices::{GameKind, Skill};
use crate::base::name::Name;
use crate::base::text;
use crate::games::address::Address;
use crate::games::launch::Launch;
use crate::host::options::Options;
use crate::os;
use crate::pictures::builtin::Builtin;
use crate::pictures::sheet;

/// Two terminal games for one keyboard or a LAN. With no arguments, a menu reaches everything.
#[derive(FromArgs, Clone, Debug, Default, PartialEq)]
#[argh(
    help_triggers("-h", "--help"),
    example = "{command_name} sense --players Ann,Bob    two at one keyboard\n\
               {command_name} wars --bots 5              alone against bots\n\
               {command_name} sense --host               host a game, and play in it\n\
               {command_name} --join 192.168.1.20        join one"
)]
struct Flags {
    /// sense (Shoddy Sense) or wars (StahrWars)
    #[argh(positional)]
    game: Option<GameKind>,
    /// the people at this terminal, with commas between
    #[argh(option, arg_name = "A,B")]
    players: Option<String>,
    /// the one person at this terminal (default: your login, or Spectator 1)
    #[argh(option)]
    name: Option<String>,
    /// accept joiners
    #[argh(switch)]
    host: bool,
    /// the TCP port (default: 9944; 0 takes a free one)
    #[argh(option, arg_name = "N")]
    port: Option<u16>,
    /// host on this address only
    #[argh(option, arg_name = "addr", from_str_fn(parse_bind))]
    bind: Option<IpAddr>,
    /// host with no screen: a log, and commands such as /who, /scores and /quit
    #[argh(switch)]
    headless: bool,
    /// host without accepting SSH
    #[argh(switch)]
    no_ssh: bool,
    /// join the host at this name or address
    #[argh(option, arg_name = "addr")]
    join: Option<String>,
    /// with --join: spectate
    #[argh(switch)]
    watch: bool,
    /// list the games on this LAN
    #[argh(switch)]
    find: bool,
    /// require it, or give it (also from PARLOR_PASSWORD)
    #[argh(option, arg_name = "word")]
    password: Option<String>,
    /// classic, easy, faces, or a folder, sheet, image, zip, jar or URI; repeat it to join sets
    #[argh(option, arg_name = "source")]
    images: Vec<String>,
    /// fit every image by its looks, also one that could be read exactly
    #[argh(switch)]
    fit: bool,
    /// cut each image into squares of N pixels
    #[argh(option, arg_name = "N", from_str_fn(parse_tile))]
    tile: Option<NonZeroU32>,
    /// print that set as a sheet, and exit
    #[argh(switch)]
    print_images: bool,
    /// open this sheet in the picture editor, or begin it; --images adds to it
    #[argh(option, arg_name = "file")]
    draw: Option<String>,
    /// computer players
    #[argh(option, arg_name = "N")]
    bots: Option<usize>,
    /// easy, normal (the default) or hard
    #[argh(option)]
    skill: Option<Skill>,
    /// the same seed and requests give the same game
    #[argh(option, arg_name = "N")]
    seed: Option<u64>,
    /// keep the game in this file, and continue from it
    #[argh(option, arg_name = "file")]
    save: Option<PathBuf>,
    /// record what a spectator sees
    #[argh(option, arg_name = "file")]
    record: Option<PathBuf>,
    /// only the names in this file may play, each with any password after it
    #[argh(option, arg_name = "file")]
    roster: Option<PathBuf>,
    /// add each finished round's standings to this CSV file
    #[argh(option, arg_name = "file")]
    results: Option<PathBuf>,
    /// write every request and reply to this file
    #[argh(option, arg_name = "file")]
    trace: Option<PathBuf>,
    /// play a recording back
    #[argh(option, arg_name = "file")]
    replay: Option<PathBuf>,
    /// draw with ASCII only
    #[argh(switch)]
    ascii: bool,
    /// print the version
    #[argh(switch)]
    version: bool,
}

fn parse_bind(typed: &str) -> Result<IpAddr, String> {
    let Address { host, port } = typed.parse()?;
    let address = if host == "localhost" { "127.0.0.1" } else { &host }.parse();
    match (address, port) {
        (Ok(address), None) => Ok(address),
        _ => Err("give an IP address of this machine, with no port".into()),
    }
}

fn parse_tile(pixels: &str) -> Result<NonZeroU32, String> {
    pixels.parse().map_err(|_| "give the side of a tile in pixels, such as 16".into())
}

pub fn run(arguments: &[String]) -> Result<(), String> {
    let usage_error = |why: &str| format!("{}\nRun parlor --help for the flags.", why.trim_end());
    let (fixed, options) = separate(arguments).map_err(|why| usage_error(&why))?;
    let flags = match Flags::from_args(&["parlor"], &fixed) {
        Ok(flags) => flags,
        Err(exit) if exit.status.is_ok() => return print(&options::add_to_help(&exit.output)),
        Err(exit) => return Err(usage_error(&exit.output)),
    };
    if flags.version {
        return print(concat!("parlor ", env!("CARGO_PKG_VERSION"), "\n"));
    }
    conflicts::check(&flags, &options)?;
    if flags.print_images {
        let pictures =
            flags.pictures()?.map_or_else(|| Builtin::Classic.pictures(), |set| set.pictures);
        return print(&sheet::print(&pictures));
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
    let launch = flags.launch(options, usual_name)?;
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

/// Separates the arguments that argh reads from the games' options.
///
/// It also splits `--port=9944`, which people type and argh does not take. A flag's value is never
/// split, nor taken for a flag.
fn separate(arguments: &[String]) -> Result<(Vec<&str>, Options), String> {
    let mut fixed = Vec::new();
    let mut options = Options::default();
    let mut arguments = arguments.iter().map(String::as_str).peekable();
    while let Some(argument) = arguments.next() {
        let (flag, mut value) = match argument.split_once('=') {
            Some((flag, value)) if flag.starts_with("--") => (flag, Some(value)),
            _ => (argument, None),
        };
        if let Some(option) = options::find(flag) {
            options::read(option, || value.take().or_else(|| arguments.next()), &mut options)?;
        } else {
            fixed.push(flag);
            let stands_alone = Flags::from_args(&["parlor"], &[flag]).is_ok();
            if value.is_none() && !stands_alone {
                value = arguments.next();
            }
        }
        fixed.extend(value);
        // The shell has split `--join 10.0.0.1: 9944` at its space.
        if flag == "--join"
            && let Some(port) = arguments.next_if(|next| text::number::<u16>(next).is_some())
        {
            fixed.extend(["--port", port]);
        }
    }
    Ok((fixed, options))
}

/// A closed pipe is not a failure: it means that the reader, such as `head`, has seen enough.
fn print(text: &str) -> Result<(), String> {
    match os::StandardOutput::lock().print(text) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(format!("cannot print: {error}"))
        }
        _ => Ok(()),
    }
}
