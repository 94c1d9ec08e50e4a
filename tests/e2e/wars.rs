//! Rounds and fights of StahrWars.

use crate::support::{HOST, key, parlor};

#[test]
fn two_captains_take_turns_to_the_end_of_a_round() {
    let mut terminal = parlor("wars --players Ann,Bob --goal 10 --seed 1").on_terminal();
    let mut captains = ["Ann", "Bob"];
    if terminal.shows_one_of(&["Ann: 4 actions", "Bob takes the helm"]) == 0 {
        terminal.press("n");
    }
    // Any treasure wins, and the autopilot flies towards one until the turn is spent.
    while terminal.shows_one_of(&["wins!", &format!("{} takes the helm", captains[1])]) == 1 {
        captains.reverse();
        terminal.press(key::ENTER).shows(&format!("{}: 4 actions", captains[0])).press("c");
    }
    terminal.shows(&format!("{} wins!", captains[0]));
}

#[test]
fn two_captains_fly_live_on_a_split_screen_to_the_end_of_a_round() {
    let mut terminal =
        parlor("wars --players Ann,Bob --pace live --goal 10 --seed 1").on_terminal();
    // Ann, on the left, fires a torpedo. Bob, on the right, collects.
    terminal.gauges("Torpedo", 10).press("g").gauges("Torpedo", 9);
    terminal.tap_until("o", &["Bob wins!"]);
}

#[test]
fn one_ship_destroys_another_over_the_network() {
    let mut ann = parlor(&format!("wars {HOST} --seed 1")).on_terminal();
    let mut bob = parlor(&format!("--join {} --name Bob", ann.address())).on_terminal();
    bob.gauges("Life", 100);
    ann.shows("Bob").drops("No opponents").press("x").shows("In your sights");
    for life in [85, 70, 55, 40, 25, 10] {
        ann.press("g");
        bob.gauges("Life", life);
    }
    ann.press("g").shows("You destroyed Bob");
    bob.shows("Destroyed by Ann").gauges("Life", 100);
}

#[test]
fn a_conquest_that_the_host_starts_early_is_won_on_every_screen_and_the_projector() {
    let flags = "--mode conquest --bots 0 --wait 5 --goal 2 --rounds 1 --countdown 1 --seed 1";
    let mut ann = parlor(&format!("wars {HOST} {flags}")).on_terminal();
    let address = ann.address();
    let mut bob = parlor(&format!("--join {address} --name Bob")).on_terminal();
    let mut room = parlor(&format!("--join {address} --name Room --watch")).on_terminal();
    room.shows("Waiting for 3 more captains");
    ann.shows("Start now").press(key::ENTER);
    bob.shows("►Blue").drops("Waiting for").press("c");
    for terminal in [&mut ann, &mut bob, &mut room] {
        terminal.shows("Blue wins!");
    }
}
