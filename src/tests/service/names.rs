//! Whose name is whose.

use super::{MENU, server};
use crate::base::limits;
use crate::system::ExitStatus;

#[test]
fn a_name_belongs_to_the_key_that_first_took_it() {
    let (mut world, server) = server();
    let cy = world.member(server, "Cy");
    world.guest_sees(cy, "The name Cy is yours");
    world.cut_guest(cy);
    for (name, key) in [("Cy", Some("another key")), ("cy", None), ("\u{421}y", None)] {
        let other = world.ssh(server, name, key);
        world.guest_sees(other, "The name Cy belongs to someone");
        let script = world.script(&format!("j:{name}\n"));
        assert!(world.heard(script).starts_with("connected:false:the name Cy belongs"));
    }
    let cy = world.member(server, "Cy");
    world.guest_sees(cy, "Your games");
    world.guest_sees_no(cy, "recovery code");
}

#[test]
fn a_recovery_code_adds_a_machine_serves_without_a_key_and_is_not_stored() {
    let (mut world, server) = server();
    let cy = world.member(server, "Cy");
    let code = world.recovery_code(cy);
    for key in [Some("laptop"), None] {
        let other = world.ssh(server, "Cy", key);
        world.guest_types(other, "2345-2345-2345-2345\r");
        world.guest_sees(other, "No name has that recovery code");
        world.guest_types(other, &format!("{}\r", code.to_lowercase().replace('-', " ")));
        world.guest_sees(other, "Your games");
    }
    world.guest_is_left_with(cy, ExitStatus::Badly, "another connection");
    let laptop = world.ssh(server, "Cy", Some("laptop"));
    world.guest_chooses(laptop, &["Your name", "Make a new"]);
    assert_ne!(world.recovery_code(laptop), code);
    let late = world.ssh(server, "Cy", None);
    world.guest_types(late, &format!("{code}\r"));
    world.guest_sees(late, "No name has that recovery code");
    assert_eq!(world.query("SELECT format('%d', length(code_hash)) FROM accounts"), ["32"]);
    assert!(!world.log(server).contains(&code));
}

#[test]
fn someone_with_no_key_visits_and_can_keep_the_name() {
    let (mut world, server) = server();
    let cy = world.ssh(server, "Cy", None);
    world.guest_sees(cy, "Cy, visiting");
    let other = world.connect_guest(server, 2);
    world.log_in(other, "Cy", Some("a key"));
    world.guest_sees(other, "Someone is here as Cy");
    world.guest_chooses(cy, &["Keep this name", "Keep the name Cy"]);
    let code = world.recovery_code(cy);
    world.cut_guest(cy);
    let cy = world.ssh(server, "Cy", None);
    world.guest_types(cy, &format!("{code}\r"));
    world.guest_sees(cy, "Your games");
}

#[test]
fn a_login_leads_to_the_name_that_was_chosen_with_it_and_one_key_can_hold_two() {
    let (mut world, server) = server();
    let key = Some("the office computer");
    let first = world.ssh(server, "root", key);
    world.guest_types(first, "Ann\r");
    let second = world.ssh(server, "Bob", key);
    world.guest_sees(second, "Come back as Ann");
    world.guest_clicks(second, "Take this name");
    for (login, name) in [("root", "Ann"), ("bob", "Bob"), ("Ann", "Ann")] {
        let guest = world.ssh(server, login, key);
        assert!(world.guest_screen(guest).lines().next().unwrap().ends_with(name), "{login}");
    }
}

#[test]
fn only_so_many_names_are_taken_from_an_address_in_a_day() {
    let (mut world, server) = server();
    for number in 0..limits::NEW_NAMES_A_DAY {
        let guest = world.member(server, &format!("P{number}"));
        world.cut_guest(guest);
    }
    let late = world.member(server, "Late");
    world.guest_sees(late, "Late, visiting");
    world.guest_sees(late, "tomorrow");
    let elsewhere = world.connect_guest(server, 2);
    world.log_in(elsewhere, "Far", Some("Far's key"));
    world.guest_sees(elsewhere, "is yours");
    world.disk.days_passed.set(1);
    let late = world.member(server, "Late");
    world.guest_sees(late, "is yours");
}

#[test]
fn a_name_cannot_be_changed_at_a_table_and_a_script_gives_way_to_its_owner() {
    let (mut world, server) = server();
    let script = world.script("hi:2\nj:Cy\nname:Di\n");
    assert!(world.heard(script).contains("a name is chosen in the main menu"));
    let cy = world.member(server, "Cy");
    world.guest_presses(cy, "Tab Enter Enter");
    world.guest_sees_no(cy, MENU);
    world.guest_sees(cy, "Phasors");
    assert!(world.heard(script).ends_with("bye:removed\nquit\n"));
}

#[test]
fn a_name_that_the_database_refuses_is_free_again_even_if_its_guest_has_gone() {
    let (mut world, server) = server();
    let cy = world.ssh(server, "Cy", None);
    world.disk.is_full.set(true);
    world.disk.hold_jobs();
    world.guest_chooses(cy, &["Keep this name", "Keep the name Cy"]);
    world.cut_guest(cy);
    world.disk.release_jobs();
    world.disk.is_full.set(false);
    let other = world.member(server, "Cy");
    world.guest_sees(other, "The name Cy is yours");
}
