//! Opening, running and closing tables.

use super::{MENU, server};
use crate::base::{limits, seconds};
use crate::system::GuestNews;

#[test]
fn two_tables_and_the_universe_play_at_once_and_hear_nothing_of_each_other() {
    let (mut world, server) = server();
    let (ann, bob) = world.server_duel(server);
    let cy = world.member(server, "Cy");
    world.guest_presses(cy, "Down Down Enter Enter");
    let script = world.script("j:Probe\nme:l\n");
    world.guest_types(ann, "tpsst\r");
    world.guest_wins(bob);
    world.guest_sees(cy, "~Bolt");
    world.guest_sees_no(cy, "Probe");
    assert!(
        world.heard(script).starts_with("connected:true:") && world.heard(script).contains("loc:")
    );
    assert!(!world.heard(script).contains("psst") && !world.log(server).contains("psst"));
    world.command(server, "/who");
    for line in
        ["race, has 4 players: Probe", "Sense, has 2 players: Ann, Bob", "race, has 4 players: Cy"]
    {
        assert!(world.log(server).contains(line), "{}", world.log(server));
    }
}

#[test]
fn the_next_player_runs_a_table_and_an_empty_one_goes() {
    let (mut world, server) = server();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| world.member(server, name));
    world.gather(&[ann, bob]);
    world.guest_chooses(cy, &["Shoddy Sense classic", "Watch"]);
    world.guest_sees(bob, "hosted by Ann");
    world.guest_presses(bob, "n b k i");
    world.guest_sees(bob, "I am ready");

    world.guest_goes_to_menu(ann);
    world.guest_sees(cy, "hosted by Bob");
    world.guest_presses(bob, "b Enter");
    world.guest_sees(cy, "~Bolt");
    assert!(world.disk.get("server/table-1.save").is_some());
    world.guest_goes_to_menu(bob);
    world.guest_sees(cy, "The table has closed");
    world.guest_sees(ann, "1 table");
    assert_eq!(world.disk.get("server/table-1.save"), None);
}

#[test]
fn a_closed_table_takes_only_those_who_are_invited() {
    let (mut world, server) = server();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| world.member(server, name));
    world.gather(&[ann]);
    world.guest_presses(ann, "Esc");
    world.guest_clicks(ann, "Close the table");
    world.guest_presses(ann, "i");
    world.guest_clicks(ann, "Invite Bob");
    world.guest_clicks(bob, "Join the table");
    world.guest_sees(bob, "hosted by Ann");
    for way in ["  Watch", "► Play"] {
        world.guest_chooses(cy, &["closed: Ann, Bob", way]);
        world.guest_sees(cy, "only for those who are invited");
        world.guest_presses(cy, "Enter");
    }
}

#[test]
fn someone_who_is_removed_stays_out_of_that_table_alone_and_their_neighbour_does_not() {
    let (mut world, server) = server();
    let [ann, bob, cy] = ["Ann", "Bob", "Cy"].map(|name| world.member(server, name));
    world.gather(&[ann, bob]);
    world.guest_presses(ann, "k");
    world.guest_clicks(ann, "Remove Bob");
    world.guest_sees(bob, "removed you");
    for (guest, phrase) in [(bob, "removed you"), (cy, "hosted by Ann")] {
        world.guest_presses(guest, if phrase == "removed you" { "Enter" } else { "" });
        world.guest_clicks(guest, "Shoddy Sense classic");
        world.guest_presses(guest, "Enter");
        world.guest_sees(guest, phrase);
    }
    world.guest_presses(bob, "Enter Tab Enter Enter");
    world.guest_sees(bob, "Phasors");
}

#[test]
fn a_runner_changes_the_game_holds_a_drawing_round_and_ends_the_evening() {
    let (mut world, server) = server();
    let (ann, bob) = world.server_duel(server);
    world.guest_wins(bob);
    world.guest_presses(ann, "n");
    world.guest_clicks(ann, "Draw our own");
    world.guest_sees(bob, "Drawing");
    world.guest_presses(ann, "Esc");
    world.guest_chooses(ann, &["Next game", "Game  ", "Go on to StahrWars"]);
    world.guest_sees(bob, "Phasors");
    world.guest_presses(ann, "Esc");
    world.guest_chooses(ann, &["End the evening", "End it"]);
    for guest in [ann, bob] {
        world.guest_sees(guest, "Bob is the champion");
        world.guest_presses(guest, "Esc");
        world.guest_sees(guest, "1 table");
    }
    assert_eq!(world.deadline(server), None);
}

