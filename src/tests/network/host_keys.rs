//! A joiner remembers a host's key, and sends nothing to another until the person agrees.

use crate::base::seconds;
use crate::games::{JoinConfig, Launch};
use crate::tests::setups::{HOST, locked, saved, sense, visit};
use crate::tests::world::guests::FINGERPRINT;
use crate::tests::world::{Pid, World};

const QUESTION: &str = "Is this your friend's computer?";

impl World {
    fn join_with_password(&mut self, address: &str) -> Pid {
        let (address, password) = (address.into(), Some("sesame".into()));
        let record = Some(format!("recording {}", self.processes.len()).into());
        self.start(Launch::Join(JoinConfig { address, password, record, ..visit("Bob,Cy") }))
    }

    fn locked_host(&mut self) -> Pid {
        self.headless(saved(locked(sense(""), "sesame")))
    }

    /// Bob and Cy have been at one host, and now another has its address.
    fn with_another_host(first_address: &str) -> (Self, Pid) {
        let mut world = Self::new();
        let first = world.locked_host();
        let joiner = world.join_with_password(first_address);
        world.expect(joiner, "Lobby");
        world.kill(joiner);
        world.kill(first);
        world.change_host_key("another+key");
        let second = world.locked_host();
        (world, second)
    }
}

#[test]
fn the_first_key_is_kept_without_a_question() {
    let mut world = World::new();
    world.locked_host();
    for _ in 0..2 {
        let joiner = world.join_with_password(HOST);
        world.expect(joiner, "Lobby");
        world.kill(joiner);
    }
    assert_eq!(world.disk.text("known_hosts"), format!("{HOST} SHA256:{FINGERPRINT}\n"));
}

#[test]
fn another_key_is_sent_nothing_however_the_address_is_written() {
    for (first, second) in
        [(HOST, HOST), (HOST, "192.0.2.1:9944"), ("den", "DEN"), ("den", HOST), (HOST, "den")]
    {
        let (mut world, host) = World::with_another_host(first);
        let joiner = world.join_with_password(second);
        world.wait(seconds(30));
        for words in [QUESTION, "another friend's today", "SHA256:another+key"] {
            world.expect(joiner, words);
        }
        world.press(joiner, "Enter");
        world.expect(joiner, "Learn Shoddy Sense");
        assert_eq!(world.heard(host), "", "{first} and then {second}");
        assert!(!world.disk.text("known_hosts").contains("another"));
    }
}

#[test]
fn a_key_that_is_agreed_to_replaces_the_old_one() {
    let (mut world, host) = World::with_another_host(HOST);
    let joiner = world.join_with_password(HOST);
    world.click(joiner, "Yes, join it");
    world.expect(joiner, "Lobby");
    assert!(world.log(host).contains("Cy is back") && world.log(host).contains("is watching"));
    assert_eq!(world.disk.text("known_hosts").matches("another+key").count(), 1);
    world.kill(joiner);
    let again = world.join_with_password(HOST);
    world.expect(again, "Lobby");
}

#[test]
fn a_key_that_changes_in_mid_game_is_noticed_even_if_none_could_be_kept() {
    let mut world = World::new();
    let first = world.headless(locked(sense(""), "sesame"));
    world.disk.is_full.set(true);
    let password = Some("sesame".into());
    let joiner = world.start(Launch::Join(JoinConfig { password, ..visit("Bob") }));
    world.expect(joiner, "key is not remembered");
    world.disk.is_full.set(false);
    world.kill(first);
    world.change_host_key("another+key");
    let second = world.locked_host();
    world.wait(seconds(5));
    world.expect(joiner, "not the one that you were");
    assert_eq!(world.heard(second), "");
}

#[test]
fn a_host_that_takes_no_ssh_still_shows_its_key() {
    let mut world = World::new();
    let mut setup = locked(sense("Ann"), "sesame");
    setup.hosting.as_mut().unwrap().accepts_ssh = false;
    let host = world.play(setup);
    world.press(host, "Esc");
    world.expect(host, FINGERPRINT);
}
