//! Terminals that are slow, odd or plain, and screens that something else has written on.

use unicode_width::UnicodeWidthChar;

use crate::support::{eventually, key, parlor};

#[test]
#[cfg(target_os = "linux")]
fn a_non_blocking_terminal_that_is_read_late_gets_the_whole_frame() {
    use rustix::termios::Action;
    // GNU dd leaves the mode on the terminal, as a program that has crashed does.
    let launch = parlor("wars --bots 0").after("dd if=/dev/null oflag=nonblock status=none");
    let mut terminal = launch.on_terminal();
    terminal.shows("Life").flow(Action::OOff).resize(200, 60);
    terminal.press_slowly(&[(300, "f")]).flow(Action::OOn).gauges("Phasors", 49);
    terminal.until("keys on the last row", |it| {
        it.text().lines().nth(59)?.contains("? help").then_some(())
    });
}

#[test]
fn ctrl_l_repaints() {
    let mut terminal = parlor("").on_terminal();
    terminal.shows("? help").scribble("\x1b[2JBroadcast message").press("\x0c");
    terminal.drops("Broadcast").shows("Join a game").shows("? help");
}

#[test]
fn a_terminal_of_no_size_is_taken_for_what_the_environment_says_or_the_usual() {
    parlor("").after("stty rows 0 cols 0").on_terminal().shows("? help");
    let sized = parlor("").variable("COLUMNS", "70").variable("LINES", "20");
    sized.after("stty rows 0 cols 0").on_terminal().shows("is 70×20");
}

#[test]
fn a_dumb_terminal_is_refused_in_plain_text() {
    let mut terminal = parlor("").variable("TERM", "dumb").on_terminal();
    terminal.fails_with("TERM is dumb");
    assert!(!terminal.output().contains('\x1b'));
}

#[test]
fn a_terminal_with_no_alternate_screen_is_left_clean() {
    let mut terminal = parlor("").on_terminal();
    assert_eq!(terminal.shows("? help").press(key::CTRL_C).exit_code(), 0);
    let mut plain = vt100::Parser::default();
    plain.process(
        terminal.output().replace("\x1b[?1049h", "").replace("\x1b[?1049l", "").as_bytes(),
    );
    assert_eq!(plain.screen().contents().trim(), "");
}

#[test]
fn a_terminal_that_widens_ambiguous_characters_is_sent_none() {
    let is_ambiguous = |c: char| c.width_cjk() != c.width();
    for arguments in ["", "sense", "wars"] {
        let mut terminal = parlor(arguments).on_terminal();
        assert!(terminal.shows("? help").output().contains("\x1b[6n"));
        assert!(terminal.text().contains(is_ambiguous));
        terminal.press("\x1b[2;13R?").shows("close");
        assert!(!terminal.text().contains(is_ambiguous), "{}", terminal.text());
    }
}

#[test]
fn a_late_answer_of_the_terminal_is_not_left_for_the_shell() {
    let shell = ["sh", "-c", "\"$@\"; echo ended; read -r line; echo \"read <$line>\"", "sh"];
    // On a busy machine the answer may be later than parlor waits for, so it gets several tries.
    let is_clean = eventually(|| {
        let mut terminal = parlor("").through(&shell).on_terminal();
        terminal.shows("? help").press_slowly(&[(0, key::CTRL_C), (100, "\x1b[2;7R")]);
        terminal.shows("ended").press("\r").shows("read <").text().contains("read <>").then_some(())
    });
    assert!(is_clean.is_some());
}
