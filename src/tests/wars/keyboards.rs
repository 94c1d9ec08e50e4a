//! Keyboards other than QWERTY.

use super::*;

#[test]
fn the_keys_in_the_usual_places_fly_the_ship() {
    // What each keyboard types in the places of W, A, F and the right side's torpedo key.
    for (settings, keys) in [
        ("", "w w a a f /"),
        ("keyboard = AZERTY", "z z q q f !"),
        ("keyboard = qwertz", "w w a a f -"),
        ("keyboard = Dvorak", ", , a a u z"),
    ] {
        let mut flight = Space::at(Pace::Live).settings(settings).start();
        flight.tap(keys).expect_at(HOME.shifted(-1, -1));
        assert_eq!([flight.gauges("Phasors"), flight.gauges("Torpedo")], [[49], [9]], "{settings}");
    }
}

#[test]
fn on_azerty_the_digits_need_no_shift() {
    let mut flight = Space::at(Pace::Turns).settings("keyboard = azerty").start();
    flight.tap("& é 3").expect_at(east(6));
}

#[test]
fn one_choice_in_the_menu_changes_every_key_but_those_set_by_hand() {
    let mut world = World::new();
    world.disk.put("settings", b"left.phasor = Space\n");
    let menu = world.menu();
    world.click(menu, "Settings");
    world.click(menu, "Keyboard");
    for phrase in ["AZERTY", "up           z", "scuttle      w", "phasor       Space"] {
        world.expect(menu, phrase);
    }
    assert_eq!(world.disk.text("settings"), "left.phasor = Space\nkeyboard = azerty\n");
}
