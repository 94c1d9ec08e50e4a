//! A guest's seat comes back to them, and to nobody else.

use super::*;
use crate::base::limits;
use crate::system::ExitStatus;
use crate::tests::setups::saved;

const BOBS_SEAT: &str = "yours: card 2";

#[test]
fn a_public_key_brings_back_the_seat_and_its_notes() {
    let mut world = World::new();
    let (ann, bob) = world.duel_with_guest(anns_game(), BOBS_KEY);
    world.guest_sees_no(bob, "code");
    world.guest_presses(bob, "Tab Space");
    world.cut_guest(bob);
    world.expect(ann, "away");
    let bob = world.ssh(ann, "bob", BOBS_KEY);
    world.guest_sees(bob, BOBS_SEAT);
    world.guest_sees(bob, "1 crossed off");
}

#[test]
fn a_code_brings_back_the_seat_under_any_login() {
    let mut world = World::new();
    let (ann, mut bob) = world.duel_with_guest(anns_game(), None);
    let code = world.code_of(bob);
    for (login, keys_to_code) in [("Bob", ""), ("root", "Down Down Down")] {
        world.cut_guest(bob);
        bob = world.ssh(ann, login, None);
        world.guest_presses(bob, keys_to_code);
        world.guest_types(bob, &format!("{}\r", code.to_lowercase()));
        world.guest_sees(bob, BOBS_SEAT);
        assert_eq!(world.code_of(bob), code);
    }
}

#[test]
fn nobody_else_gets_a_kept_seat() {
    for (bobs_key, other_key) in [(BOBS_KEY, OTHER_KEY), (BOBS_KEY, None), (None, OTHER_KEY)] {
        let mut world = World::new();
        let (ann, bob) = world.duel_with_guest(anns_game(), bobs_key);
        world.cut_guest(bob);
        let eve = world.ssh(ann, "Bob", other_key);
        world.guest_sees(eve, "Welcome");
        world.guest_clicks(eve, "Your name");
        world.guest_types(eve, "Bob\r");
        world.guest_sees(eve, "Welcome");
        let joiner = world.join("Bob");
        world.expect(joiner, "is taken");
    }
}

#[test]
fn wrong_codes_are_slowed_for_their_address_and_end_the_visit() {
    let mut world = World::new();
    let (ann, bob) = world.duel_with_guest(anns_game(), None);
    let code = world.code_of(bob);
    world.cut_guest(bob);
    let [eve, bob] = [(); 2].map(|()| world.ssh(ann, "Bob", None));
    for _ in 0..limits::PASSWORD_TRIES {
        world.wait(seconds(1));
        world.guest_types(eve, "222222\r");
    }
    world.guest_is_left_with(eve, ExitStatus::Badly, "Too many wrong codes");
    world.guest_types(bob, &format!("{code}\r"));
    world.guest_sees_no(bob, BOBS_SEAT);
    world.wait(seconds(1));
    world.guest_sees(bob, BOBS_SEAT);
}

#[test]
fn a_guest_need_not_wait_until_the_host_notices_the_break() {
    let mut world = World::new();
    let (ann, first) = world.duel_with_guest(anns_game(), BOBS_KEY);
    let second = world.ssh(ann, "Bob", BOBS_KEY);
    world.guest_sees(second, BOBS_SEAT);
    world.guest_is_left_with(first, ExitStatus::Badly, "taken back from another terminal");
}

#[test]
fn people_who_share_a_key_have_a_seat_each() {
    let (mut world, host) = headless_lobby();
    let [bob, _] = ["Bob", "Cy"].map(|name| world.ssh(host, name, BOBS_KEY));
    for name in ["Di", "Ed"] {
        let guest = world.ssh(host, "root", BOBS_KEY);
        world.guest_clicks(guest, "Your name");
        world.guest_types(guest, &format!("{name}\r"));
    }
    world.cut_guest(bob);
    let flo = world.ssh(host, "Flo", BOBS_KEY);
    world.guest_sees(flo, "Come back as Bob");
    world.guest_clicks(flo, "Play");
    assert_eq!(world.who_is_at(host), "5 here: Bob (away), Cy, Di, Ed, Flo");
}

