//! `--join` at a server.

use super::{MENU, config, server};
use crate::base::seconds;

#[test]
fn a_joiner_gets_the_menu_and_is_known_again_by_the_key_that_parlor_keeps() {
    let (mut world, _) = server();
    let bob = world.join("Bob");
    world.expect(bob, "The name Bob is yours");
    world.press(bob, "Ctrl-c");
    assert_eq!(
        (world.log(bob), world.processes[bob].outcome.clone()),
        ("Thanks for coming, Bob.".into(), Some(Ok(())))
    );
    assert!(world.disk.list("tickets").is_empty());
    let bob = world.join("Bob");
    world.expect(bob, "Your games");

    world.disk.put("person_key", b"that of another computer");
    let other = world.join("Bob");
    world.expect(other, "The name Bob belongs to someone");
}

#[test]
fn the_screens_of_a_server() {
    let (mut world, server) = server();
    let (_, bob) = world.server_duel(server);
    world.guest_wins(bob);
    world.command(server, "/wall games hour is at one");
    let cy = world.join("Cy");
    let mut frame = |name, keys, phrase| {
        world.wait(seconds(1));
        world.frame(cy, name, keys, phrase);
    };
    frame("server_menu", "", "Ann, Bob");
    frame("server_new_table", "Down Enter", "Open a table");
    frame("server_standings", "Esc Down Down Down Down Enter", "1079?");
    frame("server_games", "Enter", "Bob won");
}

#[test]
fn a_joiner_comes_back_to_its_game_by_itself_after_a_broken_link_a_silence_or_a_restart() {
    let (mut world, server) = server();
    let bob = world.join("Bob");
    world.press(bob, "Down Enter Enter");
    world.unplug(bob);
    world.expect(bob, "Trying again");
    world.plug_in(bob);
    world.expect(bob, "pick a picture");

    world.suspend(server);
    world.press(bob, "Right");
    world.wait(seconds(9));
    world.expect(bob, "Trying again");
    world.kill(server);
    let server = world.serve(config());
    world.wait(seconds(2));
    world.expect(bob, "pick a picture");

    world.close_terminal(server);
    world.serve(config());
    world.wait(seconds(2));
    world.expect(bob, "pick a picture");
}

#[test]
fn leaving_a_server_leads_back_to_ones_own_menu_and_a_ban_is_told() {
    let (mut world, server) = server();
    let menu = world.menu();
    world.click(menu, "Join a game");
    world.press(menu, "Enter");
    world.expect(menu, MENU);
    world.press(menu, "Esc Enter");
    world.expect(menu, "Draw pictures");

    let bob = world.join("Login");
    world.command(server, "/ban Login");
    assert!(world.failure(bob).contains("banned"));
}

#[test]
fn a_television_and_a_shared_keyboard_go_to_the_universe() {
    let (mut world, _) = server();
    let (pair, television) = (world.join("Ann,Bob"), world.watch("TV"));
    world.wait(seconds(4));
    world.expect(pair, "Phasors");
    world.expect(television, "~Bolt");
}
