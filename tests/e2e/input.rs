//! Input that comes in floods, or is malformed.

use crate::support::sense::pick;
use crate::support::{Client, HOST, key, parlor};

#[test]
fn a_paste_never_acts_as_game_keys() {
    let mut terminal = parlor("sense --images shapes.txt").on_terminal();
    terminal.shows("pick a picture").paste(&"r\r \n".repeat(25_000));
    pick(&mut terminal, "door");
    terminal.shows("yours: door").shows("Your turn");
    assert!(!terminal.text().contains("You attacked"));
}

#[test]
fn a_paste_goes_into_a_text_field_as_one_line_cut_to_size() {
    let mut terminal = parlor(HOST).on_terminal();
    let mut friend = Client::join(terminal.address(), "Bob");
    terminal.press("t").paste("one\rtwo\r\nthree").press(key::ENTER);
    assert_eq!(friend.hears("chat:"), "chat:Ann:one two three");
    terminal.press("t").paste(&"x".repeat(100_000)).press(key::ENTER);
    assert_eq!(friend.hears("chat:"), format!("chat:Ann:{}", "x".repeat(400)));
}

#[test]
fn a_key_behind_600_mouse_motions_acts_where_the_last_one_pointed() {
    let mut terminal = parlor("sense --images shapes.txt").on_terminal();
    let (column, row) = terminal.shows("pick a picture").find("door");
    let motions: String =
        (0..600).map(|step| format!("\x1b[<35;{};{}M", 1 + step % 80, 1 + step % 24)).collect();
    terminal.press(&motions).point_at((column, row)).press(key::ENTER).shows("yours: door");
}

#[test]
fn malformed_reports_leave_the_keyboard_working() {
    let mut terminal = parlor("sense --images shapes.txt").on_terminal();
    terminal
        .shows("pick a picture")
        .press("\x1b[<0;0;0M\x1b[<35;65535;65535M\x1b[<0;99999;1M\x1b[0;0R");
    pick(&mut terminal, "wall");
    terminal.shows("yours: wall");
}

#[test]
fn half_an_escape_sequence_does_not_stall_the_host() {
    let mut terminal = parlor(HOST).on_terminal();
    let address = terminal.address();
    terminal.press("\x1b[<0;");
    Client::join(address, "Bob").ask("say:still here");
    terminal.shows("Bob: still here");
}
