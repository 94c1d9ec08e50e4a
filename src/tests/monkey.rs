//! Random input, which must never make a program panic or spin. A guest's screens run in the host,
//! so a panic in any of them would end everyone's evening.

use std::collections::BTreeSet;

use super::setups::{hosted, recorded, saved, sense, wars};
use super::world::guests::Guest;
use super::world::{Pid, World};
use crate::base::{GameRng, Mode, Pace, millis, text};
use crate::games::{Launch, Setup};
use crate::host::Clock;
use crate::host::options::{CLOCK, MODE, ROUNDS};
use crate::system::{GuestNews, SystemEvent};
use crate::term::{Key, RawInput};
use crate::wars::options::GOAL;

fn random_raw_input(rng: &mut GameRng) -> RawInput {
    use Key::*;
    let named = [
        Enter, Enter, Enter, Up, Down, Down, Left, Right, Tab, BackTab, Esc, Backspace, Home, End,
        PageDown,
    ];
    let letters: Vec<_> = "abcdefgiklmnopqrstvwxyz123 ,./:?[]+-한\u{301}".chars().collect();
    let pastes = ["", "Ann,Bob", "한글 👩\u{200d}🚀", "m:3\nquit\n\x1b[2J", &"long ".repeat(1000)];
    let (x, y) = (rng.between(-1, 90), rng.between(-1, 26));
    match rng.below(20) {
        0..7 => RawInput::Key(rng.choose(&named).unwrap()),
        7..13 => RawInput::Key(Char(rng.choose(&letters).unwrap())),
        13..16 => RawInput::Click(x, y),
        16..18 => RawInput::Point(x, y),
        18 => RawInput::Scroll(rng.between(-3, 3)),
        _ => RawInput::Paste(rng.choose(&pastes).unwrap().into()),
    }
}

/// Two terminals under random input, each started again whenever it ends.
fn monkey(seed: u64, starts: [&dyn Fn(&mut World) -> Pid; 2]) {
    let (mut world, mut rng) = (World::new(), GameRng::new(seed));
    let mut pids = starts.map(|start| start(&mut world));
    for _ in 0..120 {
        let (which, pid) = rng.choose(&[(0, pids[0]), (1, pids[1])]).unwrap();
        match rng.below(100) {
            _ if !world.is_running(pid) => pids[which] = starts[which](&mut world),
            // Bots at pace free never rest, which would pass for spinning.
            _ if world.shows(pid, "No waits at all") => world.press(pid, "Right"),
            0 => world.kill(pid),
            1 => world.unplug(pid),
            2..8 => world.plug_in(pid),
            8..20 => world.wait(millis(rng.below(600) as u64)),
            20..30 => {
                world.tell(pid, [(); 2].map(|()| SystemEvent::RawInput(random_raw_input(&mut rng))))
            }
            _ => world.input(pid, random_raw_input(&mut rng)),
        }
    }
}

#[test]
fn random_input_never_panics_or_spins() {
    let lan_games =
        [sense("Ann"), sense("Ann,Al"), wars("Ann,Al", Pace::Live), wars("Ann", Pace::Turns)];
    for (seed, setup) in (0..).zip(lan_games) {
        let setup = Launch::Play(recorded(hosted(
            Setup { bots: Some(1), ..setup }.with(&CLOCK, Clock::Seconds(5)),
        )));
        let host = |world: &mut World| {
            world.try_parlor(Some(setup.clone())).unwrap_or_else(|_| world.menu())
        };
        let viewer =
            |world: &mut World| world.try_parlor(Some(Launch::Replay("recording".into()))).unwrap();
        monkey(seed, [&host, &|world| world.join("Bob,Cy")]);
        monkey(
            seed + 100,
            [&host, if seed % 2 == 0 { &viewer } else { &|world| world.watch("Sam") }],
        );
    }
    monkey(200, [&World::menu, &World::menu]);
}

/// Words that move an evening on, and that chance alone would seldom hit.
const LURES: [&str; 19] = [
    "Party",
    "Skip ahead",
    "Skip it",
    "Next game",
    "next game",
    "Go on to",
    "Draw our own",
    "finished",
    "Game ",
    "Mode ",
    "card ",
    "guess",
    "Guess",
    "rematch",
    "name",
    "review",
    "deal",
    "watch",
    "Resign",
];

/// Words of the screens that take the longest to reach.
const SIGHTS: [&str; 6] =
    ["Game over", "Review", "This round", "Still drawing", "Your hunt is over", "champion"];

/// Mostly what the screen offers, so that games get played to their ends.
fn likely_raw_input(screen: &str, rng: &mut GameRng) -> RawInput {
    let rows = || (0..).zip(screen.lines());
    let click =
        |(y, row): (i32, &str), at: usize| RawInput::Click(text::width(&row[..at]) as i32, y);
    let words = |row: (i32, &str)| -> Vec<_> {
        row.1.match_indices(|c| c != ' ').map(|(at, _)| click(row, at)).collect()
    };
    let choices: Vec<_> = match rng.below(10) {
        0..2 => [Key::Enter, Key::Enter, Key::Char('y')].map(RawInput::Key).into(),
        2..4 => rows().last().map(words).unwrap_or_default(),
        4..6 => rows().flat_map(words).collect(),
        6..8 => {
            let lures = |row: (i32, &str)| LURES.map(|lure| Some(click(row, row.1.find(lure)?)));
            rows().flat_map(lures).flatten().collect()
        }
        _ => Vec::new(),
    };
    match choices.len() {
        0 => random_raw_input(rng),
        count => choices[rng.below(count)].clone(),
    }
}

