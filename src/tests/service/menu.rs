//! What a guest can do from the first screen.

use super::{MENU, config, server};
use crate::base::seconds;
use crate::puzzle::rules::{Puzzle, Secret};
use crate::service::ServiceConfig;
use crate::system::{Calendar, ExitStatus};
use crate::tests::puzzle::keys_to_solve;
use crate::tests::setups::{locked, sense};
use crate::tests::world::World;

#[test]
fn a_lone_guest_is_playing_within_four_keys() {
    for (keys, phrase) in [
        ("Enter", "Three of these are hidden"),
        ("Down Enter Enter", "pick a picture"),
        ("Down Down Enter Enter", "~Bolt"),
        ("Tab Enter Enter", "~Bolt"),
    ] {
        let (mut world, server) = server();
        let ann = world.ssh(server, "Ann", None);
        world.guest_presses(ann, keys);
        world.guest_sees(ann, phrase);
    }
}

#[test]
fn a_tutorial_is_neither_listed_saved_nor_rated() {
    let (mut world, server) = server();
    let [ann, bob] = ["Ann", "Bob"].map(|name| world.member(server, name));
    world.guest_chooses(ann, &[MENU, "Learn Shoddy Sense"]);
    world.guest_sees(bob, "1 table");
    world.guest_presses(ann, "Enter");
    world.wait(seconds(10));
    world.guest_presses(ann, "g Enter y");
    world.wait(seconds(5));
    world.guest_sees(ann, "Game over");
    assert_eq!((world.ratings(), world.disk.get("server/table-1.save")), (Vec::new(), None));
    world.guest_presses(ann, "Esc");
    world.guest_chooses(ann, &[MENU, "Learn StahrWars"]);
    world.guest_sees(ann, "Drone");
}

#[test]
fn the_menu_shows_who_is_here_and_what_they_say_and_slows_a_flood() {
    let (mut world, server) = server();
    let (ann, bob) = (world.member(server, "Ann"), world.ssh(server, "Bob", None));
    world.guest_types(bob, "tlunch?\r");
    for phrase in ["2 here", "visitor", "Bob: lunch?"] {
        world.guest_sees(ann, phrase);
    }
    world.guest_types(bob, &"tx\r".repeat(12));
    world.guest_sees(bob, "too fast");
    world.cut_guest(bob);
    world.guest_sees(ann, "1 here");
}

#[test]
fn a_server_has_its_own_puzzle_shows_how_everyone_did_and_gives_a_visitor_that_of_home() {
    let (mut world, server) = server();
    let secret: i64 = world.query("SELECT format('%d', value) FROM secrets")[0].parse().unwrap();
    let [own, home] = [secret as u64, 0].map(|it| Puzzle::new(world.system().today(), Secret(it)));
    assert_ne!(own.hidden_names(), home.hidden_names());
    let [ann, bob] = ["Ann", "Bob"].map(|name| world.member(server, name));
    let cy = world.ssh(server, "Cy", None);
    for (guest, puzzle) in [(ann, &own), (bob, &own), (cy, &home)] {
        world.guest_presses(guest, &format!("Enter {}", keys_to_solve(puzzle.clone())));
        world.guest_sees(guest, "on par");
    }
    world.guest_sees(bob, "2 solvers today");
    world.guest_sees_no(cy, "today");
    world.guest_presses(cy, "Ctrl-c");
    world.guest_is_left_with(cy, ExitStatus::Well, "parlor puzzle 2027-01-15");
    assert_eq!(world.query("SELECT format('%d', account) FROM puzzles"), ["1", "2"]);

    world.disk.days_passed.set(3);
    let ann = world.member(server, "Ann");
    world.guest_sees(ann, "Today's puzzle (streak 1)");
}

#[test]
fn a_guest_is_offered_only_the_servers_pictures() {
    let (mut world, server) = server();
    let ann = world.member(server, "Ann");
    world.guest_presses(ann, "Down Enter");
    for set in ["cards", "classic", "easy", "faces", "cards"] {
        world.guest_sees(ann, &format!("◄ {set} ►"));
        world.guest_clicks(ann, "Pictures  ");
    }
}

#[test]
fn settings_are_kept_for_a_name() {
    let (mut world, server) = server();
    let ann = world.member(server, "Ann");
    world.guest_chooses(ann, &["Settings", "Theme"]);
    world.cut_guest(ann);
    for (name, theme) in [("Ann", "◄ dark ►"), ("Bob", "◄ auto ►")] {
        let guest = world.member(server, name);
        world.guest_clicks(guest, "Settings");
        world.guest_sees(guest, theme);
    }
}

#[test]
fn the_password_is_needed_by_every_way_in() {
    let mut world = World::new();
    let server = world
        .serve(ServiceConfig { hosting: locked(sense(""), "sesame").hosting.unwrap(), ..config() });
    let stranger = world.member(server, "Ann");
    world.guest_sees(stranger, "needs its password");
    let script = world.script("menu:\nj:Eve\n");
    assert!(
        world.heard(script).contains("needs its password")
            && !world.heard(script).contains("server")
    );

    let ann = world.connect_guest(server, 1);
    world.give_password(ann, "sesame");
    world.log_in(ann, "Ann", None);
    world.guest_presses(ann, "Down Enter Enter");
    world.guest_sees(ann, "pick a picture");
    let bob = world.join("Bob");
    world.enter(bob, "sesame");
    world.expect(bob, MENU);
}

#[test]
fn a_server_with_nobody_playing_has_nothing_to_do() {
    let (mut world, server) = server();
    let [ann, bob] = ["Ann", "Bob"].map(|name| world.member(server, name));
    world.guest_presses(ann, "Tab Enter Enter");
    world.guest_presses(bob, "Down Down Enter Enter");
    world.wait(seconds(30));
    world.guest_goes_to_menu(ann);
    world.cut_guest(bob);
    world.wait(seconds(130));
    world.guest_sees(ann, "1 table");
    assert_eq!(world.deadline(server), None);
}
