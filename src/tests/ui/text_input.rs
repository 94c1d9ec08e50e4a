//! Text fields, and keys from layouts and keyboards of every kind.

use crate::base::{Pace, seconds};
use crate::term::{Key, RawInput};
use crate::tests::setups::wars;
use crate::tests::world::{Pid, World};

fn page(world: &mut World, name: &str) -> Pid {
    let menu = world.menu();
    world.click(menu, &format!("  {name}"));
    menu
}

#[test]
fn typing_replaces_the_default_in_every_form() {
    for (name, field) in
        [("Shoddy Sense", "People"), ("Join a game", "People"), ("Settings", "► Name")]
    {
        let mut world = World::new();
        let menu = page(&mut world, name);
        world.click(menu, field);
        world.write(menu, "Mum");
        world.expect(menu, " Mum_");
    }
}

#[test]
fn a_field_keeps_its_focus_when_the_mouse_is_brushed() {
    let mut world = World::new();
    let menu = page(&mut world, "Shoddy Sense");
    world.press(menu, "Down Down");
    world.write(menu, "M");
    for row in 0..24 {
        world.input(menu, RawInput::Point(30, row));
    }
    world.write(menu, "um Two");
    world.expect(menu, " Mum Two_");
    world.click(menu, "Bots");
    world.expect(menu, "► Bots");
}

#[test]
fn tab_completes_a_path_and_lists_the_choices() {
    let mut world = World::new();
    for path in ["games/monday.rec", "games/march.rec", "games/tuesday.rec"] {
        world.disk.put(path, b"");
    }
    let menu = page(&mut world, "History");
    world.press(menu, "f");
    world.press(menu, "g Tab");
    world.expect(menu, " games/_");
    world.press(menu, "m Tab");
    world.expect(menu, "march.rec  monday.rec");
    world.press(menu, "o");
    world.expect_no(menu, "march.rec");
    world.press(menu, "Tab");
    world.expect(menu, " games/monday.rec_");
}

#[test]
fn tab_moves_on_from_a_path_with_nothing_to_complete() {
    let mut world = World::new();
    let menu = page(&mut world, "Shoddy Sense");
    world.click(menu, "More…");
    for typed in ["", "new.rec"] {
        world.click(menu, "Record to");
        world.write(menu, typed);
        world.press(menu, "Tab");
        world.expect(menu, "► Play at this terminal");
    }
}

#[test]
fn a_typed_address_is_remembered_in_a_form_that_reads_back() {
    let mut world = World::new();
    world.play(crate::tests::setups::hosted(crate::tests::setups::sense("Ann")));
    let menu = page(&mut world, "Join a game");
    world.click(menu, "Address");
    world.enter(menu, "http://192.0.2.001: 9944/");
    world.expect(menu, "Lobby");
    assert_eq!(world.disk.text("settings"), "hosts = 192.0.2.1:9944\n");
}

#[test]
fn on_a_russian_layout_the_two_keys_by_the_right_shift_fire_as_they_should() {
    let mut world = World::new();
    let ann = world.play(wars("Ann", Pace::Live));
    world.press(ann, "ю");
    world.wait(seconds(1));
    world.press(ann, ".");
    world.expect_words(ann, "Phasors 49");
    world.expect_words(ann, "Torpedo 9");
}

#[test]
fn a_held_enter_acts_only_where_it_is_a_ships_control() {
    let mut world = World::new();
    world.disk.put("settings", b"right.phasor = Enter\n");
    let ann = world.play(wars("Ann", Pace::Live));
    world.input(ann, RawInput::Held(Key::Enter));
    world.expect_words(ann, "Phasors 49");
    world.press(ann, "Ctrl-c");
    world.input(ann, RawInput::Held(Key::Enter));
    world.expect(ann, "Quit?");
}
