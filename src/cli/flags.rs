//! The flags, as argh reads them.

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;

use argh::{ArgsInfo, EarlyExit, FromArgs};

use crate::base::{Fallible, GameKind, Skill, Switch, text};
use crate::games;
use crate::games::Address;
use crate::host::Options;
use crate::runner::plan::Entrant;

/// The fields are in the order of the help, which `help.rs` cuts into groups.
#[derive(ArgsInfo, FromArgs, Clone, Debug, Default, PartialEq)]
#[argh(help_triggers("-h", "--help"))]
pub struct Flags {
    /// sense (Shoddy Sense) or wars (StahrWars)
    #[argh(positional)]
    pub game: Option<GameKind>,
    /// the people at this terminal, with commas between
    #[argh(option, arg_name = "A,B")]
    pub players: Option<String>,
    /// your name (default: the one in the settings, or your login)
    #[argh(option)]
    pub name: Option<String>,
    /// play today's puzzle
    #[argh(switch)]
    pub daily: bool,
    /// the number of computer players
    #[argh(option, arg_name = "N")]
    pub bots: Option<usize>,
    /// easy, normal (the default) or hard
    #[argh(option, arg_name = "level")]
    pub skill: Option<Skill>,
    /// draw with ASCII only
    #[argh(switch)]
    pub ascii: bool,
    /// print the version
    #[argh(switch)]
    pub version: bool,
    /// classic or chase (sense); race or conquest (wars)
    #[argh(option, arg_name = "name")]
    pub mode: Option<String>,
    /// the rounds of a chase, or else of a tournament
    #[argh(option, arg_name = "N")]
    pub rounds: Option<String>,
    /// the seconds for each turn, or none
    #[argh(option, arg_name = "seconds")]
    pub clock: Option<String>,
    /// no picture falls away, and no square is lit
    #[argh(switch)]
    pub by_eye: bool,
    /// let people use the coach against each other
    #[argh(switch)]
    pub coach: bool,
    /// live, turns or free
    #[argh(option)]
    pub pace: Option<String>,
    /// the score that wins a round of StahrWars; 0 never ends
    #[argh(option, arg_name = "N")]
    pub goal: Option<String>,
    /// a round of StahrWars ends after so many seconds, and the leader wins
    #[argh(option, arg_name = "seconds")]
    pub time: Option<String>,
    /// the teams of a conquest: 2 to 4
    #[argh(option, arg_name = "N")]
    pub teams: Option<String>,
    /// the people in a conquest: even, chosen, or together against the bots
    #[argh(option, arg_name = "how")]
    pub sides: Option<String>,
    /// the seconds before a live round of StahrWars with people at screens
    #[argh(option, arg_name = "seconds")]
    pub countdown: Option<String>,
    /// the same seed and requests give the same game
    #[argh(option, arg_name = "N")]
    pub seed: Option<u64>,
    /// host a whole evening that runs itself
    #[argh(switch)]
    pub party: bool,
    /// host a game, which friends join with ssh or with parlor
    #[argh(switch)]
    pub host: bool,
    /// the TCP port (default: 9944; 0 takes a free one)
    #[argh(option, arg_name = "N")]
    pub port: Option<u16>,
    /// host on this address only
    #[argh(option, arg_name = "addr", from_str_fn(parse_bind))]
    pub bind: Option<IpAddr>,
    /// host: require it; joiner: give it (or PARLOR_PASSWORD)
    #[argh(option, arg_name = "word")]
    pub password: Option<String>,
    /// host without accepting SSH
    #[argh(switch)]
    pub no_ssh: bool,
    /// host with no screen: a log, and commands such as /who, /scores and /quit
    #[argh(switch)]
    pub headless: bool,
    /// a hosted game starts when so many players are in
    #[argh(option, arg_name = "N")]
    pub wait: Option<String>,
    /// join the host at this name or address
    #[argh(option, arg_name = "addr")]
    pub join: Option<String>,
    /// with --join: only watch; with --only: see that game
    #[argh(switch)]
    pub watch: bool,
    /// list the games on this LAN
    #[argh(switch)]
    pub find: bool,
    /// run a standing server, with names, ratings and many tables
    #[argh(switch)]
    pub serve: bool,
    /// where it keeps everything (default: beside the saves)
    #[argh(option, arg_name = "dir")]
    pub data: Option<PathBuf>,
    /// the SSH public keys of its admins, as in authorized_keys
    #[argh(option, arg_name = "file")]
    pub admin: Option<PathBuf>,
    /// classic, easy, faces, or a folder, sheet, image, zip, jar or URI; repeat it to join sets
    #[argh(option, arg_name = "source")]
    pub images: Vec<String>,
    /// fit every image by its looks, also one that could be read exactly
    #[argh(switch)]
    pub fit: bool,
    /// cut each image into squares of N pixels
    #[argh(option, arg_name = "N", from_str_fn(parse_tile))]
    pub tile: Option<NonZeroU32>,
    /// print that set as a sheet, and exit
    #[argh(switch)]
    pub print_images: bool,
    /// open this sheet in the picture editor, or begin it; --images adds to it
    #[argh(option, arg_name = "file")]
    pub draw: Option<String>,
    /// keep the game in this file, and continue from it
    #[argh(option, arg_name = "file")]
    pub save: Option<PathBuf>,
    /// record what a spectator sees
    #[argh(option, arg_name = "file")]
    pub record: Option<PathBuf>,
    /// play a recording back
    #[argh(option, arg_name = "file")]
    pub replay: Option<PathBuf>,
    /// write every request and reply to this file
    #[argh(option, arg_name = "file")]
    pub trace: Option<PathBuf>,
    /// print a program that plays, to start from: python or java
    #[argh(option, arg_name = "language")]
    pub starter: Option<String>,
    /// run this program as a player, on a simulated clock; repeat it for each
    #[argh(option, arg_name = "name=command", from_str_fn(parse_entry))]
    pub enter: Vec<Entrant>,
    /// the games of the run (default: 100)
    #[argh(option, arg_name = "N", from_str_fn(parse_count))]
    pub games: Option<u32>,
    /// the players in each game (default: everyone, up to 8)
    #[argh(option, arg_name = "N")]
    pub seats: Option<usize>,
    /// the games that run at once (default: the cores)
    #[argh(option, arg_name = "N", from_str_fn(parse_count))]
    pub jobs: Option<u32>,
    /// the real time for a request (default: 1000; 0 waits for ever)
    #[argh(option, arg_name = "ms")]
    pub think: Option<u32>,
    /// play only this game of the run
    #[argh(option, arg_name = "K", from_str_fn(parse_count))]
    pub only: Option<u32>,
    /// a class list in CSV: only those on it play
    #[argh(option, arg_name = "file")]
    pub roster: Option<PathBuf>,
    /// add each finished round's standings to this CSV file
    #[argh(option, arg_name = "file")]
    pub results: Option<PathBuf>,
    /// write the final table to this CSV file
    #[argh(option, arg_name = "file")]
    pub standings: Option<PathBuf>,
}

