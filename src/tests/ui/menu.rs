//! The menu, looking for hosts, and programs with nothing to do.

use crate::base::limits::SEAT_KEPT;
use crate::base::{Pace, seconds};
use crate::client::finder::Listing;
use crate::games::{Hosting, Setup};
use crate::tests::setups::{HOST, hosted, hosting, locked, recorded, sense, wars};
use crate::tests::world::World;

#[test]
fn a_game_is_running_within_two_keys_of_its_row() {
    for (keys, phrase) in [
        ("Enter", "Three of these are hidden"),
        ("Down Enter Enter", "pick a picture"),
        ("Down Down Enter Enter", "Round 1"),
    ] {
        let mut world = World::new();
        let menu = world.menu();
        world.press(menu, keys);
        world.expect(menu, phrase);
    }
}

#[test]
fn hosts_are_asked_for_only_while_the_join_screen_is_open() {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(sense("Ann"))), world.menu());
    let asks = |world: &mut World| {
        let before = world.processes[bob].system.questions;
        world.wait(seconds(3));
        let system = &world.processes[bob].system;
        assert_eq!(system.is_asking, system.questions > before);
        system.is_asking
    };
    assert!(!asks(&mut world));
    world.click(bob, "Join a game");
    assert!(asks(&mut world));
    world.press(bob, "Esc");
    assert!(!asks(&mut world));
    world.click(bob, "Join a game");
    world.click(bob, "hosted by Ann");
    world.expect(ann, "Login");
    assert!(!asks(&mut world));
    assert_eq!(world.disk.text("settings"), format!("hosts = {HOST}\n"));
}

#[test]
fn a_host_that_has_gone_leaves_the_list() {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(sense("Ann"))), world.menu());
    world.click(bob, "Join a game");
    world.expect(bob, "hosted by Ann");
    world.kill(ann);
    world.wait(seconds(3));
    world.expect_no(bob, "hosted by Ann");
}

#[test]
fn find_lists_every_host_on_a_machine() {
    let mut world = World::new();
    world.play(locked(sense("Ann"), "sesame"));
    world.headless(Setup {
        hosting: Some(Hosting { port: 9945, ..hosting() }),
        ..wars("", Pace::Live)
    });
    let find = world.spawn(|now, _| Ok(Listing::new(now))).unwrap();
    world.wait(seconds(2));
    let [first, second] = &world.processes[find].system.printed[..] else {
        panic!("{}", world.log(find))
    };
    assert!(first.contains("Shoddy Sense") && first.ends_with("1 player, password"), "{first}");
    assert!(
        second.starts_with("192.0.2.1:9945") && second.ends_with("0 players, open"),
        "{second}"
    );
    assert!(!world.is_running(find));
}

#[test]
fn a_failed_join_returns_to_what_was_typed() {
    let mut world = World::new();
    let bob = world.menu();
    world.click(bob, "Join a game");
    world.click(bob, "Address");
    world.enter(bob, "192.0.2.7");
    world.expect(bob, "refused");
    world.press(bob, "Enter");
    world.expect(bob, "192.0.2.7");
}

#[test]
fn leaving_frees_the_port_for_the_next_host() {
    let mut world = World::new();
    let (ann, other) = (world.play(hosted(sense("Ann"))), world.menu());
    world.click(other, "Learn Shoddy Sense");
    world.press(other, "Esc");
    world.click(other, "Leave for the main menu");
    world.press(other, "Down Enter");
    world.click(other, "Host for friends");
    world.expect(other, "9944 is taken");
    world.press(ann, "Esc");
    world.click(ann, "Leave for the main menu");
    world.press(other, "Enter Enter");
    world.expect(other, "parlor --join");
}

#[test]
fn a_change_of_the_settings_keeps_what_was_written_since_they_were_read() {
    let mut world = World::new();
    let host = world.headless(hosted(sense("")));
    world.suspend(host);
    world.join("Bob");
    let by_hand = b"# \xc8\xe2\xe0\xed\r\nbell = on\r\n";
    world.disk.put("settings", &[by_hand, &b"hosts = den\r\n"[..]].concat());
    world.resume(host);
    let hosts = format!("hosts = {HOST}, den\r\n");
    assert_eq!(world.disk.get("settings").unwrap(), [by_hand, hosts.as_bytes()].concat());
}

#[test]
fn a_mistake_in_the_settings_is_shown_and_does_not_stop_the_game() {
    let mut world = World::new();
    world.disk.put("settings", b"name = Zoe\ntheme = mauve\n");
    let menu = world.menu();
    world.expect(menu, "line 2");
    world.press(menu, "Enter Down Enter Enter");
    world.expect(menu, "Zoe, pick");
}

#[test]
fn programs_that_wait_for_people_have_no_deadline() {
    let scenes: [fn(&mut World); 5] = [
        |world| _ = world.menu(),
        |world| _ = world.play(sense("Ann,Bob")),
        |world| _ = world.duel(sense("Ann")),
        |world| {
            _ = (world.play(hosted(wars("Ann", Pace::Live))), world.join("Bob"), world.watch("Sam"))
        },
        |world| _ = world.play(Setup { bots: Some(2), ..wars("Ann", Pace::Turns) }),
    ];
    for (number, scene) in scenes.into_iter().enumerate() {
        let mut world = World::new();
        scene(&mut world);
        world.wait(seconds(30));
        (0..world.processes.len())
            .for_each(|pid| assert_eq!(world.deadline(pid), None, "scene {number}"));
    }
}

#[test]
fn a_host_with_bots_and_no_people_has_no_deadline() {
    for setup in [sense(""), wars("", Pace::Live), wars("", Pace::Turns)] {
        let mut world = World::new();
        let host = world.headless(recorded(hosted(Setup { bots: Some(3), ..setup })));
        world.wait(seconds(10));
        assert_eq!(world.deadline(host), None);
        let bob = world.join("Bob");
        world.press(bob, "Enter Enter");
        world.wait(seconds(2));
        world.kill(bob);
        world.wait(2 * SEAT_KEPT);
        assert_eq!(world.deadline(host), None);
    }
}

#[test]
fn the_help_and_the_menu_pause_a_game_only_if_nobody_else_can_be_in_it() {
    let alone = Setup { bots: Some(3), ..wars("Ann", Pace::Live) };
    for (setup, key, is_paused) in
        [(alone.clone(), "?", true), (alone.clone(), "Esc", true), (hosted(alone), "?", false)]
    {
        let mut world = World::new();
        let ann = world.play(setup);
        world.wait(seconds(5));
        let before = world.screen(ann);
        world.press(ann, key);
        world.wait(seconds(30));
        world.press(ann, "Esc");
        assert_eq!(world.screen(ann) == before, is_paused);
        world.wait(seconds(30));
        assert_ne!(world.screen(ann), before);
    }
}