fn as_bytes(input: RawInput) -> String {
    match input {
        RawInput::Key(Key::Char(c)) => c.into(),
        RawInput::Key(Key::Enter) => "\r".into(),
        RawInput::Key(Key::Tab) => "\t".into(),
        RawInput::Key(Key::Down) => "\x1b[B".into(),
        RawInput::Key(Key::Right) => "\x1b[C".into(),
        RawInput::Click(x, y) => format!("\x1b[<0;{};{}M", x + 1, y + 1),
        RawInput::Paste(text) => format!("\x1b[200~{text}\x1b[201~"),
        _ => "\x1b".into(),
    }
}

fn random_size(rng: &mut GameRng) -> (u16, u16) {
    (rng.between(78, 170) as u16, rng.between(23, 50) as u16)
}

/// One step at a terminal.
fn meddle(world: &mut World, pid: Pid, rng: &mut GameRng) {
    let screen = world.screen(pid);
    match rng.below(100) {
        _ if !world.is_running(pid) => {}
        _ if screen.contains("No waits at all") => world.press(pid, "Right"),
        0 if rng.percent(30) => world.kill(pid),
        1 => world.unplug(pid),
        2..12 => world.reconnect_cable(pid),
        12..15 => {
            let (width, height) = random_size(rng);
            world.resize(pid, width, height);
        }
        _ => world.input(pid, likely_raw_input(&screen, rng)),
    }
}

/// The same for a guest. Says whether they are still connected.
fn meddle_by_ssh(world: &mut World, guest: Guest, rng: &mut GameRng) -> bool {
    let screen = world.guest_screen(guest);
    if !world.is_guest_connected(guest) {
        return false;
    }
    match rng.below(100) {
        0 => {
            world.cut_guest(guest);
            return false;
        }
        1..4 => {
            let (width, height) = random_size(rng);
            world.resize_guest(guest, width, height);
        }
        _ => {
            let bytes = as_bytes(likely_raw_input(&screen, rng));
            world.tell_of_guest(guest, GuestNews::Typed(bytes.into()));
        }
    }
    true
}

/// A host, two people at one terminal, a spectator and a guest by SSH, in games that end soon.
/// Gives those of the [`SIGHTS`] that any of the three terminals has shown.
fn monkeys_series(seed: u64, steps: usize) -> BTreeSet<&'static str> {
    let (mut world, mut rng) = (World::new(), GameRng::new(seed));
    let first_game = match seed % 5 {
        0 => sense("Ann"),
        1 => sense("Ann").with(&MODE, Mode::Chase).with(&ROUNDS, 2),
        2 => sense("Ann,Al").with(&MODE, Mode::Chase).with(&ROUNDS, 1),
        3 => wars("Ann", Pace::Turns).with(&GOAL, 40),
        _ => wars("Ann,Al", Pace::Live).with(&MODE, Mode::Conquest).with(&GOAL, 20),
    };
    let setup =
        saved(hosted(Setup { bots: Some(1), ..first_game }.with(&CLOCK, Clock::Seconds(5))));
    let starts: [&dyn Fn(&mut World) -> Pid; 3] =
        [&|world| world.play(setup.clone()), &|world| world.join("Bob,Cy"), &|world| {
            world.watch("Sam")
        }];
    let mut pids = starts.map(|start| start(&mut world));
    let mut guest = None;
    let mut seen = BTreeSet::new();
    for _ in 0..steps {
        for (pid, start) in pids.iter_mut().zip(starts) {
            if !world.is_running(*pid) || world.shows(*pid, "Join a game") {
                world.kill(*pid);
                *pid = start(&mut world);
            }
        }
        match rng.below(10) {
            0..6 => meddle(&mut world, rng.choose(&pids).unwrap(), &mut rng),
            6..9 => {
                let here = guest.unwrap_or_else(|| world.ssh(pids[0], "Di", Some("Di's key")));
                guest = meddle_by_ssh(&mut world, here, &mut rng).then_some(here);
            }
            _ => world.wait(millis(rng.below(3000) as u64)),
        }
        for screen in pids.map(|pid| world.screen(pid)) {
            seen.extend(SIGHTS.into_iter().filter(|sight| screen.contains(sight)));
        }
    }
    seen
}

#[test]
fn an_evening_of_random_input_never_panics_or_spins() {
    let seen: BTreeSet<_> = (0..5).flat_map(|seed| monkeys_series(seed, 1000)).collect();
    assert!(seen.len() >= 2, "the evenings have got nowhere: {seen:?}");
}

#[test]
#[ignore = "takes minutes"]
fn many_evenings_of_random_input_never_panic_or_spin() {
    let mut seen = BTreeSet::new();
    for seed in 0..100 {
        println!("seed {seed}");
        seen.extend(monkeys_series(seed, 3000));
    }
    assert_eq!(seen, SIGHTS.into());
}
