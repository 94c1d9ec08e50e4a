//! Links that stall or fail, and terminals that are out of the ordinary.

use vt100::MouseProtocolMode;

use super::*;
use crate::base::{limits, millis};
use crate::system::{ExitStatus, GuestLogin, GuestNews};
use crate::term::{Abilities, Depth};

impl World {
    fn ssh_from_phone(&mut self, host: Pid) -> Guest {
        let guest = self.connect_guest(host, 1);
        let login = GuestLogin {
            address: [198, 19, 0, 1].into(),
            user: "Bob".into(),
            public_key: None,
            abilities: Abilities::new(Depth::Palette, false),
            size: (46, 19),
        };
        self.tell_of_guest(guest, GuestNews::Arrived(Box::new(login)));
        guest
    }
}

#[test]
fn a_silent_guest_is_away_and_then_has_the_same_seat_on_a_whole_new_frame() {
    for key in [BOBS_KEY, None] {
        let mut world = World::new();
        let (ann, bob) = world.duel_with_guest(anns_game(), key);
        world.guest_presses(bob, "Tab Space Tab");
        world.tell_of_guest(bob, GuestNews::Silent);
        world.expect(ann, "away");
        world.guest_terminal(bob).emulator.process(b"\x1b[2J");
        world.guest_presses(bob, "g Enter y");
        world.wait(seconds(10));
        assert_eq!(world.guest_screen(bob).trim(), "");

        world.tell_of_guest(bob, GuestNews::Recovered);
        world.expect_no(ann, "away");
        world.guest_sees_no(bob, "If your link breaks");
        for phrase in ["Shoddy Sense", "yours: card 2", "1 crossed off", "Your turn"] {
            world.guest_sees(bob, phrase);
        }
        world.guest_presses(bob, "g Enter y");
        world.wait(seconds(5));
        world.expect(ann, "Game over");
    }
}

#[test]
fn a_link_that_recovers_takes_no_seat_that_has_gone_or_is_in_use() {
    let (mut world, host) = headless_lobby();
    let [bob, cy] = [("Bob", BOBS_KEY), ("Cy", None)].map(|(name, key)| world.ssh(host, name, key));
    for guest in [bob, cy] {
        world.tell_of_guest(guest, GuestNews::Silent);
    }
    let new_bob = world.ssh(host, "Bob", BOBS_KEY);
    world.wait(limits::SEAT_KEPT + seconds(1));
    for (guest, why) in [(bob, "another connection"), (cy, "lost your seat")] {
        world.tell_of_guest(guest, GuestNews::Recovered);
        world.guest_is_left_with(guest, ExitStatus::Badly, why);
    }
    world.guest_sees(new_bob, LOBBY);
    assert_eq!(world.who_is_at(host), "1 here: Bob");
}

#[test]
fn a_spectator_and_someone_at_the_door_go_on_after_a_silence() {
    let (mut world, host) = headless_lobby();
    let [watcher, nameless] = ["watch", "root"].map(|name| world.ssh(host, name, None));
    for guest in [watcher, nameless] {
        world.tell_of_guest(guest, GuestNews::Silent);
        world.wait(seconds(10));
        world.tell_of_guest(guest, GuestNews::Recovered);
    }
    world.guest_types(nameless, "Cy\r");
    world.guest_sees(watcher, "Cy");
    assert_eq!(world.who_is_at(host), "2 here: Spectator 1 (watching), Cy");
}

#[test]
fn silent_guests_do_not_keep_anyone_out_of_a_full_host() {
    let (mut world, host) = headless_lobby();
    let guests: Vec<_> = (0..limits::GUESTS).map(|_| world.ssh_from_phone(host)).collect();
    world.tell_of_guest(guests[7], GuestNews::Silent);
    let cy = world.ssh(host, "Cy", None);
    world.wait(seconds(1));
    world.guest_sees(cy, LOBBY);
    world.guest_is_left_with(guests[7], ExitStatus::Badly, "the host was full");
}

#[test]
fn a_terminal_that_is_too_small_gets_no_seat_until_it_is_larger_and_shows_a_way_out() {
    let (mut world, host) = headless_lobby();
    let [gone, bob] = [(); 2].map(|()| world.ssh_from_phone(host));
    world.guest_sees(gone, "Press q to quit.");
    world.guest_presses(gone, "q");
    world.guest_is_left_with(gone, ExitStatus::Well, "Goodbye.");
    assert_eq!(world.who_is_at(host), "nobody is here");
    world.resize_guest(bob, 80, 24);
    world.guest_sees(bob, LOBBY);
}

#[test]
fn a_player_whose_terminal_has_shrunk_is_asked_before_quitting() {
    let mut world = World::new();
    let (_, bob) = world.duel_with_guest(anns_game(), None);
    world.resize_guest(bob, 46, 19);
    world.guest_presses(bob, "q");
    world.guest_sees(bob, "Press q again to quit. You give up your seat");
    world.wait(seconds(1));
    world.guest_presses(bob, "q");
    world.guest_is_left_with(bob, ExitStatus::Well, "Thanks for coming, Bob.");
}

#[test]
fn only_gnu_screen_has_the_mouse_turned_off() {
    let (mut world, host) = headless_lobby();
    for (answer, has_mouse) in [("83;40900;0", false), ("84;0;0", true), ("41;379;0", true)] {
        let guest = world.ssh(host, "watch", None);
        world.guest_types(guest, &format!("\x1b[>{answer}c"));
        let mode = world.guest_terminal(guest).emulator.screen().mouse_protocol_mode();
        assert_eq!(mode != MouseProtocolMode::None, has_mouse, "{answer}");
    }
}

#[test]
fn an_arrow_acts_when_a_slow_link_splits_it() {
    for (start, pause, rest) in [("\x1b", 70, "[D"), ("\x1b[", 400, "D")] {
        let (mut world, host) = headless_lobby();
        let bob = world.ssh(host, "Bob", None);
        world.guest_types(bob, "tac");
        world.tell_of_guest(bob, GuestNews::Typed(start.into()));
        world.wait(millis(pause));
        world.guest_types(bob, rest);
        world.guest_types(bob, "b\r");
        world.guest_sees(bob, "Bob: abc");
    }
}

#[test]
fn failed_logins_are_logged_but_cannot_flood_the_log() {
    let (mut world, host) = headless_lobby();
    for _ in 0..100 {
        let guest = world.connect_guest(host, 1);
        world.tell_of_guest(guest, GuestNews::LoginFailed([198, 19, 0, 1].into(), "why".into()));
    }
    let lines = world.log(host).matches("ssh from 198.19.0.1 did not get in: why").count();
    assert_eq!(lines, limits::REFUSALS_LOGGED.burst as usize);
}
