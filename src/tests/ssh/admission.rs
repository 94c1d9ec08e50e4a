//! Class lists, kept seats and removals, as guests, joiners and whoever hosts meet them.

use super::{BOBS_KEY, Guest, LOBBY, OTHER_KEY, anns_game, headless_lobby};
use crate::base::{Pace, seconds};
use crate::games::{JoinConfig, Launch, Setup, TournamentFiles};
use crate::system::ExitStatus;
use crate::tests::setups::{hosted, saved, sense, visit, wars};
use crate::tests::world::{Pid, World};
use crate::wars::options::{GOAL, TIME};

const CLASS: &[u8] = b"Student,SIS Login ID\n\"Ray, Bob\",bray\n\"Featherstone, Maximilian\",\n";

impl World {
    fn with_class(&self, setup: Setup) -> Setup {
        self.disk.put("roster", CLASS);
        let (roster, results) = (Some("roster".into()), Some("results".into()));
        Setup { files: TournamentFiles { roster, results, ..TournamentFiles::default() }, ..setup }
    }

    fn ssh_from(&mut self, host: Pid, last_byte: u8, user: &str, key: Option<&str>) -> Guest {
        let guest = self.connect_guest(host, last_byte);
        self.log_in(guest, user, key);
        guest
    }
}

#[test]
fn the_log_tells_the_columns_and_the_results_name_students_as_the_list_does() {
    let mut world = World::new();
    world.disk.put("results", b"round;rank;name;score;kills;deaths\n");
    let setup = world.with_class(hosted(wars("", Pace::Live)).with(&TIME, 5).with(&GOAL, 0));
    let host = world.headless(setup);
    let told = ["names from \"Student\"", "shows Featherstone, Maximilian as Maximilian F"];
    assert!(told.iter().all(|it| world.log(host).contains(it)), "{}", world.log(host));
    world.ssh(host, "Maximilian Featherstone", None);
    world.join("bray");
    assert_eq!(world.who_is_at(host), "2 here: Maximilian F, bray");
    world.wait(seconds(10));
    let results = world.disk.text("results");
    for row in ["1;1;\"Ray, Bob\";0;0;0", "1;1;\"Featherstone, Maximilian\";0;0;0"] {
        assert!(results.contains(row), "{results}");
    }
}

#[test]
fn a_name_stays_with_its_ssh_key_after_its_seat_is_gone_and_the_host_has_restarted() {
    let mut world = World::new();
    let setup = world.with_class(saved(hosted(sense(""))));
    let host = world.headless(setup.clone());
    let bob = world.ssh(host, "bray", BOBS_KEY);
    world.cut_guest(bob);
    world.wait(seconds(300));
    world.kill(host);
    let host = world.headless(setup);
    for key in [OTHER_KEY, None] {
        let eve = world.ssh(host, "Bob Ray", key);
        world.guest_sees(eve, "release it");
    }
    let bob = world.ssh_from(host, 2, "bray", BOBS_KEY);
    world.guest_sees(bob, LOBBY);
    world.command(host, "/release *");
    assert!(world.log(host).ends_with("no seat is kept for someone who is away"));
    world.cut_guest(bob);
    world.command(host, "/release *");
    let bob = world.ssh(host, "bray", OTHER_KEY);
    world.guest_sees(bob, LOBBY);
}

#[test]
fn a_guest_with_no_key_needs_the_code_at_another_address_or_a_release_on_the_screen() {
    let mut world = World::new();
    let host = world.play(world.with_class(anns_game()));
    world.expect(host, "The roster takes names from");
    let bob = world.ssh(host, "bray", None);
    let code = world.code_of(bob);
    world.cut_guest(bob);
    let bob = world.ssh_from(host, 2, "bray", None);
    world.guest_sees(bob, "another computer");
    world.guest_types(bob, &format!("{code}\r"));
    world.guest_sees(bob, LOBBY);
    world.press(host, "k");
    world.click(host, "Release a seat");
    world.click(host, "Release Bob Ray");
    let bob = world.ssh_from(host, 3, "bray", None);
    world.guest_sees(bob, LOBBY);
}

