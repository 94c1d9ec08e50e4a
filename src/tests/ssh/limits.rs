//! A guest who stalls, floods or sends junk harms nobody.

use super::*;
use crate::base::{GameRng, Pace, limits, millis};
use crate::system::{ExitStatus, GuestNews};
use crate::tests::setups::wars;

#[test]
fn one_guest_too_many_is_told_so_and_gets_in_when_another_leaves() {
    let (mut world, host) = headless_lobby();
    let waiting: Vec<_> = (0..limits::GUESTS).map(|_| world.ssh(host, "root", None)).collect();
    let bob = world.ssh(host, "Bob", None);
    world.guest_is_left_with(bob, ExitStatus::Badly, "this host has its 200 guests");
    world.cut_guest(waiting[0]);
    let bob = world.ssh(host, "Bob", None);
    world.guest_sees(bob, LOBBY);
}

#[test]
fn any_size_of_terminal_is_survived_and_a_huge_one_is_drawn_on_in_part() {
    let (mut world, host) = headless_lobby();
    let bob = world.ssh(host, "Bob", None);
    for (columns, rows) in [(1, 1), (u32::MAX, 1), (1, 65_536), (0, 0)] {
        world.tell_of_guest(bob, GuestNews::Resized(columns, rows));
        world.wait(seconds(1));
    }
    world.guest_sees(bob, LOBBY);
    world.resize_guest(bob, 500, 200);
    let screen = world.guest_screen(bob);
    let columns = screen.lines().map(|line| line.chars().count()).max().unwrap();
    assert_eq!((columns as u16, screen.trim_end().lines().count() as u16), limits::GUEST_TERMINAL);
}

#[test]
fn keys_beyond_the_rate_wait_their_turn() {
    let (mut world, host) = headless_lobby();
    let bob = world.ssh(host, "Bob", None);
    world.guest_types(bob, &format!("t{}the end\r", "x\x7f".repeat(200)));
    world.guest_sees_no(bob, "the end");
    world.wait(seconds(2));
    world.guest_sees(bob, "the end");
}

#[test]
fn a_flood_of_keys_ends_the_visit_and_keeps_the_seat() {
    let (mut world, host) = headless_lobby();
    let bob = world.ssh(host, "Bob", BOBS_KEY);
    world.guest_types(bob, &"z".repeat(limits::GUEST_INPUTS_WAITING + 1));
    world.guest_is_left_with(bob, ExitStatus::Badly, "over 1000 keys");
    assert_eq!(world.who_is_at(host), "1 here: Bob (away)");
}

#[test]
fn a_restless_mouse_is_no_flood() {
    let (mut world, host) = headless_lobby();
    let bob = world.ssh(host, "Bob", None);
    world.guest_types(bob, &"\x1b[<35;3;4M\x1b[<35;4;4M".repeat(limits::GUEST_INPUTS_WAITING));
    world.guest_sees(bob, LOBBY);
}

#[test]
fn a_stalled_guest_is_sent_nothing_and_then_only_the_present() {
    let mut world = World::new();
    let host = world.headless(hosted(Setup { bots: Some(5), ..wars("", Pace::Live) }));
    let [stalled, other] = ["watch"; 2].map(|name| world.ssh(host, name, None));
    world.guest_terminal(stalled).is_stalled = true;
    let shown = |world: &mut World| [stalled, other].map(|it| world.guest_terminal(it).bytes_shown);
    let before = shown(&mut world);
    world.wait(seconds(8));
    let after = shown(&mut world);
    assert!(after[0] == before[0] && after[1] > before[1]);

    world.guest_terminal(stalled).is_stalled = false;
    world.tell_of_guest(stalled, GuestNews::Drained);
    let frame = shown(&mut world)[0] - after[0];
    assert!((1..10_000).contains(&frame), "{frame}");
}

#[test]
fn junk_from_a_guest_leaves_the_game_and_the_files_as_they_were() {
    const PIECES: [&[u8]; 10] = [
        b"\x1b",
        b"\x1b[",
        b"\x1b[<0;0;0M",
        b"\x1b[<0;9;9M",
        b"\x1b[200~",
        b"\x1b[201~",
        b"\x1b]",
        b"\x1b[999;999R",
        b"\r",
        b"\xf0\x9f",
    ];
    for setup in [sense("Ann"), wars("Ann", Pace::Live)] {
        let mut world = World::new();
        world.disk.put("settings", b"learned = classic, race\n");
        let ann = world.play(hosted(setup));
        let files = world.disk.list("");
        let mut rng = GameRng::new(1);
        let mut eve = world.ssh(ann, "Eve", None);
        for visit in 0..1500 {
            if world.guest_terminal(eve).ending.is_some() {
                eve = world.ssh(ann, &format!("Eve{visit}"), None);
            }
            let junk = match rng.below(2 * PIECES.len()) {
                piece if piece < PIECES.len() => PIECES[piece].to_vec(),
                _ => vec![rng.below(128) as u8, rng.below(256) as u8],
            };
            world.tell_of_guest(eve, GuestNews::Typed(junk));
            world.wait(millis(rng.below(60) as u64));
        }
        let bob = world.ssh(ann, "Bob", None);
        world.guest_sees(bob, "code");
        assert!(world.is_running(ann));
        assert_eq!(world.disk.list(""), files);
    }
}
