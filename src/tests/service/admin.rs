//! What an admin can do, from the menu and from the console.

use super::{BOB_BEAT_ANN, MENU, code_in, config, server};
use crate::system::ExitStatus;

#[test]
fn only_an_admins_key_has_the_row_and_can_remove_someone_from_a_game() {
    let (mut world, server) = server();
    let [ann, bob] = ["Ann", "Bob"].map(|name| world.member(server, name));
    world.guest_sees_no(bob, "Admin");
    world.guest_presses(bob, "Down Enter Enter");
    world.guest_clicks(ann, "Admin");
    world.guest_types(ann, "bob");
    world.guest_chooses(ann, &["Remove", "Yes"]);
    world.guest_sees(ann, "bob was removed");
    world.guest_is_left_with(bob, ExitStatus::Badly, "An admin has removed you");
    assert!(world.log(server).contains("Ann, as an admin: bob was removed"));
    let bob = world.member(server, "Bob");
    world.guest_sees(bob, "1 table");
}

#[test]
fn a_ban_outlasts_a_restart_and_keeps_out_the_key_and_strangers_but_not_a_neighbour() {
    let (mut world, server) = server();
    let [_, bob] = ["Ann", "Bob"].map(|name| world.member(server, name));
    world.command(server, "/ban bob");
    world.guest_is_left_with(bob, ExitStatus::Badly, "banned");
    world.kill(server);
    let server = world.serve(config());
    for (address, name, key) in
        [(1, "Bob", "Bob's key"), (2, "Robert", "Bob's key"), (1, "Robert", "a new key")]
    {
        let guest = world.connect_guest(server, address);
        world.log_in(guest, name, Some(key));
        world.guest_is_left_with(guest, ExitStatus::Badly, "banned");
    }
    world.dial_from([198, 19, 0, 1]);
    let script = world.script("j:Robot\n");
    assert!(world.heard(script).contains("banned"));
    let ann = world.member(server, "Ann");
    world.guest_sees(ann, MENU);

    world.command(server, "/unban Bob");
    let bob = world.member(server, "Bob");
    world.guest_sees(bob, "Your games");
}

#[test]
fn a_script_can_be_banned() {
    let (mut world, server) = server();
    world.dial_from([198, 19, 0, 7]);
    let script = world.script("j:Pest\n");
    world.command(server, "/ban Pest");
    assert!(world.heard(script).ends_with("quit\n"));
    let again = world.script("j:Other\n");
    assert!(world.heard(again).contains("banned"));
}

#[test]
fn a_reset_keeps_the_rating_for_a_new_key_and_freeing_gives_the_name_away_without_it() {
    let (mut world, server) = server();
    let (_, bob) = world.server_duel(server);
    world.guest_wins(bob);
    world.command(server, "/reset Bob");
    let code = code_in(&world.log(server));
    world.guest_is_left_with(bob, ExitStatus::Badly, "reset your name");
    let old_key = world.member(server, "Bob");
    world.guest_sees(old_key, "belongs to someone");
    let new_key = world.ssh(server, "Bob", Some("a new key"));
    world.guest_types(new_key, &format!("{code}\r"));
    world.guest_sees(new_key, "Your games");
    assert_eq!(world.ratings(), BOB_BEAT_ANN);

    world.command(server, "/free Bob");
    let other = world.ssh(server, "Bob", Some("someone else"));
    world.guest_clicks(other, "Your games");
    world.guest_sees(other, "No game has been finished");
    assert_eq!(world.ratings(), BOB_BEAT_ANN[..1]);
}

#[test]
fn the_console_says_what_it_cannot_do_and_speaks_to_every_table() {
    let (mut world, server) = server();
    let (ann, cy) = (world.server_duel(server).0, world.member(server, "Cy"));
    for (line, answer) in [
        ("/kick Zed", "nobody here is called Zed"),
        ("/free Zed", "nobody has the name Zed"),
        ("/unban Cy", "Cy is not banned"),
        ("/ban", "the commands are"),
    ] {
        world.command(server, line);
        assert!(world.log(server).lines().last().unwrap().starts_with(answer), "{line}");
    }
    world.command(server, "/wall back in five");
    [ann, cy].into_iter().for_each(|guest| world.guest_sees(guest, "back in five"));
}

#[test]
fn a_stolen_key_that_waits_under_another_name_is_no_way_back_after_a_reset() {
    for button in ["Only visit", "Take this name", "Come back as Bob"] {
        let (mut world, server) = server();
        let thief = world.member(server, "Bob");
        world.guest_chooses(thief, &["Your name", "Use another name"]);
        world.command(server, "/reset Bob");
        world.guest_clicks(thief, button);
        world.guest_sees(thief, "The name Bob belongs to someone");
    }
}

#[test]
fn an_admin_who_is_banned_gets_in_to_undo_it() {
    let (mut world, server) = server();
    world.member(server, "Ann");
    world.command(server, "/ban Ann");
    let ann = world.member(server, "Ann");
    world.guest_clicks(ann, "Admin");
    world.guest_types(ann, "Ann");
    world.guest_chooses(ann, &["Unban", "Yes"]);
    world.guest_sees(ann, "Ann may come again");
}

#[test]
fn at_a_banned_address_a_recovery_code_lets_in_only_a_name_that_is_not_banned() {
    let (mut world, server) = server();
    let [bobs, cys] = ["Bob", "Cy"].map(|name| {
        world.member(server, name);
        world.command(server, &format!("/reset {name}"));
        code_in(world.log(server).rsplit_once("has no keys").unwrap().1)
    });
    let bob = world.member(server, "Bob");
    world.guest_types(bob, &format!("{bobs}\r"));
    world.command(server, "/ban Bob");
    let [cy, bob] = [cys, bobs].map(|code| {
        let guest = world.ssh(server, "Cy", None);
        world.guest_types(guest, &format!("{code}\r"));
        guest
    });
    world.guest_sees(cy, "Your games");
    world.guest_is_left_with(bob, ExitStatus::Badly, "banned");
    let stranger = world.ssh(server, "Di", None);
    world.guest_is_left_with(stranger, ExitStatus::Badly, "banned");
}
