//! What reaches a terminal: colours and glyphs that it can show, and nothing that would act on it.

use std::collections::BTreeSet;

use crate::support::sense::{self, attack, pick};
use crate::support::{Client, HOST, Home, Launch, Terminal, key, parlor};

/// All that has been written, but for the questions about colour, which draw nothing.
fn drawn(terminal: &mut Terminal) -> String {
    terminal.output().replace("\x1b]11;?\x1b\\\x1b[48;2;1;2;3m\x1bP$qm\x1b\\", "")
}

/// All that is drawn in the first moves of both games.
fn output_of_both_games(set_up: impl Fn(Launch) -> Launch) -> String {
    let mut sense = set_up(parlor("sense")).on_terminal();
    pick(&mut sense, "roof");
    attack(&mut sense).shows("You attacked E5");
    let mut wars = set_up(parlor("wars --bots 1")).on_terminal();
    wars.gauges("Phasors", 50).press("f").gauges("Phasors", 49).press("?").shows("close");
    drawn(&mut sense) + &drawn(&mut wars)
}

/// The parameters of each command that sets a style.
fn styles(output: &str) -> BTreeSet<&str> {
    let commands = output
        .split("\x1b[")
        .filter_map(|rest| rest.split_once('m'))
        .map(|(parameters, _)| parameters);
    commands.filter(|it| it.chars().all(|c| c.is_ascii_digit() || c == ';')).collect()
}

fn codes(output: &str) -> BTreeSet<u8> {
    styles(output)
        .into_iter()
        .flat_map(|it| it.split(';'))
        .filter_map(|code| code.parse().ok())
        .collect()
}

#[test]
fn a_terminal_of_256_colours_gets_those_and_no_rgb() {
    let output = output_of_both_games(|launch| launch);
    assert!(output.contains("38;5;") && !output.is_ascii());
    assert!(
        !styles(&output).iter().any(|style| style.contains("38;2;") || style.contains("48;2;"))
    );
}

#[test]
fn no_color_leaves_bold_and_reverse() {
    assert_eq!(
        codes(&output_of_both_games(|launch| launch.variable("NO_COLOR", "1"))),
        [0, 1, 7].into()
    );
}

#[test]
fn the_linux_console_gets_sixteen_colours_and_ascii() {
    let output = output_of_both_games(|launch| launch.variable("TERM", "linux"));
    let codes = codes(&output);
    assert!(codes.iter().any(|code| (30..38).contains(code)), "{codes:?}");
    assert!(!codes.contains(&38) && !codes.contains(&48), "{codes:?}");
    assert!(output.is_ascii());
}

#[test]
fn the_c_locale_or_the_flag_gives_ascii() {
    assert!(output_of_both_games(|launch| launch.variable("LANG", "C")).is_ascii());
    assert!(output_of_both_games(|launch| launch.argument("--ascii")).is_ascii());
}

/// The columns of the upright borders in the row that shows `phrase`.
fn borders_beside(terminal: &mut Terminal, phrase: &str) -> Vec<u16> {
    let (_, row) = terminal.find(phrase);
    let screen = terminal.screen();
    (0..80).filter(|&column| screen.cell(row, column).unwrap().contents() == "│").collect()
}

#[test]
fn wide_and_combining_text_can_be_edited_and_keeps_borders_straight() {
    let mut terminal = parlor(&format!("{HOST} --name 한글🚀")).on_terminal();
    let mut friend = Client::join(terminal.address(), "Zon\u{308}");
    terminal
        .press("t안녕e\u{301}🎲x")
        .press(&[key::LEFT, key::LEFT, key::BACKSPACE, "!", key::ENTER].concat());
    assert_eq!(friend.hears("chat:"), "chat:한글🚀:안녕!🎲x");

    friend.ask(&format!("say:{}끝", "가나다e\u{301}🎲".repeat(5)));
    terminal.shows("끝");
    let straight = borders_beside(&mut terminal, "Start with");
    assert!(!straight.is_empty());
    for phrase in ["] 한글🚀", "] Zon\u{308}", "안녕!🎲x", "가나다", "끝"] {
        terminal
            .until("straight borders", |it| (borders_beside(it, phrase) == straight).then_some(()));
    }
}

#[test]
fn control_characters_reach_neither_a_screen_nor_the_log() {
    const CONTROLS: &str = "\x1b]0;title\x07\x08\u{9b}31m\u{202e}\u{2066}";
    let is_harmless = |text: &str| {
        !text.contains("\x1b]")
            && !text.contains(['\x07', '\x08', '\u{9b}', '\u{202e}', '\u{2066}'])
    };
    let home = Home::new();
    home.write("odd.txt", sense::sheet().replace("roof", "ro\x07\u{202e}\u{9b}of"));
    let mut host = parlor(&format!("{HOST} --images odd.txt")).at(&home).headless();
    let mut terminal = host.joiner("--name Ann");

    let mut stranger = Client::connect(host.address);
    stranger.send("j:a\x1b[2J\x07b");
    assert!(stranger.hears("connected:").starts_with("connected:false"));
    assert!(is_harmless(&stranger.hears("j:")));

    let mut bob = host.seat("Bob");
    terminal.shows("Bob");
    bob.send(&format!("say:{CONTROLS}\rsaid"));
    host.command(&format!("/wall {CONTROLS}\rwalled"));
    terminal.shows("said").shows("walled").press("s").click("[ ] Bob");
    terminal.press(key::ENTER).shows("pick a picture").shows("roof");
    assert!(is_harmless(&drawn(&mut terminal)));
    for _ in 0..2 {
        let line = host.logs("title");
        assert!(is_harmless(&line) && !line.contains('\r'), "{line:?}");
    }
}

#[test]
fn a_frame_that_has_not_changed_writes_nothing() {
    let mut terminal = parlor(HOST).on_terminal();
    let mut stranger = Client::connect(terminal.address());
    terminal.press("t").shows("Ann: _").press("a").shows("Ann: a_");
    let before = terminal.output().len();
    for _ in 0..50 {
        // The answer shows that the loop has come round, so the keys are not all folded into one frame.
        terminal.press(key::RIGHT);
        stranger.ask("ping");
    }
    let written = terminal.press("b").shows("Ann: ab_").output().split_off(before);
    let (begin, end) = ("\x1b[?2026h", "\x1b[?2026l");
    let frame = written.strip_prefix(begin).and_then(|it| it.strip_suffix(end));
    let is_one_small_frame =
        frame.is_some_and(|it| !it.contains(begin) && it.matches('m').count() == 2);
    assert!(is_one_small_frame, "only the letter and the cursor are drawn: {written:?}");
}
