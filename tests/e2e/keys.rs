//! Keys as real terminals, links and layouts deliver them.

use crate::support::{Client, HOST, Home, Terminal, key, parlor};

const DOWN: &str = "\x1b[B";

fn menu() -> Terminal {
    let mut terminal = parlor("").on_terminal();
    terminal.shows("► Today's puzzle").press(DOWN).shows("► Shoddy Sense");
    terminal
}

fn ship() -> Terminal {
    let mut terminal = parlor("wars --bots 0").on_terminal();
    terminal.gauges("Phasors", 50);
    terminal
}

#[test]
fn alt_with_a_key_is_never_esc() {
    menu().press("\x1b\x1b[B").shows("► StahrWars").press("\x1bj").press(DOWN).shows("► Party");
}

#[test]
fn a_stray_esc_in_the_menu_only_asks() {
    let mut terminal = menu();
    terminal.press(key::ESC).shows("Quit?").press(key::ESC).drops("Quit?");
    assert_eq!(terminal.press(key::ESC).shows("Quit?").press(key::ENTER).exit_code(), 0);
}

#[test]
fn option_left_moves_by_a_word_in_the_chat_box() {
    let mut terminal = parlor(&format!("wars {HOST}")).on_terminal();
    let mut friend = Client::join(terminal.address(), "Bob");
    terminal.gauges("Phasors", 50).press("tone two\x1bbfg\r");
    assert_eq!(friend.hears("chat:"), "chat:Ann:one fgtwo");
    terminal.gauges("Phasors", 50).gauges("Torpedo", 10);
}

#[test]
fn esc_and_a_mouse_report_in_one_read_type_nothing() {
    let mut terminal = ship();
    terminal.press("t").shows("Ann: _").press("\x1b\x1b[<35;3;3M").drops("Ann: _");
    // Typed as letters, the report would have opened the map, where `t` does not talk.
    terminal.press("t").shows("Ann: _").gauges("Fuel", 50);
}

#[test]
fn no_unfinished_sequence_kills_the_keyboard() {
    for unfinished in ["\x1b[200~half", "\x1b[", "\x1b[<0;", "\x1b[?", "\x1b[M", "\x1b]", "\x1bP"] {
        assert_eq!(menu().press(unfinished).press(key::CTRL_C).exit_code(), 0, "{unfinished:?}");
    }
    let mut terminal = ship();
    terminal.press("t\x1b[200~half").shows("Ann: half_").press("!").shows("Ann: half!_");
}

#[test]
fn the_keypad_works_in_application_mode() {
    menu().press("\x1bOB\x1bOM").shows("Play at this terminal").shows("Pace");
}

#[test]
fn russian_letters_act_by_their_place_and_are_typed_as_themselves() {
    ship().press("а").gauges("Phasors", 49).press("еда").shows("Ann: да_");
}

#[test]
fn a_held_key_confirms_nothing() {
    let mut terminal = ship();
    // The repeats come all at once, since a test cannot keep time on a busy machine.
    terminal.press(&key::CTRL_C.repeat(20)).shows("Quit?");
    terminal.press(DOWN).shows("► Keep playing").press(&key::ENTER.repeat(20)).drops("Quit?");
    menu().press(&key::ENTER.repeat(20)).press(DOWN).shows("► Host for friends");
}

#[test]
fn the_mouse_is_turned_off_in_gnu_screen_where_it_would_hold_up_esc() {
    let mut terminal = menu();
    assert!(terminal.output().contains("\x1b[>c") && terminal.modes().contains(&("mouse", true)));
    terminal.press("\x1b[>83;40900;0c");
    terminal.until("no mouse", |it| it.modes().contains(&("mouse", false)).then_some(()));
}

#[test]
fn tab_completes_a_path_in_the_home_folder_and_the_path_works() {
    let home = Home::new();
    std::fs::create_dir(home.path("evenings")).unwrap();
    let mut terminal = parlor("").at(&home).on_terminal();
    terminal
        .click("StahrWars")
        .click("More…")
        .click("Record to")
        .press("~/ev\t")
        .shows("~/evenings/_");
    terminal.press("one.rec\r\r").shows("Phasors").press(key::ESC).click("Leave for the main menu");
    assert!(home.path("evenings/one.rec").exists());
    terminal.click("History and replays").click("watch a recording").shows("File");
    terminal.press("~/e\t\t").shows("~/evenings/one.rec_");
    terminal.press(key::ENTER).shows("Phasors");
}