#[test]
fn a_removed_guest_stays_out_by_key_or_address_and_those_already_in_do_not() {
    let (mut world, host) = headless_lobby();
    world.ssh(host, "Bob", BOBS_KEY);
    let others = [("Cy", OTHER_KEY), ("Dee", None), ("Bobs sister", BOBS_KEY)];
    let guests = others.map(|(name, key)| world.ssh(host, name, key));
    world.command(host, "/kick Bob");
    for guest in guests {
        world.guest_sees(guest, LOBBY);
    }
    for (last_byte, name, key) in [(1, "Bob", BOBS_KEY), (2, "Rob", BOBS_KEY), (1, "watch", None)] {
        let bob = world.ssh_from(host, last_byte, name, key);
        world.guest_is_left_with(bob, ExitStatus::Badly, "has removed you");
    }
    for guest in guests {
        world.cut_guest(guest);
    }
    world.wait(seconds(300));
    assert_eq!(world.who_is_at(host), "nobody is here; removed: Bob");
    for (name, key) in others {
        let guest = world.ssh(host, name, key);
        world.guest_sees(guest, LOBBY);
    }
    world.command(host, "/unkick bob");
    let bob = world.ssh(host, "Bob", BOBS_KEY);
    world.guest_sees(bob, LOBBY);
}

#[test]
fn the_hosts_screen_removes_a_joiner_and_lets_them_back_in() {
    let mut world = World::new();
    world.dial_from([198, 18, 0, 9]);
    let ann = world.play(anns_game());
    let (_, cy) = (world.join("Bob"), world.join("Cy"));
    world.press(ann, "k");
    world.click(ann, "Remove Bob");
    let bob = world.join("Bob");
    assert!(world.failure(bob).contains("has removed you"));
    world.press(cy, "c");
    world.enter(cy, "Cyril");
    world.kill(cy);
    world.wait(seconds(300));
    let cy = world.join("Cyril");
    world.expect(cy, LOBBY);
    world.press(ann, "k");
    world.click(ann, "Let Bob back in");
    world.expect(ann, "Bob may join again.");
    let bob = world.join("Bob");
    world.expect(bob, LOBBY);
}

#[test]
fn under_a_roster_only_the_hosts_machine_or_password_shows_a_spectator_gauges() {
    let (elsewhere, hosts) = ([198, 18, 0, 9], [192, 0, 2, 1]);
    for (address, password, gets_gauges) in [
        (elsewhere, None, false),
        (hosts, None, true),
        ([127, 0, 0, 1], None, true),
        (elsewhere, Some("sesame".to_owned()), true),
    ] {
        let mut world = World::new();
        let mut setup = world.with_class(hosted(wars("", Pace::Live)));
        setup.hosting.as_mut().unwrap().password = password.clone();
        world.headless(setup);
        world.dial_from(address);
        let near = world.script("hi:2\npw:sesame\nwatch:Near\n");
        let whole = world.script("hi:2\npw:sesame\nwatch:Whole\nfield\n");
        let screen =
            world.start(Launch::Join(JoinConfig { watch: true, password, ..visit("Screen") }));
        let bob = world.script("hi:2\npw:sesame\nj:bray\n");
        world.wait(seconds(5));
        world.kill(bob);
        let bob = world.script("hi:2\npw:sesame\nj:bray\nf:t\n");
        let late = world.script("hi:2\npw:sesame\nwatch:Late\nfield\n");
        world.wait(seconds(5));
        assert!(world.heard(bob).contains("gauges:100:15:50:50:9:"));
        for spectator in [near, whole, late] {
            let heard = world.heard(spectator);
            assert!(heard.contains("ship:bray:"), "{heard}");
            assert_eq!(heard.contains(":100:15:50:50:"), gets_gauges, "{heard}");
        }
        world.expect(screen, "following bray");
        assert_eq!(world.shows(screen, "Fuel"), gets_gauges);
    }
}
