//! Getting in: the invitation, the name and the password.

use super::*;
use crate::base::{Pace, limits, millis};
use crate::games::Hosting;
use crate::system::{ExitStatus, Verdict};
use crate::tests::setups::{hosting, locked, wars};
use crate::tests::world::guests::FINGERPRINT;

const COMMAND: &str = "ssh -p 9944 NAME@192.0.2.1";

#[test]
fn the_host_a_spectator_and_the_log_show_the_command_and_the_key() {
    for setup in [sense("Ann"), wars("Ann", Pace::Live)] {
        let mut world = World::new();
        let ann = world.play(hosted(setup));
        world.press(ann, "Esc");
        let spectator = world.watch("Screen");
        world.resize(spectator, 160, 45);
        for phrase in [COMMAND, "parlor --join 192.0.2.1", FINGERPRINT] {
            world.expect(ann, phrase);
            world.expect(spectator, phrase);
        }
    }
    let (world, host) = headless_lobby();
    assert!(world.log(host).contains(COMMAND) && world.log(host).contains(FINGERPRINT));
}

#[test]
fn a_host_that_accepts_no_ssh_does_not_offer_it() {
    let mut world = World::new();
    let hosting = Some(Hosting { accepts_ssh: false, ..hosting() });
    let ann = world.play(Setup { hosting, ..sense("Ann") });
    world.expect(ann, "parlor --join");
    world.expect_no(ann, "ssh");
}

#[test]
fn a_name_that_is_taken_unfit_or_root_leads_to_a_prompt() {
    let mut world = World::new();
    let ann = world.play(anns_game());
    for (login, question, name) in [
        ("ANN", "is taken", "Bob"),
        ("root", "What is your name?", "Cy"),
        ("NAME", "What is your name?", "Hal"),
        ("a:b", "will not do", "Di"),
        ("~Bolt", "will not do", "Ed"),
        ("a name that is far too long", "will not do", "Flo"),
        ("\x1b[2J", "will not do", "Gus"),
    ] {
        let guest = world.ssh(ann, login, None);
        world.guest_sees(guest, question);
        world.guest_types(guest, &format!("{name}\r"));
        world.guest_sees(guest, LOBBY);
        world.expect(ann, name);
    }
}

#[test]
fn of_two_who_are_asked_at_once_only_one_gets_a_name() {
    let (mut world, host) = headless_lobby();
    let guests = [(); 2].map(|()| world.ssh(host, "root", None));
    for guest in guests {
        world.guest_types(guest, "Bob\r");
    }
    world.guest_sees(guests[1], "is taken");
    assert_eq!(world.who_is_at(host), "1 here: Bob");
}

#[test]
fn a_guest_who_gives_no_name_is_sent_away() {
    let (mut world, host) = headless_lobby();
    let [leaving, silent] = [(); 2].map(|()| world.ssh(host, "root", None));
    world.guest_presses(leaving, "Esc");
    world.guest_is_left_with(leaving, ExitStatus::Well, "Goodbye");
    world.wait(limits::TIME_TO_GIVE_NAME);
    world.guest_is_left_with(silent, ExitStatus::Badly, "within 120 seconds");
}

#[test]
fn the_right_password_lets_a_guest_in_at_once_and_to_any_seat() {
    let mut world = World::new();
    let host = world.headless(locked(sense(""), "open:sesame"));
    let bob = world.connect_guest(host, 1);
    world.give_password(bob, "open:sesame");
    assert_eq!(world.guest_terminal(bob).verdicts, [Verdict::Right]);
    world.log_in(bob, "Bob", None);
    world.guest_sees(bob, LOBBY);
    world.guest_presses(bob, "Esc");
    world.guest_clicks(bob, "and watch");
    assert_eq!(world.who_is_at(host), "1 here: Bob (watching)");
}

#[test]
fn nobody_gets_a_screen_without_the_password() {
    let mut world = World::new();
    let host = world.headless(locked(sense(""), "sesame"));
    for word in [None, Some("barley"), Some(""), Some("x\npw:sesame"), Some("sesame\nj:Eve")] {
        let eve = world.connect_guest(host, 1);
        if let Some(word) = word {
            world.give_password(eve, word);
            world.wait(seconds(2));
            assert_eq!(world.guest_terminal(eve).verdicts, [Verdict::Wrong], "{word:?}");
        }
        world.log_in(eve, "Eve", OTHER_KEY);
        world.guest_is_left_with(eve, ExitStatus::Badly, "needs its password");
    }
    assert_eq!(world.who_is_at(host), "nobody is here");
}

#[test]
fn guesses_from_one_address_are_answered_one_a_second_and_five_a_connection() {
    let mut world = World::new();
    let host = world.headless(locked(sense(""), "sesame"));
    let guessers = ["a", "b", "c", "sesame"].map(|word| {
        let guesser = world.connect_guest(host, 1);
        world.give_password(guesser, word);
        guesser
    });
    let elsewhere = world.connect_guest(host, 2);
    world.give_password(elsewhere, "sesame");
    assert_eq!(world.guest_terminal(elsewhere).verdicts, [Verdict::Right]);
    world.wait(millis(500));
    for answered in 0..=guessers.len() {
        let verdicts = guessers.map(|guesser| world.guest_terminal(guesser).verdicts.len());
        assert_eq!(verdicts.iter().sum::<usize>(), answered);
        world.wait(seconds(1));
    }
    for word in ["d", "e", "f", "g", "sesame"] {
        world.give_password(guessers[0], word);
        world.wait(seconds(2));
    }
    let verdicts = &world.guest_terminal(guessers[0]).verdicts;
    assert_eq!(verdicts[..4], [Verdict::Wrong; 4]);
    assert_eq!(verdicts[4..], [Verdict::NoMoreTries; 2]);
}