impl Flags {
    pub fn parse(arguments: &[String]) -> Result<Self, EarlyExit> {
        Self::from_args(&["parlor"], &split_values(arguments))
    }

    pub const fn is_hosting(&self) -> bool {
        self.host || self.headless || self.party
    }

    /// The flag that asks for a run of the match runner, if any does.
    pub fn run_flag(&self) -> Option<&'static str> {
        let is_hosted = self.is_hosting() || self.serve || self.join.is_some();
        let flags = [
            ("--enter", !self.enter.is_empty()),
            ("--games", self.games.is_some()),
            ("--only", self.only.is_some()),
            ("--roster", self.roster.is_some() && !is_hosted),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// The game's options, each read by the game that declares it.
    pub fn options(&self) -> Fallible<Options> {
        let given = [
            ("mode", self.mode.as_deref()),
            ("rounds", self.rounds.as_deref()),
            ("pace", self.pace.as_deref()),
            ("clock", self.clock.as_deref()),
            ("by-eye", self.by_eye.then_some(Switch::On.word())),
            ("coach", self.coach.then_some(Switch::On.word())),
            ("teams", self.teams.as_deref()),
            ("sides", self.sides.as_deref()),
            ("goal", self.goal.as_deref()),
            ("time", self.time.as_deref()),
            ("wait", self.wait.as_deref()),
            ("countdown", self.countdown.as_deref()),
        ];
        let mut options = Options::default();
        for option in games::all_options() {
            if let Some((key, Some(value))) = given.iter().find(|(key, _)| *key == option.key()) {
                option.parse_into(value, &mut options).map_err(|why| {
                    format!("Error parsing option '--{key}' with value '{value}': {why}")
                })?;
            }
        }
        Ok(options)
    }
}

/// Splits `--port=9944`, which people type and argh does not take. A flag's value is never split.
pub fn split_values(arguments: &[String]) -> Vec<&str> {
    let mut split = Vec::new();
    let mut arguments = arguments.iter().map(String::as_str).peekable();
    while let Some(argument) = arguments.next() {
        let (flag, value) = match argument.split_once('=') {
            Some((flag, value)) if flag.starts_with("--") => (flag, Some(value)),
            _ if Flags::from_args(&["parlor"], &[argument]).is_ok() => (argument, None),
            _ => (argument, arguments.next()),
        };
        split.push(flag);
        split.extend(value);
        // The shell has split `--join 10.0.0.1: 9944` at its space.
        if flag == "--join"
            && let Some(port) = arguments.next_if(|next| text::number::<u16>(next).is_some())
        {
            split.extend(["--port", port]);
        }
    }
    split
}

fn parse_bind(typed: &str) -> Fallible<IpAddr> {
    let Address { host, port } = typed.parse()?;
    let address = if host == "localhost" { "127.0.0.1" } else { &host }.parse();
    match (address, port) {
        (Ok(address), None) => Ok(address),
        _ => Err("give an IP address of this machine, with no port".into()),
    }
}

fn parse_entry(entry: &str) -> Fallible<Entrant> {
    Entrant::parse(entry)
}

fn parse_count(count: &str) -> Fallible<u32> {
    count.parse().ok().filter(|&count| count > 0).ok_or("give a whole number from 1".into())
}

fn parse_tile(pixels: &str) -> Fallible<NonZeroU32> {
    pixels.parse().map_err(|_| "give the side of a tile in pixels, such as 16".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_option_of_a_game_has_its_flag() {
        for option in games::all_options() {
            let mut expected = Options::default();
            option.step(1, &Options::default(), &mut expected);
            let (key, value) = expected.chosen().next().unwrap();
            let flag = if value == "on" { format!("--{key}") } else { format!("--{key}={value}") };
            assert_eq!(Flags::parse(&[flag]).unwrap().options(), Ok(expected));
        }
    }
}