#[test]
fn a_key_and_a_code_outlast_a_killed_host() {
    for key in [BOBS_KEY, None] {
        let mut world = World::new();
        let (ann, bob) = world.duel_with_guest(saved(anns_game()), key);
        let code = key.is_none().then(|| world.code_of(bob));
        world.kill(ann);
        let ann = world.play(saved(anns_game()));
        let bob = world.ssh(ann, "Bob", key);
        if let Some(code) = code {
            assert!(!String::from_utf8(world.disk.get("save").unwrap()).unwrap().contains(&code));
            world.guest_types(bob, &format!("{code}\r"));
        }
        world.guest_sees(bob, BOBS_SEAT);
    }
}

#[test]
fn a_host_that_stops_with_the_game_saved_says_how_to_come_back() {
    let mut world = World::new();
    let (ann, bob) = world.duel_with_guest(anns_game(), None);
    let code = world.code_of(bob);
    world.close_terminal(ann);
    world.guest_is_left_with(bob, ExitStatus::Well, &format!("as Bob and give the code {code}"));
}

#[test]
fn a_new_name_keeps_the_way_back_by_either_name() {
    for key in [BOBS_KEY, None] {
        let mut world = World::new();
        let (mut ann, mut bob) = world.after_guests_win(saved(anns_game()), key);
        let code = key.is_none().then(|| world.code_of(bob));
        world.guest_types(bob, "cRobert\r");
        for (login, break_is) in
            [("Robert", "noticed"), ("Bob", "noticed"), ("Bob", "unnoticed"), ("Bob", "a crash")]
        {
            if break_is == "noticed" {
                world.cut_guest(bob);
            } else if break_is == "a crash" {
                world.kill(ann);
                ann = world.play(saved(anns_game()));
            }
            bob = world.ssh(ann, login, key);
            if let Some(code) = &code {
                world.guest_types(bob, &format!("{code}\r"));
            }
            world.guest_sees_no(bob, "Welcome");
        }
        world.guest_presses(bob, "Ctrl-c");
        world.guest_is_left_with(bob, ExitStatus::Well, "1st  Robert (you), 2 points");
    }
}

#[test]
fn a_name_that_a_guest_has_given_up_is_free_for_another() {
    let (mut world, host) = headless_lobby();
    let robert = world.ssh(host, "Bob", None);
    world.guest_types(robert, "cRobert\r");
    let bob = world.ssh(host, "Bob", None);
    world.guest_clicks(bob, "Play");
    assert_eq!(world.who_is_at(host), "2 here: Robert, Bob");
}

#[test]
fn a_stranger_is_not_taken_for_a_guest_whose_login_signs_much_the_same() {
    let (mut world, host) = headless_lobby();
    // The signatures of these two logins agree in 16 bits.
    for login in ["ned7", "val10"] {
        let guest = world.ssh(host, login, None);
        world.guest_sees(guest, LOBBY);
    }
}

/// Saves hold these marks, so a change would keep guests from their seats.
#[test]
fn a_token_begins_with_the_marks_of_its_key_and_its_login() {
    let mut world = World::new();
    world.duel_with_guest(saved(anns_game()), BOBS_KEY);
    let save = world.disk.text("save");
    assert!(save.contains("seat:Bob:player:remote:38bff0ae38bff0ae8761414b87"), "{save}");
}

/// Like every sample of a format, it is never rewritten.
#[test]
fn a_stored_save_still_knows_its_guests() {
    let mut world = World::new();
    world.disk.put("save", include_bytes!("../../../tests/fixtures/formats/ssh-guests.save"));
    let ann = world.play(saved(anns_game()));
    let bob = world.ssh(ann, "Bob", BOBS_KEY);
    world.guest_sees(bob, BOBS_SEAT);
    let cy = world.ssh(ann, "Cy", None);
    world.guest_types(cy, "FM26NG\r");
    world.guest_sees(cy, "yours: card 3");
}
