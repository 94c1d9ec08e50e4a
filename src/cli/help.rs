//! `--help`, with the flags grouped by what a person wants to do.

use argh::{ArgsInfo, FlagInfo, FlagInfoKind};

use super::flags::Flags;
use crate::term::wrap;

const OPENING: &str = "\
Two terminal games: Shoddy Sense (sense) and StahrWars (wars).

Usage: parlor [sense | wars] [FLAGS]
With no arguments, a menu reaches everything. -h or --help prints this.
";

/// The flag that each group begins with, its heading, and its example.
const GROUPS: [(&str, &str, &str); 9] = [
    ("--players", "Play at this terminal", "sense --players Ann,Bob"),
    ("--mode", "Change the game", "wars --mode conquest --teams 3"),
    ("--party", "Host for friends", "--party --name Ann"),
    ("--join", "Join a game", "--join 192.168.1.20 --name Bob"),
    ("--serve", "Leave a server running", "--serve --admin ~/.ssh/id_ed25519.pub"),
    ("--images", "Use your own pictures", "sense --images ~/icons"),
    ("--save", "Keep a game, and see it again", "wars --record race.recording"),
    ("--starter", "Write a program that plays", "wars --enter \"me=python3 ship.py\""),
    ("--roster", "Grade a class", "wars --roster class.csv --standings grades.csv"),
];

const WIDTH: i32 = 79;
const FLAG_COLUMNS: usize = 24;

pub fn text() -> String {
    let mut text = OPENING.to_owned();
    for flag in Flags::get_args_info().flags.iter().filter(|flag| flag.long != "--help") {
        if let Some((_, heading, example)) = GROUPS.iter().find(|group| group.0 == flag.long) {
            text += &format!("\n{heading}:  parlor {example}\n");
        }
        text += &describe(flag);
    }
    text
}

fn describe(flag: &FlagInfo) -> String {
    let mut name = match flag.kind {
        FlagInfoKind::Switch => format!("  {}", flag.long),
        FlagInfoKind::Option { arg_name } => format!("  {} {}", flag.long, arg_name.to_uppercase()),
    };
    let lines = wrap(flag.description, WIDTH - FLAG_COLUMNS as i32);
    lines
        .iter()
        .map(|line| format!("{:FLAG_COLUMNS$}{line}\n", std::mem::take(&mut name)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cli::conflicts;

    #[test]
    fn each_group_is_shown_with_an_example_that_parlor_takes() {
        let help = text();
        for (first, heading, example) in GROUPS {
            assert!(help.contains(&format!("{heading}:  parlor {example}\n  {first}")), "{help}");
            let flags = Flags::parse(&shlex::split(example).unwrap()).unwrap();
            assert_eq!(conflicts::check(&flags, &flags.options().unwrap()), Ok(()));
        }
        assert!(help.lines().all(|line| line.len() <= WIDTH as usize), "{help}");
    }
}
