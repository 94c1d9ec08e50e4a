//! Living with a shell and a window: signals, job control, closing and resizing.

use rustix::process::Signal;
use rustix::termios::Action;

use crate::support::sense::{attack, pick};
use crate::support::{Launch, key, parlor};

const ALONE: &str = "sense --images shapes.txt";

#[test]
fn a_signal_gives_the_terminal_back() {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT] {
        let mut terminal = parlor(ALONE).on_terminal();
        terminal.shows("pick a picture").assert_modes(true);
        assert_eq!(terminal.signal(signal).exit_code(), 0, "{signal:?}");
        terminal.assert_modes(false);
    }
}

#[test]
fn a_stalled_terminal_does_not_keep_the_process_from_ending() {
    let mut terminal = parlor(ALONE).on_terminal();
    terminal.shows("pick a picture").flow(Action::OOff).press(key::RIGHT);
    assert_eq!(terminal.signal(Signal::TERM).exit_code(), 0);
    assert!(terminal.modes().contains(&("raw", false)));
}

#[test]
fn ctrl_c_asks_in_a_game_and_then_gives_the_terminal_back() {
    let mut terminal = parlor(ALONE).on_terminal();
    terminal.shows("pick a picture").press(key::CTRL_C).shows("Quit?").press(key::CTRL_C);
    assert_eq!(terminal.exit_code(), 0);
    terminal.assert_modes(false);
}

#[test]
fn closing_the_terminal_ends_the_process_with_or_without_sighup() {
    for launch in [parlor(ALONE), parlor(ALONE).after("trap '' HUP"), parlor(ALONE).uncontrolled()]
    {
        let code = launch.on_terminal().shows("pick a picture").close().exit_code();
        // It fails if the keyboard's end is noticed first. A panic would give 101.
        assert!(code <= 1, "{code}");
    }
}

#[test]
fn ctrl_z_suspends_and_fg_repaints_at_the_new_size() {
    let shell = Launch::new("sh").argument("-i").variable("PS1", "ready>");
    let mut terminal = shell.variable("PARLOR", env!("CARGO_BIN_EXE_parlor")).on_terminal();
    terminal.shows("ready>").press(&format!("\"$PARLOR\" {ALONE}\r"));
    terminal.shows("pick a picture").press(key::CTRL_Z).shows("Stopped").assert_modes(false);

    terminal.resize(120, 40).press("fg\r").shows("pick a picture").assert_modes(true);
    terminal.until("keys on the last row", |it| {
        it.text().lines().nth(39)?.contains("Enter").then_some(())
    });
    pick(&mut terminal, "door");
    terminal
        .shows("yours: door")
        .press(key::CTRL_C)
        .press(key::CTRL_C)
        .shows("ready>")
        .assert_modes(false);
}

#[test]
fn a_small_terminal_is_told_the_size_it_needs_and_the_game_goes_on() {
    let mut terminal = parlor(ALONE).on_terminal();
    terminal.shows("pick a picture").resize(0, 0);
    for (columns, rows) in [(1, 1), (2, 1), (1, 30), (200, 1), (5, 5), (20, 3), (79, 24), (80, 23)]
    {
        let before = terminal.output().len();
        terminal
            .resize(columns, rows)
            .until("a repaint", |it| it.output()[before..].contains("\x1b[2J").then_some(()));
    }
    terminal.shows("needs 80×24").shows("is 80×23").resize(80, 24);
    pick(&mut terminal, "wall");
    terminal.shows("yours: wall");
}

#[test]
fn both_games_live_through_500_resizes() {
    let (mut sense, mut wars) =
        (parlor(ALONE).on_terminal(), parlor("wars --bots 0").on_terminal());
    pick(&mut sense, "wall");
    for terminal in [sense.shows("Your turn"), wars.shows("Life")] {
        for step in 0..500 {
            terminal.resize(step * 37 % 200, step * 11 % 60);
        }
        terminal.resize(50, 10).shows("is 50×10").resize(80, 24);
    }
    attack(&mut sense).shows("You attacked E5");
    wars.gauges("Phasors", 50).press("f").gauges("Phasors", 49);
}