#[test]
fn a_broken_or_silent_link_comes_back_to_its_seat() {
    let (mut world, server) = server();
    let (_, bob) = world.server_duel(server);
    world.tell_of_guest(bob, GuestNews::Silent);
    world.tell_of_guest(bob, GuestNews::Recovered);
    world.guest_sees(bob, "Your turn");
    world.cut_guest(bob);
    let bob = world.member(server, "Bob");
    world.guest_wins(bob);
}

#[test]
fn tables_bots_and_the_pace_are_limited() {
    let (mut world, server) = server();
    let ann = world.member(server, "Ann");
    world.guest_presses(ann, "Down Down Enter");
    (0..8).for_each(|_| world.guest_clicks(ann, "Bots  "));
    world.guest_clicks(ann, "Play now");
    world.guest_sees(ann, "at most 15 bots");
    world.guest_presses(ann, "Enter Esc Enter");
    world.guest_chooses(ann, &["Pace  ", "Pace  ", "Play now"]);
    world.guest_sees(ann, "At pace free");
    world.guest_presses(ann, "Enter Esc");

    for number in 0..=limits::TABLES {
        let guest =
            world.connect_guest(server, 2 + u8::from(number > limits::TABLES_FROM_AN_ADDRESS));
        world.log_in(guest, &format!("P{number}"), None);
        world.guest_types(guest, "\x1b[B\r\x1b[B\r");
        if number == limits::TABLES_FROM_AN_ADDRESS {
            world.guest_sees(guest, "open from your address");
        }
        world.cut_guest(guest);
    }
    world.guest_presses(ann, "Enter Enter");
    world.guest_sees(ann, "has its 100 tables");
    world.wait(seconds(125));
    world.guest_presses(ann, "Enter Enter");
    world.guest_sees_no(ann, MENU);
    world.guest_sees(ann, "Phasors");
}

#[test]
fn one_address_cannot_keep_out_the_others_or_an_admin() {
    let (mut world, server) = server();
    let crowd: Vec<_> = (0..=limits::GUESTS)
        .map(|number| {
            world.wait(seconds(1));
            world.ssh(server, &format!("P{number}"), None)
        })
        .collect();
    world.guest_sees(crowd[limits::GUESTS], "has its 200 guests");
    let other = world.connect_guest(server, 2);
    world.log_in(other, "Bob", None);
    let ann = world.member(server, "Ann");
    [other, ann].into_iter().for_each(|guest| world.guest_sees(guest, "200 here"));
    crowd[..2].iter().for_each(|&guest| world.guest_sees(guest, "idle longest"));
}

#[test]
fn a_table_runs_a_party_to_its_finale_and_then_goes() {
    let (mut world, server) = server();
    let [bob, cy] = ["Bob", "Cy"].map(|name| world.member(server, name));
    world.guest_clicks(bob, "Party");
    world.guest_chooses(cy, &["waiting", "► Play"]);
    world.guest_clicks(bob, "Start the party");
    world.guest_presses(cy, "Space f r u d e Enter");
    world.guest_presses(bob, "f");
    world.guest_sees(cy, "This one is yours");
    world.guest_presses(bob, "x");
    world.guest_sees(cy, "struck out");
    world.wait(seconds(15));
    world.guest_sees(cy, "Game 2/5");
    for _ in 0..3 {
        world.guest_presses(bob, "Esc");
        world.guest_chooses(bob, &["Skip ahead", "Skip it"]);
    }
    world.wait(seconds(380));
    for guest in [bob, cy] {
        world.guest_sees(guest, "The evening is over");
        world.guest_presses(guest, "Esc");
    }
    world.guest_sees(cy, "1 table");
    assert_eq!(world.disk.get("server/table-1.save"), None);
}
